//! Runs anybody's program as a solution to any problem. [`judge_test`] runs it once, under the
//! contest's limits. [`Hunt`] searches for the game that breaks it. [`serve`] is the referee alone,
//! for a contest system that starts the solution itself. [`outside`] does as much with somebody
//! else's interactor.
//!
//! This is no sandbox. Linux is tested; other systems use coarser, portable code.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use fogboard_interactor::Interactor;
//! use fogboard_interactor::assiut::{Adaptive, Referee};
//! use fogboard_runner::{Limits, Solution, Verdict, judge};
//!
//! # if cfg!(unix) {
//! let solution = Solution::new("sh", ["-c", "echo 4 4; echo 5 6"], Limits::ASSIUT);
//! let interactor = Interactor::assiut(Referee::new(60).unwrap(), Adaptive::new(0));
//! let outcome = judge(&solution, interactor, &AtomicBool::new(false))?;
//! assert_eq!(outcome.verdict, Verdict::WrongAnswer);
//! assert!(outcome.message.starts_with("game 1, move 1: the queen cannot move from 4 4 to 5 6"));
//! # }
//! # Ok::<(), fogboard_runner::Error>(())
//! ```

mod dialogue;
mod error;
mod hunt;
mod judge;
pub mod outside;
mod serve;
mod solution;
mod verdict;

pub use dialogue::{Dialogue, Said, Watcher};
pub use error::Error;
pub use fogboard_process::Stream;
pub use hunt::{Caution, Finding, Hunt, Obstacle, Report, Tally};
pub use judge::{judge, judge_test, judge_watched, reenact};
pub use serve::serve;
pub use solution::{Limits, Solution};
pub use verdict::{Outcome, Verdict};
