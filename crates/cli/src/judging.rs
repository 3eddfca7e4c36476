//! What `judge`, `hunt`, `replay` and `interactor` share.

pub mod dialogue;
pub mod options;
pub mod outside;
pub mod programs;
pub mod report;
mod shell;
pub mod watch;
