use std::fmt;

use fogboard_belief::puzzle::{Cell, Misread, Size, Words};

/// An action in a puzzle that asks about cells and then names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// `? r c`, which gets a distance.
    Query(Cell),
    /// `! r c`, which gets no reply and ends the game.
    Answer(Cell),
}

impl Ask {
    pub(crate) const FORMS: &str = "a query, `? r c`, or the answer, `! r c`";

    pub(crate) fn read<const MIN: u64, const MAX: u64>(
        size: Size<MIN, MAX>,
        words: &mut Words,
    ) -> Result<Self, Misread> {
        match words.word()? {
            "?" => size.read_cell(words).map(Self::Query),
            "!" => size.read_cell(words).map(Self::Answer),
            _ => Err(Misread::Form),
        }
    }

    pub(crate) fn all<const MIN: u64, const MAX: u64>(
        size: Size<MIN, MAX>,
    ) -> impl Iterator<Item = Self> {
        size.cells().map(Self::Query).chain(size.cells().map(Self::Answer))
    }

    /// The cell that it names.
    pub const fn cell(self) -> Cell {
        match self {
            Self::Query(cell) | Self::Answer(cell) => cell,
        }
    }
}

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Query(cell) => write!(f, "? {cell}"),
            Self::Answer(cell) => write!(f, "! {cell}"),
        }
    }
}
