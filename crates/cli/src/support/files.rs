//! Reading the files that people save, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fogboard_protocol::chinese::Candidates;
use fogboard_protocol::printable;
use tempfile::TempPath;

/// The most bytes in a transcript or a list of candidates.
const TEXT_LIMIT: u64 = 4 << 20;

/// A path as it is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), usize::MAX)
}

/// Reads a text file of at most 4 MB: UTF-8, or UTF-16 with a byte order mark, which is what
/// PowerShell's `>` writes. Bytes that are not text become U+FFFD, for the parser to point at.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(TEXT_LIMIT + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(path)))?;
    let megabytes = TEXT_LIMIT >> 20;
    ensure!(bytes.len() as u64 <= TEXT_LIMIT, "{} is larger than {megabytes} MB", shown(path));
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads `--candidates FILE`. Without one, the candidates are the full board.
pub fn candidates(path: Option<&Path>) -> Result<Candidates> {
    let Some(path) = path else { return Ok(Candidates::full()) };
    read_text(path)?.parse().with_context(|| shown(path))
}

/// Replaces the file at `path` with `contents`, or leaves it as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref()).with_context(|| cannot_write(path))?;
    file.commit()
}

/// Fails now if [`write()`] would have nowhere to put the file later, after a long run.
pub fn check_writable(path: &Path) -> Result<()> {
    // To open and close a named pipe would end its reader's input.
    if is_stream(path) { Ok(()) } else { AtomicFile::create(path).map(drop) }
}

/// A buffered file of any size that takes its name on [`AtomicFile::commit`]. If it is dropped
/// before, it leaves no trace, and an earlier file of that name stays as it was.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let writer = BufWriter::new(File::create(path)?);
            return Ok(Self { writer, temporary: None, path: path.into() });
        }
        // Write through a symbolic link, not over it.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".fogboard-")
            .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?
            .into_parts();
        if let Ok(earlier) = fs::metadata(&path) {
            file.set_permissions(earlier.permissions())?;
        }
        let writer = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { writer, temporary: Some(temporary), path })
    }

    pub fn commit(self) -> Result<()> {
        let Self { mut writer, temporary, path } = self;
        let finish = || -> io::Result<()> {
            writer.flush()?;
            let Some(temporary) = temporary else { return Ok(()) };
            writer.get_ref().sync_all()?;
            drop(writer);
            Ok(temporary.persist(&path)?)
        };
        finish().with_context(|| cannot_write(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_on_commit() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("game");
        write(&path, "first")?;
        AtomicFile::create(&path)?.write_all(b"abandoned")?;
        assert_eq!(read_text(&path)?, "first");
        write(&path, "second")?;
        assert_eq!(read_text(&path)?, "second");
        assert_eq!(fs::read_dir(&folder)?.count(), 1);
        assert!(check_writable(folder.path()).is_err());
        assert!(check_writable(&folder.path().join("missing/game")).is_err());
        Ok(())
    }

    #[test]
    fn text_is_decoded_and_limited() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("cells");
        write(&path, b"\xff\xfe2\0 \x001\0")?;
        assert_eq!(read_text(&path)?, "2 1");
        File::create(&path)?.set_len(TEXT_LIMIT + 1)?;
        assert!(read_text(&path).unwrap_err().to_string().ends_with("is larger than 4 MB"));
        Ok(())
    }
}
