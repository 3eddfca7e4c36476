//! What the subcommands share.

pub mod files;
pub mod interrupt;
pub mod names;
pub mod output;
pub mod progress;
pub mod units;
