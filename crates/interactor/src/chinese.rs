//! Chinese Chess.

mod adversary;
mod drawing;
mod evidence;
mod misread;
mod problem;
mod referee;
mod sets;

pub use adversary::{Adaptive, Adversary, Fixed, Random};
pub(crate) use drawing::name;
pub use drawing::path;
pub use evidence::evidence;
pub use problem::problem;
pub(crate) use problem::{Inquiry, record, referee};
pub use referee::{Referee, Strictness, Turn};

/// The most queries that the relaxed referee lets a solution announce.
pub const MAX_QUERIES: usize = 1000;
