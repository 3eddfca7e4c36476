//! Assiut Chess: the squares on which the king may stand.

use std::fmt;
use std::hash::{Hash, Hasher};

use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_movement::assiut::Rules;

/// The queen's square and every square on which the king may stand.
///
/// The turns alternate: after [`Belief::new`] and [`Belief::after_move`] the king is to step,
/// and after [`Belief::after_step`] the queen is to move. `Debug` draws the board.
#[derive(Clone, Copy)]
pub struct Belief<'r, const WORDS: usize = 1> {
    rules: &'r Rules<WORDS>,
    queen: Square,
    kings: SquareSet<WORDS>,
}

impl<'r, const WORDS: usize> Belief<'r, WORDS> {
    /// The belief once the queen is placed: the king is on any other square.
    ///
    /// # Panics
    /// If `queen` is not on the board.
    pub fn new(rules: &'r Rules<WORDS>, queen: Square) -> Self {
        let all = rules.grid().all();
        assert!(all.contains(queen), "the queen is not on the board");
        Self { rules, queen, kings: all.without(queen) }
    }

    /// Any position, or `None` if there is no king, or a piece is off the board, or a king is on
    /// the queen's square.
    pub fn from_kings(
        rules: &'r Rules<WORDS>,
        queen: Square,
        kings: SquareSet<WORDS>,
    ) -> Option<Self> {
        let all = rules.grid().all();
        let fits = all.contains(queen) && !kings.is_empty() && kings.is_subset(all.without(queen));
        fits.then_some(Self { rules, queen, kings })
    }

    /// The rules, and through them the board.
    pub fn rules(&self) -> &'r Rules<WORDS> {
        self.rules
    }

    /// Where the queen stands.
    pub fn queen(&self) -> Square {
        self.queen
    }

    /// Where the king may stand. Empty only on a board of one square.
    pub fn kings(&self) -> SquareSet<WORDS> {
        self.kings
    }

    /// The possible kings that have no step.
    pub fn trapped(&self) -> SquareSet<WORDS> {
        self.kings & self.rules.trapped(self.queen)
    }

    /// The belief once the king has stepped in `direction`, or `None` if no possible king can.
    pub fn after_step(&self, direction: Direction) -> Option<Self> {
        let kings = self.rules.step_kings(self.queen, self.kings, direction);
        (!kings.is_empty()).then_some(Self { kings, ..*self })
    }

    /// The belief once the queen has moved, or `None` if she may not move there.
    pub fn after_move(&self, to: Square) -> Option<Self> {
        self.rules.queen_moves(self.queen).contains(to).then_some(Self { queen: to, ..*self })
    }

    /// Every step that some possible king has, and the belief after it. None: the game is won.
    pub fn steps(&self) -> impl Iterator<Item = (Direction, Self)> + Clone + use<'r, WORDS> {
        let belief = *self;
        Direction::ALL.into_iter().filter_map(move |step| Some((step, belief.after_step(step)?)))
    }

    /// The belief after each move of the queen, row by row.
    pub fn moves(&self) -> impl Iterator<Item = Self> + Clone + use<'r, WORDS> {
        let belief = *self;
        self.rules.queen_moves(self.queen).iter().map(move |queen| Self { queen, ..belief })
    }
}

impl<const WORDS: usize> PartialEq for Belief<'_, WORDS> {
    fn eq(&self, other: &Self) -> bool {
        (self.queen, self.kings, self.rules.board())
            == (other.queen, other.kings, other.rules.board())
    }
}

impl<const WORDS: usize> Eq for Belief<'_, WORDS> {}

impl<const WORDS: usize> Hash for Belief<'_, WORDS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.queen, self.kings).hash(state);
    }
}

impl<const WORDS: usize> fmt::Debug for Belief<'_, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = self.rules.board().draw_with(|square| match square {
            _ if square == self.queen => 'Q',
            _ if self.kings.contains(square) => 'k',
            _ => '.',
        });
        write!(f, "\n{picture}")
    }
}
