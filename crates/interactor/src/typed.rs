//! The typed view of the two contests, as thin wrappers around [`Judge`](crate::Judge) and
//! [`Record`](crate::Record).

mod error;
mod interactor;
mod run;

pub use error::ReplayError;
pub use interactor::Interactor;
pub use run::Run;
