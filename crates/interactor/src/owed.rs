//! Whose turn it is.

use std::fmt;

use fogboard_protocol::Speaker;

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
    /// What the judge sends before a game.
    Opening,
    /// Any other problem: one of the actions that this phrase describes.
    Action(&'static str),
}

impl Owed {
    /// Who owes it.
    pub fn speaker(self) -> Speaker {
        if matches!(self, Self::Reply | Self::Opening) { Speaker::Judge } else { Speaker::Solution }
    }

    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Reply => "a reply",
            Self::Placement => "the queen's placement, `row column`",
            Self::Move => "the queen's move, `row column`",
            Self::Announcement => "the number of queries, `m`",
            Self::Query => "a query, `? r c`",
            Self::Answer => "the answer, `!` and one of J, S, C, M, X and B",
            Self::Opening => "the start of a game",
            Self::Action(phrase) => phrase,
        }
    }
}

impl fmt::Display for Owed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.phrase())
    }
}
