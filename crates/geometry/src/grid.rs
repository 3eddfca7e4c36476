use crate::{Board, BoardError, Direction, Square, SquareSet};

/// A board with the masks that move a whole [`SquareSet`] by one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<const WORDS: usize = 1> {
    board: Board,
    all: SquareSet<WORDS>,
    /// For each direction, the squares that have a neighbour that way.
    can_step: [SquareSet<WORDS>; 8],
}

impl<const WORDS: usize> Grid<WORDS> {
    /// The masks of a board.
    ///
    /// # Errors
    /// If `WORDS` is less than [`Board::words`].
    pub const fn new(board: Board) -> Result<Self, BoardError> {
        if WORDS < board.words() {
            return Err(BoardError::SetTooNarrow);
        }
        let mut grid = Self { board, all: SquareSet::EMPTY, can_step: [SquareSet::EMPTY; 8] };
        let mut i = 0;
        while i < board.area() * 8 {
            let (square, direction) = (Square((i / 8) as u8), i % 8);
            grid.all = grid.all.with(square);
            if board.step(square, Direction::ALL[direction]).is_some() {
                grid.can_step[direction] = grid.can_step[direction].with(square);
            }
            i += 1;
        }
        Ok(grid)
    }

    /// The board.
    #[inline]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// Every square of the board.
    #[inline]
    pub const fn all(&self) -> SquareSet<WORDS> {
        self.all
    }

    /// Moves every square of a set by one step, and drops those that leave the board.
    #[inline]
    pub fn shift(&self, set: SquareSet<WORDS>, direction: Direction) -> SquareSet<WORDS> {
        let (down, right) = direction.offset();
        let by = down * self.board.columns() as isize + right;
        (set & self.can_step[direction as usize]).shifted(by)
    }
}
