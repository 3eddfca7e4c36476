use std::array;
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Square;

/// A set of squares, one bit each, for boards of up to `64 * WORDS` squares.
///
/// `&`, `|` and `-` are intersection, union and difference. Iteration goes row by row. `WORDS` is
/// 1 to 4. `From` and `collect` panic where [`SquareSet::with`] does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareSet<const WORDS: usize = 1>([u64; WORDS]);

impl<const WORDS: usize> SquareSet<WORDS> {
    /// The set without a square.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set in which bit `i` of word `w` stands for the square with index `64 * w + i`.
    #[inline]
    pub const fn from_words(words: [u64; WORDS]) -> Self {
        Self(words)
    }

    /// The inverse of [`SquareSet::from_words`].
    #[inline]
    pub const fn words(self) -> [u64; WORDS] {
        self.0
    }

    /// This set and one more square.
    ///
    /// # Panics
    /// If the square's index is `64 * WORDS` or more.
    #[inline]
    #[must_use]
    pub const fn with(mut self, square: Square) -> Self {
        self.0[square.index() / 64] |= 1 << (square.index() % 64);
        self
    }

    /// This set less one square.
    #[inline]
    #[must_use]
    pub const fn without(mut self, square: Square) -> Self {
        if square.index() < 64 * WORDS {
            self.0[square.index() / 64] &= !(1 << (square.index() % 64));
        }
        self
    }

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        square.index() < 64 * WORDS && self.0[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    /// The number of squares.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no square.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether every square of this set is in `other`.
    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The leftmost square of the topmost row that has one.
    #[inline]
    pub fn first(self) -> Option<Square> {
        self.iter().next()
    }

    /// The squares, row by row.
    #[inline]
    pub fn iter(self) -> Squares<WORDS> {
        const { assert!(WORDS <= 4, "no board needs more than four words") };
        Squares(self)
    }

    /// Adds `by`, which lies strictly between -64 and 64, to every index.
    #[inline]
    pub(crate) fn shifted(self, by: isize) -> Self {
        let word = |i: usize| self.0.get(i).map_or(0, |&word| u128::from(word));
        let bits = by.unsigned_abs() % 64;
        Self(array::from_fn(|i| match by {
            0.. => ((word(i) << 64 | word(i.wrapping_sub(1))) << bits >> 64) as u64,
            _ => ((word(i + 1) << 64 | word(i)) >> bits) as u64,
        }))
    }
}

impl<const WORDS: usize> Default for SquareSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> fmt::Debug for SquareSet<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Square::index)).finish()
    }
}

impl<const WORDS: usize> BitAnd for SquareSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const WORDS: usize> BitOr for SquareSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const WORDS: usize> Sub for SquareSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl<const WORDS: usize> BitAndAssign for SquareSet<WORDS> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for SquareSet<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> SubAssign for SquareSet<WORDS> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const WORDS: usize> From<Square> for SquareSet<WORDS> {
    #[inline]
    fn from(square: Square) -> Self {
        Self::EMPTY.with(square)
    }
}

impl<const WORDS: usize> FromIterator<Square> for SquareSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize> IntoIterator for SquareSet<WORDS> {
    type Item = Square;
    type IntoIter = Squares<WORDS>;

    #[inline]
    fn into_iter(self) -> Squares<WORDS> {
        self.iter()
    }
}

/// The squares of a [`SquareSet`], row by row.
#[derive(Clone, Debug)]
pub struct Squares<const WORDS: usize = 1>(SquareSet<WORDS>);

impl<const WORDS: usize> Iterator for Squares<WORDS> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        for (i, word) in self.0.0.iter_mut().enumerate() {
            if *word != 0 {
                let index = 64 * i + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(Square(index as u8));
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<const WORDS: usize> ExactSizeIterator for Squares<WORDS> {}
