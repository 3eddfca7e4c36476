//! `fogboard judge --interactor` and `--package`: one run for each test.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use fogboard_package::Package;
use fogboard_process::Size;
use fogboard_protocol::{counted, printable};
use fogboard_runner::outside::{Format, Interactor, Test, Warning};
use fogboard_runner::{Limits, Outcome, Solution, Verdict};
use itertools::Itertools;
use serde::Serialize;

use super::Args;
use crate::judging::outside::{MOST_SHOWN, suggest_format};
use crate::judging::programs;
use crate::judging::report::{self, Judgement};
use crate::judging::watch::Watch;
use crate::support::{files, interrupt, output};

/// The ICPC format's typical limits, for what a package leaves open.
const PACKAGE_MEMORY: u64 = 2048 << 20;
const VALIDATION_TIME: Duration = Duration::from_secs(60);

/// One test, ready to run.
struct Case {
    /// Safe on a terminal.
    name: String,
    test: Test,
    solution: Solution,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    judgement: Judgement<'a>,
    tests: &'a [Row],
}

#[derive(Serialize)]
struct Row {
    input: String,
    verdict: String,
    message: String,
    cpu_seconds: f64,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Args { outputs, watching, .. } = args;
    let (interactor, cases) = match &args.package {
        Some(folder) => from_package(args, folder)?,
        None => from_files(args)?,
    };
    let read = cases.iter().flat_map(|case| case.test.answer.iter().chain([&case.test.input]));
    let words = [args.outside.words(), args.command.clone()].concat();
    outputs.check(watching.file(), read.map(PathBuf::as_path), &words)?;
    let mut watch = watching.start(outputs)?;
    let judged = judge_all(args, &interactor, &cases, &mut watch);
    let (watched, (rows, case, outcome)) = (watch.finish(), judged?);

    let is_accepted = outcome.verdict == Verdict::Accepted;
    if outputs.json {
        let mut judgement = Judgement::new(&outcome, 0);
        judgement.games = rows.len();
        if is_accepted {
            judgement.cpu_seconds = rows.iter().map(|row| row.cpu_seconds).reduce(f64::max);
        } else {
            judgement.input = Some(case.test.input.to_string_lossy().into_owned());
        }
        output::json(&Json { judgement, tests: &rows })?;
    } else {
        output::print(summary(&rows, case, &outcome))?;
    }
    if outcome.is_unchecked {
        output::note(format_args!("warning: {}", Warning::Unchecked));
    }
    let input = outputs.html.as_ref().map(|_| start_of(&case.test.input)).unwrap_or_default();
    let test = Some((&*case.name, &*input));
    let written = outputs.write_test(&outcome, outcome.verdict, &outcome.message, test);
    written.result.and(watched).map(|()| report::exit_code(&outcome))
}

/// Runs every test. Gives a row for each, and the first that failed or else the last.
fn judge_all<'a>(
    args: &Args,
    interactor: &Interactor,
    cases: &'a [Case],
    watch: &mut Watch<'_>,
) -> Result<(Vec<Row>, &'a Case, Outcome)> {
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let (mut rows, mut kept) = (Vec::new(), None::<(&Case, Outcome)>);
    for case @ Case { name, test, solution } in cases {
        if cases.len() > 1 {
            watch.announce(name);
        }
        let outcome = interactor.judge(solution, test, interrupt::flag()?, watch);
        // A package has no choice of format.
        let explain = if args.package.is_some() { anyhow::Error::new } else { suggest_format };
        let outcome = outcome.map_err(explain).with_context(|| name.clone())?;
        let (verdict, time) = (outcome.verdict, outcome.cpu_time.unwrap_or_default());
        if !args.outputs.json {
            output::line(format_args!("{name:width$}  {verdict:13} {:5} ms", time.as_millis()))?;
        }
        rows.push(Row {
            input: test.input.to_string_lossy().into_owned(),
            verdict: verdict.to_string(),
            message: outcome.message.clone(),
            cpu_seconds: time.as_secs_f64(),
        });
        if kept.as_ref().is_none_or(|(_, kept)| kept.verdict == Verdict::Accepted) {
            kept = Some((case, outcome));
        }
    }
    let (case, outcome) = kept.context("there is no test")?;
    Ok((rows, case, outcome))
}

