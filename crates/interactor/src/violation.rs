//! The rules that either side can break in the two contests.

use std::fmt;

use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::ParseError;
use fogboard_protocol::assiut::Cell;

use crate::assiut::MAX_MOVES;
use crate::chinese::{MAX_QUERIES, name};
use crate::{Foul, FoulKind, shown};

/// A rule that the solution broke. Prints as a clause that is safe on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The line is not the message that was due, or names a cell off the board.
    BadLine {
        /// The start of the line, made printable.
        text: String,
        /// What is wrong with it.
        error: ParseError,
    },
    /// The solution spoke when it owed nothing, as after the last game.
    ExtraOutput {
        /// The start of the line, made printable.
        text: String,
    },
    /// Assiut Chess: the queen was sent to where she stands.
    StayedPut {
        /// Her square.
        at: Square,
    },
    /// Assiut Chess: the queen was sent off her lines.
    NotOnLine {
        /// Her square.
        from: Square,
        /// Where she was sent.
        to: Square,
    },
    /// Assiut Chess: the king could still step after the last move that is allowed.
    OutOfMoves,
    /// Chinese Chess: the announced number of queries is not the minimum.
    NotMinimum {
        /// The number.
        announced: usize,
        /// The minimum.
        minimum: usize,
    },
    /// Chinese Chess: the announced number is more than even the relaxed referee takes.
    TooManyAnnounced {
        /// The number.
        announced: usize,
    },
    /// Chinese Chess: a query after the announced ones.
    ExtraQuery {
        /// The number that was announced.
        announced: usize,
    },
    /// Chinese Chess: an answer before the announced queries were asked.
    EarlyAnswer {
        /// The number that was announced.
        announced: usize,
        /// The number that was asked.
        asked: usize,
    },
    /// Chinese Chess: the replies rule out the type that was named.
    WrongPiece {
        /// The answer.
        named: Piece,
        /// A type that fits the replies.
        possible: Piece,
    },
    /// Chinese Chess: the type that was named fits the replies, but so does another.
    Guess {
        /// The answer.
        named: Piece,
        /// The other type.
        possible: Piece,
    },
    /// A rule of any other problem.
    Other(Foul),
}

impl Violation {
    pub(crate) fn bad_line(line: &str, error: ParseError) -> Self {
        Self::BadLine { text: shown(line), error }
    }

    pub(crate) fn extra_output(line: &str) -> Self {
        Self::ExtraOutput { text: shown(line) }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadLine { text, error: ParseError::OffBoard } => {
                write!(f, "`{text}` is off the board")
            }
            Self::BadLine { text, error } => {
                write!(f, "{error}, but the solution printed `{text}`")
            }
            Self::ExtraOutput { text } => Foul::extra(text).fmt(f),
            Self::Other(foul) => foul.fmt(f),
            Self::StayedPut { at } => {
                write!(f, "the queen stayed on {}, but she must move", Cell(*at))
            }
            Self::NotOnLine { from, to } => write!(
                f,
                "the queen cannot move from {} to {}: they share no row, column or diagonal",
                Cell(*from),
                Cell(*to)
            ),
            Self::OutOfMoves => write!(f, "the king is still free after {MAX_MOVES} moves"),
            Self::NotMinimum { announced, minimum } => {
                write!(f, "the solution announced m = {announced}, but the minimum is {minimum}")
            }
            Self::TooManyAnnounced { announced } => {
                write!(f, "the solution announced m = {announced}, but the limit is {MAX_QUERIES}")
            }
            Self::ExtraQuery { announced } => {
                write!(f, "the solution announced m = {announced}, but asked one query more")
            }
            Self::EarlyAnswer { announced, asked } => write!(
                f,
                "the solution announced m = {announced}, but answered after {asked}: it must ask them all"
            ),
            Self::WrongPiece { named, possible } => write!(
                f,
                "the replies rule out the answer {}; {} fits them",
                name(*named),
                name(*possible)
            ),
            Self::Guess { named, possible } => write!(
                f,
                "the answer {} is a guess: {} fits the replies too",
                name(*named),
                name(*possible)
            ),
        }
    }
}

impl std::error::Error for Violation {}

impl From<Violation> for Foul {
    fn from(violation: Violation) -> Self {
        let kind = match &violation {
            Violation::Other(foul) => foul.kind,
            Violation::BadLine { error: ParseError::OffBoard, .. } => FoulKind::Value,
            Violation::BadLine { .. } => FoulKind::Form,
            Violation::ExtraOutput { .. } => FoulKind::Extra,
            Violation::OutOfMoves => FoulKind::Length,
            Violation::WrongPiece { .. } => FoulKind::Answer,
            Violation::StayedPut { .. } => FoulKind::Rule("she must move"),
            Violation::NotOnLine { .. } => FoulKind::Rule("she keeps to her lines"),
            Violation::NotMinimum { announced, minimum } if announced < minimum => {
                FoulKind::Rule("m is at least the minimum")
            }
            Violation::NotMinimum { .. } | Violation::TooManyAnnounced { .. } => {
                FoulKind::Rule("m is not too large")
            }
            Violation::ExtraQuery { .. } => FoulKind::Rule("at most m queries are asked"),
            Violation::EarlyAnswer { .. } => FoulKind::Rule("all m queries are asked"),
            Violation::Guess { .. } => FoulKind::Rule("the answer is no guess"),
        };
        Self::new(kind, violation.to_string())
    }
}

/// The judge's reply was not due, or no hidden piece could have given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImpossibleReply;

impl fmt::Display for ImpossibleReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no hidden piece can give this reply")
    }
}

impl std::error::Error for ImpossibleReply {}
