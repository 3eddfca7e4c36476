//! The 8-move strategy, read from a book.

use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Square, SquareSet, Symmetry};
use fogboard_movement::assiut::{BOARD, Rules};

use super::{Greedy, Strategy, book};

/// Traps every king on 8×8 within 8 moves, which no strategy can better.
///
/// Its book covers every belief of its own games. In any other, and on any other board, it plays
/// as [`Greedy`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Optimal;

impl Strategy for Optimal {
    fn place(&self, rules: &Rules) -> Square {
        let placement = BOARD.square_at(book::PLACEMENT).filter(|_| rules.board() == BOARD);
        placement.unwrap_or_else(|| Greedy.place(rules))
    }

    fn choose(&self, belief: &Belief<'_>) -> Square {
        look_up(belief).unwrap_or_else(|| Greedy.choose(belief))
    }
}

/// The move of the quickest entry that fits the belief in some orientation of the board.
fn look_up(belief: &Belief<'_>) -> Option<Square> {
    if belief.rules().board() != BOARD {
        return None;
    }
    let (mut quickest, mut choice) = (book::ENTRIES.len(), None);
    for symmetry in Symmetry::all(BOARD) {
        let kings = symmetry.set(belief.kings());
        let reach = belief.rules().queen_moves(symmetry.square(belief.queen()));
        for (index, &(to, beaten)) in book::ENTRIES[..quickest].iter().enumerate() {
            let to = BOARD.square_at(usize::from(to))?;
            if kings.is_subset(SquareSet::from_words([beaten])) && reach.contains(to) {
                (quickest, choice) = (index, Some(symmetry.inverse().square(to)));
                break;
            }
        }
    }
    choice
}
