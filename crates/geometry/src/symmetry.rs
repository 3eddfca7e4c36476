use crate::{Board, Square, SquareSet};

/// A reflection or rotation that maps a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    board: Board,
    index: usize,
}

impl Symmetry {
    /// The symmetries of a board by [index](Symmetry::index): 8 if it is square, else 4.
    pub fn all(board: Board) -> impl ExactSizeIterator<Item = Self> + Clone {
        let count = if board.rows() == board.columns() { 8 } else { 4 };
        (0..count).map(move |index| Self { board, index })
    }

    /// The sum of 1 if it reverses the rows, 2 if it reverses the columns, and 4 if it then
    /// exchanges row and column. The identity is 0.
    pub const fn index(self) -> usize {
        self.index
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverses.
        Self { index: [0, 1, 2, 3, 4, 6, 5, 7][self.index], ..self }
    }

    /// The image of a square.
    ///
    /// # Panics
    /// If the square is not on the board.
    #[inline]
    pub const fn square(self, square: Square) -> Square {
        let board = self.board;
        let (mut row, mut column) = (board.row(square), board.column(square));
        if self.index & 1 != 0 {
            row = (board.rows() - 1).wrapping_sub(row);
        }
        if self.index & 2 != 0 {
            column = board.columns() - 1 - column;
        }
        if self.index & 4 != 0 {
            (row, column) = (column, row);
        }
        board.square(row, column).expect("the square is on the board")
    }

    /// The image of a set, in time proportional to its size.
    ///
    /// # Panics
    /// If one of its squares is not on the board.
    pub fn set<const WORDS: usize>(self, set: SquareSet<WORDS>) -> SquareSet<WORDS> {
        set.iter().map(|square| self.square(square)).collect()
    }
}
