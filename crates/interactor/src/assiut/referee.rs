//! The rules of a run of games.

use fogboard_geometry::Square;
use fogboard_movement::assiut::BOARD;
use fogboard_protocol::ParseError;
use fogboard_protocol::assiut::{Cell, Reply};

use super::{Game, MAX_GAMES, MAX_MOVES, Turn};
use crate::{ImpossibleReply, Owed, Violation};

/// Enforces the rules over one run, and keeps its record. The first violation ends the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    pub(super) announced: usize,
    pub(super) games: Vec<Game>,
    pub(super) violation: Option<Violation>,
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

    /// Whether the run ends in a game that has had no placement.
    pub fn ends_unplaced(&self) -> bool {
        self.current().is_none() && self.games.len() < self.announced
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

    /// Takes the solution's line.
    ///
    /// # Errors
    /// The rule that it breaks, or the one that was broken before.
    pub fn hear(&mut self, line: &str) -> Result<(), Violation> {
        let violation = match (self.owed(), line.parse()) {
            (None | Some(Owed::Reply), _) => Violation::extra_output(line),
            (_, Ok(Cell(to))) => return self.play(to),
            (_, Err(error)) => Violation::bad_line(line, error),
        };
        Err(self.violation.get_or_insert(violation).clone())
    }

    /// Takes the queen's placement or move.
    ///
    /// # Errors
    /// The rule that it breaks, or the one that was broken before.
    pub fn play(&mut self, to: Square) -> Result<(), Violation> {
        self.apply(to).map_err(|violation| self.violation.get_or_insert(violation).clone())
    }

    fn apply(&mut self, to: Square) -> Result<(), Violation> {
        let text = || Cell(to).to_string();
        match (self.owed(), self.games.last_mut()) {
            (None | Some(Owed::Reply), _) => return Err(Violation::extra_output(&text())),
            _ if to.index() >= BOARD.area() => {
                return Err(Violation::bad_line(&text(), ParseError::OffBoard));
            }
            (Some(Owed::Move), Some(game)) => {
                let before = game.belief();
                match (before.after_move(to), before.queen()) {
                    (Some(belief), _) => game.turns.push(Turn { belief, reply: None }),
                    (None, from) if to == from => return Err(Violation::StayedPut { at: from }),
                    (None, from) => return Err(Violation::NotOnLine { from, to }),
                }
            }
            _ => self.games.push(Game::new(to)),
        }
        Ok(())
    }

    /// Takes the judge's reply. A step after move [`MAX_MOVES`] loses the game for the solution.
    ///
    /// # Errors
    /// If it is not one of the current game's [`Game::replies`]. Nothing changes then.
    pub fn reply(&mut self, reply: Reply) -> Result<(), ImpossibleReply> {
        let game = self.games.last_mut().filter(|game| game.allows(reply));
        let game = game.filter(|_| self.violation.is_none()).ok_or(ImpossibleReply)?;
        let moves = game.moves();
        game.turns[moves].reply = Some(reply);
        if moves == MAX_MOVES && reply != Reply::Done {
            self.violation = Some(Violation::OutOfMoves);
        }
        Ok(())
    }
}
