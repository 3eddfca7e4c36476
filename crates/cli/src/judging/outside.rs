//! `--interactor` and `--format`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use fogboard_runner::outside::{self, Interactor};
use fogboard_runner::{Error, Limits};

use super::options::Running;
use super::{programs, shell};

/// The most bytes of a test that the page gets.
pub const MOST_SHOWN: usize = 4 << 20;

/// Somebody else's judge.
#[derive(Debug, clap::Args)]
pub struct Outside {
    /// Judge with this interactor instead of a built-in problem: an executable or a source file
    #[arg(long, value_name = "PROGRAM", conflicts_with = "problem")]
    interactor: Option<OsString>,
    /// How the interactor is called [default: testlib]
    #[arg(long, conflicts_with = "problem")]
    format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Codeforces, Polygon: `INPUT OUTPUT [ANSWER]`; exit 0 accepts, 1 and 2 reject
    Testlib,
    /// Kattis, DOMjudge, BAPCtools: `INPUT ANSWER FEEDBACK_DIR/`; exit 42 accepts, 43 rejects
    Kattis,
}

impl Outside {
    /// The interactor, built if it is a source file, for a solution with these limits.
    pub fn interactor(&self, solution: Limits) -> Result<Interactor> {
        let word = self.interactor.as_ref().context("--interactor is missing")?;
        let format = match self.format {
            Some(Format::Kattis) => outside::Format::Kattis,
            _ => outside::Format::Testlib,
        };
        let mut interactor = Interactor::new(outside::Program::new(word), format, solution);
        interactor.program = programs::program(word, interactor.limits.memory)?;
        Ok(interactor)
    }

    /// The words of the interactor's command, if there is one.
    pub fn words(&self) -> Vec<OsString> {
        self.interactor.as_deref().map(programs::words).unwrap_or_default()
    }

    /// The shell command that runs one test again under the same conditions.
    pub fn repeat_command(&self, input: &Path, running: &Running, command: &[OsString]) -> String {
        let mut words = vec!["judge".into(), "--interactor".into()];
        words.extend(self.interactor.iter().map(|word| shell::operand(word.as_ref())));
        if self.format == Some(Format::Kattis) {
            words.extend(["--format".into(), "kattis".into()]);
        }
        words.extend(["--input".into(), shell::operand(input)]);
        running.command(words, command)
    }
}

/// The error, with the `--format` that the interactor seems to be written for.
pub fn suggest_format(error: Error) -> anyhow::Error {
    let name = match error {
        Error::Interactor { fits: Some(outside::Format::Kattis), .. } => "kattis",
        Error::Interactor { fits: Some(_), .. } => "testlib",
        _ => return error.into(),
    };
    anyhow!("{error}\nIf it is written for the other convention, try `--format {name}`.")
}
