//! `fogboard hunt`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use fogboard_runner::{Finding, Hunt, Obstacle, Report, Tally};
use indicatif::HumanCount;
use serde_json::{Value, json};

use crate::judging::options::{Refereeing, Running};
use crate::judging::report::{self, Outputs};
use crate::support::names::Problem;
use crate::support::{files, interrupt, output, progress, units};

/// Search for the game that breaks a solution
///
/// The result is `refuted`, with a short failing run that is always saved; `proved`, if every
/// possible game was played and won; or `unrefuted`. For those two, --html shows the longest game
/// and --save writes nothing. The solution runs with your rights: this is no sandbox.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  fogboard hunt assiut-chess --budget 30s -- ./my-solution
  fogboard hunt chinese-chess --relaxed -- fogboard run chinese-chess --strategy five-probes")]
pub struct Args {
    /// The problem that it solves
    problem: Problem,
    /// For how long to search; shrinking a fault comes on top
    #[arg(long, value_name = "DURATION", value_parser = units::duration, default_value = "10s")]
    budget: Duration,
    /// chinese-chess: try only these candidates, which makes a proof possible
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    #[command(flatten)]
    refereeing: Refereeing,
    /// Try the same games as an earlier hunt [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many copies of the solution run at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outputs: Outputs,
    /// The solution and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let (problem, hunt) = (args.problem, plan(&args)?);
    let solution = args.running.solution(problem, &args.command)?;
    let bar = progress::timer(Some(hunt.budget));
    let found = hunt.run(&solution, interrupt::flag()?, |tally| {
        if !bar.is_hidden() {
            bar.set_message(played(problem, tally));
        }
    });
    drop(bar);
    let found = found?;

    let (outcome, code) = match &found.finding {
        Finding::Refuted { outcome, .. } => (Some(&**outcome), 1),
        Finding::Unrefuted(Obstacle::Interrupted) => (found.longest.as_ref(), 2),
        _ => (found.longest.as_ref(), 0),
    };
    let mut replay = None;
    if code == 1 {
        let file = args.outputs.save.get_or_insert_with(|| default_file(problem, hunt.seed));
        replay = Some(args.running.replay_command(file, args.refereeing.relaxed, &args.command));
    } else {
        // The file may hold the failing run from before the solution was mended.
        args.outputs.save = None;
    }
    let message = message(problem, &found);
    let written = outcome.map(|outcome| args.outputs.write(outcome, &found.finding, &message));
    if args.outputs.json {
        let saved = args.outputs.save.filter(|_| matches!(written, Some(Ok(()))));
        let mut object = json(&found, &message, hunt.seed);
        object["transcript"] = saved.map(|file| file.to_string_lossy().into_owned()).into();
        object["replay"] = replay.into();
        output::json(&object)?;
    } else {
        output::print(text(problem, &found, &message, hunt.seed))?;
        if let Some(replay) = replay.filter(|_| matches!(written, Some(Ok(())))) {
            output::line(format_args!("The run is saved. Play it again with:\n  {replay}"))?;
        }
    }
    written.transpose()?;
    Ok(ExitCode::from(code))
}

fn plan(args: &Args) -> Result<Hunt> {
    let file = args.candidates.as_deref();
    args.problem.only_for(Problem::ChineseChess, "--candidates", file.is_some())?;
    args.refereeing.check(args.problem)?;
    args.outputs.check(file)?;
    let mut hunt = match args.problem {
        Problem::AssiutChess => Hunt::assiut(),
        Problem::ChineseChess => {
            let given = file.map(|file| files::candidates(Some(file))).transpose()?;
            Hunt::chinese(given, args.refereeing.strictness())
        }
    };
    hunt.budget = args.budget;
    hunt.seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    hunt.threads = args.threads.unwrap_or(hunt.threads);
    Ok(hunt)
}

/// A new file in the current folder, or in the temporary one if that cannot be written.
fn default_file(problem: Problem, seed: u64) -> PathBuf {
    let can_write_here = files::check_writable(format!("{problem}.interaction").as_ref()).is_ok();
    let folder = if can_write_here { PathBuf::new() } else { std::env::temp_dir() };
    let suffixes = (1..).map(|copy| if copy == 1 { String::new() } else { format!("-{copy}") });
    let mut paths = suffixes.map(|copy| folder.join(format!("{problem}-{seed}{copy}.interaction")));
    paths.find(|path| !path.exists()).expect("the names are endless")
}

fn played(problem: Problem, Tally { games, worst_case, .. }: Tally) -> String {
    let unit = match (problem, worst_case) {
        (Problem::AssiutChess, 1) => "move",
        (Problem::AssiutChess, _) => "moves",
        (Problem::ChineseChess, 1) => "query",
        (Problem::ChineseChess, _) => "queries",
    };
    let plural = if games == 1 { "" } else { "s" };
    format!("{} game{plural}, worst case {worst_case} {unit}", HumanCount(games))
}

fn message(problem: Problem, found: &Report) -> String {
    match (&found.finding, problem) {
        (Finding::Refuted { outcome, .. }, _) => {
            format!("{}: {}", outcome.verdict, outcome.message)
        }
        (Finding::Unrefuted(obstacle), _) => {
            format!("no fault was found, and no proof: {obstacle}")
        }
        (_, Problem::AssiutChess) => {
            "it won every possible game, early `Done` included; the proof \
            assumes a deterministic program whose games are independent"
                .into()
        }
        (_, Problem::ChineseChess) => "it won every possible game on these candidates, in this \
            order; the proof assumes a deterministic program"
            .into(),
    }
}

fn text(problem: Problem, found: &Report, message: &str, seed: u64) -> String {
    let played = format!("Played {}, seed {seed}.", played(problem, found.tally));
    let Finding::Refuted { outcome, replays, recurred, .. } = &found.finding else {
        return format!("{}: {message}\n{played}\n", found.finding);
    };
    let recurrence = match (replays, recurred) {
        (0, _) => String::new(),
        (1, 1) => " It failed again when it was replayed.".into(),
        _ if recurred == replays => format!(" It failed again in all {replays} replays."),
        _ => {
            format!(" It failed again in {recurred} of {replays} replays, so the solution varies.")
        }
    };
    format!("{}: {}\n{played}{recurrence}\n", found.finding, report::text(outcome))
}

fn json(found: &Report, message: &str, seed: u64) -> Value {
    let failure = match &found.finding {
        Finding::Refuted { outcome, replays, recurred, .. } => {
            let mut failure = report::json(outcome, seed);
            (failure["replays"], failure["recurred"]) = (json!(replays), json!(recurred));
            failure
        }
        _ => Value::Null,
    };
    json!({
        "result": found.finding.to_string(),
        "message": message,
        "games": found.tally.games,
        "runs": found.tally.runs,
        "worst_case": found.tally.worst_case,
        "seed": seed,
        "failure": failure,
    })
}
