//! Assiut Chess on the contest's board.

mod adversary;
mod advice;
mod drawing;
mod game;
mod problem;
mod referee;

pub use adversary::{Adaptive, Adversary, Fixed, Random};
pub use advice::{best_move, moves_needed};
pub use game::{Game, Turn};
pub use problem::problem;
pub(crate) use problem::{Chase, record, referee};
pub use referee::Referee;

/// The most games in one run.
pub const MAX_GAMES: usize = 60;

/// The most moves in one game. The placement is not one.
pub const MAX_MOVES: usize = 130;
