//! Why a transcript of either contest cannot be replayed.

use std::fmt;

use fogboard_protocol::assiut::Reply;
use fogboard_protocol::chinese::{Candidates, CandidatesError, Distance};
use fogboard_protocol::{ParseError, Speaker, Transcript};

use crate::assiut::{self, MAX_GAMES};
use crate::{Owed, ReadError, Record, replay, shown};

/// Why a transcript is not the record of a fair game. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start with the judge's number of games or candidates.
    NoOpening,
    /// The number of games is not 1 to 60.
    #[non_exhaustive]
    Games {
        /// The line.
        line: usize,
    },
    /// The candidates are wrong.
    Candidates(CandidatesError),
    /// The judge's line is no reply.
    #[non_exhaustive]
    BadReply {
        /// The line.
        line: usize,
        /// Its start, made printable.
        text: String,
        /// What is wrong with it.
        error: ParseError,
    },
    /// No hidden piece gives the judge's reply.
    #[non_exhaustive]
    Impossible {
        /// The line.
        line: usize,
        /// The reply.
        text: String,
    },
    /// The judge speaks when it owes nothing, or its reply is missing.
    #[non_exhaustive]
    OutOfTurn {
        /// The line.
        line: usize,
        /// What was due there.
        owed: Option<Owed>,
    },
    /// A note is wrong.
    Note(ReadError),
}

impl ReplayError {
    /// The kind of an error that has stopped a record of either contest.
    pub(super) fn of(error: ReadError, record: &Record, transcript: &Transcript) -> Self {
        let lines = transcript.lines();
        let Some(line) = error.line else {
            let candidates = replay::opening(&lines.iter().collect()).parse::<Candidates>();
            return candidates.err().map_or(Self::Note(error), Self::Candidates);
        };
        let Some(found) = lines.iter().find(|found| found.number == line) else {
            return Self::Note(error);
        };
        let (text, owed) = (shown(&found.text), record.owed());
        match record.games().last() {
            None => Self::Games { line },
            Some(_) if found.speaker == Speaker::Judge && owed == Some(Owed::Reply) => {
                let error = match assiut::referee(record) {
                    Some(_) => found.text.parse::<Reply>().err(),
                    None => found.text.parse::<Distance>().err(),
                };
                match error {
                    Some(error) => Self::BadReply { line, text, error },
                    None => Self::Impossible { line, text },
                }
            }
            Some(_) => Self::OutOfTurn { line, owed },
        }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoOpening => {
                f.write_str("a transcript starts with `<` and the number of games or candidates")
            }
            Self::Games { line } => {
                write!(f, "line {line}: expected the number of games, 1 to {MAX_GAMES}")
            }
            Self::Note(error) => error.fmt(f),
            Self::Candidates(error) => error.fmt(f),
            Self::BadReply { line, text, error } => {
                write!(f, "line {line}: {error}, found `{text}`")
            }
            Self::Impossible { line, text } => {
                write!(f, "line {line}: no hidden piece can give the reply `{text}`")
            }
            Self::OutOfTurn { line, owed: Some(owed) } => {
                write!(f, "line {line} is out of turn: {} owes {owed}", owed.speaker())
            }
            Self::OutOfTurn { line, owed: None } => {
                write!(f, "line {line}: the judge speaks after the end")
            }
        }
    }
}

impl std::error::Error for ReplayError {}
