//! The depth-limited search that everything else in this crate asks.
//!
//! Fewer possible kings never hurt the queen. So a won position yields a set of kings, usually
//! larger than the one asked about, of which every subset is won; and a lost one yields a
//! *core*, usually much smaller, of which every superset is lost. Both are remembered.
//! Positions with up to three kings come from a table, and any three kings can refute a move.
//!
//! Several threads may ask the same question: each skips ahead past the moves that another is
//! searching, and comes back to them at the end.

mod busy;
mod facts;
mod frames;
mod order;
mod shrink;
mod subsets;
mod supersets;
mod triples;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;
use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_movement::assiut::Rules;

use busy::Busy;
pub(crate) use facts::Facts;
pub(crate) use frames::Frames;
use order::Weights;
use shrink::Refutation;
pub(crate) use triples::Triples;

/// A queen has at most 59 moves.
pub(crate) type PerMove<T> = ArrayVec<T, 64>;

/// The table settles every position with at most this many kings.
const TABLED: usize = 3;

/// The answer to a question, with the set of kings that it extends to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict<const WORDS: usize> {
    /// On `to`, the queen beats every subset of `kings`.
    Won { to: Square, kings: SquareSet<WORDS> },
    /// Every superset of this core beats her.
    Lost(SquareSet<WORDS>),
}

/// The search reached its ceiling before it had the answer. What it has proved is kept, so the
/// same question asked again goes on from there.
#[derive(Debug)]
pub(crate) struct Halted;

#[derive(Debug)]
pub(crate) struct Engine<const WORDS: usize> {
    pub rules: Rules<WORDS>,
    pub frames: Frames<WORDS>,
    pub facts: Facts<WORDS>,
    /// The search halts once it remembers this many sets; 0 halts it at once.
    pub ceiling: AtomicUsize,
    /// By moves left. With more moves than these, no three kings survive.
    triples: Vec<Triples<WORDS>>,
    weights: Weights,
    busy: Busy,
}

impl<const WORDS: usize> Engine<WORDS> {
    /// `triples` must be all of [`Triples::levels`].
    pub fn new(rules: Rules<WORDS>, triples: Vec<Triples<WORDS>>) -> Self {
        let frames = Frames::new(rules.board());
        let weights = Weights::new(&rules, &frames, &triples);
        let facts = Facts::new(rules.board());
        Self {
            rules,
            frames,
            facts,
            ceiling: usize::MAX.into(),
            triples,
            weights,
            busy: Busy::new(),
        }
    }

    /// Those of `moves` that no three of the kings refute, when `left` more may follow.
    pub fn open(
        &self,
        kings: SquareSet<WORDS>,
        moves: SquareSet<WORDS>,
        left: usize,
    ) -> SquareSet<WORDS> {
        self.triples.get(left).map_or(moves, |table| table.open(kings, moves))
    }

    /// Where the kings can be after a step in each direction.
    #[inline(always)]
    pub fn steps(&self, queen: Square, kings: SquareSet<WORDS>) -> [SquareSet<WORDS>; 8] {
        let mut steps = [kings; 8];
        for direction in Direction::ALL {
            steps[direction as usize] = self.rules.step_kings(queen, kings, direction);
        }
        steps
    }

    /// The kings that step in `direction` to a square outside `beaten`.
    #[inline(always)]
    pub fn unbeaten(
        &self,
        queen: Square,
        direction: Direction,
        beaten: SquareSet<WORDS>,
    ) -> SquareSet<WORDS> {
        let grid = self.rules.grid();
        grid.shift(grid.all() - self.rules.lines(queen) - beaten, direction.opposite())
    }

    /// Whether the queen, who has just arrived, wins within `left` more moves. If she does, all
    /// the kings that she is known to beat with them.
    pub fn traps(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Result<Option<SquareSet<WORDS>>, Halted> {
        if self.open(kings, queen.into(), left).is_empty() {
            return Ok(None);
        }
        let frame = self.frames.frame(queen);
        let kings = self.frames.map(frame.symmetry, kings);
        let won = match self.facts.win(frame.queen, kings, left) {
            Some(won) => won,
            None if self.known_core(frame.queen, kings, left).is_some() => return Ok(None),
            None => match self.king_turn(frame.queen, kings, left)? {
                Verdict::Won { kings, .. } => kings,
                Verdict::Lost(_) => return Ok(None),
            },
        };
        Ok(Some(self.frames.map(frame.symmetry.inverse(), won)))
    }

    /// Those of `kings` that can step onto a remembered core.
    fn known_core(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        let steps = self.steps(queen, kings);
        let core = self.facts.core(queen, &steps, left)?;
        let direction = steps.iter().position(|&stepped| core.is_subset(stepped))?;
        Some(self.rules.grid().shift(core, Direction::ALL[direction].opposite()))
    }

    /// The king is to step. The queen stands for her orbit, and the table does not refute her.
    fn king_turn(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Result<Verdict<WORDS>, Halted> {
        let mut beaten = self.steps(queen, kings);
        for direction in self.ordered_steps(queen, &beaten, left) {
            match self.queen_turn(queen, beaten[direction as usize], left)? {
                Verdict::Won { kings, .. } => beaten[direction as usize] = kings,
                Verdict::Lost(core) => {
                    return Ok(Verdict::Lost(self.rules.grid().shift(core, direction.opposite())));
                }
            }
        }
        let kings = Direction::ALL.into_iter().fold(self.rules.grid().all(), |won, direction| {
            won - self.unbeaten(queen, direction, beaten[direction as usize])
        });
        self.facts.add_wins(queen, left, self.frames.twins(queen, kings));
        Ok(Verdict::Won { to: queen, kings })
    }

    /// The queen, who stands for her orbit, is to make the first of `left` moves, at least one.
    pub fn queen_turn(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Result<Verdict<WORDS>, Halted> {
        if self.facts.count() >= self.ceiling.load(Relaxed) {
            return Err(Halted);
        }
        let open = self.open(kings, self.rules.queen_moves(queen), left - 1);
        let images = self.frames.images(kings);
        if let Some((to, kings)) = self.facts.winning_move(&self.frames, &images, open, left - 1) {
            return Ok(Verdict::Won { to, kings });
        }

        let moves = self.ordered_moves(kings, open);
        let mut refutation = Refutation::new(queen, kings, left, open);
        let mut queue: ArrayVec<Square, 128> = moves.iter().copied().collect();
        let mut next = 0;
        while let Some(&to) = queue.get(next) {
            next += 1;
            let frame = self.frames.frame(to);
            let kings = images[frame.symmetry.index()];
            let back = |set| self.frames.map(frame.symmetry.inverse(), set);
            if let Some(core) = self.known_core(frame.queen, kings, left - 1) {
                refutation.remembered(to, back(core));
                continue;
            }
            // The first move is never put off: if it wins, the others need no search at all.
            let claim = self.busy.claim(frame.queen, kings, left);
            if claim.is_none() && (2..=moves.len()).contains(&next) {
                queue.push(to);
                continue;
            }
            match self.king_turn(frame.queen, kings, left - 1)? {
                Verdict::Won { kings, .. } => return Ok(Verdict::Won { to, kings: back(kings) }),
                Verdict::Lost(core) => refutation.searched(back(core)),
            }
        }
        let core = refutation.core(self);
        self.facts.add_cores(queen, left, self.frames.twins(queen, core));
        Ok(Verdict::Lost(core))
    }
}
