//! An index of sets that finds one around a given set.

use fogboard_geometry::SquareSet;

/// The words in a column of one block: a cache line.
const LANES: usize = 8;
const BLOCK: usize = 64 * LANES;

/// The sets, and their transpose in blocks: for each square, a bit for each set that holds it.
/// A query intersects the columns of its squares, and so tests a whole block at once.
#[derive(Debug, Default)]
pub(super) struct Supersets<const WORDS: usize> {
    sets: Vec<SquareSet<WORDS>>,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Column([u64; LANES]);

impl<const WORDS: usize> Supersets<WORDS> {
    /// Tries the latest sets first.
    #[inline(always)]
    pub fn find(&self, around: SquareSet<WORDS>) -> Option<SquareSet<WORDS>> {
        'blocks: for (block, columns) in self.columns.chunks_exact(64 * WORDS).enumerate().rev() {
            let mut fits = [u64::MAX; LANES];
            for square in around {
                for (fits, column) in fits.iter_mut().zip(columns[square.index()].0) {
                    *fits &= column;
                }
                if fits.iter().fold(0, |any, lane| any | lane) == 0 {
                    continue 'blocks;
                }
            }
            let lane = fits.iter().position(|&lane| lane != 0)?;
            return Some(
                self.sets[block * BLOCK + lane * 64 + fits[lane].trailing_zeros() as usize],
            );
        }
        None
    }

    pub fn insert(&mut self, set: SquareSet<WORDS>) {
        let (block, slot) = (self.sets.len() / BLOCK, self.sets.len() % BLOCK);
        self.columns.resize((block + 1) * 64 * WORDS, Column([0; LANES]));
        for square in set {
            self.columns[block * 64 * WORDS + square.index()].0[slot / 64] |= 1 << (slot % 64);
        }
        self.sets.push(set);
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn it_finds_a_superset_exactly_when_a_scan_does() {
        fn property(sets: Vec<(u64, u64)>, queries: Vec<(u64, u64, u64)>) -> bool {
            let sets: Vec<_> = sets.iter().map(|(a, b)| SquareSet::from_words([a & b])).collect();
            let mut index = Supersets::default();
            sets.iter().for_each(|&set| index.insert(set));
            queries.iter().map(|(a, b, c)| SquareSet::from_words([a & b & c])).all(|query| {
                match index.find(query) {
                    Some(found) => query.is_subset(found) && sets.contains(&found),
                    None => !sets.iter().any(|&set| query.is_subset(set)),
                }
            })
        }
        let check = QuickCheck::new().rng(Gen::from_size_and_seed(3000, 10));
        check.tests(20).min_tests_passed(20).quickcheck(property as fn(_, _) -> _);
    }
}
