//! `fogboard run`.

use std::process::ExitCode;

use anyhow::Result;
use fogboard_protocol::{assiut, chinese};

use crate::support::names::{Problem, StrategyName};

/// Play a built-in strategy as a solution, on stdin and stdout
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  fogboard judge assiut-chess -- fogboard run assiut-chess --strategy sweep")]
pub struct Args {
    /// The problem to solve
    problem: Problem,
    /// How to play
    #[arg(long, value_name = "NAME", default_value = "optimal")]
    strategy: StrategyName,
}

pub fn run(args: Args) -> Result<ExitCode> {
    Ok(match args.problem {
        Problem::AssiutChess => assiut::main(&*args.strategy.assiut()?),
        Problem::ChineseChess => chinese::main(&mut *args.strategy.chinese()?),
    })
}
