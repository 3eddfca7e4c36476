//! What every view of Chinese Chess shows.

use std::iter::successors;

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::letter;

/// `S (mandarin)`.
pub(crate) fn name(piece: Piece) -> String {
    format!("{} ({piece})", letter(piece))
}

/// The letters of the types that may stand on a cell.
pub(crate) fn letters(belief: &Belief, cell: Square) -> String {
    belief.pieces().filter(|&piece| belief.cells(piece).contains(cell)).map(letter).collect()
}

/// A shortest path with both its ends, or nothing if the piece cannot get there.
pub(crate) fn path(piece: Piece, from: Square, to: Square) -> Vec<Square> {
    let closer = |&at: &Square| {
        let left = piece.distance(at, to)?.checked_sub(1)?;
        piece.moves(at).iter().find(|&next| piece.distance(next, to) == Some(left))
    };
    successors(piece.distance(from, to).map(|_| from), closer).collect()
}
