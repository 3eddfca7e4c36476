//! The 8-move strategy, read from a book.
//!
//! The queen keeps the set of squares on which the king may stand. An entry of the book is a square
//! and such a set, with one bit for each square, row by row. It says: if the king is somewhere in
//! this set, a move to this square wins within so many moves, whatever he does. An exhaustive
//! search found the entries, and sorted them by that number.
//!
//! What beats a set of kings beats any part of it, and the board looks the same in 8 orientations.
//! So a few hundred entries cover every game. Each turn the queen takes the first entry whose set,
//! in some orientation, holds all her possible kings, and whose square she can reach. After any
//! step of the king, an entry with a smaller number fits, until he has no step left.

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
            if !kings.is_subset(SquareSet::from_words([beaten])) {
                continue;
            }
            let to = BOARD.square_at(usize::from(to))?;
            if reach.contains(to) {
                (quickest, choice) = (index, Some(symmetry.inverse().square(to)));
                break;
            }
        }
    }
    choice
}
