//! The list of subcommands. Each has a module, and what they share is in `support`.

use std::panic;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::support::output;
use crate::{bundle, check, hunt, interactor, judge, play, problems, replay, run, solve};

/// Solves and judges interactive puzzles in which something is hidden.
#[derive(Debug, Parser)]
#[command(version, after_help = problems::help() + EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "
Examples:
  fogboard hunt assiut-chess -- ./my-solution
  fogboard hunt assiut-chess -- fogboard run assiut-chess --strategy fewest-survivors

Exit codes: 0 all is well; 1 the solution or certificate was rejected; 2 bad usage, bad input, or a
failure of fogboard itself.";

// Each subcommand's help is the doc comment of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Judge(judge::Args),
    Hunt(hunt::Args),
    Replay(replay::Args),
    Solve(solve::Args),
    Check(check::Args),
    Run(run::Args),
    Interactor(interactor::Args),
    Play(play::Args),
    #[command(after_help = "Example:\n  fogboard bundle my-solution --output submission.rs")]
    Bundle(bundle::Args),
}

pub fn main() -> ExitCode {
    fogboard_process::keep_exit_statuses();
    let cli = match Cli::try_parse_from(interactor::parsable_args()) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { interactor::failure_code() } else { ExitCode::SUCCESS };
        }
    };
    // Somebody's own rules may panic. The message has been printed by then.
    let result = panic::catch_unwind(panic::AssertUnwindSafe(|| match cli.command {
        Command::Judge(args) => judge::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(args),
        Command::Run(args) => run::run(args),
        Command::Interactor(args) => interactor::run(args),
        Command::Play(args) => play::run(args),
        Command::Bundle(args) => bundle::run(args),
    }));
    result.unwrap_or(Ok(interactor::failure_code())).unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        interactor::failure_code()
    })
}
