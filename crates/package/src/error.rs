use std::path::{Path, PathBuf};

/// Why a package cannot be judged with. It may quote the package's text, which is not escaped.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
#[non_exhaustive]
pub struct Error {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with it, with the line where that is known.
    pub reason: String,
}

impl Error {
    pub(crate) fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.into(), reason: reason.to_string() }
    }

    pub(crate) fn unsupported(path: &Path, what: &str) -> Self {
        Self::new(path, format!("Fogboard does not support {what}"))
    }
}
