//! `fogboard run`.

use std::process::ExitCode;

use anyhow::Result;

use crate::problems::Listed;
use crate::support::names::StrategyName;

/// Play a built-in strategy as a solution, on stdin and stdout
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  fogboard judge assiut-chess -- fogboard run assiut-chess --strategy sweep")]
pub struct Args {
    /// The problem to solve
    pub problem: Listed,
    /// How to play
    #[arg(long, value_name = "NAME", default_value = "optimal")]
    pub strategy: StrategyName,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.problem.entry.run(&args)
}
