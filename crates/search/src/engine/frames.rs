//! The board's symmetries as tables. One queen square of each orbit represents the others.

use fogboard_geometry::{Board, Square, SquareSet, Symmetry};

#[derive(Clone, Debug)]
pub(crate) struct Frames<const WORDS: usize> {
    board: Board,
    /// For each square, its representative and a symmetry that leads there.
    frames: Vec<(Square, Symmetry)>,
    /// By symmetry and square.
    images: Vec<Vec<SquareSet<WORDS>>>,
}

impl<const WORDS: usize> Frames<WORDS> {
    pub fn new(board: Board) -> Self {
        let frame = |square| {
            let frames = Symmetry::all(board).map(|symmetry| (symmetry.square(square), symmetry));
            frames.min_by_key(|&(image, _)| image).expect("there is the identity")
        };
        let images =
            |symmetry: Symmetry| board.squares().map(|s| symmetry.square(s).into()).collect();
        let frames = board.squares().map(frame).collect();
        Self { board, frames, images: Symmetry::all(board).map(images).collect() }
    }

    /// The queen's representative, and a symmetry that takes her there.
    #[inline]
    pub fn frame(&self, queen: Square) -> (Square, Symmetry) {
        self.frames[queen.index()]
    }

    /// One square of each orbit, from the centre outward.
    pub fn representatives(&self) -> impl Iterator<Item = Square> {
        self.board.squares().rev().filter(|&square| self.frame(square).0 == square)
    }

    /// `Symmetry::set`, by table.
    #[inline]
    pub fn map(&self, symmetry: Symmetry, set: SquareSet<WORDS>) -> SquareSet<WORDS> {
        let images = &self.images[symmetry.index()];
        set.iter().fold(SquareSet::EMPTY, |all, square| all | images[square.index()])
    }

    /// The images of a set under every symmetry that takes the queen to her representative.
    pub fn forms(
        &self,
        queen: Square,
        set: SquareSet<WORDS>,
    ) -> impl Iterator<Item = SquareSet<WORDS>> {
        let (representative, _) = self.frame(queen);
        Symmetry::all(self.board)
            .filter(move |symmetry| {
                self.images[symmetry.index()][queen.index()].contains(representative)
            })
            .map(move |symmetry| self.map(symmetry, set))
    }
}
