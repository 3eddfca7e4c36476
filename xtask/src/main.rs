//! The workspace's own tasks.

mod bench;
mod book;
mod bundle;
mod chase;
mod interactor;
mod package;
mod picture;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// The workspace's own tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the book of the optimal Assiut Chess strategy
    Book,
    /// Regenerate the README's picture of the 8-move capture
    Picture,
    /// Write both submissions, or any binary package, as one source file each
    Bundle(bundle::Args),
    /// Write a problem's interactor as one source file, for a contest system
    Interactor(interactor::Args),
    /// Fill in the example problem package, and copy it to dist/ for upload
    Package,
    /// Measure the submissions and the search
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Book => book::run(),
        Task::Picture => picture::run(),
        Task::Bundle(args) => Ok(bundle::run(args)),
        Task::Interactor(args) => interactor::run(args),
        Task::Package => package::run(),
        Task::Bench(args) => bench::run(args),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
