//! What has been proved, shared by all threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use fogboard_geometry::{Board, Square, SquareSet};
use once_cell::sync::OnceCell;

use super::frames::{Frames, Images};
use super::subsets::Subsets;
use super::supersets::Supersets;

/// More moves than a row sweep of the largest board needs.
const LEVELS: usize = 1024;

/// Won sets and cores, by the moves left and by the square that stands for the queen's orbit.
#[derive(Debug)]
pub(crate) struct Facts<const WORDS: usize> {
    area: usize,
    levels: Vec<OnceCell<Vec<Bucket<WORDS>>>>,
    count: AtomicUsize,
}

#[derive(Debug, Default)]
struct Bucket<const WORDS: usize> {
    /// With the king to step.
    wins: RwLock<Supersets<WORDS>>,
    /// With the queen to move.
    cores: RwLock<Subsets<WORDS>>,
}

impl<const WORDS: usize> Facts<WORDS> {
    /// An upper estimate for one set: itself, its share of an index, and spare capacity.
    pub const BYTES: usize = 4 * size_of::<SquareSet<WORDS>>();

    pub fn new(board: Board) -> Self {
        let levels = (0..LEVELS).map(|_| OnceCell::new()).collect();
        Self { area: board.area(), levels, count: 0.into() }
    }

    /// The number of sets.
    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    fn bucket(&self, queen: Square, left: usize) -> &Bucket<WORDS> {
        let new = || (0..self.area).map(|_| Bucket::default()).collect();
        &self.levels[left].get_or_init(new)[queen.index()]
    }

    /// A won set that includes `kings`.
    pub fn win(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        self.bucket(queen, left).wins.read().unwrap_or_else(PoisonError::into_inner).find(kings)
    }

    /// One of `moves` that is known to beat the kings with `left` more, and all that it beats.
    pub fn winning_move(
        &self,
        frames: &Frames<WORDS>,
        kings: &Images<WORDS>,
        moves: SquareSet<WORDS>,
        left: usize,
    ) -> Option<(Square, SquareSet<WORDS>)> {
        moves.iter().find_map(|to| {
            let frame = frames.frame(to);
            let won = self.win(frame.queen, kings[frame.symmetry.index()], left)?;
            Some((to, frames.map(frame.symmetry.inverse(), won)))
        })
    }

    /// A core that lies within one of `steps`.
    pub fn core(
        &self,
        queen: Square,
        steps: &[SquareSet<WORDS>; 8],
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        self.bucket(queen, left).cores.read().unwrap_or_else(PoisonError::into_inner).find(steps)
    }

    pub fn add_wins(
        &self,
        queen: Square,
        left: usize,
        sets: impl Iterator<Item = SquareSet<WORDS>>,
    ) {
        let mut wins =
            self.bucket(queen, left).wins.write().unwrap_or_else(PoisonError::into_inner);
        for set in sets {
            wins.insert(set);
            self.count.fetch_add(1, Relaxed);
        }
    }

    pub fn add_cores(
        &self,
        queen: Square,
        left: usize,
        sets: impl Iterator<Item = SquareSet<WORDS>>,
    ) {
        let mut cores =
            self.bucket(queen, left).cores.write().unwrap_or_else(PoisonError::into_inner);
        for set in sets {
            cores.insert(set);
            self.count.fetch_add(1, Relaxed);
        }
    }
}
