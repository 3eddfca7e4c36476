//! A whole optimal strategy in few entries.

use std::cmp::Reverse;

use fogboard_geometry::{Direction, Square, SquareSet, Symmetry};
use fogboard_movement::assiut::Rules;
use itertools::{Itertools, iproduct};

use crate::Oracle;

/// An optimal strategy for one board. To move, take the first entry that has an image, under the
/// board's symmetries, whose `kings` include all possible kings and whose `to` the queen can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Book<const WORDS: usize = 1> {
    /// Where the queen starts.
    pub placement: Square,
    /// The entries, by ascending `moves`.
    pub entries: Vec<BookEntry<WORDS>>,
}

/// A move that wins against any part of a set of kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookEntry<const WORDS: usize = 1> {
    /// The most moves that the win takes, this one included.
    pub moves: usize,
    /// The move.
    pub to: Square,
    /// The kings.
    pub kings: SquareSet<WORDS>,
}

/// The queen, who is to move, and the possible kings.
type Position<const WORDS: usize> = (Square, SquareSet<WORDS>);

impl<const WORDS: usize> Book<WORDS> {
    /// Searches for a short book. It depends only on the values of positions, not on how the
    /// search finds them, so it is the same on every run. About a second for 8×8; far more beyond.
    pub fn search(rules: &Rules<WORDS>) -> Self {
        let oracle = Oracle::new(rules);
        let all = rules.grid().all();
        let (value, placement) = iproduct!(0.., all)
            .find(|&(moves, queen)| oracle.traps(queen, all.without(queen), moves))
            .expect("the range is endless");

        let mut entries = Vec::new();
        let mut open = successors(rules, placement, all.without(placement)).collect_vec();
        for moves in (1..=value).rev() {
            open.sort_by_key(|&(queen, kings)| (Reverse(kings.len()), queen, kings));
            open.dedup();
            let (mut hard, mut easy): (Vec<_>, Vec<_>) =
                open.iter().partition(|&&(queen, kings)| {
                    moves == 1
                        || !rules
                            .queen_moves(queen)
                            .iter()
                            .any(|to| oracle.traps(to, kings, moves - 2))
                });
            while !hard.is_empty() {
                let (entry, rest) = widest_entry(rules, &oracle, &hard, moves);
                easy.extend(successors(rules, entry.to, entry.kings));
                entries.push(entry);
                hard = rest;
            }
            open = easy;
        }
        entries.sort_by_key(|entry| entry.moves);
        Self { placement, entries }
    }
}

fn successors<const WORDS: usize>(
    rules: &Rules<WORDS>,
    queen: Square,
    kings: SquareSet<WORDS>,
) -> impl Iterator<Item = Position<WORDS>> {
    let stepped = Direction::ALL.map(|direction| rules.step_kings(queen, kings, direction));
    stepped.into_iter().filter(|kings| !kings.is_empty()).map(move |kings| (queen, kings))
}

/// Of the winning moves of the first position, the one whose entry takes in most of the others,
/// and the positions that it leaves.
fn widest_entry<const WORDS: usize>(
    rules: &Rules<WORDS>,
    oracle: &Oracle<WORDS>,
    positions: &[Position<WORDS>],
    moves: usize,
) -> (BookEntry<WORDS>, Vec<Position<WORDS>>) {
    let (queen, first) = positions[0];
    let entries = rules.queen_moves(queen).iter().filter_map(|to| {
        let mut kings = Some(first).filter(|&kings| oracle.traps(to, kings, moves - 1))?;
        let mut rest = positions[1..].to_vec();
        rest.retain(|&(queen, more)| {
            let merged = Symmetry::all(rules.board())
                .filter(|symmetry| rules.queen_moves(symmetry.square(queen)).contains(to))
                .map(|symmetry| kings | symmetry.set(more))
                .sorted_by_key(|merged| merged.len())
                .find(|&merged| oracle.traps(to, merged, moves - 1));
            kings = merged.unwrap_or(kings);
            merged.is_none()
        });
        Some((BookEntry { moves, to, kings }, rest))
    });
    entries.min_by_key(|(_, rest)| rest.len()).expect("the position is won within `moves`")
}
