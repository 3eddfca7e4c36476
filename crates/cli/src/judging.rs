//! What `judge`, `hunt`, `replay` and `interactor` share.

pub mod options;
pub mod report;
mod shell;
