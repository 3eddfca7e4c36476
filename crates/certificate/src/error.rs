use std::{fmt, io};

use crate::{MAX_BYTES, MAX_FACTS};

/// Why a certificate was not accepted.
#[derive(Debug)]
#[non_exhaustive]
pub enum CheckError {
    /// It does not prove its claim: it is malformed, cut short, corrupted or wrong.
    #[non_exhaustive]
    Invalid {
        /// The first line at fault, from 1.
        line: usize,
        /// What is wrong there.
        reason: &'static str,
    },
    /// It is in a version of the format that this checker does not know.
    UnknownVersion,
    /// It has more than [`MAX_BYTES`] bytes or [`MAX_FACTS`] facts.
    TooLarge,
    /// It cannot be read.
    Io(io::Error),
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { line, reason } => write!(f, "line {line}: {reason}"),
            Self::UnknownVersion => f.write_str("this version of the format needs a newer checker"),
            Self::TooLarge => write!(
                f,
                "a certificate may have at most {} GiB and {MAX_FACTS} facts",
                MAX_BYTES >> 30
            ),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for CheckError {}
