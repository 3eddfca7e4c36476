//! The rules of a run of games.

use fogboard_protocol::assiut::{Cell, Reply};

use super::{Game, MAX_GAMES, MAX_MOVES, Turn};
use crate::{ImpossibleReply, Owed, Violation};

/// Enforces the rules over one run, and keeps its record. The first violation ends the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    announced: usize,
    games: Vec<Game>,
    violation: Option<Violation>,
}

impl Referee {
    /// A run of so many games, or `None` unless that is 1 to [`MAX_GAMES`].
    pub fn new(games: usize) -> Option<Self> {
        let referee = Self { announced: games, games: Vec::new(), violation: None };
        (1..=MAX_GAMES).contains(&games).then_some(referee)
    }

    /// The number of games that the judge announced.
    pub fn announced(&self) -> usize {
        self.announced
    }

    /// The games that have had their placement.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The game that is under way: placed, and not yet won.
    pub fn current(&self) -> Option<&Game> {
        self.games.last().filter(|game| !game.is_won())
    }

    /// The rule that the solution broke, if any.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// The line that is due, or `None` once every game is won or a rule is broken.
    pub fn owed(&self) -> Option<Owed> {
        match self.current() {
            _ if self.violation.is_some() => None,
            Some(game) if game.last().reply.is_none() => Some(Owed::Reply),
            Some(_) => Some(Owed::Move),
            None => (self.games.len() < self.announced).then_some(Owed::Placement),
        }
    }

    pub(crate) fn place(&self) -> String {
        let begun = self.games.len();
        let Some(game) = self.current() else {
            return match self.announced - begun {
                0 => format!("after game {begun}, the last"),
                _ => format!("game {}, placement", begun + 1),
            };
        };
        let is_due = game.last().reply.is_some() && self.violation != Some(Violation::OutOfMoves);
        match game.moves() + usize::from(is_due) {
            0 => format!("game {begun}, placement"),
            number => format!("game {begun}, move {number}"),
        }
    }

    /// Takes the solution's line.
    ///
    /// # Errors
    /// The rule that it breaks, or the one that was broken before.
    pub fn hear(&mut self, line: &str) -> Result<(), Violation> {
        if self.violation.is_none() {
            self.violation = self.apply(line).err();
        }
        self.violation.clone().map_or(Ok(()), Err)
    }

    fn apply(&mut self, line: &str) -> Result<(), Violation> {
        let owed = self.owed().filter(|&owed| owed != Owed::Reply);
        let owed = owed.ok_or_else(|| Violation::extra_output(line))?;
        let Cell(to) = line.parse().map_err(|error| Violation::bad_line(line, error))?;
        let Some(game) = self.games.last_mut().filter(|_| owed == Owed::Move) else {
            self.games.push(Game::new(to));
            return Ok(());
        };
        let from = game.belief().queen();
        match game.belief().after_move(to) {
            Some(belief) => game.turns.push(Turn { belief, reply: None }),
            None if to == from => return Err(Violation::StayedPut { at: from }),
            None => return Err(Violation::NotOnLine { from, to }),
        }
        Ok(())
    }

    /// Takes the judge's reply. A step after move [`MAX_MOVES`] loses the game for the solution.
    ///
    /// # Errors
    /// If it is not one of the current game's [`Game::replies`]. Nothing changes then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), ImpossibleReply> {
        let game = self.games.last_mut().filter(|game| game.replies().contains(&reply));
        let game = game.filter(|_| self.violation.is_none()).ok_or(ImpossibleReply)?;
        let moves = game.moves();
        game.turns[moves].reply = Some(reply);
        if moves == MAX_MOVES && reply != Reply::Done {
            self.violation = Some(Violation::OutOfMoves);
        }
        Ok(())
    }
}
