//! Chinese Chess: name the unseen piece.

mod evaluate;
mod optimal;
mod probes;

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;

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
