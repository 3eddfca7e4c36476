//! The exact outcome of every position with up to three possible kings.

use arrayvec::ArrayVec;
use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_movement::assiut::Rules;

/// For one number of moves left, and every three kings: the queen squares on which she has lost
/// when she has just arrived there. A king that is listed twice makes a pair or a single.
#[derive(Clone, Debug)]
pub(crate) struct Triples<const WORDS: usize>(Vec<SquareSet<WORDS>>);

/// The place in a table of the kings `a >= b >= c`.
#[inline(always)]
fn index(a: usize, b: usize, c: usize) -> usize {
    a * (a + 1) * (a + 2) / 6 + b * (b + 1) / 2 + c
}

impl<const WORDS: usize> Triples<WORDS> {
    /// The size of one table.
    pub fn bytes(rules: &Rules<WORDS>) -> usize {
        index(rules.board().area(), 0, 0) * size_of::<SquareSet<WORDS>>()
    }

    /// The tables for 0, 1, 2 and more moves left, as long as anything in them is lost. Making
    /// them takes room for two more.
    pub fn levels(rules: &Rules<WORDS>) -> impl Iterator<Item = Self> {
        let all = rules.grid().all();
        let safe: Vec<_> = all.iter().map(|king| all - rules.lines(king)).collect();
        // The same kind of table, with the queen to move. With no move left, any king beats her.
        let mut to_move = Vec::with_capacity(index(safe.len(), 0, 0));
        for a in 0..safe.len() {
            for b in 0..=a {
                to_move.extend(safe[..=b].iter().map(|&c| safe[a] & safe[b] & c));
            }
        }
        let mut previous = vec![all; to_move.len()];
        std::iter::from_fn(move || {
            if to_move.iter().all(|lost| lost.is_empty()) {
                return None;
            }
            let table = Self::before_step(rules, &to_move);
            // With one move more, she is no longer lost where she can reach a newly won square.
            for ((lost, previous), &now) in to_move.iter_mut().zip(&mut previous).zip(&table.0) {
                for to in (*previous - now).iter() {
                    if lost.is_empty() {
                        break;
                    }
                    *lost -= rules.queen_moves(to);
                }
                *previous = now;
            }
            Some(table)
        })
    }

    /// She has lost if the three kings, or some of them, can step to where she is lost to move.
    fn before_step(rules: &Rules<WORDS>, to_move: &[SquareSet<WORDS>]) -> Self {
        let board = rules.board();
        let steps = Direction::ALL.map(|direction| {
            let step = |king| board.step(king, direction).map(Square::index);
            board.squares().map(step).collect::<Vec<_>>()
        });
        let mut table = vec![SquareSet::EMPTY; to_move.len()];
        for a in 0..board.area() {
            for (b, step) in (0..=a).flat_map(|b| steps.iter().map(move |step| (b, step))) {
                let (Some(x), Some(y)) = (step[a], step[b]) else { continue };
                let stepped = &to_move[index(x, y, 0)..];
                for (lost, z) in table[index(a, b, 0)..=index(a, b, b)].iter_mut().zip(step) {
                    *lost |= z.map_or(SquareSet::EMPTY, |z| stepped[z]);
                }
            }
            let single = table[index(a, a, a)];
            for b in 0..=a {
                let pair = table[index(a, b, b)] | table[index(b, b, b)] | single;
                for c in 0..=b {
                    let pairs = pair | table[index(a, c, c)] | table[index(b, c, c)];
                    table[index(a, b, c)] |= pairs;
                }
            }
        }
        Self(table)
    }

    /// The entry of the kings `a >= b`.
    pub fn pair(&self, a: Square, b: Square) -> SquareSet<WORDS> {
        self.0[index(a.index(), b.index(), b.index())]
    }

    /// Those of `moves` that no three of the kings refute.
    pub fn open(&self, kings: SquareSet<WORDS>, mut moves: SquareSet<WORDS>) -> SquareSet<WORDS> {
        let Some(first) = kings.first() else { return moves };
        moves -= self.pair(first, first);
        // One flat list of the pairs so far makes one long loop of what would be many short ones.
        let mut pairs = Vec::with_capacity(kings.len().pow(2) / 2);
        pairs.push(index(0, first.index(), first.index()) as u16);
        let mut seen = ArrayVec::<u16, 256>::from_iter([first.index() as u16]);
        for king in kings.without(first).iter().map(Square::index) {
            if moves.is_empty() {
                break;
            }
            let entries = &self.0[index(king, 0, 0)..];
            let lost = pairs.iter().map(|&pair| entries[usize::from(pair)]);
            moves -= lost.fold(SquareSet::EMPTY, |all, lost| all | lost);
            pairs.extend(seen.iter().map(|&other| index(0, king, 0) as u16 + other));
            seen.push(king as u16);
        }
        moves
    }
}
