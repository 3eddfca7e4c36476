//! What is proved about each belief, shared by the threads.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use foldhash::HashMap;
use foldhash::fast::RandomState;

const SHARDS: usize = 64;
/// The bytes of an entry beside its states: the slot in a table that may be half empty, and the
/// allocator's share.
const OVERHEAD: usize = 2 * size_of::<(Box<[u32]>, Facts)>() + 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// Fewer moves lose.
    pub needs: usize,
    /// The fewest moves that are known to win, and the number of wins that were proved before.
    /// Free moves lead to lesser pairs, so following these never goes round in a circle.
    pub wins: Option<(usize, usize)>,
    /// Whether a thread is searching it. This steers the other threads, and proves nothing.
    pub is_busy: bool,
}

type Shard = HashMap<Box<[u32]>, Facts>;

pub(super) struct Memo {
    shards: [Mutex<Shard>; SHARDS],
    hasher: RandomState,
    bytes: AtomicUsize,
    wins: AtomicUsize,
}

impl Memo {
    pub fn new() -> Self {
        let shards = std::array::from_fn(|_| Mutex::default());
        Self { shards, hasher: RandomState::default(), bytes: 0.into(), wins: 0.into() }
    }

    /// Reads or changes the facts of a belief.
    pub fn with<T>(&self, belief: &[u32], visit: impl FnOnce(&mut Facts) -> T) -> T {
        let mut shard = lock(&self.shards[self.hasher.hash_one(belief) as usize % SHARDS]);
        if let Some(facts) = shard.get_mut(belief) {
            return visit(facts);
        }
        self.bytes.fetch_add(size_of_val(belief) + OVERHEAD, Relaxed);
        visit(shard.entry(belief.into()).or_default())
    }

    pub fn record_win(&self, belief: &[u32], moves: usize) {
        self.with(belief, |facts| {
            if facts.wins.is_none_or(|(known, _)| moves < known) {
                facts.wins = Some((moves, self.wins.fetch_add(1, Relaxed)));
            }
            facts.is_busy = false;
        });
    }

    pub fn record_loss(&self, belief: &[u32], moves: usize) {
        self.with(belief, |facts| {
            (facts.needs, facts.is_busy) = (facts.needs.max(moves + 1), false)
        });
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| lock(shard).len()).sum()
    }

    /// Whether some number of moves in this range is no belief's [`Facts::needs`].
    pub fn has_gap(&self, mut moves: std::ops::Range<usize>) -> bool {
        let mut needs = BTreeSet::new();
        if !moves.is_empty() {
            self.shards
                .iter()
                .for_each(|shard| needs.extend(lock(shard).values().map(|f| f.needs)));
        }
        moves.any(|moves| !needs.contains(&moves))
    }
}

fn lock(shard: &Mutex<Shard>) -> MutexGuard<'_, Shard> {
    shard.lock().expect("no search thread panicked")
}
