//! Referees and adversaries for both contests, as state machines. Does no I/O.
//!
//! A referee enforces the rules on both sides and keeps the record. An adversary picks the
//! judge's replies. An [`Interactor`] joins the two and speaks in lines; [`Run::replay`] referees
//! a saved transcript.
//!
//! ```
//! use fogboard_interactor::Interactor;
//! use fogboard_interactor::assiut::{Adaptive, Referee};
//!
//! let mut judge = Interactor::assiut(Referee::new(1).unwrap(), Adaptive::new(7));
//! assert_eq!(judge.opening(), "1\n");
//! assert!(judge.hear("4 4")?.is_some());
//! let violation = judge.hear("4 4").unwrap_err();
//! assert_eq!(violation.to_string(), "the queen stayed on 4 4, but she must move");
//! # Ok::<(), fogboard_interactor::Violation>(())
//! ```

pub mod assiut;
pub mod chinese;
mod interactor;
mod replay;
mod run;
mod ties;
mod violation;

pub use interactor::Interactor;
pub use replay::ReplayError;
pub use run::{Owed, Run};
pub use violation::{ImpossibleReply, Violation};
