//! Replaces a file whole or not at all.
//!
//! A symbolic link is written through, even if its target does not exist yet. What cannot be
//! replaced is added to: a device, a pipe, a descriptor such as `/dev/fd/3`, and the file that
//! stdout or stderr goes to.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game");
//! fogboard_files::write(&path, "first")?;
//! fogboard_files::write(&path, "second")?;
//! assert_eq!(std::fs::read_to_string(&path)?, "second");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Replaces the file at `path` with `contents`.
///
/// # Errors
/// If it cannot be written. An earlier file then stays as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// Finds out before a long run whether [`write()`] will have somewhere to put the file.
///
/// # Errors
/// If it will not.
pub fn check_writable(path: &Path) -> io::Result<()> {
    // To open and close a named pipe would end its reader's input.
    if is_stream(path) { Ok(()) } else { AtomicFile::create(path).map(drop) }
}

/// The absolute path at which `path` is written, once all links are followed. The file need not
/// exist. Two paths with one destination would overwrite each other.
///
/// # Errors
/// If its folder does not exist, if it names a folder, or if links go round in a circle.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder)?;
        let plain = folder.join(name);
        match fs::read_link(&plain) {
            Ok(target) if !is_descriptor(&plain) => path = folder.join(target),
            _ => return Ok(plain),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A buffered file of any size that takes its name on [`AtomicFile::commit`]. If it is dropped
/// before, it leaves no trace, and an earlier file of that name stays as it was.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// The file being written and its destination; `None` for what is added to directly.
    pending: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file that is to replace `path`, and keeps its permissions.
    ///
    /// # Errors
    /// If `path` has no [`destination`], or if that folder cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        let new = |file, pending| Self { writer: BufWriter::with_capacity(1 << 16, file), pending };
        if let Some(output) = own_output(path) {
            return Ok(new(output, None));
        }
        if is_stream(path) || is_descriptor(&destination(path)?) {
            return Ok(new(File::options().append(true).open(path)?, None));
        }
        let path = destination(path)?;
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".fogboard-")
            .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?
            .into_parts();
        if let Ok(earlier) = fs::metadata(&path) {
            file.set_permissions(earlier.permissions())?;
        }
        Ok(new(file, Some((temporary, path))))
    }

    /// Gives the file its name.
    ///
    /// # Errors
    /// If it cannot be written out or renamed.
    pub fn commit(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        let Some((temporary, path)) = self.pending else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(temporary.persist(path)?)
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

/// Whether a path without links in its folder stands for a file that some process has open.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Our stdout or stderr, if it goes to the regular file at `path`. To open that file again would
/// give a second position in it, and the two writers would overwrite each other.
fn own_output(path: &Path) -> Option<File> {
    let file = Handle::from_path(path.is_file().then_some(path)?).ok()?;
    let mut outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    outputs.find(|output| *output == file)?.as_file().try_clone().ok()
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn a_file_holds_what_was_last_committed_and_nothing_is_left_beside_it() {
        fn property(writes: Vec<(Vec<u8>, bool)>) -> io::Result<bool> {
            let folder = tempfile::tempdir()?;
            let (path, mut expected) = (folder.path().join("game"), None);
            for (bytes, is_committed) in writes {
                let mut file = AtomicFile::create(&path)?;
                file.write_all(&bytes)?;
                file.flush()?;
                if is_committed {
                    file.commit()?;
                    expected = Some(bytes);
                }
            }
            let count = fs::read_dir(&folder)?.count();
            Ok(count == usize::from(expected.is_some()) && fs::read(&path).ok() == expected)
        }
        let quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(5, 1));
        quickcheck.tests(30).min_tests_passed(30).quickcheck(property as fn(_) -> _);
    }

    #[test]
    fn a_folder_and_a_file_in_a_missing_folder_are_not_writable() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        for name in ["", "new/", "missing/game"] {
            assert!(check_writable(&folder.path().join(name)).is_err(), "{name}");
        }
        check_writable(&folder.path().join("game"))
    }
}
