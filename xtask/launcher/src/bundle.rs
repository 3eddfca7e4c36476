//! `cargo xtask bundle` alone.

#[path = "../../src/bundle.rs"]
mod bundle;

use std::process::ExitCode;

use clap::Parser;

/// Write both submissions, or any binary package, as one source file each
#[derive(Parser)]
#[command(bin_name = "cargo xtask bundle")]
struct Task {
    #[command(flatten)]
    args: bundle::Args,
}

fn main() -> ExitCode {
    bundle::run(Task::parse().args)
}
