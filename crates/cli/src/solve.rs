//! `fogboard solve`.

mod answer;
mod chinese;
mod optimum;
mod strategy;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use fogboard_geometry::Board;
use fogboard_movement::assiut::BOARD;
use fogboard_search::Limits;

use self::watch::Watch;
use crate::support::names::{Problem, StrategyName};
use crate::support::{files, output, units};

/// Find the exact worst case of best play, or of a built-in strategy
///
/// If the budget or the memory runs out, or on Ctrl-C, it reports the bounds that it has proved.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  fogboard solve assiut-chess --board 10x10 --certificate 10x10.certificate
  fogboard solve assiut-chess --strategy fewest-survivors
  fogboard solve chinese-chess --candidates cells.txt")]
pub struct Args {
    /// The problem to solve
    problem: Problem,
    /// assiut-chess: the rows and columns, up to 16x16 [default: 8x8]
    #[arg(long, value_name = "RxC")]
    board: Option<Board>,
    /// chinese-chess: the candidate cells, one `r c` a line [default: the full board]
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// Grade this strategy instead of searching for the best one
    #[arg(long, value_name = "NAME")]
    strategy: Option<StrategyName>,
    /// assiut-chess: stop searching after this long; a certificate takes extra [default: no limit]
    #[arg(long, value_name = "D", value_parser = units::duration)]
    budget: Option<Duration>,
    /// assiut-chess: stop searching when the tables reach this size; a certificate takes extra
    #[arg(long, value_name = "SIZE", value_parser = units::memory, default_value = "2GB")]
    memory_limit: u64,
    /// assiut-chess: the threads that search, 1 to 256; the value is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// assiut-chess: write a proof of the value, for `fogboard check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { problem, board, candidates, strategy, certificate, .. } = args;
    problem.only_for(Problem::AssiutChess, "--board", board.is_some())?;
    problem.only_for(Problem::AssiutChess, "--certificate", certificate.is_some())?;
    problem.only_for(Problem::ChineseChess, "--candidates", candidates.is_some())?;
    let strategy = strategy.unwrap_or(StrategyName::Optimal);
    let (board, optimal) = (board.unwrap_or(BOARD), strategy == StrategyName::Optimal);
    ensure!(optimal || certificate.is_none(), "a certificate is of best play, not of `{strategy}`");

    let mut limits = Limits::default();
    limits.memory = args.memory_limit;
    limits.threads =
        args.threads.and_then(|n| NonZeroUsize::new(n.into())).unwrap_or(limits.threads);
    let mut answer = match problem {
        Problem::ChineseChess => {
            chinese::solve(&files::candidates(candidates.as_deref())?, strategy)?
        }
        Problem::AssiutChess if optimal => {
            optimum::solve(board, &limits, &Watch::start(args.budget)?, certificate.as_deref())?
        }
        Problem::AssiutChess => {
            strategy::grade(board, strategy, limits.memory, &Watch::start(args.budget)?)?
        }
    };
    answer.json["problem"] = problem.to_string().into();
    answer.json["strategy"] = strategy.to_string().into();
    if args.json { output::json(&answer.json) } else { output::print(answer.text) }?;
    answer.failure.map_or(Ok(ExitCode::SUCCESS), Err)
}
