//! Herds the unseen king: each move leaves the fewest possible kings after the worst step, then
//! after the next worst, and so on. Of equal moves it takes the one that stays closest to them.

use std::process::ExitCode;

use arrayvec::ArrayVec;
use fogboard_strategy::assiut::{BOARD, Belief, Rules, Square, Strategy};
use itertools::{Itertools, iproduct};
use once_cell::sync::Lazy;

/// The king's steps from one square to another, by `64 * from + to`.
static STEPS: Lazy<Vec<usize>> = Lazy::new(|| {
    let steps = |(a, b)| {
        let rows = BOARD.row(a).abs_diff(BOARD.row(b));
        rows.max(BOARD.column(a).abs_diff(BOARD.column(b)))
    };
    iproduct!(BOARD.squares(), BOARD.squares()).map(steps).collect()
});

/// How far the possible kings are from the queen, summed.
fn slack(belief: &Belief) -> usize {
    belief.kings().iter().map(|king| STEPS[64 * belief.queen().index() + king.index()]).sum()
}

struct Herder;

impl Strategy for Herder {
    fn place(&self, rules: &Rules) -> Square {
        rules.board().square(3, 3).expect("the centre is on the board")
    }

    fn choose(&self, belief: &Belief) -> Square {
        let cost = |moved: &Belief| {
            let sizes = moved.steps().map(|(_, next)| next.kings().len());
            let worst_first: ArrayVec<usize, 8> = sizes.sorted().rev().collect();
            (worst_first, slack(moved))
        };
        let moves = belief.moves().collect_vec();
        let best = moves.iter().map(cost).position_min().expect("the queen can move");
        moves[best].queen()
    }
}

fn main() -> ExitCode {
    fogboard_protocol::assiut::main(&Herder)
}

#[cfg(test)]
mod tests {
    use fogboard_strategy::assiut::{RULES, evaluate};

    use super::Herder;

    #[test]
    fn traps_every_king() {
        let evaluation = evaluate(&RULES, &Herder);
        assert_eq!(evaluation.worst_case(), Some(23), "{evaluation}");
    }
}
