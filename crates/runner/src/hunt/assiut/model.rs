//! A guess at the solution's strategy: the move that it made in each position. Playing on the model
//! needs no process, so it can try many lines for each one that is really played. It only writes
//! scripts: every move of those is then checked, and nothing is proved from it.

use fastrand::Rng;
use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square};
use fogboard_interactor::assiut::{Game, MAX_MOVES};
use fogboard_movement::assiut::RULES;
use fogboard_protocol::assiut::Reply;

use super::habits::Habits;
use super::{Table, fingerprint};
use crate::script::{Step, hasten_from};

/// The most positions that are remembered.
const CAPACITY: usize = 1 << 20;

/// What its move seems to depend on, if not on habit alone. Each is assumed until it is refuted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    Belief,
    /// Also her last move and his last step.
    LastTurn,
    /// More than that. The model then holds the latest move, and is often wrong.
    More,
}

pub(super) struct Model {
    placement: Option<Square>,
    habits: Habits,
    moves: Table<Square>,
    memory: Memory,
}

/// A moment at which the king is to step.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) belief: Belief<'static>,
    /// Where the queen came from.
    origin: Square,
}

impl Position {
    fn new(placement: Square) -> Self {
        let belief = Belief::new(&RULES, placement);
        Self { belief, origin: placement }
    }

    /// After his step, which leaves `stepped`, and her move.
    fn moved(stepped: Belief<'static>, to: Square) -> Option<Self> {
        Some(Self { belief: stepped.after_move(to)?, origin: stepped.queen() })
    }
}

impl Model {
    pub(super) fn new() -> Self {
        let (habits, moves) = (Habits::new(), Table::default());
        Self { placement: None, habits, moves, memory: Memory::Belief }
    }

    /// Scripts for the longest games and the untried corners of a solution that goes by habit.
    pub(super) fn extremes(&self, count: usize, rng: &mut Rng) -> Option<Vec<Vec<Step>>> {
        let placement = self.placement.filter(|_| self.habits.are_strong())?;
        Some(self.habits.scripts(placement, count, rng)).filter(|scripts| !scripts.is_empty())
    }

    /// Whether it has been right so far, so that its scripts are worth sending ahead.
    pub(super) fn is_reliable(&self) -> bool {
        self.memory != Memory::More
    }

    /// Takes in the moves of a game that answer its replies from this turn on.
    pub(super) fn learn(&mut self, game: &Game, from: usize) {
        let turns = game.turns();
        self.placement = Some(turns[0].belief.queen());
        self.habits.learn(game);
        if self.habits.are_exact() {
            return;
        }
        for index in from..game.moves() {
            let (turn, to) = (turns[index], turns[index + 1].belief.queen());
            let Some(Reply::Step(step)) = turn.reply else { break };
            let Some(stepped) = turn.belief.after_step(step) else { break };
            let key = self.key(turns[index.saturating_sub(1)].belief.queen(), step, stepped);
            let fits = self.moves.len() < CAPACITY || self.moves.contains_key(&key);
            let before = if fits { self.moves.insert(key, to) } else { None };
            if before.is_some_and(|before| before != to) {
                if self.memory == Memory::Belief {
                    (self.memory, self.moves) = (Memory::LastTurn, Table::default());
                } else {
                    self.memory = Memory::More;
                }
            }
        }
    }

    fn key(&self, origin: Square, step: Direction, stepped: Belief<'_>) -> u64 {
        match self.memory {
            Memory::Belief => fingerprint(stepped),
            Memory::LastTurn | Memory::More => fingerprint((stepped, origin, step)),
        }
    }

    pub(super) fn start(&self) -> Option<Position> {
        self.placement.map(Position::new)
    }

    /// The same for two positions from which the solution is expected to play the same.
    pub(super) fn identity(&self, at: Position) -> u64 {
        let is_forgetful = self.memory == Memory::Belief && !self.habits.are_exact();
        fingerprint((at.belief, (!is_forgetful).then_some(at.origin)))
    }

    /// The position after a step, if it is possible and the solution's answer is known.
    pub(super) fn after(&self, at: Position, step: Direction) -> Option<Position> {
        let stepped = at.belief.after_step(step)?;
        let to = if self.habits.are_exact() {
            self.habits.after((at.origin, stepped.queen()), step)?
        } else {
            *self.moves.get(&self.key(at.origin, step, stepped))?
        };
        Position::moved(stepped, to)
    }

    /// Goes on with a script as the hasty king would, for as long as the moves are known.
    pub(super) fn finish(&self, script: &mut Vec<Step>) {
        let mut at = self.end_of(script);
        while let Some(here) = at.filter(|_| script.len() < MAX_MOVES) {
            let reply = hasten_from(here.belief, script.is_empty());
            script.push((here.belief.queen(), reply));
            at = if let Reply::Step(step) = reply { self.after(here, step) } else { None };
        }
    }

    fn end_of(&self, script: &[Step]) -> Option<Position> {
        let mut at = Position::new(script.first().map(|step| step.0).or(self.placement)?);
        for (index, &(_, reply)) in script.iter().enumerate() {
            let Reply::Step(step) = reply else { return None };
            at = match script.get(index + 1) {
                Some(&(to, _)) => Position::moved(at.belief.after_step(step)?, to)?,
                None => self.after(at, step)?,
            };
        }
        Some(at)
    }
}
