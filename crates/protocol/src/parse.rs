//! Reading the words of one message.

use std::fmt;

pub(crate) use fogboard_belief::puzzle::integer;

/// Why a line is not the message that was due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// It does not have the form that this phrase describes.
    Expected(&'static str),
    /// It names a cell that is not on the board.
    OffBoard,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expected(form) => write!(f, "expected {form}"),
            Self::OffBoard => f.write_str("the cell is off the board"),
        }
    }
}

impl std::error::Error for ParseError {}

/// A row and a column, and nothing else. A negative number is off every board.
pub(crate) fn coordinates(text: &str, form: &'static str) -> Result<(usize, usize), ParseError> {
    let mut words = text.split_ascii_whitespace().map(integer);
    match (words.next(), words.next(), words.next()) {
        (Some(Some(row)), Some(Some(column)), None) => {
            let index = |number| usize::try_from(number).map_err(|_| ParseError::OffBoard);
            Ok((index(row)?, index(column)?))
        }
        _ => Err(ParseError::Expected(form)),
    }
}
