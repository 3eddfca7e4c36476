//! `fogboard replay`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use fogboard_interactor::{Run, Violation};
use fogboard_protocol::Transcript;
use fogboard_runner::{Outcome, judge, reenact};
use fogboard_view::text;

use crate::judging::options::{Refereeing, Running};
use crate::judging::report::{self, Outputs};
use crate::support::names::Problem;
use crate::support::{files, interrupt, output};

/// Check a saved dialogue and print it, or play it against a solution
///
/// With a command, the judge sends the saved replies for as long as the solution makes the saved
/// moves. Where it leaves a game's script, the adaptive adversary plays the rest of that game.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  fogboard replay lost.interaction --html lost.html
  fogboard replay lost.interaction -- ./my-mended-solution")]
pub struct Args {
    /// A transcript of either problem: `<` before the judge's lines, `>` before the solution's
    file: PathBuf,
    #[command(flatten)]
    refereeing: Refereeing,
    /// Decides the adversary's ties, once it has taken over
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outputs: Outputs,
    /// A solution and its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { file, refereeing, seed, running, outputs, command } = args;
    let name = || files::shown(&file);
    let transcript: Transcript = files::read_text(&file)?.parse().with_context(name)?;
    let saved = Run::replay(&transcript, refereeing.strictness()).with_context(name)?;
    outputs.check(Some(&file))?;
    let outcome = if command.is_empty() {
        Outcome::of_record(saved, transcript)
    } else {
        let is_assiut = matches!(saved, Run::Assiut(_));
        let problem = if is_assiut { Problem::AssiutChess } else { Problem::ChineseChess };
        judge(&running.solution(problem, &command)?, reenact(&saved, seed), interrupt::flag()?)?
    };

    if outputs.json {
        output::json(&report::json(&outcome, seed))?;
    } else {
        let (dialogue, verdict) = (text::run(&outcome.run), report::text(&outcome));
        output::print(format_args!("{dialogue}\n{verdict}{}", report::conditions(&outcome, seed)))?;
        if let Some(Violation::NotMinimum { .. }) = outcome.run.violation() {
            output::line("If this game was played with --relaxed, replay it with --relaxed too.")?;
        }
    }
    outputs.write(&outcome, outcome.verdict, &outcome.message)?;
    Ok(report::exit_code(&outcome))
}
