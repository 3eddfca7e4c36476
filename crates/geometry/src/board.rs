use std::fmt;
use std::str::FromStr;

use crate::{Direction, SquareSet};

/// A square, numbered row by row from the top left of its [`Board`].
///
/// It has a meaning only together with the board that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square's number: `row * columns + column`.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The shape of a rectangular board. Parses from and prints as `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    columns: u8,
}

impl Board {
    /// The most rows or columns that a board can have.
    pub const MAX_SIDE: usize = 16;

    /// A board with the given sides.
    ///
    /// # Errors
    /// If a side is 0 or above [`Board::MAX_SIDE`].
    pub const fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        if rows == 0 || columns == 0 || rows > Self::MAX_SIDE || columns > Self::MAX_SIDE {
            return Err(BoardError::Side);
        }
        Ok(Self { rows: rows as u8, columns: columns as u8 })
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of squares.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows() * self.columns()
    }

    /// The fewest words, 1 to 4, with which a [`SquareSet`] holds every square.
    pub const fn words(self) -> usize {
        self.area().div_ceil(64)
    }

    /// The square at these coordinates, if they are on the board.
    #[inline]
    pub const fn square(self, row: usize, column: usize) -> Option<Square> {
        if row < self.rows() && column < self.columns() {
            Some(Square((row * self.columns() + column) as u8))
        } else {
            None
        }
    }

    /// The square with this [index](Square::index), if it is on the board.
    #[inline]
    pub const fn square_at(self, index: usize) -> Option<Square> {
        if index < self.area() { Some(Square(index as u8)) } else { None }
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone {
        (0..self.area()).map(|index| Square(index as u8))
    }

    /// The row of a square.
    #[inline]
    pub const fn row(self, square: Square) -> usize {
        square.index() / self.columns()
    }

    /// The column of a square.
    #[inline]
    pub const fn column(self, square: Square) -> usize {
        square.index() % self.columns()
    }

    /// The square so many rows `down` and columns to the `right`, if it is on the board.
    pub const fn offset(self, square: Square, down: isize, right: isize) -> Option<Square> {
        let row = self.row(square).wrapping_add_signed(down);
        self.square(row, self.column(square).wrapping_add_signed(right))
    }

    /// The neighbour in a direction, if it is on the board.
    pub const fn step(self, square: Square, direction: Direction) -> Option<Square> {
        let (down, right) = direction.offset();
        self.offset(square, down, right)
    }

    /// A picture of a set: a line a row, `#` for its squares and `.` for the others.
    pub fn draw<const WORDS: usize>(self, set: SquareSet<WORDS>) -> String {
        self.draw_with(|square| if set.contains(square) { '#' } else { '.' })
    }

    /// A picture of the board: a line a row, a character a square.
    pub fn draw_with(self, mut mark: impl FnMut(Square) -> char) -> String {
        let mut picture = String::new();
        for square in self.squares() {
            picture.push(mark(square));
            if self.column(square) + 1 == self.columns() {
                picture.push('\n');
            }
        }
        picture
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(BoardError::Syntax)?;
        let side = |text: &str| text.trim().parse().map_err(|_| BoardError::Syntax);
        Self::new(side(rows)?, side(columns)?)
    }
}

/// Why a [`Board`] or a [`Grid`](crate::Grid) cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is not of the form `ROWSxCOLUMNS`.
    Syntax,
    /// A side is 0 or above [`Board::MAX_SIDE`].
    Side,
    /// The sets have fewer than [`Board::words`] words.
    SetTooNarrow,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => f.write_str("a board is written ROWSxCOLUMNS, such as 8x8"),
            Self::Side => write!(f, "a board has 1 to {} rows and columns", Board::MAX_SIDE),
            Self::SetTooNarrow => f.write_str("the board has more squares than the sets can hold"),
        }
    }
}

impl std::error::Error for BoardError {}
