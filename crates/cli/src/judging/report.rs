//! An outcome as text, as JSON and as files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use fogboard_interactor::Run;
use fogboard_runner::{Outcome, Verdict};
use fogboard_view::{html, text};
use serde::Serialize;

use super::dialogue;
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
    /// Fails before any work if a file, or one `more`, cannot be written or would replace another,
    /// an input, or a file among the words of the `programs`.
    pub fn check<'a>(
        &self,
        more: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
        programs: &[OsString],
    ) -> Result<()> {
        let resolve = |path: &Path| fogboard_files::destination(path).ok();
        let programs = programs.iter().map(Path::new).filter(|path| path.is_file());
        let mut taken: Vec<_> =
            inputs.into_iter().map(resolve).chain(programs.map(resolve)).collect();
        for path in [self.save.as_deref(), self.html.as_deref(), more].into_iter().flatten() {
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
        self.write_test(outcome, label, message, None)
    }

    /// The same, for a run that may have been against an outside interactor: with its test's name
    /// and text.
    pub fn write_test(
        &self,
        outcome: &Outcome,
        label: impl ToString,
        message: &str,
        test: Option<(&str, &str)>,
    ) -> Written<'_> {
        let saved = self.save.iter().try_for_each(|path| match test {
            Some(_) => files::write(path, dialogue::file(&outcome.dialogue)),
            None => files::write(path, outcome.transcript.to_string()),
        });
        let drawn = self.html.iter().try_for_each(|path| {
            let trace = outcome.dialogue.stderr();
            let mut verdict = html::Verdict::new(label.to_string(), message)
                .transcript(&outcome.transcript)
                .stderr(&outcome.stderr)
                .trace(trace.map(|said| (said.after, String::from_utf8_lossy(&said.bytes))));
            if outcome.verdict != Verdict::Accepted {
                verdict = verdict.rejected(outcome.verdict);
            }
            let (after, lines) = outcome.dialogue.gap().unwrap_or_default();
            let page = match test {
                Some((name, input)) => html::dialogue(
                    &outcome.transcript,
                    &verdict.left_out(after, lines),
                    name,
                    input,
                ),
                None => html::page(&outcome.run, Some(&verdict)),
            };
            files::write(path, page)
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

/// The verdict and its reason; for a rejection also the board or the dialogue's end, and stderr.
pub fn text(outcome: &Outcome) -> String {
    let Outcome { verdict, message, run, .. } = outcome;
    let head = format!("{verdict}: {}\n", message.replace('\n', "\n  "));
    let explanation = match run {
        _ if *verdict == Verdict::Accepted => return head,
        Run::Outside => dialogue::ending(&outcome.dialogue),
        _ => text::explanation(run),
    };
    format!("{head}\n{}{}\n", explanation.trim_end(), stderr(outcome))
}

/// A paragraph to append to a text, or nothing.
fn stderr(outcome: &Outcome) -> String {
    let lines: String = outcome.stderr.lines().map(|line| format!("\n  | {line}")).collect();
    if lines.is_empty() { lines } else { format!("\n\nIts stderr:{lines}") }
}

/// One run, as JSON.
#[derive(Serialize)]
pub struct Judgement<'a> {
    verdict: String,
    message: &'a str,
    pub games: usize,
    worst_case: usize,
    position: Option<String>,
    stderr: &'a str,
    pub cpu_seconds: Option<f64>,
    pub seed: u64,
    pub input: Option<String>,
}

impl<'a> Judgement<'a> {
    pub fn new(outcome: &'a Outcome, seed: u64) -> Self {
        let Outcome { verdict, message, run, stderr, cpu_time, .. } = outcome;
        Self {
            verdict: verdict.to_string(),
            message,
            games: run.record().map_or(1, |record| record.begun()),
            worst_case: run.worst_case(),
            position: (*verdict != Verdict::Accepted).then(|| match run {
                Run::Outside => dialogue::ending(&outcome.dialogue),
                _ => text::position(run),
            }),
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
