//! Chinese Chess: six pieces, each alone on a board with no palace and no blocked leg.
//!
//! Row 0 is the top, as everywhere in the geometry. A pawn advances toward it, and has crossed
//! the river in rows 0 to 4.

use std::fmt;

use fogboard_geometry::{Board, Square, SquareSet};

/// The board: 10 rows of 9 columns.
pub const BOARD: Board = match Board::new(10, 9) {
    Ok(board) => board,
    Err(_) => unreachable!(),
};

/// A set of squares of [`BOARD`].
pub type Cells = SquareSet<2>;

/// The most moves that any piece needs between two squares.
pub const MAX_DISTANCE: usize = 17;

const AREA: usize = BOARD.area();
const UNREACHABLE: u8 = u8::MAX;
const STRAIGHT: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A type of piece. Prints as its lower-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    /// One step along a row or column.
    King,
    /// One step diagonally.
    Mandarin,
    /// Any distance along a row or column.
    Rook,
    /// One step one way and two the other.
    Knight,
    /// Exactly two steps diagonally.
    Bishop,
    /// One step up; beyond the river also one step sideways.
    Pawn,
}

impl Piece {
    /// Every type, in the statement's order: `ALL[piece as usize] == piece`.
    pub const ALL: [Self; 6] =
        [Self::King, Self::Mandarin, Self::Rook, Self::Knight, Self::Bishop, Self::Pawn];

    /// Where one move takes the piece.
    pub const fn moves(self, from: Square) -> Cells {
        let (offsets, reach): (&[(isize, isize)], _) = match self {
            Self::King => (&STRAIGHT, 1),
            Self::Mandarin => (&[(-1, -1), (-1, 1), (1, -1), (1, 1)], 1),
            Self::Rook => (&STRAIGHT, BOARD.rows()),
            Self::Knight => {
                (&[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)], 1)
            }
            Self::Bishop => (&[(-2, -2), (-2, 2), (2, -2), (2, 2)], 1),
            Self::Pawn if BOARD.row(from) < BOARD.rows() / 2 => (&[(-1, 0), (0, -1), (0, 1)], 1),
            Self::Pawn => (&[(-1, 0)], 1),
        };
        let (mut moves, mut i) = (Cells::EMPTY, 0);
        while i < offsets.len() * reach {
            let ((down, right), times) = (offsets[i / reach], (i % reach + 1) as isize);
            if let Some(to) = BOARD.offset(from, down * times, right * times) {
                moves = moves.with(to);
            }
            i += 1;
        }
        moves
    }

    /// The fewest moves, at most [`MAX_DISTANCE`], that take the piece from one square to another, or `None`
    /// if it cannot get there. One table look-up.
    ///
    /// # Panics
    /// If a square is not on [`BOARD`].
    #[inline]
    pub fn distance(self, from: Square, to: Square) -> Option<u8> {
        Some(DISTANCES[self as usize][to.index()][from.index()]).filter(|&d| d != UNREACHABLE)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["king", "mandarin", "rook", "knight", "bishop", "pawn"][*self as usize])
    }
}

/// Indexed by piece, destination and origin.
static DISTANCES: [[[u8; AREA]; AREA]; 6] = [
    distances(Piece::King),
    distances(Piece::Mandarin),
    distances(Piece::Rook),
    distances(Piece::Knight),
    distances(Piece::Bishop),
    distances(Piece::Pawn),
];

/// A breadth-first search from every square, on plain bit masks to keep compilation quick.
const fn distances(piece: Piece) -> [[u8; AREA]; AREA] {
    let mut moves = [0; AREA];
    let mut from = 0;
    while let Some(square) = BOARD.square_at(from) {
        let [low, high] = piece.moves(square).words();
        moves[from] = (high as u128) << 64 | low as u128;
        from += 1;
    }
    let mut table = [[UNREACHABLE; AREA]; AREA];
    while from > 0 {
        from -= 1;
        let (mut ring, mut seen, mut distance) = (1u128 << from, 0, 0);
        while ring != 0 {
            seen |= ring;
            let mut next = 0;
            while ring != 0 {
                let to = ring.trailing_zeros() as usize;
                table[to][from] = distance;
                next |= moves[to];
                ring &= ring - 1;
            }
            (ring, distance) = (next & !seen, distance + 1);
        }
    }
    table
}
