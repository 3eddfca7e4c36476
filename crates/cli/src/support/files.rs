//! Reading the files that people save, and writing files whole or not at all.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fogboard_protocol::printable;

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

/// Replaces the file at `path` with `contents`, or leaves it as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fogboard_files::write(path, contents).with_context(|| cannot_write(path))
}

/// Fails now if [`write()`] would have nowhere to put the file later, after a long run.
pub fn check_writable(path: &Path) -> Result<()> {
    fogboard_files::check_writable(path).with_context(|| cannot_write(path))
}

/// The start of the message for a file that cannot be written.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

#[cfg(test)]
mod tests {
    use super::*;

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
