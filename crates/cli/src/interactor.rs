//! `fogboard interactor`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use fogboard_interactor::Violation;
use fogboard_interactor::assiut::{MAX_GAMES, Referee};
use fogboard_protocol::{ParseError, printable};
use fogboard_runner::{Outcome, Verdict, serve};
use fogboard_view::text;

use crate::judging::options::{Opponent, Refereeing};
use crate::support::names::Problem;
use crate::support::{files, output};

/// Be the interactor of a contest system, which runs the solution
///
/// The solution's output arrives on stdin, and stdout goes to the solution. INPUT holds what the
/// judge sends first: the number of games, or the candidates.
#[derive(Debug, clap::Args)]
#[command(
    override_usage = "\
fogboard interactor <PROBLEM> [OPTIONS] --format testlib INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       fogboard interactor <PROBLEM> [OPTIONS] --format kattis INPUT ANSWER FEEDBACK_DIR [ARGS]...",
    after_help = "\
Example, as the output validator of an ICPC problem package:
  exec fogboard interactor assiut-chess --format kattis \"$@\""
)]
pub struct Args {
    /// The problem to judge
    problem: Problem,
    /// The calling convention
    #[arg(long)]
    format: Format,
    #[command(flatten)]
    refereeing: Refereeing,
    #[command(flatten)]
    opponent: Opponent,
    #[arg(hide = true, num_args = 0..)]
    args: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Codeforces, Polygon: exit 0 accepted, 1 wrong answer, 2 presentation error, 3 our failure
    Testlib,
    /// Kattis, DOMjudge, BAPCtools: exit 42 accepted, 43 wrong answer, 2 our failure
    Kattis,
}

/// testlib's last argument, which asks for REPORT as XML.
const APPES: &str = "-appes";

/// testlib's exit code for the judge's own failure. Its 2 would blame the solution.
const TESTLIB_FAILURE: u8 = 3;

/// For how long a testlib interactor listens for output after the end. Some of its callers hold
/// the pipe open themselves, so the end of the input may never come.
const LINGER: Duration = Duration::from_secs(1);

/// Whether this process was called as a testlib interactor, even if its arguments are wrong.
fn is_testlib(words: &[OsString]) -> bool {
    words.get(1).is_some_and(|word| word == "interactor")
        && words.iter().any(|word| word == "testlib" || word == "--format=testlib")
}

/// Our arguments, less the one that testlib spells like five short options.
pub fn parsable_args() -> Vec<OsString> {
    let mut words: Vec<_> = std::env::args_os().collect();
    if is_testlib(&words) {
        words.retain(|word| !word.eq_ignore_ascii_case(APPES));
    }
    words
}

/// The exit code for bad usage and for our own failures.
pub fn failure_code() -> ExitCode {
    let is_testlib = is_testlib(&std::env::args_os().collect::<Vec<_>>());
    ExitCode::from(if is_testlib { TESTLIB_FAILURE } else { 2 })
}

pub fn run(args: Args) -> Result<ExitCode> {
    match (args.format, &args.args[..]) {
        (Format::Testlib, [input, transcript, rest @ ..]) if rest.len() <= 2 => {
            testlib(&args, input, transcript, rest.get(1).map(PathBuf::as_path))
        }
        (Format::Kattis, [input, _answer, feedback, ..]) => kattis(&args, input, feedback),
        (Format::Testlib, _) => bail!("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"),
        (Format::Kattis, _) => bail!("expected INPUT ANSWER FEEDBACK_DIR [ARGS]..."),
    }
}

fn testlib(
    args: &Args,
    input: &Path,
    transcript: &Path,
    report: Option<&Path>,
) -> Result<ExitCode> {
    let judged = files::check_writable(transcript).and_then(|()| {
        let outcome = referee(args, input, Some(LINGER))?;
        files::write(transcript, outcome.transcript.to_string()).map(|()| outcome)
    });
    let (code, name, prefix) = match judged.as_ref().map(|o| (o.verdict, o.run.violation())) {
        Ok((Verdict::Accepted, _)) => (0, "accepted", "ok"),
        Ok((_, Some(Violation::BadLine { error: ParseError::Expected(_), .. }))) => {
            (2, "presentation-error", "wrong output format")
        }
        Ok(_) => (1, "wrong-answer", "wrong answer"),
        Err(_) => (TESTLIB_FAILURE, "fail", "FAIL"),
    };
    let message = judged.map_or_else(|error| format!("{error:#}"), |o| explanation(args, &o));
    match report {
        Some(path) if std::env::args_os().any(|word| word.eq_ignore_ascii_case(APPES)) => {
            let text = message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let head = r#"<?xml version="1.0" encoding="utf-8"?>"#;
            files::write(path, format!("{head}<result outcome = \"{name}\">{text}</result>\n"))?;
        }
        Some(path) => files::write(path, message + "\n")?,
        None => output::note(format_args!("{prefix} {message}")),
    }
    Ok(ExitCode::from(code))
}

fn kattis(args: &Args, input: &Path, feedback: &Path) -> Result<ExitCode> {
    let report = feedback.join("judgemessage.txt");
    files::check_writable(&report)?;
    let outcome = referee(args, input, None)?;
    files::write(&report, explanation(args, &outcome) + "\n")?;
    Ok(ExitCode::from(if outcome.verdict == Verdict::Accepted { 42 } else { 43 }))
}

fn referee(args: &Args, input: &Path, linger: Option<Duration>) -> Result<Outcome> {
    args.refereeing.check(args.problem)?;
    let interactor = match args.problem {
        Problem::AssiutChess => args.opponent.assiut(games(input)?)?,
        Problem::ChineseChess => {
            args.opponent.chinese(files::candidates(Some(input))?, args.refereeing.strictness())?
        }
    };
    serve(interactor, linger).context("cannot talk to the solution")
}

fn games(input: &Path) -> Result<Referee> {
    let text = files::read_text(input)?;
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let complaint = |(number, line): (usize, &str)| {
        let (file, found) = (files::shown(input), printable(line, 40));
        format!(
            "{file}: line {number}: expected only the number of games, 1 to {MAX_GAMES}, found `{found}`"
        )
    };
    let (first, second) = (lines.next().unwrap_or((1, "")), lines.next());
    let referee = first.1.parse().ok().and_then(Referee::new).with_context(|| complaint(first))?;
    ensure!(second.is_none(), complaint(second.unwrap_or(first)));
    Ok(referee)
}

fn explanation(args: &Args, outcome: &Outcome) -> String {
    let headline = format!("{} (seed {})", outcome.message, args.opponent.seed);
    match outcome.verdict {
        Verdict::Accepted => headline,
        _ => format!("{headline}\n\n{}", text::position(&outcome.run).trim_end()),
    }
}
