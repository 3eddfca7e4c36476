//! The rules of one game.

use fogboard_belief::chinese::{Belief, Reply};
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::ParseError;
use fogboard_protocol::chinese::{Candidates, Message};
use fogboard_strategy::chinese::minimum_queries;

use super::MAX_QUERIES;
use crate::{ImpossibleReply, Owed, Violation};

/// Which number of queries a solution may announce. It must always keep to that number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// Only the minimum, as in the contest.
    #[default]
    Strict,
    /// Any, up to [`MAX_QUERIES`].
    Relaxed,
}

/// A query and its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The square that was asked about.
    pub query: Square,
    /// The judge's reply.
    pub reply: Reply,
    /// The belief after it.
    pub belief: Belief,
}

/// Enforces the rules over one game, and keeps its record. The first violation ends the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    candidates: Candidates,
    strictness: Strictness,
    announced: Option<usize>,
    turns: Vec<Turn>,
    pending: Option<Square>,
    answer: Option<Piece>,
    violation: Option<Violation>,
}

impl Referee {
    /// A game in which the judge has sent these candidates.
    pub fn new(candidates: Candidates, strictness: Strictness) -> Self {
        let (announced, pending, answer, violation) = (None, None, None, None);
        Self { candidates, strictness, announced, turns: Vec::new(), pending, answer, violation }
    }

    /// The candidates.
    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// Which number of queries this referee takes.
    pub fn strictness(&self) -> Strictness {
        self.strictness
    }

    /// The number of queries that the solution announced, right or wrong.
    pub fn announced(&self) -> Option<usize> {
        self.announced
    }

    /// The queries that have had their reply.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The query that waits for its reply.
    pub fn pending(&self) -> Option<Square> {
        self.pending
    }

    /// The type that the solution named, right or wrong.
    pub fn answer(&self) -> Option<Piece> {
        self.answer
    }

    /// The rule that the solution broke, if any.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// The belief after the last reply.
    pub fn belief(&self) -> Belief {
        self.turns.last().map_or_else(|| self.candidates.belief(), |turn| turn.belief)
    }

    /// One hidden piece that gives every reply so far; if possible, not of the type named.
    pub fn witness(&self) -> (Piece, Square) {
        let states = self.belief().states();
        states.min_by_key(|&(piece, _)| Some(piece) == self.answer).expect("no belief is empty")
    }

    /// The line that is due, or `None` once the type is named or a rule is broken.
    pub fn owed(&self) -> Option<Owed> {
        match self.announced {
            _ if self.violation.is_some() || self.answer.is_some() => None,
            None => Some(Owed::Announcement),
            Some(_) if self.pending.is_some() => Some(Owed::Reply),
            Some(announced) if self.turns.len() < announced => Some(Owed::Query),
            Some(_) => Some(Owed::Answer),
        }
    }

    pub(super) fn place(&self) -> String {
        let asked = self.turns.len();
        match (self.announced, &self.violation, self.answer) {
            (None, ..)
            | (_, Some(Violation::NotMinimum { .. } | Violation::TooManyAnnounced { .. }), _) => {
                "before the first query".into()
            }
            (_, None | Some(Violation::ExtraOutput { .. }), Some(_)) => "after the answer".into(),
            (Some(announced), ..) if asked < announced => format!("query {}", asked + 1),
            _ if asked == 0 => "before any query".into(),
            _ => format!("after query {asked}"),
        }
    }

    /// Takes the solution's line.
    ///
    /// # Errors
    /// The rule that it breaks, or the one that was broken before.
    pub fn hear(&mut self, line: &str) -> Result<(), Violation> {
        let violation = match (self.owed(), line.parse()) {
            (None | Some(Owed::Reply), _) => Violation::extra_output(line),
            (_, Ok(message)) => return self.play(message),
            (Some(Owed::Query), Err(error @ ParseError::OffBoard)) => {
                Violation::bad_line(line, error)
            }
            (Some(owed), Err(_)) => Violation::bad_line(line, ParseError::Expected(owed.phrase())),
        };
        Err(self.violation.get_or_insert(violation).clone())
    }

    /// Takes the solution's message.
    ///
    /// # Errors
    /// The rule that it breaks, or the one that was broken before.
    ///
    /// # Panics
    /// If it is a query about a square that is not on the board.
    pub fn play(&mut self, message: Message) -> Result<(), Violation> {
        self.apply(message).map_err(|violation| self.violation.get_or_insert(violation).clone())
    }

    fn apply(&mut self, message: Message) -> Result<(), Violation> {
        let (announced, asked) = (self.announced.unwrap_or(0), self.turns.len());
        let text = message.to_string();
        match (self.owed(), message) {
            (None | Some(Owed::Reply), _) => Err(Violation::extra_output(&text)),
            (Some(Owed::Announcement), Message::Announce(queries)) => self.announce(queries),
            (Some(Owed::Query), Message::Query(query)) => {
                self.pending = Some(query);
                Ok(())
            }
            (Some(Owed::Query), Message::Answer(named)) => {
                self.answer = Some(named);
                Err(Violation::EarlyAnswer { announced, asked })
            }
            (Some(Owed::Answer), Message::Query(_)) => Err(Violation::ExtraQuery { announced }),
            (Some(Owed::Answer), Message::Answer(named)) => self.name(named),
            (Some(owed), _) => Err(Violation::bad_line(&text, ParseError::Expected(owed.phrase()))),
        }
    }

    fn announce(&mut self, announced: usize) -> Result<(), Violation> {
        self.announced = Some(announced);
        match self.strictness {
            Strictness::Strict => match minimum_queries(&self.belief()) {
                minimum if minimum == announced => Ok(()),
                minimum => Err(Violation::NotMinimum { announced, minimum }),
            },
            Strictness::Relaxed if announced <= MAX_QUERIES => Ok(()),
            Strictness::Relaxed => Err(Violation::TooManyAnnounced { announced }),
        }
    }

    fn name(&mut self, named: Piece) -> Result<(), Violation> {
        self.answer = Some(named);
        let (possible, _) = self.witness();
        if possible == named {
            Ok(())
        } else if self.belief().cells(named).is_empty() {
            Err(Violation::WrongPiece { named, possible })
        } else {
            Err(Violation::Guess { named, possible })
        }
    }

    /// Takes the judge's reply to the pending query.
    ///
    /// # Errors
    /// If no reply is owed, or no hidden piece gives this one. Nothing changes then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), ImpossibleReply> {
        let query = self.pending.filter(|_| self.violation.is_none()).ok_or(ImpossibleReply)?;
        let belief = self.belief().after_reply(query, reply).ok_or(ImpossibleReply)?;
        self.turns.push(Turn { query, reply, belief });
        self.pending = None;
        Ok(())
    }
}
