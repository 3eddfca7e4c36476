use std::io;

use crate::{MAX_BYTES, MAX_FACTS};

/// Why a certificate was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// It does not prove its claim: it is malformed, cut short, corrupted or wrong.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The first line at fault, from 1.
        line: usize,
        /// What is wrong there.
        reason: &'static str,
    },
    /// It is in a version of the format that this checker does not know.
    #[error("this version of the format needs a newer checker")]
    UnknownVersion,
    /// It has more than [`MAX_BYTES`] bytes or [`MAX_FACTS`] facts.
    #[error("a certificate may have at most {} GiB and {MAX_FACTS} facts", MAX_BYTES >> 30)]
    TooLarge,
    /// It cannot be read.
    #[error("{0}")]
    Io(io::Error),
}
