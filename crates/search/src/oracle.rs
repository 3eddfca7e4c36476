use std::collections::HashMap;

use arrayvec::ArrayVec;
use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_movement::assiut::Rules;

type Facts<const WORDS: usize> = HashMap<(Square, usize), Vec<SquareSet<WORDS>>>;

/// Answers exact questions about positions on one board, and remembers what it has proved.
#[derive(Debug)]
pub struct Oracle<'r, const WORDS: usize = 1> {
    rules: &'r Rules<WORDS>,
    wins: Facts<WORDS>,
    cores: Facts<WORDS>,
}

impl<'r, const WORDS: usize> Oracle<'r, WORDS> {
    /// An oracle that knows nothing yet.
    pub fn new(rules: &'r Rules<WORDS>) -> Self {
        Self { rules, wins: Facts::new(), cores: Facts::new() }
    }

    /// The moves that best play needs in the worst case, with the queen to move.
    pub fn moves_needed(&mut self, belief: &Belief<'_, WORDS>) -> usize {
        (1..).find(|&moves| self.core(belief.queen(), belief.kings(), moves).is_none()).unwrap()
    }

    /// The first move, row by row, that wins within [`Oracle::moves_needed`].
    pub fn best_move(&mut self, belief: &Belief<'_, WORDS>) -> Square {
        let left = self.moves_needed(belief) - 1;
        let mut moves = self.rules.queen_moves(belief.queen()).iter();
        moves.find(|&to| self.escape(to, belief.kings(), left).is_none()).unwrap()
    }

    pub(crate) fn traps(&mut self, queen: Square, kings: SquareSet<WORDS>, left: usize) -> bool {
        self.escape(queen, kings, left).is_none()
    }

    fn escape(
        &mut self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        let mut steps = Direction::ALL.map(|d| (d, self.rules.step_kings(queen, kings, d)));
        steps.sort_by_key(|(_, next)| std::cmp::Reverse(next.len()));
        steps.into_iter().filter(|(_, next)| !next.is_empty()).find_map(|(d, next)| {
            let core = self.core(queen, next, left)?;
            Some(self.rules.grid().shift(core, d.opposite()))
        })
    }

    fn core(
        &mut self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        if left == 0 {
            return kings.first().map(|king| SquareSet::EMPTY.with(king));
        }
        let key = (queen, left);
        if let Some(&core) = self.cores.entry(key).or_default().iter().find(|c| c.is_subset(kings))
        {
            return Some(core);
        }
        if self.wins.entry(key).or_default().iter().any(|&won| kings.is_subset(won)) {
            return None;
        }
        let mut moves: ArrayVec<_, 64> = self.rules.queen_moves(queen).iter().collect();
        let size = |to, d| self.rules.step_kings(to, kings, d).len().pow(2);
        moves.sort_by_cached_key(|&to| Direction::ALL.iter().map(|&d| size(to, d)).sum::<usize>());
        let mut core = SquareSet::EMPTY;
        for to in moves {
            match self.escape(to, core, left - 1).or_else(|| self.escape(to, kings, left - 1)) {
                Some(more) => core |= more,
                None => {
                    self.wins.entry(key).or_default().push(kings);
                    return None;
                }
            }
        }
        self.cores.entry(key).or_default().push(core);
        Some(core)
    }
}
