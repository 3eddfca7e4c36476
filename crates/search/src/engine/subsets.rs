//! An index of small sets that finds one inside a given set.

use fogboard_geometry::{Square, SquareSet};

/// A node lists up to this many sets before it hands them down to children.
const MOST_LISTED: usize = 128;

/// Sets are tested so many at a time, without a branch.
const CHUNK: usize = 16;

/// A trie in which all sets below a child hold that child's square, so a query enters only the
/// children whose square it has.
#[derive(Debug, Default)]
pub(super) struct Subsets<const WORDS: usize> {
    keys: SquareSet<WORDS>,
    /// One for each of the keys, in their order.
    children: Vec<Self>,
    sets: Vec<SquareSet<WORDS>>,
}

impl<const WORDS: usize> Subsets<WORDS> {
    /// A set that lies within one of up to eight queries. They share one walk of the trie.
    pub fn find(&self, queries: &[SquareSet<WORDS>]) -> Option<SquareSet<WORDS>> {
        let any = queries.iter().fold(SquareSet::EMPTY, |any, &query| any | query);
        for chunk in self.sets.chunks(CHUNK) {
            if chunk.iter().fold(false, |hit, set| hit | set.is_subset(any)) {
                for &set in chunk.iter().filter(|set| set.is_subset(any)) {
                    if queries.iter().fold(false, |hit, &query| hit | set.is_subset(query)) {
                        return Some(set);
                    }
                }
            }
        }
        (self.keys & any).iter().find_map(|key| {
            let (mut alive, mut count) = ([SquareSet::EMPTY; 8], 0);
            for &query in queries {
                alive[count % 8] = query;
                count += usize::from(query.contains(key));
            }
            self.children[self.rank(key)].find(&alive[..count])
        })
    }

    pub fn insert(&mut self, set: SquareSet<WORDS>) {
        self.insert_below(set, SquareSet::EMPTY);
    }

    fn insert_below(&mut self, set: SquareSet<WORDS>, path: SquareSet<WORDS>) {
        self.sets.push(set);
        if self.children.is_empty() && self.sets.len() <= MOST_LISTED {
            return;
        }
        for set in std::mem::take(&mut self.sets) {
            // Neighbouring squares tend to be possible together, so keys come from both ends.
            let mut unused = (set - path).iter();
            let Some(key) = (if path.len() & 1 == 0 { unused.next() } else { unused.last() })
            else {
                // Every other set below this node includes this one.
                *self = Self { sets: vec![set], ..Self::default() };
                return;
            };
            let rank = self.rank(key);
            if !self.keys.contains(key) {
                self.keys = self.keys.with(key);
                self.children.insert(rank, Self::default());
            }
            self.children[rank].insert_below(set, path.with(key));
        }
    }

    /// The number of keys before this square.
    #[inline(always)]
    fn rank(&self, key: Square) -> usize {
        let before = std::array::from_fn(|word| {
            !u64::MAX.checked_shl(key.index().saturating_sub(64 * word) as u32).unwrap_or(0)
        });
        (self.keys & SquareSet::from_words(before)).len()
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn it_finds_a_subset_exactly_when_a_scan_does() {
        fn property(sets: Vec<(u128, u128, u128)>, queries: Vec<(u128, u128)>) -> bool {
            let set = |bits: u128| SquareSet::from_words([bits as u64, (bits >> 64) as u64]);
            // About six squares of 48, spread over both words.
            let span = u128::from(u64::MAX >> 16) << 40;
            let sets = sets.iter().map(|(a, b, c)| set(a & b & c & span));
            let sets: Vec<_> = sets.filter(|set| set.len() > 3).collect();
            let mut index = Subsets::default();
            sets.iter().for_each(|&set| index.insert(set));
            let queries: Vec<_> = queries.iter().map(|(a, b)| set(a & b)).collect();
            queries.chunks(3).all(|queries| {
                let fits = |set: &SquareSet<2>| queries.iter().any(|&query| set.is_subset(query));
                match index.find(queries) {
                    Some(found) => fits(&found) && sets.contains(&found),
                    None => !sets.iter().any(fits),
                }
            })
        }
        let check = QuickCheck::new().rng(Gen::from_size_and_seed(3000, 9));
        check.tests(20).min_tests_passed(20).quickcheck(property as fn(_, _) -> _);
    }
}
