use std::{fmt, io};

/// Why there is no verdict.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The solution's command cannot be started.
    #[non_exhaustive]
    Start {
        /// The program, made printable.
        program: String,
        /// The system's reason.
        error: io::Error,
    },
    /// The system failed us while the solution ran.
    Io(io::Error),
    /// The caller's flag was set.
    Interrupted,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start { program, error } => write!(f, "cannot start `{program}`: {error}"),
            Self::Io(error) => write!(f, "cannot watch the solution: {error}"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}
