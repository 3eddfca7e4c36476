use std::io;

use fogboard_belief::puzzle::Contradiction;
use fogboard_interactor::ReplayError;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The solution's command cannot be started.
    #[error("cannot start `{program}`: {error}")]
    #[non_exhaustive]
    Start {
        /// The program, made printable.
        program: String,
        /// The system's reason.
        error: io::Error,
    },
    /// The system failed us while the solution ran.
    #[error("cannot watch the solution: {0}")]
    Io(io::Error),
    /// The caller's flag was set.
    #[error("interrupted")]
    Interrupted,
    /// The problem's rules are at fault.
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
    /// The setup of a hunt is none of its problem's.
    #[error(transparent)]
    Setup(#[from] ReplayError),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
