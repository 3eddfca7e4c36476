//! The board's symmetries as tables. Facts are kept only for one queen square of each orbit.

use fogboard_geometry::{Board, Square, SquareSet, Symmetry};

/// One set under each symmetry, by `Symmetry::index`.
pub(crate) type Images<const WORDS: usize> = [SquareSet<WORDS>; 8];

/// How a queen square maps to the one that stands for its orbit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The representative.
    pub queen: Square,
    /// Takes the square to `queen`.
    pub symmetry: Symmetry,
}

#[derive(Debug)]
pub(crate) struct Frames<const WORDS: usize> {
    board: Board,
    frames: Vec<Frame>,
    images: Vec<Images<WORDS>>,
}

impl<const WORDS: usize> Frames<WORDS> {
    pub fn new(board: Board) -> Self {
        let frame = |square| {
            let frames = Symmetry::all(board)
                .map(|symmetry| Frame { queen: symmetry.square(square), symmetry });
            frames.min_by_key(|frame| frame.queen).expect("there is the identity")
        };
        let images = |square| {
            let mut images = [SquareSet::EMPTY; 8];
            for symmetry in Symmetry::all(board) {
                images[symmetry.index()] = symmetry.square(square).into();
            }
            images
        };
        let frames = board.squares().map(frame).collect();
        Self { board, frames, images: board.squares().map(images).collect() }
    }

    #[inline(always)]
    pub fn frame(&self, queen: Square) -> Frame {
        self.frames[queen.index()]
    }

    /// One square of each orbit, from the centre outward.
    pub fn representatives(&self) -> impl Iterator<Item = Square> {
        self.board.squares().rev().filter(|&square| self.frame(square).queen == square)
    }

    /// `Symmetry::set`, by table.
    #[inline(always)]
    pub fn map(&self, symmetry: Symmetry, set: SquareSet<WORDS>) -> SquareSet<WORDS> {
        let images = set.iter().map(|square| self.images[square.index()][symmetry.index()]);
        images.fold(SquareSet::EMPTY, |all, image| all | image)
    }

    #[inline(always)]
    pub fn images(&self, set: SquareSet<WORDS>) -> Images<WORDS> {
        let mut all = [SquareSet::EMPTY; 8];
        for square in set {
            for (all, &image) in all.iter_mut().zip(&self.images[square.index()]) {
                *all |= image;
            }
        }
        all
    }

    /// The images of a set under the symmetries that leave the queen where she is.
    pub fn twins(
        &self,
        queen: Square,
        set: SquareSet<WORDS>,
    ) -> impl Iterator<Item = SquareSet<WORDS>> {
        let fixed =
            move |symmetry: &Symmetry| self.images[queen.index()][symmetry.index()].contains(queen);
        Symmetry::all(self.board).filter(fixed).map(move |symmetry| self.map(symmetry, set))
    }
}
