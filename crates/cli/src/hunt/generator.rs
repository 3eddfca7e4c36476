//! `fogboard hunt --interactor --generator`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use fogboard_process::Size;
use fogboard_runner::outside::{Found, GeneratorHunt};
use fogboard_runner::{Finding, Limits, Obstacle};

use super::findings::{self, Findings};
use super::{Args, default_file};
use crate::judging::outside::{MOST_SHOWN, suggest_format};
use crate::judging::programs;
use crate::judging::report::Written;
use crate::support::{files, interrupt, output, progress};

pub fn run(mut args: Args) -> Result<ExitCode> {
    let (seed, Found { report, test, warnings, .. }) = search(&args)?;
    let findings = Findings { problem: None, report: &report, seed };
    let (mut written, mut input, mut stored) = (Written::NOTHING, None, Ok(()));
    if let (Finding::Refuted { outcome, .. }, Some(test)) = (&report.finding, &test) {
        let file = default_file("seed", test.seed, "in");
        args.outputs.save.get_or_insert_with(|| default_file("seed", test.seed, "interaction"));
        stored = files::write(&file, &test.input);
        let text = String::from_utf8_lossy(&test.input[..test.input.len().min(MOST_SHOWN)]);
        let shown = Some((&*files::shown(&file), &*text));
        written = args.outputs.write_test(outcome, &report.finding, &findings.message(), shown);
        input = stored.is_ok().then_some(file);
    }
    let input = input.as_deref();
    let repeat = input.map(|file| args.outside.repeat_command(file, &args.running, &args.command));

    if args.outputs.json {
        let json = findings.json(written.transcript, repeat);
        let warnings = warnings.iter().map(ToString::to_string).collect();
        output::json(&json.generated(input, test.map(|test| test.seed), warnings))?;
    } else {
        output::print(findings.text(None))?;
        if let Some(file) = written.transcript {
            output::line(format_args!("The dialogue is saved as {}.", files::shown(file)))?;
        }
        if let (Some(file), Some(test), Some(repeat)) = (input, test, repeat) {
            let (file, seed, size) = (files::shown(file), test.seed, Size(test.input.len() as u64));
            output::line(format_args!(
                "The smallest failing test, of seed {seed} and {size}, is saved as {file}. Run it \
                 again with:\n  {repeat}"
            ))?;
        }
    }
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    stored.and(written.result)?;
    Ok(ExitCode::from(match report.finding {
        Finding::Refuted { .. } => 1,
        Finding::Unrefuted(Obstacle::Interrupted) => 2,
        _ => 0,
    }))
}

/// Gives the first seed, and what was found.
fn search(args: &Args) -> Result<(u64, Found)> {
    let generator = args.generator.as_ref().context("--generator is missing")?;
    let words = [args.outside.words(), programs::words(generator), args.command.clone()].concat();
    args.outputs.check(None, None, &words)?;
    let solution = args.running.solution_within(Limits::OUTSIDE, &args.command)?;
    let interactor = args.outside.interactor(solution.limits)?;
    let generator = programs::program(generator, interactor.limits.memory)?;
    let mut hunt = GeneratorHunt::new(interactor, generator);
    hunt.budget = args.budget;
    hunt.seed = args.seed.unwrap_or(hunt.seed);
    hunt.threads = args.threads.unwrap_or(hunt.threads);

    let bar = progress::timer(Some(hunt.budget));
    let found = hunt.run(&solution, interrupt::flag()?, |tally, smallest| {
        if !bar.is_hidden() {
            let failure = smallest.map(|bytes| {
                format!("; one of {} fails, looking for a smaller one", Size(bytes as u64))
            });
            bar.set_message(findings::tests(tally) + &failure.unwrap_or_default());
        }
    });
    Ok((hunt.seed, found.map_err(suggest_format)?))
}
