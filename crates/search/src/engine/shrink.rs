//! Makes a small core out of the refutations of all the queen's moves.

use arrayvec::ArrayVec;
use fogboard_geometry::{Square, SquareSet};

use super::{Engine, PerMove, TABLED};

/// Why each move of a lost position fails.
pub(super) struct Refutation<const WORDS: usize> {
    queen: Square,
    kings: SquareSet<WORDS>,
    left: usize,
    /// The moves that the table does not refute.
    open: SquareSet<WORDS>,
    /// The kings that refute the moves that needed a search. No other core was known for those
    /// moves, so there is no point in trying to do without these kings.
    needed: SquareSet<WORDS>,
    /// The other open moves, each with kings that refute it.
    witnesses: PerMove<(Square, SquareSet<WORDS>)>,
}

impl<const WORDS: usize> Refutation<WORDS> {
    pub fn new(
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
        open: SquareSet<WORDS>,
    ) -> Self {
        Self { queen, kings, left, open, needed: SquareSet::EMPTY, witnesses: PerMove::new() }
    }

    pub fn searched(&mut self, core: SquareSet<WORDS>) {
        self.needed |= core;
    }

    pub fn remembered(&mut self, to: Square, core: SquareSet<WORDS>) {
        self.witnesses.push((to, core));
    }

    /// Drops one king after another, the weakest first, while what is known refutes every move.
    pub fn core(mut self, engine: &Engine<WORDS>) -> SquareSet<WORDS> {
        let after = self.left - 1;
        let tabled =
            engine.open(self.needed, engine.rules.queen_moves(self.queen) - self.open, after);
        let used = self.witnesses.iter().fold(self.needed, |used, &(_, core)| used | core);
        let mut core = if engine.open(used, tabled, after).is_empty() { used } else { self.kings };

        let strength = |king| engine.strength(self.queen, SquareSet::from(king));
        let spare = (core - self.needed).iter();
        let mut spare: ArrayVec<_, 256> =
            spare.map(|king| (used.contains(king), strength(king) as u32, king)).collect();
        spare.sort_unstable();
        for (.., king) in spare {
            let fewer = core.without(king);
            // Had three kings sufficed, the table would have settled the position.
            if fewer.len() > TABLED
                && engine.open(fewer, tabled, after).is_empty()
                && self.find_witnesses(engine, fewer)
            {
                core = fewer;
            }
        }
        core
    }

    /// Replaces the witnesses that are not within `kings` by known ones that are, if it can.
    fn find_witnesses(&mut self, engine: &Engine<WORDS>, kings: SquareSet<WORDS>) -> bool {
        self.witnesses.iter_mut().filter(|(_, core)| !core.is_subset(kings)).all(|(to, core)| {
            engine.known_core(*to, kings, self.left - 1).map(|other| *core = other).is_some()
        })
    }
}
