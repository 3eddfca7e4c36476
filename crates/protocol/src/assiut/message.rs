use std::fmt;
use std::str::FromStr;

use fogboard_geometry::{Board, Direction, Square};
use fogboard_movement::assiut::BOARD;

use crate::parse::{self, ParseError};

/// The row and column of a square as the contest counts them, on any board.
pub const fn coordinates(board: Board, square: Square) -> (usize, usize) {
    (board.row(square) + 1, board.column(square) + 1)
}

/// The solution's line: a square of the 8×8 board, as `row column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(pub Square);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = coordinates(BOARD, self.0);
        write!(f, "{row} {column}")
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (row, column) = parse::coordinates(text, "a cell, `row column`")?;
        let square = BOARD.square(row.wrapping_sub(1), column.wrapping_sub(1));
        square.map(Self).ok_or(ParseError::OffBoard)
    }
}

/// The judge's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reply {
    /// The king stepped this way.
    Step(Direction),
    /// The game is won.
    Done,
}

/// In the order of `Direction::ALL`.
const DIRECTIONS: [&str; 8] =
    ["Up-Left", "Up", "Up-Right", "Left", "Right", "Down-Left", "Down", "Down-Right"];

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match *self {
            Self::Step(direction) => DIRECTIONS[direction as usize],
            Self::Done => "Done",
        })
    }
}

impl FromStr for Reply {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.trim_ascii();
        match DIRECTIONS.iter().position(|&name| name == word) {
            Some(index) => Ok(Self::Step(Direction::ALL[index])),
            None if word == "Done" => Ok(Self::Done),
            None => Err(ParseError::Expected("a direction or `Done`")),
        }
    }
}
