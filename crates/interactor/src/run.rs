//! What the two referees have in common.

use std::fmt;

use fogboard_protocol::Speaker;

use crate::{Violation, assiut, chinese};

/// The line that is due. Prints as a phrase, such as ``a query, `? r c` ``.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owed {
    /// The judge's reply to a placement, a move or a query.
    Reply,
    /// Assiut Chess: the queen's first square in a game.
    Placement,
    /// Assiut Chess: her next square.
    Move,
    /// Chinese Chess: the number of queries.
    Announcement,
    /// Chinese Chess: a query.
    Query,
    /// Chinese Chess: the type.
    Answer,
}

impl Owed {
    /// Who owes it.
    pub fn speaker(self) -> Speaker {
        if self == Self::Reply { Speaker::Judge } else { Speaker::Solution }
    }

    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Reply => "a reply",
            Self::Placement => "the queen's placement, `row column`",
            Self::Move => "the queen's move, `row column`",
            Self::Announcement => "the number of queries, `m`",
            Self::Query => "a query, `? r c`",
            Self::Answer => "the answer, `!` and one of J, S, C, M, X and B",
        }
    }
}

impl fmt::Display for Owed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.phrase())
    }
}

/// One run of a solution on either problem, as its referee has recorded it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Run {
    /// Up to 60 games of Assiut Chess.
    Assiut(assiut::Referee),
    /// One game of Chinese Chess.
    Chinese(chinese::Referee),
}

impl Run {
    /// The line that is due, or `None` once the run is won or a rule is broken.
    pub fn owed(&self) -> Option<Owed> {
        match self {
            Self::Assiut(referee) => referee.owed(),
            Self::Chinese(referee) => referee.owed(),
        }
    }

    /// The rule that the solution broke, if any.
    pub fn violation(&self) -> Option<&Violation> {
        match self {
            Self::Assiut(referee) => referee.violation(),
            Self::Chinese(referee) => referee.violation(),
        }
    }

    /// Whether the dialogue is complete and broke no rule.
    pub fn is_won(&self) -> bool {
        self.owed().is_none() && self.violation().is_none()
    }

    /// The most moves in any of its games, or the number of queries that were answered.
    pub fn worst_case(&self) -> usize {
        match self {
            Self::Assiut(referee) => referee.games().iter().map(|g| g.moves()).max().unwrap_or(0),
            Self::Chinese(referee) => referee.turns().len(),
        }
    }

    /// How far the run has come: `game 3, move 12`, `query 2`. It names the line that is due, or
    /// else the one that broke a rule.
    pub fn place(&self) -> String {
        match self {
            Self::Assiut(referee) => referee.place(),
            Self::Chinese(referee) => referee.place(),
        }
    }

    pub(crate) fn hear(&mut self, line: &str) -> Result<(), Violation> {
        match self {
            Self::Assiut(referee) => referee.hear(line),
            Self::Chinese(referee) => referee.hear(line),
        }
    }
}
