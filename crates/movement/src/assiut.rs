//! Assiut Chess: a queen whose lines nothing blocks, and a king who may not step onto them.

use std::fmt;

use fogboard_geometry::{Board, BoardError, Direction, Grid, Square, SquareSet};

/// The contest's board: 8×8.
pub const BOARD: Board = match Board::new(8, 8) {
    Ok(board) => board,
    Err(_) => unreachable!(),
};

/// The rules on the contest's board.
pub static RULES: Rules = match Rules::new(BOARD) {
    Ok(rules) => rules,
    Err(_) => unreachable!(),
};

/// The moves of queen and king on one board of up to `64 * WORDS` squares.
///
/// Every square that a method takes must be on that board.
#[derive(Clone)]
pub struct Rules<const WORDS: usize = 1> {
    grid: Grid<WORDS>,
    lines: [SquareSet<WORDS>; 256],
}

impl<const WORDS: usize> Rules<WORDS> {
    /// Builds the tables of a board.
    ///
    /// # Errors
    /// If `WORDS` is less than [`Board::words`].
    pub const fn new(board: Board) -> Result<Self, BoardError> {
        let grid = match Grid::new(board) {
            Ok(grid) => grid,
            Err(error) => return Err(error),
        };
        let mut lines = [SquareSet::EMPTY; 256];
        let mut i = 0;
        while let Some(queen) = board.square_at(i / 8) {
            let mut ray = Some(queen);
            while let Some(square) = ray {
                lines[i / 8] = lines[i / 8].with(square);
                ray = board.step(square, Direction::ALL[i % 8]);
            }
            i += 1;
        }
        Ok(Self { grid, lines })
    }

    /// The board.
    #[inline]
    pub const fn board(&self) -> Board {
        self.grid.board()
    }

    /// The board's masks.
    #[inline]
    pub const fn grid(&self) -> &Grid<WORDS> {
        &self.grid
    }

    /// The queen's row, column and diagonals, with her own square: where no king may step.
    #[inline]
    pub const fn lines(&self, queen: Square) -> SquareSet<WORDS> {
        self.lines[queen.index()]
    }

    /// Where the queen may move: along her lines, but not to where she stands.
    #[inline]
    pub const fn queen_moves(&self, queen: Square) -> SquareSet<WORDS> {
        self.lines(queen).without(queen)
    }

    /// Where those of `kings` arrive that may step in `direction`.
    ///
    /// Only the destination counts: a king in check is still there, and steps out of it.
    #[inline]
    pub fn step_kings(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        direction: Direction,
    ) -> SquareSet<WORDS> {
        self.grid.shift(kings, direction) - self.lines(queen)
    }

    /// The squares, other than the queen's, from which a king has no step.
    pub fn trapped(&self, queen: Square) -> SquareSet<WORDS> {
        let safe = self.grid.all() - self.lines(queen);
        let kings = self.grid.all().without(queen);
        Direction::ALL.into_iter().fold(kings, |kings, back| kings - self.grid.shift(safe, back))
    }
}

impl<const WORDS: usize> fmt::Debug for Rules<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({})", self.board())
    }
}
