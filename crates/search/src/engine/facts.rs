//! What has been proved, shared by all threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use fogboard_geometry::{Square, SquareSet};
use fogboard_movement::assiut::Rules;
use once_cell::sync::OnceCell;

use super::frames::Frames;
use super::steps;
use super::subsets::Subsets;
use super::supersets::Supersets;

/// More moves than a row sweep of the largest board needs.
const LEVELS: usize = 1024;

/// Won sets and cores, by the queen's square and the moves left. Each is stored for the queen's
/// representative, and so is found in every orientation of the board.
#[derive(Debug)]
pub(crate) struct Facts<const WORDS: usize> {
    rules: Rules<WORDS>,
    frames: Frames<WORDS>,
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

    pub fn new(rules: &Rules<WORDS>, frames: &Frames<WORDS>) -> Self {
        let levels = (0..LEVELS).map(|_| OnceCell::new()).collect();
        Self { rules: rules.clone(), frames: frames.clone(), levels, count: 0.into() }
    }

    /// The number of sets.
    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    fn bucket(&self, queen: Square, left: usize) -> &Bucket<WORDS> {
        let new = || self.rules.board().squares().map(|_| Bucket::default()).collect();
        &self.levels[left].get_or_init(new)[self.frames.frame(queen).0.index()]
    }

    /// A set around `kings` that the queen, who has just arrived, is known to beat.
    pub fn win(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        let (_, symmetry) = self.frames.frame(queen);
        let wins = self.bucket(queen, left).wins.read().unwrap_or_else(PoisonError::into_inner);
        let won = wins.find(self.frames.map(symmetry, kings))?;
        Some(self.frames.map(symmetry.inverse(), won))
    }

    /// A known core, all of which one step of `kings` reaches.
    pub fn core(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        let (representative, symmetry) = self.frames.frame(queen);
        let cores = self.bucket(queen, left).cores.read().unwrap_or_else(PoisonError::into_inner);
        let core =
            cores.find(&steps(&self.rules, representative, self.frames.map(symmetry, kings)))?;
        Some(self.frames.map(symmetry.inverse(), core))
    }

    pub fn add_win(&self, queen: Square, kings: SquareSet<WORDS>, left: usize) {
        let mut wins =
            self.bucket(queen, left).wins.write().unwrap_or_else(PoisonError::into_inner);
        for form in self.frames.forms(queen, kings) {
            wins.insert(form);
            self.count.fetch_add(1, Relaxed);
        }
    }

    pub fn add_core(&self, queen: Square, kings: SquareSet<WORDS>, left: usize) {
        let mut cores =
            self.bucket(queen, left).cores.write().unwrap_or_else(PoisonError::into_inner);
        for form in self.frames.forms(queen, kings) {
            cores.insert(form);
            self.count.fetch_add(1, Relaxed);
        }
    }
}
