//! What to try first. This decides the size of a proof, never its truth.

use arrayvec::ArrayVec;
use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_movement::assiut::Rules;

use super::{Engine, Frames, PerMove, TABLED, Triples};

/// A pair of kings weighs this many times more for each move that it outlasts.
const GROWTH: f32 = 3.5;

/// Steps that are at least this share as strong as the strongest get a closer look.
const CLOSE_SHARE: f32 = 0.35;

/// How much that look counts: strength is divided by this power of the open moves.
const OPEN_POWER: i32 = 3;

/// How hard each pair of kings is to trap: by representative queen, higher king and lower king.
#[derive(Debug)]
pub(super) struct Weights(Vec<Vec<Vec<f32>>>);

impl Weights {
    pub fn new<const WORDS: usize>(
        rules: &Rules<WORDS>,
        frames: &Frames<WORDS>,
        triples: &[Triples<WORDS>],
    ) -> Self {
        let board = rules.board();
        let mut weights = vec![Vec::new(); board.area()];
        for queen in frames.representatives() {
            let moves = rules.queen_moves(queen);
            let weight = |a, b| {
                let outlasted =
                    triples.iter().take_while(|table| moves.is_subset(table.pair(a, b)));
                outlasted.fold(1.0, |weight, _| weight * GROWTH)
            };
            let row =
                |a: Square| board.squares().take(a.index() + 1).map(|b| weight(a, b)).collect();
            weights[queen.index()] = board.squares().map(row).collect();
        }
        Self(weights)
    }
}

impl<const WORDS: usize> Engine<WORDS> {
    /// The weight of all pairs and singles among the kings, with the queen to move.
    pub(super) fn strength(&self, queen: Square, kings: SquareSet<WORDS>) -> f32 {
        let (queen, symmetry) = self.frames.frame(queen);
        let mut seen = ArrayVec::<u8, 256>::new();
        let mut sum = 0.0;
        for king in self.frames.map(symmetry, kings) {
            seen.push(king.index() as u8);
            let row = &self.weights.0[queen.index()][king.index()];
            sum += seen.iter().map(|&other| row[usize::from(other)]).sum::<f32>();
        }
        sum
    }

    /// The steps that leave too many kings for the table, the most promising for the king first:
    /// those with strong pairs, and with few replies that the table does not refute.
    pub(super) fn ordered_steps(
        &self,
        queen: Square,
        steps: &[SquareSet<WORDS>; 8],
        left: usize,
    ) -> impl Iterator<Item = Direction> + use<WORDS> {
        let mut scored: ArrayVec<_, 8> = Direction::ALL
            .into_iter()
            .filter(|&direction| steps[direction as usize].len() > TABLED)
            .map(|direction| (self.strength(queen, steps[direction as usize]), direction))
            .collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let close = scored
            .iter()
            .take_while(|(strength, _)| *strength >= CLOSE_SHARE * scored[0].0)
            .count();
        if close > 1 {
            // Beyond the last table, it is still the best guide that there is.
            let level = left.min(self.triples.len()) - 1;
            for (strength, direction) in &mut scored[..close] {
                let open =
                    self.open(steps[*direction as usize], self.rules.queen_moves(queen), level);
                *strength /= (open.len() as f32 + 0.001).powi(OPEN_POWER);
            }
            scored[..close].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        }
        scored.into_iter().map(|(_, direction)| direction)
    }

    /// The moves that leave the king the fewest squares come first.
    pub(super) fn ordered_moves(
        &self,
        kings: SquareSet<WORDS>,
        moves: SquareSet<WORDS>,
    ) -> PerMove<Square> {
        let shifted = Direction::ALL.map(|direction| self.rules.grid().shift(kings, direction));
        let room = |to| shifted.iter().map(|&set| (set - self.rules.lines(to)).len().pow(3)).sum();
        let mut scored: PerMove<(usize, Square)> = moves.iter().map(|to| (room(to), to)).collect();
        scored.sort_unstable();
        scored.into_iter().map(|(_, to)| to).collect()
    }
}
