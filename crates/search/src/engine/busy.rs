//! Which positions some thread is searching. Only a hint: a collision costs time, not truth.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fogboard_geometry::{Square, SquareSet};

const SLOT_BITS: u32 = 12;

/// The hashes of the positions; 0 marks a free slot.
#[derive(Debug)]
pub(super) struct Busy(Vec<AtomicU64>);

/// Frees its slot when it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Busy {
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks a position as being searched, or gives `None` if it already is.
    pub fn claim<const WORDS: usize>(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<Claim<'_>> {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = kings.words().into_iter().fold(mix(left as u64, queen.index() as u64), mix) | 1;
        let slot = &self.0[(hash >> (64 - SLOT_BITS)) as usize];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
