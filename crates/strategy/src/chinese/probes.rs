//! Strategies that choose all their queries before they hear a reply.

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_movement::chinese::{BOARD, Cells, MAX_DISTANCE};

use super::Strategy;

/// Asks a smallest set of queries, chosen in advance, that separates the types. That can be more
/// than the minimum, which may choose each query after the last reply: 4 for the full board.
#[derive(Clone, Debug, Default)]
pub struct FixedProbes {
    probes: Vec<Square>,
}

impl Strategy for FixedProbes {
    fn announce(&mut self, candidates: &Belief) -> usize {
        let needs = separators(candidates);
        let smallest = (0..).find_map(|size| hitting_set(&needs, Cells::EMPTY, Cells::EMPTY, size));
        self.probes = smallest.into_iter().flatten().collect();
        self.probes.len()
    }

    /// # Panics
    /// If `left` is 0 or more than it announced.
    fn query(&self, _: &Belief, left: usize) -> Square {
        self.probes[self.probes.len() - left]
    }
}

/// For each pair of states of different types, the queries that tell them apart; smallest first.
/// None is empty, since two types on one square differ in their moves.
fn separators(belief: &Belief) -> Vec<Cells> {
    // For each state and reply, the queries that get that reply.
    let rings = belief.states().map(|(piece, cell)| {
        let mut rings = [Cells::EMPTY; MAX_DISTANCE + 2];
        for query in BOARD.squares() {
            let ring = &mut rings[piece.distance(cell, query).map_or(0, |d| usize::from(d) + 1)];
            *ring = ring.with(query);
        }
        (piece, rings)
    });
    let rings: Vec<_> = rings.collect();
    let mut needs = Vec::new();
    for (piece, a) in &rings {
        for (_, b) in rings.iter().take_while(|(other, _)| other < piece) {
            needs.push(a.iter().zip(b).fold(Cells::EMPTY, |differ, (&a, &b)| differ | (a - b)));
        }
    }
    needs.sort_by_cached_key(|need| need.len());
    needs
}

/// Adds at most `more` squares, none of them `banned`, so that `chosen` meets every need.
fn hitting_set(needs: &[Cells], chosen: Cells, mut banned: Cells, more: usize) -> Option<Cells> {
    let Some(unmet) = needs.iter().position(|&need| (need & chosen).is_empty()) else {
        return Some(chosen);
    };
    let more = more.checked_sub(1)?;
    (needs[unmet] - banned).iter().find_map(|probe| {
        // Once this probe has failed, no later branch needs to try it again.
        banned = banned.with(probe);
        hitting_set(&needs[unmet + 1..], chosen.with(probe), banned, more)
    })
}

/// Asks the four corners and the statement's cell `4 4`, whatever the candidates. They do not
/// always separate the types.
#[derive(Clone, Copy, Debug, Default)]
pub struct FiveProbes;

const FIVE_PROBES: [(usize, usize); 5] = [(9, 0), (9, 8), (0, 0), (0, 8), (5, 4)];

impl Strategy for FiveProbes {
    fn announce(&mut self, _: &Belief) -> usize {
        FIVE_PROBES.len()
    }

    /// # Panics
    /// If `left` is not 1 to 5.
    fn query(&self, _: &Belief, left: usize) -> Square {
        let (row, column) = FIVE_PROBES[FIVE_PROBES.len() - left];
        BOARD.square(row, column).expect("the probes are on the board")
    }
}
