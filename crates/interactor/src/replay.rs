//! Refereeing a saved dialogue.

use std::collections::VecDeque;
use std::fmt;

use fogboard_protocol::chinese::{Candidates, CandidatesError, Distance};
use fogboard_protocol::{Line, ParseError, Speaker, Transcript, printable};

use crate::assiut::{self, MAX_GAMES};
use crate::chinese::{self, Strictness};
use crate::{ImpossibleReply, Owed, Run};

impl Run {
    /// Referees a transcript up to its end or the solution's first violation. It is Chinese Chess
    /// if the judge's opening lists cells; only then does `strictness` matter.
    ///
    /// # Errors
    /// If the judge's side is not one that a fair judge could have sent.
    pub fn replay(transcript: &Transcript, strictness: Strictness) -> Result<Self, ReplayError> {
        let lines = transcript.lines();
        let is_opening = |line: &&Line| {
            line.speaker == Speaker::Judge && !line.text.starts_with(char::is_alphabetic)
        };
        let (opening, dialogue) = lines.split_at(lines.iter().take_while(is_opening).count());
        let mut run = match opening {
            [] => return Err(ReplayError::NoOpening),
            [count] if !count.text.contains(' ') => {
                let referee = count.text.parse().ok().and_then(assiut::Referee::new);
                Self::Assiut(referee.ok_or(ReplayError::Games { line: count.number })?)
            }
            _ => {
                let lines = opening.iter().map(|line| (line.number, line.text.as_str()));
                let candidates = Candidates::from_lines(lines).map_err(ReplayError::Candidates)?;
                Self::Chinese(chinese::Referee::new(candidates, strictness))
            }
        };
        let mut dialogue: VecDeque<&Line> = dialogue.iter().collect();
        while run.violation().is_none() {
            // A solution that knows the type need not wait for the replies to its spare queries.
            let late_reply = run
                .owes_spare_reply()
                .then(|| dialogue.iter().position(|line| line.speaker == Speaker::Judge));
            let Some(line) = dialogue.remove(late_reply.flatten().unwrap_or(0)) else { break };
            match (line.speaker, run.owed()) {
                (Speaker::Judge, Some(Owed::Reply)) => run.tell(line)?,
                (Speaker::Judge, owed) | (Speaker::Solution, owed @ Some(Owed::Reply)) => {
                    return Err(ReplayError::OutOfTurn { line: line.number, owed });
                }
                // The run keeps the violation.
                (Speaker::Solution, _) => drop(run.hear(&line.text)),
            }
        }
        Ok(run)
    }

    fn owes_spare_reply(&self) -> bool {
        let Self::Chinese(referee) = self else { return false };
        referee.pending().is_some() && referee.belief().piece().is_some()
    }

    fn tell(&mut self, Line { number: line, text, .. }: &Line) -> Result<(), ReplayError> {
        let (line, shown) = (*line, printable(text, 40));
        let told = match self {
            Self::Assiut(referee) => text.parse().map(|reply| referee.reply(reply)),
            Self::Chinese(referee) => text.parse().map(|Distance(reply)| referee.reply(reply)),
        };
        match told {
            Ok(Ok(())) => Ok(()),
            Ok(Err(ImpossibleReply)) => Err(ReplayError::Impossible { line, text: shown }),
            Err(error) => Err(ReplayError::BadReply { line, text: shown, error }),
        }
    }
}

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
