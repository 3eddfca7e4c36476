//! Boards up to 16×16, their squares, directions, square sets and symmetries. Knows no piece.
//!
//! Rows and columns count from 0, and row 0 is the top. A [`Board`] gives squares their
//! coordinates; a [`Grid`] moves a whole [`SquareSet`] at once. Sets take their width as a
//! parameter, so a small board pays for one machine word only.
//!
//! ```
//! use fogboard_geometry::{Board, Direction, Grid, SquareSet};
//!
//! let board = Board::new(2, 3)?;
//! let grid: Grid = Grid::new(board)?;
//! let corners: SquareSet =
//!     [(0, 0), (1, 2)].into_iter().filter_map(|(row, column)| board.square(row, column)).collect();
//! assert_eq!(board.draw(corners), "#..\n..#\n");
//! // What leaves the board is dropped.
//! assert_eq!(board.draw(grid.shift(corners, Direction::Right)), ".#.\n...\n");
//! # Ok::<(), fogboard_geometry::BoardError>(())
//! ```

mod board;
mod direction;
mod grid;
mod set;
mod symmetry;

pub use board::{Board, BoardError, Square};
pub use direction::Direction;
pub use grid::Grid;
pub use set::{SquareSet, Squares};
pub use symmetry::Symmetry;
