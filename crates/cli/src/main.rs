//! The `fogboard` command: one module a subcommand, and what they share in `support`.

mod bundle;
mod play;
mod run;
#[allow(dead_code)]
mod support;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves and judges chess puzzles in which a piece is hidden.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  fogboard hunt assiut-chess -- ./my-solution
  fogboard hunt assiut-chess -- fogboard run assiut-chess --strategy fewest-survivors

Exit codes: 0 all is well; 1 the solution or certificate was rejected; 2 bad usage, bad input, or a
failure of fogboard itself.";

// Each subcommand's help is the doc comment of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Args),
    Play(play::Args),
    Bundle(bundle::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => run::run(args),
        Command::Play(args) => play::run(args),
        Command::Bundle(args) => bundle::run(args),
    };
    result.unwrap_or_else(|error| {
        support::output::note(format_args!("error: {error:#}"));
        ExitCode::from(2)
    })
}
