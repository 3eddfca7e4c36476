//! The workspace's own tasks.

mod book;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// The workspace's own tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the book of the optimal Assiut Chess strategy
    Book,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Book => book::run(),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
