//! `fogboard judge`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use fogboard_interactor::assiut::{MAX_GAMES, Referee};

use crate::judging::options::{Opponent, Refereeing, Running};
use crate::judging::report::{self, Outputs};
use crate::support::names::Problem;
use crate::support::{files, interrupt, output};

/// Run a solution once, as the contest would
///
/// The solution may be in any language. It runs with your rights: this is no sandbox.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  fogboard judge assiut-chess -- ./my-solution
  fogboard judge chinese-chess --candidates cells.txt --time-limit 3s -- python3 solution.py")]
pub struct Args {
    /// The problem that it solves
    problem: Problem,
    /// assiut-chess: the number of games, 1 to 60 [default: 60]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// chinese-chess: the candidate cells, one `r c` a line [default: the full board]
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    #[command(flatten)]
    refereeing: Refereeing,
    #[command(flatten)]
    opponent: Opponent,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outputs: Outputs,
    /// The solution and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { problem, games, candidates, refereeing, opponent, running, outputs, command } = args;
    problem.only_for(Problem::AssiutChess, "--games", games.is_some())?;
    problem.only_for(Problem::ChineseChess, "--candidates", candidates.is_some())?;
    refereeing.check(problem)?;
    outputs.check(candidates.as_deref())?;
    let interactor = match problem {
        Problem::AssiutChess => {
            let referee = Referee::new(games.unwrap_or(MAX_GAMES));
            opponent
                .assiut(referee.with_context(|| format!("--games must be 1 to {MAX_GAMES}"))?)?
        }
        Problem::ChineseChess => {
            opponent.chinese(files::candidates(candidates.as_deref())?, refereeing.strictness())?
        }
    };
    let solution = running.solution(problem, &command)?;
    let outcome = fogboard_runner::judge(&solution, interactor, interrupt::flag()?)?;

    if outputs.json {
        output::json(&report::json(&outcome, opponent.seed))?;
    } else {
        output::print(report::text(&outcome) + &report::conditions(&outcome, opponent.seed))?;
    }
    outputs.write(&outcome, outcome.verdict, &outcome.message)?;
    if let Some(file) = outputs.save.as_deref().filter(|_| !outputs.json) {
        let replay = running.replay_command(file, refereeing.relaxed, &command);
        output::line(format_args!("Play it again with:\n  {replay}"))?;
    }
    Ok(report::exit_code(&outcome))
}
