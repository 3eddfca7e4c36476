//! Strategies that look at most one move ahead, and play on any board.

use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square};
use fogboard_movement::assiut::Rules;

use super::Strategy;

/// From the top left corner, minimises the largest belief that the king can leave, then the sum
/// of their sizes. Ties go to the lowest row, then column. Needs 23 moves on 8×8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl<const WORDS: usize> Strategy<WORDS> for Greedy {
    fn place(&self, rules: &Rules<WORDS>) -> Square {
        corner(rules)
    }

    fn choose(&self, belief: &Belief<'_, WORDS>) -> Square {
        cheapest(belief, |moved| {
            let sizes = moved.steps().map(|(_, next)| next.kings().len());
            sizes.fold((0, 0), |(largest, sum), size| (size.max(largest), sum + size))
        })
    }
}

/// From the top left corner, steps down if no king can be in the next row, and else goes above
/// the leftmost one that can. Needs 22 moves on 8×8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep;

impl<const WORDS: usize> Strategy<WORDS> for Sweep {
    fn place(&self, rules: &Rules<WORDS>) -> Square {
        corner(rules)
    }

    fn choose(&self, belief: &Belief<'_, WORDS>) -> Square {
        let (board, queen) = (belief.rules().board(), belief.queen());
        let target = match belief.kings().iter().find(|&k| board.row(k) == board.row(queen) + 1) {
            Some(king) => board.step(king, Direction::Up),
            None => board.step(queen, Direction::Down),
        };
        // In its own games the kings stay below her, so only a foreign belief has no target.
        cheapest(belief, |moved| Some(moved.queen()) != target)
    }
}

/// From the top left corner, minimises the possible kings that are left off her lines. Ties go
/// to the lowest row, then column. On 8×8 the king can make it loop for ever.
#[derive(Clone, Copy, Debug, Default)]
pub struct FewestSurvivors;

impl<const WORDS: usize> Strategy<WORDS> for FewestSurvivors {
    fn place(&self, rules: &Rules<WORDS>) -> Square {
        corner(rules)
    }

    fn choose(&self, belief: &Belief<'_, WORDS>) -> Square {
        cheapest(belief, |moved| (moved.kings() - moved.rules().lines(moved.queen())).len())
    }
}

fn corner<const WORDS: usize>(rules: &Rules<WORDS>) -> Square {
    rules.board().square(0, 0).expect("no board is empty")
}

/// The first move of the least cost. On a board of one square she stays.
fn cheapest<'r, const WORDS: usize, Cost: Ord>(
    belief: &Belief<'r, WORDS>,
    cost: impl FnMut(&Belief<'r, WORDS>) -> Cost,
) -> Square {
    belief.moves().min_by_key(cost).unwrap_or(*belief).queen()
}
