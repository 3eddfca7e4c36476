//! The value of single positions.

use std::fmt;

use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Square, SquareSet};
use fogboard_movement::assiut::Rules;

use crate::engine::{Engine, Triples};

/// Answers exact questions about positions on one board, and remembers what it has proved.
/// Threads may share one.
///
/// On 8×8 it starts in milliseconds and answers in microseconds to milliseconds. The cost grows
/// more than tenfold with each further row and column, and has no limit: use [`solve`](crate::solve)
/// for large boards.
///
/// ```
/// use fogboard_belief::assiut::Belief;
/// use fogboard_movement::assiut::{BOARD, RULES};
///
/// let oracle = fogboard_search::Oracle::new(&RULES);
/// let placed = Belief::new(&RULES, BOARD.square(3, 3).unwrap());
/// assert_eq!(placed.steps().map(|(_, belief)| oracle.moves_needed(&belief)).max(), Some(8));
/// ```
pub struct Oracle<const WORDS: usize = 1>(Engine<WORDS>);

impl<const WORDS: usize> Oracle<WORDS> {
    /// An oracle for the board of these rules.
    pub fn new(rules: &Rules<WORDS>) -> Self {
        Self(Engine::new(rules.clone(), Triples::levels(rules).collect()))
    }

    /// The moves that best play needs in the worst case, with the queen to move.
    ///
    /// # Panics
    /// If the belief is of another board, or the queen has no move, as on 1×1.
    pub fn moves_needed(&self, belief: &Belief<'_, WORDS>) -> usize {
        self.best(belief).0
    }

    /// The first move, row by row, that wins within [`Oracle::moves_needed`].
    ///
    /// # Panics
    /// If the belief is of another board, or the queen has no move, as on 1×1.
    pub fn best_move(&self, belief: &Belief<'_, WORDS>) -> Square {
        self.best(belief).1
    }

    fn best(&self, belief: &Belief<'_, WORDS>) -> (usize, Square) {
        assert_eq!(belief.rules().board(), self.0.rules.board(), "the boards differ");
        let (kings, moves) = (belief.kings(), self.0.rules.queen_moves(belief.queen()));
        assert!(!moves.is_empty(), "the queen has no move");
        let winner =
            |left| self.0.open(kings, moves, left).iter().find(|&to| self.traps(to, kings, left));
        (0..).find_map(|left| Some((left + 1, winner(left)?))).expect("the range is endless")
    }

    /// Whether the queen, who has just arrived, wins within `left` more moves.
    pub(crate) fn traps(&self, queen: Square, kings: SquareSet<WORDS>, left: usize) -> bool {
        self.0.traps(queen, kings, left).expect("nothing halts an oracle")
    }
}

impl<const WORDS: usize> fmt::Debug for Oracle<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Oracle({})", self.0.rules.board())
    }
}
