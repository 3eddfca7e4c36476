//! Assiut Chess on the contest's board.

mod adversary;
mod advice;
mod game;
mod referee;

pub use adversary::{Adaptive, Adversary, Fixed, Random};
pub use advice::{best_move, moves_needed};
pub use game::{Game, Turn};
pub use referee::Referee;

/// The most games in one run.
pub const MAX_GAMES: usize = 60;

/// The most moves in one game. The placement is not one.
pub const MAX_MOVES: usize = 130;
