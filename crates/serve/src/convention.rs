//! How contest systems call an interactor, and how they read its result.

use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use fogboard_interactor::{FoulKind, Test};
use fogboard_protocol::printable;

use crate::talk;

/// A calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Codeforces and Polygon: `INPUT OUTPUT [ANSWER [REPORT [-appes]]]`. Exit 0 is accepted, 1 a
    /// wrong answer, 2 a presentation error, and 3 the judge's own failure.
    Testlib,
    /// Kattis, DOMjudge and BAPCtools: `INPUT ANSWER FEEDBACK_DIR [ARGS]...`. Exit 42 is accepted,
    /// 43 a wrong answer, and 2 the judge's own failure.
    Kattis,
}

/// For how long a testlib interactor listens for output after the end. Some of its callers hold
/// the pipe open themselves, so the end of the input may never come.
const LINGER: Duration = Duration::from_secs(1);

/// How a run ended, in the order of testlib's exit codes.
#[derive(Clone, Copy)]
enum Ending {
    Accepted,
    Wrong,
    Malformed,
    Failure,
}

/// Judges a solution on stdin and stdout, and reports in a convention. `args` are the convention's
/// arguments, and `read` makes a test of its INPUT or says why it cannot. A panic in the rules is
/// the judge's own failure.
pub fn run(
    format: Format,
    args: &[PathBuf],
    read: impl FnOnce(&Path) -> Result<Test, String>,
) -> ExitCode {
    let is_xml = args.last().is_some_and(|last| last.as_os_str().eq_ignore_ascii_case("-appes"));
    let report = match format {
        Format::Testlib => args.get(3).cloned(),
        Format::Kattis => args.get(2).map(|folder| folder.join("judgemessage.txt")),
    };
    let judge = || match (format, &args[..args.len() - usize::from(is_xml)]) {
        (Format::Testlib, [input, output, rest @ ..]) if rest.len() <= 2 => {
            judge(&read(input)?, Some(output), report.as_deref(), Some(LINGER))
        }
        (Format::Kattis, [input, _, _, ..]) => judge(&read(input)?, None, report.as_deref(), None),
        (Format::Testlib, _) => Err("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]".into()),
        (Format::Kattis, _) => Err("expected INPUT ANSWER FEEDBACK_DIR [ARGS]...".into()),
    };
    let judged = panic::catch_unwind(AssertUnwindSafe(judge));
    let judged = judged.unwrap_or_else(|_| Err("the interactor has crashed".into()));
    let (mut ending, mut message) = judged.unwrap_or_else(|error| (Ending::Failure, error));

    let text =
        if is_xml && format == Format::Testlib { xml(ending, &message) } else { message.clone() };
    if let Some(Err(error)) = report.as_ref().map(|path| write(path, &(text + "\n"))) {
        (ending, message) = (Ending::Failure, error);
    }
    if report.is_none() || matches!(ending, Ending::Failure) {
        let prefix = ["ok", "wrong answer", "wrong output format", "FAIL"][ending as usize];
        let _ = writeln!(io::stderr(), "{prefix} {message}");
    }
    ExitCode::from(match format {
        Format::Testlib => ending as u8,
        Format::Kattis => [42, 43, 43, 2][ending as usize],
    })
}

/// Plays the test and saves the dialogue. Both files are tried first, so that a run is never judged
/// in vain.
fn judge(
    test: &Test,
    dialogue: Option<&Path>,
    report: Option<&Path>,
    linger: Option<Duration>,
) -> Result<(Ending, String), String> {
    dialogue.iter().chain(&report).try_for_each(|path| write(path, ""))?;
    let (record, foul) = talk(test.judge(), linger).map_err(|error| error.to_string())?;
    dialogue.iter().try_for_each(|path| write(path, &record.transcript().to_string()))?;
    let seed = test.seed;
    let Some(foul) = foul else {
        let achievement = record.problem().achievement(&record);
        return Ok((Ending::Accepted, format!("{achievement} (seed {seed})")));
    };
    let ending = if foul.kind == FoulKind::Form { Ending::Malformed } else { Ending::Wrong };
    let (place, explanation) = (record.place(), record.explanation());
    Ok((ending, format!("{place}: {foul} (seed {seed})\n\n{}", explanation.trim_end())))
}

/// The report that testlib writes when it is given `-appes`.
fn xml(ending: Ending, message: &str) -> String {
    let name = ["accepted", "wrong-answer", "presentation-error", "fail"][ending as usize];
    let text = message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{name}">{text}</result>"#)
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", shown(path)))
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy(), usize::MAX)
}