fn summary(rows: &[Row], case: &Case, outcome: &Outcome) -> String {
    let tests = counted(rows.len(), ["test", "tests"]);
    let Limits { time, memory, .. } = case.solution.limits;
    let limits = format!("with {time:?} of CPU time and {} for a test", Size(memory));
    let accepted = Verdict::Accepted.to_string();
    match rows.iter().filter(|row| row.verdict != accepted).count() {
        0 => format!("\n{accepted}: it passed {tests}, {limits}\n"),
        failed => format!(
            "\nIt failed {failed} of {tests}, {limits}. The first is {}:\n\n{}",
            case.name,
            report::text(outcome)
        ),
    }
}

fn from_files(args: &Args) -> Result<(Interactor, Vec<Case>)> {
    for input in &args.input {
        let name = files::shown(input);
        let found = input.metadata().with_context(|| format!("cannot read {name}"))?;
        ensure!(!found.is_dir(), "{name} is a folder; name the files in it, or use --package");
        let is_stdin = ["/dev/stdin", "/dev/fd/0"].iter().any(|it| input == Path::new(it));
        ensure!(
            !is_stdin,
            "the interactor's {name} is the solution's output; save the test to a file"
        );
    }
    let solution = args.running.solution_within(Limits::OUTSIDE, &args.command)?;
    let interactor = args.outside.interactor(solution.limits)?;
    let cases = args.input.iter().map(|input| {
        let mut test = Test::new(input.clone());
        let beside = ["ans", "a", "out"].map(|ending| input.with_extension(ending));
        test.answer = beside.into_iter().find(|answer| answer != input && answer.is_file());
        Case { name: files::shown(input), test, solution: solution.clone() }
    });
    Ok((interactor, cases.collect()))
}

fn from_package(args: &Args, folder: &Path) -> Result<(Interactor, Vec<Case>)> {
    let package = Package::read(folder).map_err(|error| {
        anyhow!("{}", error.to_string().lines().map(|line| printable(line, 300)).join("\n"))
    })?;
    let mut limits = Limits::OUTSIDE;
    limits.time = package.time.unwrap_or(limits.time);
    limits.memory = package.memory.unwrap_or(PACKAGE_MEMORY);
    let solution = args.running.solution_within(limits, &args.command)?;
    if package.time.is_none() && !args.running.has_time_limit() {
        let time = limits.time;
        output::note(format_args!(
            "note: the package sets no time limit, so it is {time:?}; --time-limit sets another"
        ));
    }
    let memory = package.validation_memory.unwrap_or(PACKAGE_MEMORY);
    let program = programs::validator(&package.validator, memory)?;
    let mut interactor = Interactor::new(program, Format::Kattis, solution.limits);
    interactor.limits.time = package.validation_time.unwrap_or(VALIDATION_TIME);
    interactor.limits.memory = memory;
    interactor.has_last_word = true;
    let cases = package.tests.into_iter().map(|given| {
        let (mut test, mut solution) = (Test::new(given.input), solution.clone());
        (test.answer, test.args) = (given.answer, given.validator_args);
        solution.args.extend(given.args.into_iter().map_into());
        Case { name: printable(&given.name, usize::MAX), test, solution }
    });
    Ok((interactor, cases.collect()))
}

/// As much of a test as the page gets. A pipe cannot be read again.
fn start_of(input: &Path) -> String {
    let mut bytes = Vec::new();
    if let Some(Ok(file)) = input.is_file().then(|| File::open(input)) {
        let _ = file.take(MOST_SHOWN as u64).read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
