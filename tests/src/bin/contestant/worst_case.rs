//! The longest game of a policy, by a search over its states and the king's cells.

use std::collections::HashMap;

use crate::Policy;
use crate::board::{Cell, STEPS, after, cells, is_move};

/// The most moves that any king can force, or `None` if one can keep the game going for ever.
///
/// # Panics
/// If some king makes the policy play an illegal move.
pub fn of(start: &impl Policy) -> Option<usize> {
    let mut known = HashMap::new();
    let kings = cells().filter(|&king| king != start.queen());
    let games: Vec<_> = kings.map(|king| longest(start, king, &mut known)).collect();
    games.into_iter().try_fold(0, |most, moves| Some(most.max(moves?)))
}

/// The moves still to come, with the king to step. A position is known as `None` while it is being
/// searched, so meeting it again means a cycle.
fn longest<P: Policy>(
    policy: &P,
    king: Cell,
    known: &mut HashMap<(P, Cell), Option<usize>>,
) -> Option<usize> {
    let position = (policy.clone(), king);
    if let Some(&moves) = known.get(&position) {
        return moves;
    }
    known.insert(position.clone(), None);
    let mut most = Some(0);
    for step in STEPS {
        let Some(king) = after(king, step, policy.queen()) else { continue };
        let mut next = policy.clone();
        next.answer(step);
        assert!(is_move(policy.queen(), next.queen()), "illegal from {:?}", policy.queen());
        // A cycle does not end the search, so that every move is checked.
        most = most.zip(longest(&next, king, known)).map(|(most, rest)| most.max(rest + 1));
    }
    known.insert(position, most);
    most
}
