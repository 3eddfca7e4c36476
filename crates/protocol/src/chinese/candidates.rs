use std::fmt;
use std::str::FromStr;

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_movement::chinese::BOARD;

use super::message::Cell;
use crate::ParseError;
use crate::text::{printable, typed_lines, typed_words};

/// The judge's opening: 1 to 90 distinct cells, in the order in which it sends them.
///
/// It prints as the judge sends it. It parses from that, and from what people type: with or
/// without the count, a cell as `2 1`, `2,1` or `(2, 1)`, one or more cells a line, blank lines,
/// any line ends, and a byte order mark.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates(Vec<Square>);

impl Candidates {
    /// These cells, or `None` if there is none, or one is repeated or off the board.
    pub fn new(cells: impl IntoIterator<Item = Square>) -> Option<Self> {
        let mut list = Vec::new();
        for cell in cells {
            if cell.index() >= BOARD.area() || list.contains(&cell) {
                return None;
            }
            list.push(cell);
        }
        (!list.is_empty()).then_some(Self(list))
    }

    /// All 90 cells, from `0 0` to `9 8`.
    pub fn full() -> Self {
        let mut cells: Vec<_> = BOARD.squares().collect();
        cells.sort_by_key(|&cell| super::coordinates(cell));
        Self(cells)
    }

    /// The cells, in order.
    pub fn cells(&self) -> &[Square] {
        &self.0
    }

    /// The belief before the first query.
    pub fn belief(&self) -> Belief {
        Belief::new(self.0.iter().copied().collect()).expect("candidates are validated")
    }

    /// Reads lines that already have their numbers in some file, such as a transcript's.
    ///
    /// # Errors
    /// At the first line that is not a list of new cells of the board, or if the count is wrong.
    pub fn from_lines<'a>(
        lines: impl IntoIterator<Item = (usize, &'a str)>,
    ) -> Result<Self, CandidatesError> {
        let mut count = None;
        let mut cells: Vec<(Square, usize)> = Vec::new();
        for (line, text) in lines {
            let words = typed_words(text);
            if let ([word], None, []) = (&words[..], count, &cells[..]) {
                if let Ok(stated) = word.parse() {
                    count = Some((line, stated));
                    continue;
                }
            }
            for pair in words.chunks(2) {
                let Cell(cell) = pair.join(" ").parse().map_err(|error| CandidatesError::Cell {
                    line,
                    text: printable(text, 40),
                    error,
                })?;
                if let Some(&(_, first)) = cells.iter().find(|(seen, _)| *seen == cell) {
                    return Err(CandidatesError::Duplicate { line, cell, first });
                }
                cells.push((cell, line));
            }
        }
        match count {
            Some((line, stated)) if stated != cells.len() => {
                Err(CandidatesError::Count { line, stated, found: cells.len() })
            }
            _ => Self::new(cells.into_iter().map(|(cell, _)| cell)).ok_or(CandidatesError::Empty),
        }
    }
}

impl FromStr for Candidates {
    type Err = CandidatesError;

    fn from_str(text: &str) -> Result<Self, CandidatesError> {
        Self::from_lines(typed_lines(text))
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        self.0.iter().try_for_each(|&cell| writeln!(f, "{}", Cell(cell)))
    }
}

/// Why a text is not a list of [`Candidates`]. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CandidatesError {
    /// There is no cell.
    Empty,
    /// A line is not a list of cells of the board.
    #[non_exhaustive]
    Cell {
        /// The line.
        line: usize,
        /// Its start, made printable.
        text: String,
        /// What is wrong with it.
        error: ParseError,
    },
    /// A cell is listed twice.
    #[non_exhaustive]
    Duplicate {
        /// The line of the repeat.
        line: usize,
        /// The cell.
        cell: Square,
        /// The line on which it came first.
        first: usize,
    },
    /// The count is not the number of cells.
    #[non_exhaustive]
    Count {
        /// The line of the count.
        line: usize,
        /// The count.
        stated: usize,
        /// The number of cells.
        found: usize,
    },
}

impl fmt::Display for CandidatesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there is no candidate cell"),
            Self::Cell { line, text, error: ParseError::OffBoard } => {
                write!(f, "line {line}: `{text}` is off the board (rows 0 to 9, columns 0 to 8)")
            }
            Self::Cell { line, text, error } => write!(f, "line {line}: {error}, found `{text}`"),
            Self::Duplicate { line, cell, first } => {
                write!(f, "line {line}: the cell {} is already on line {first}", Cell(*cell))
            }
            Self::Count { line, stated, found } => {
                write!(f, "line {line}: the count is {stated}, but the list has {found}")
            }
        }
    }
}

impl std::error::Error for CandidatesError {}
