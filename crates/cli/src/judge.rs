//! `fogboard judge`.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use fogboard_interactor::Test;
use fogboard_runner::judge_test;

use crate::judging::options::{Opponent, Refereeing, Running, Setting};
use crate::judging::report::{self, Judgement, Outputs};
use crate::problems::Listed;
use crate::support::{interrupt, output};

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
    problem: Listed,
    /// The number of games in the run [default: the most that the problem allows]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    #[command(flatten)]
    setting: Setting,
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
    let test = plan(&args)?;
    let Args { problem, setting, refereeing, running, outputs, command, .. } = args;
    outputs.check(setting.file())?;
    let solution = running.solution(problem.about(), &command)?;
    let outcome = judge_test(&solution, &test, interrupt::flag()?)?;

    if outputs.json {
        output::json(&Judgement::new(&outcome, test.seed))?;
    } else {
        output::print(report::text(&outcome) + &report::conditions(&outcome, test.seed))?;
    }
    let written = outputs.write(&outcome, outcome.verdict, &outcome.message);
    if let Some(file) = written.transcript.filter(|_| !outputs.json) {
        let replay = running.replay_command(file, refereeing.relaxed, &command);
        output::line(format_args!("Play it again with:\n  {replay}"))?;
    }
    written.result.map(|()| report::exit_code(&outcome))
}

fn plan(Args { problem, games, setting, refereeing, opponent, .. }: &Args) -> Result<Test> {
    problem.allow("--games", games.is_some(), |problem| problem.about().games.is_some())?;
    let most = problem.about().games.unwrap_or(1);
    let games = games.unwrap_or(most);
    ensure!((1..=most).contains(&games), "--games must be 1 to {most}");
    let (opening, seed) = (setting.opening(problem)?, opponent.seed.unwrap_or(0));
    opponent.face(Test::new(refereeing.rules(problem)?, games, opening.as_deref(), seed)?)
}
