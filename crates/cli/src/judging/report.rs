//! An outcome as text, as JSON and as files.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use fogboard_interactor::Run;
use fogboard_runner::{Outcome, Verdict};
use fogboard_view::{html, text};
use serde_json::{Value, json};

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
        let resolve = |path: &Path| fs::canonicalize(path).or_else(|_| path::absolute(path)).ok();
        let mut taken = vec![input.and_then(resolve)];
        for path in self.save.iter().chain(&self.html) {
            files::check_writable(path)?;
            let is_new = !taken.contains(&resolve(path));
            ensure!(is_new, "{} is named twice, and would be overwritten", files::shown(path));
            taken.push(resolve(path));
        }
        Ok(())
    }

    /// Writes the files that were asked for. The page shows `label` and `message` as its verdict.
    pub fn write(&self, outcome: &Outcome, label: impl ToString, message: &str) -> Result<()> {
        if let Some(path) = &self.save {
            files::write(path, outcome.transcript.to_string())?;
        }
        if let Some(path) = &self.html {
            let mut verdict = html::Verdict::new(label.to_string(), message)
                .transcript(&outcome.transcript)
                .stderr(&outcome.stderr);
            if outcome.verdict != Verdict::Accepted {
                verdict = verdict.rejected(outcome.verdict);
            }
            files::write(path, html::page(&outcome.run, Some(&verdict)))?;
        }
        Ok(())
    }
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
            text::position(run).trim_end(),
            stderr(outcome)
        ),
    }
}

/// A paragraph to append to a text, or nothing.
fn stderr(outcome: &Outcome) -> String {
    let lines: String = outcome.stderr.lines().map(|line| format!("\n  | {line}")).collect();
    if lines.is_empty() { lines } else { format!("\n\nThe end of its stderr:{lines}") }
}

pub fn json(outcome: &Outcome, seed: u64) -> Value {
    let games = match &outcome.run {
        Run::Assiut(referee) => referee.games().len(),
        _ => 1,
    };
    json!({
        "verdict": outcome.verdict.to_string(),
        "message": outcome.message,
        "games": games,
        "worst_case": outcome.run.worst_case(),
        "position": (outcome.verdict != Verdict::Accepted).then(|| text::position(&outcome.run)),
        "stderr": outcome.stderr,
        "cpu_seconds": outcome.cpu_time.map(|time| time.as_secs_f64()),
        "seed": seed,
    })
}

/// The line that ends the report of one run.
pub fn conditions(outcome: &Outcome, seed: u64) -> String {
    let gap = if outcome.verdict == Verdict::Accepted { "" } else { "\n" };
    let time = outcome
        .cpu_time
        .map(|time| format!("{gap}CPU time {} ms, seed {seed}.\n", time.as_millis()));
    time.unwrap_or_default()
}
