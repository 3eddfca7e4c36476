//! An outcome as text, as JSON and as files.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use fogboard_runner::{Outcome, Verdict};
use fogboard_view::{html, text};
use serde::Serialize;

use crate::support::files;

/// Where the result goes.
#[derive(Debug, clap::Args)]
pub struct Outputs {
    /// Write the dialogue to this .interaction file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write a page that steps through the run, and works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
}

impl Outputs {
    /// Fails before any work if a file cannot be written, or would replace `input` or the other.
    pub fn check(&self, input: Option<&Path>) -> Result<()> {
        let resolve = |path: &Path| fogboard_files::destination(path).ok();
        let mut taken = vec![input.and_then(resolve)];
        for path in self.save.iter().chain(&self.html) {
            files::check_writable(path)?;
            let is_new = !taken.contains(&resolve(path));
            ensure!(is_new, "{} is named twice, and would be overwritten", files::shown(path));
            taken.push(resolve(path));
        }
        Ok(())
    }

    /// Writes each file that was asked for and can be written. The page shows `label` and `message`
    /// as its verdict.
    pub fn write(&self, outcome: &Outcome, label: impl ToString, message: &str) -> Written<'_> {
        let saved = self
            .save
            .iter()
            .try_for_each(|path| files::write(path, outcome.transcript.to_string()));
        let drawn = self.html.iter().try_for_each(|path| {
            let mut verdict = html::Verdict::new(label.to_string(), message)
                .transcript(&outcome.transcript)
                .stderr(&outcome.stderr);
            if outcome.verdict != Verdict::Accepted {
                verdict = verdict.rejected(outcome.verdict);
            }
            files::write(path, html::page(&outcome.run, Some(&verdict)))
        });
        let transcript = self.save.as_deref().filter(|_| saved.is_ok());
        let result = match (saved, drawn) {
            (Err(first), Err(second)) => Err(anyhow::anyhow!("{first:#}; {second:#}")),
            (saved, drawn) => saved.and(drawn),
        };
        Written { transcript, result }
    }
}

/// What became of the files.
#[must_use]
pub struct Written<'a> {
    /// The transcript's file, if it was written.
    pub transcript: Option<&'a Path>,
    /// Names each file that was not.
    pub result: Result<()>,
}

impl Written<'_> {
    pub const NOTHING: Self = Self { transcript: None, result: Ok(()) };
}

pub fn exit_code(outcome: &Outcome) -> ExitCode {
    ExitCode::from(u8::from(outcome.verdict != Verdict::Accepted))
}

/// The verdict and its reason; for a rejection also the board and the end of stderr.
pub fn text(outcome: &Outcome) -> String {
    let Outcome { verdict, message, run, .. } = outcome;
    match verdict {
        Verdict::Accepted => format!("{verdict}: {message}\n"),
        _ => format!(
            "{verdict}: {message}\n\n{}{}\n",
            text::explanation(run).trim_end(),
            stderr(outcome)
        ),
    }
}

/// A paragraph to append to a text, or nothing.
fn stderr(outcome: &Outcome) -> String {
    let lines: String = outcome.stderr.lines().map(|line| format!("\n  | {line}")).collect();
    if lines.is_empty() { lines } else { format!("\n\nThe end of its stderr:{lines}") }
}

/// One run, as JSON.
#[derive(Serialize)]
pub struct Judgement<'a> {
    verdict: String,
    message: &'a str,
    games: usize,
    worst_case: usize,
    position: Option<String>,
    stderr: &'a str,
    cpu_seconds: Option<f64>,
    seed: u64,
    input: Option<String>,
}

impl<'a> Judgement<'a> {
    pub fn new(outcome: &'a Outcome, seed: u64) -> Self {
        let Outcome { verdict, message, run, stderr, cpu_time, .. } = outcome;
        Self {
            verdict: verdict.to_string(),
            message,
            games: run.record().map_or(1, |record| record.begun()),
            worst_case: run.worst_case(),
            position: (*verdict != Verdict::Accepted).then(|| text::position(run)),
            stderr,
            cpu_seconds: cpu_time.map(|time| time.as_secs_f64()),
            seed,
            input: None,
        }
    }
}

/// The line that ends the report of one run.
pub fn conditions(outcome: &Outcome, seed: u64) -> String {
    let gap = if outcome.verdict == Verdict::Accepted { "" } else { "\n" };
    let time = outcome
        .cpu_time
        .map(|time| format!("{gap}CPU time {} ms, seed {seed}.\n", time.as_millis()));
    time.unwrap_or_default()
}
