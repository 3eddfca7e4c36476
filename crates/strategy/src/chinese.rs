//! Chinese Chess: name the unseen piece.
//!
//! What a [`Strategy`] needs from the crates below this one is re-exported here.

mod evaluate;
mod optimal;
mod probes;

#[doc(no_inline)]
pub use {
    fogboard_belief::chinese::Belief,
    fogboard_geometry::Square,
    fogboard_movement::chinese::{BOARD, Piece},
};

pub use evaluate::{Evaluation, Tree, evaluate};
pub use optimal::{Optimal, best_query, minimum_queries};
pub use probes::{FiveProbes, FixedProbes};

/// A way to question the judge. The answer is the first type that the replies leave possible.
pub trait Strategy {
    /// Starts a game: how many queries it will ask about these candidates.
    fn announce(&mut self, candidates: &Belief) -> usize;

    /// The next query, when `left` of the announced ones remain, this one included.
    fn query(&self, belief: &Belief, left: usize) -> Square;
}
