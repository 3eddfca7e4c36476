//! `fogboard solve`.

mod answer;
pub mod chinese;
pub mod optimum;
pub mod strategy;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use fogboard_geometry::Board;
use fogboard_interactor::Setups;
use fogboard_search::Limits;

pub use self::answer::Answer;
pub use self::watch::Watch;
use crate::problems::Listed;
use crate::support::names::StrategyName;
use crate::support::{output, units};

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
    pub problem: Listed,
    /// assiut-chess: the rows and columns, up to 16x16 [default: 8x8]
    #[arg(long, value_name = "RxC")]
    pub board: Option<Board>,
    /// chinese-chess: the candidate cells, one `r c` a line [default: the full board]
    #[arg(long, value_name = "FILE")]
    pub candidates: Option<PathBuf>,
    /// Grade this strategy instead of searching for the best one
    #[arg(long, value_name = "NAME", default_value = "optimal")]
    pub strategy: StrategyName,
    /// assiut-chess: stop searching after this long; a certificate takes extra [default: no limit]
    #[arg(long, value_name = "D", value_parser = units::duration)]
    pub budget: Option<Duration>,
    /// assiut-chess: stop searching when the tables reach this size; a certificate takes extra
    #[arg(long, value_name = "SIZE", value_parser = units::memory, default_value = "2GB")]
    memory_limit: u64,
    /// assiut-chess: the threads that search, 1 to 256; the value is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = units::threads)]
    threads: Option<NonZeroUsize>,
    /// assiut-chess: write a proof of the value, for `fogboard check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.memory = self.memory_limit;
        limits.threads = self.threads.unwrap_or(limits.threads);
        limits
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let given = args.candidates.is_some();
    args.problem.allow("--candidates", given, |problem| problem.setups() == Setups::Candidates)?;
    let mut answer = args.problem.entry.solve(&args)?;
    answer.json["problem"] = args.problem.to_string().into();
    answer.json["strategy"] = args.strategy.to_string().into();
    if args.json { output::json(&answer.json) } else { output::print(answer.text) }?;
    answer.failure.map_or(Ok(ExitCode::SUCCESS), Err)
}
