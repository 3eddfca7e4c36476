//! The exact minimum, by a search of the decision tree.

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_movement::chinese::{BOARD, Cells, MAX_DISTANCE, Piece};

use super::Strategy;

/// Announces the fewest queries that always suffice, and keeps to them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Optimal;

impl Strategy for Optimal {
    fn announce(&mut self, candidates: &Belief) -> usize {
        minimum_queries(candidates)
    }

    fn query(&self, belief: &Belief, left: usize) -> Square {
        query_within(belief, left).unwrap_or_else(|| best_query(belief))
    }
}

/// The fewest queries that always reveal the type: 0 if it is known, and at most 3.
pub fn minimum_queries(belief: &Belief) -> usize {
    // Three suffice for the full board, as the tests prove, and so for every part of it.
    (0..3).find(|&queries| suffice(belief, queries)).unwrap_or(3)
}

/// The first query, row by row, that reveals the type within [`minimum_queries`].
pub fn best_query(belief: &Belief) -> Square {
    (1..).find_map(|queries| query_within(belief, queries)).expect("the range is endless")
}

fn suffice(belief: &Belief, queries: usize) -> bool {
    belief.piece().is_some() || query_within(belief, queries).is_some()
}

/// The first query after which `queries - 1` more suffice, whatever the reply.
fn query_within(belief: &Belief, queries: usize) -> Option<Square> {
    match queries {
        0 => None,
        1 => separating_query(belief),
        _ => BOARD.squares().find(|&query| {
            belief.replies(query).all(|(_, narrowed)| suffice(&narrowed, queries - 1))
        }),
    }
}

/// The first query to which no two types can give the same reply.
fn separating_query(belief: &Belief) -> Option<Square> {
    // With the types interleaved, a query that fails does so after a few states.
    let cells = Piece::ALL.map(|piece| belief.cells(piece));
    let mut states = Vec::new();
    for cell in cells.into_iter().fold(Cells::EMPTY, |all, some| all | some) {
        let pieces = Piece::ALL.into_iter().filter(|&piece| cells[piece as usize].contains(cell));
        states.extend(pieces.map(|piece| (piece, cell)));
    }
    BOARD.squares().find(|&query| {
        let mut given_by = [None; MAX_DISTANCE + 2];
        states.iter().all(|&(piece, cell)| {
            let reply = piece.distance(cell, query).map_or(0, |distance| distance + 1);
            *given_by[usize::from(reply)].get_or_insert(piece) == piece
        })
    })
}
