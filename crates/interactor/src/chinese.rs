//! Chinese Chess.

mod adversary;
mod referee;

pub use adversary::{Adaptive, Adversary, Fixed, Random};
pub use referee::{Referee, Strictness, Turn};

/// The most queries that the relaxed referee lets a solution announce.
pub const MAX_QUERIES: usize = 1000;
