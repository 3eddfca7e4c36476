//! `fogboard solve`.

mod answer;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use fogboard_interactor::Setups;
use fogboard_search::Limits;
use serde::Serialize;

pub use self::answer::{Answer, Evidence, Node, Outcome, Placed, QueenTurn};
pub use self::watch::Watch;
use crate::judging::options::Setting;
use crate::problems::Listed;
use crate::support::names::StrategyName;
use crate::support::{output, units};

/// Find the exact worst case of best play, or of a built-in strategy
///
/// If the budget or the memory runs out, or on Ctrl-C, it reports the bounds that it has proved.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("board", |arg| arg.help("The rows and columns, such as 7x6 [default: 8x8]")),
    mut_arg("candidates", |arg| arg.help(
        "chinese-chess: the candidate cells, one `r c` a line [default: the full board]"
    )),
    after_help = "\
Examples:
  fogboard solve find-a-mine --board 6x6
  fogboard solve assiut-chess --board 10x10 --certificate 10x10.certificate
  fogboard solve assiut-chess --strategy fewest-survivors
  fogboard solve chinese-chess --candidates cells.txt"
)]
pub struct Args {
    /// The problem to solve
    pub problem: Listed,
    #[command(flatten)]
    pub setting: Setting,
    /// Grade this strategy instead of searching for the best one
    #[arg(long, value_name = "NAME", default_value = "optimal")]
    pub strategy: StrategyName,
    /// Stop searching after this long; a certificate takes extra [default: no limit]
    #[arg(long, value_name = "D", value_parser = units::duration)]
    budget: Option<Duration>,
    /// Stop searching when the tables reach this size; a certificate takes extra
    #[arg(long, value_name = "SIZE", value_parser = units::memory, default_value = "2GB")]
    memory_limit: u64,
    /// The threads that search, 1 to 256; the value is the same [default: one a core]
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

    /// Starts the budget.
    pub fn watch(&self) -> Result<Watch> {
        Watch::start(self.budget, self.problem.about().unit)
    }

    /// For a problem that has no certificates.
    pub fn refuse_certificate(&self) -> Result<()> {
        ensure!(
            self.certificate.is_none(),
            "--certificate is for assiut-chess, not for {}",
            self.problem
        );
        Ok(())
    }
}

#[derive(Serialize)]
struct Report<'a> {
    problem: &'a str,
    strategy: String,
    #[serde(flatten)]
    answer: &'a Answer,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let given = args.setting.file().is_some();
    args.problem.allow("--candidates", given, |problem| problem.setups() == Setups::Candidates)?;
    let answer = args.problem.entry.solve(&args)?;
    let (problem, strategy) = (args.problem.about().name, args.strategy.to_string());
    let report = Report { problem, strategy, answer: &answer };
    if args.json { output::json(&report) } else { output::print(&answer.text) }?;
    answer.failure.map_or(Ok(ExitCode::SUCCESS), Err)
}
