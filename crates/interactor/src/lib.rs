//! The judge's side of a dialogue, for any problem. Does no I/O.
//!
//! A [`Problem`] opens [`Game`]s, which enforce the rules and offer the judge its choices. Both
//! traits are object-safe, and everything that judges, hunts or replays is written against them.
//! [`derive()`] makes a problem of any [`Puzzle`](fogboard_belief::puzzle::Puzzle); [`assiut`] and
//! [`chinese`] have tuned ones.
//!
//! A [`Test`] says which games to play, and against which [`Adversary`]. Its [`Judge`] takes the
//! solution's output, and keeps a [`Record`].
//!
//! ```
//! use fogboard_interactor::{Test, assiut};
//!
//! let mut judge = Test::read(assiut::problem(), "1")?.judge();
//! assert_eq!(judge.take_output(), "1\n");
//! judge.feed(b"4 4\n4\n4\n");
//! while judge.step()? {}
//! let foul = judge.record().foul().unwrap();
//! assert_eq!(foul.to_string(), "the queen stayed on 4 4, but she must move");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The one-file interactors are bundled from this crate. So it uses no procedural macro, and nothing
//! that edition 2021 lacks. The bundler keeps a trait object's method if its name is used anywhere,
//! so the methods that draw have names that nothing else has.
//!
//! For the two contests alone there is a typed view of the same: an [`Interactor`] and its [`Run`].

mod adversary;
pub mod assiut;
mod chance;
pub mod chinese;
mod derived;
mod describe;
mod drawing;
mod foul;
mod input;
mod judge;
mod notes;
mod owed;
mod problem;
mod read_error;
mod record;
mod replay;
mod test;
mod typed;
mod violation;

use chance::Seeded;
use foul::shown;
use read_error::{line_of, no_more};

pub use adversary::Adversary;
pub use chance::Chance;
pub use derived::{derive, derive_shared};
pub use describe::Cycle;
pub use foul::{Foul, FoulKind};
pub use input::Input;
pub use judge::Judge;
pub use notes::named_problem;
pub use owed::Owed;
pub use problem::{Game, Picture, Problem, Refusal, Setups};
pub use read_error::ReadError;
pub use record::{Played, Record, Turn};
pub use test::{Script, Test};
pub use typed::{Interactor, ReplayError, Run};
pub use violation::{ImpossibleReply, Violation};
