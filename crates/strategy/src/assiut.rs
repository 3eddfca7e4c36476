//! Assiut Chess: trap the unseen king.
//!
//! What a [`Strategy`] needs from the crates below this one is re-exported here.

mod book;
mod evaluate;
mod heuristics;
mod optimal;

#[doc(no_inline)]
pub use {
    fogboard_belief::assiut::Belief,
    fogboard_geometry::Square,
    fogboard_movement::assiut::{BOARD, RULES, Rules},
};

pub use evaluate::{Evaluation, Turn, evaluate, evaluate_until};
pub use heuristics::{FewestSurvivors, Greedy, Sweep};
pub use optimal::Optimal;

/// A way to play the queen on boards of up to `64 * WORDS` squares.
///
/// [`evaluate`] is exact only if the same argument always gets the same answer.
pub trait Strategy<const WORDS: usize = 1> {
    /// Where the queen starts.
    fn place(&self, rules: &Rules<WORDS>) -> Square;

    /// Where she moves, now that the king has stepped.
    fn choose(&self, belief: &Belief<'_, WORDS>) -> Square;
}
