//! The two conventions by which an interactor is called, and answers.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use fogboard_languages::is_crash_report;
use fogboard_process::Excerpt;

use super::{Format, Test};

/// The arguments for a test, with `scratch` made ready for what the interactor writes.
pub(super) fn prepare(format: Format, test: &Test, scratch: &Path) -> io::Result<Vec<PathBuf>> {
    let mut args = vec![test.input.clone()];
    match format {
        Format::Kattis => {
            let (empty, feedback) = (scratch.join("empty.ans"), scratch.join("feedback/"));
            absent(fs::remove_dir_all(&feedback))?;
            fs::create_dir(&feedback)?;
            File::create(&empty)?;
            args.extend([test.answer.clone().unwrap_or(empty), feedback]);
        }
        _ => {
            let output = scratch.join("output");
            absent(fs::remove_file(&output))?;
            args.push(output);
            args.extend(test.answer.clone());
        }
    }
    args.extend(test.args.iter().map(PathBuf::from));
    Ok(args)
}

fn absent(removed: io::Result<()>) -> io::Result<()> {
    removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Whether an interactor that ended like this accepts, or else what became of it.
pub(super) fn accepts(format: Format, status: ExitStatus, stderr: &str) -> Result<bool, String> {
    let ended = crate::verdict::failure(status);
    match (format, status.code()) {
        (_, Some(1 | 2)) if is_crash_report(stderr) => Err("crashed".into()),
        (Format::Testlib, Some(0)) | (Format::Kattis, Some(42)) => Ok(true),
        (Format::Testlib, Some(1 | 2)) | (Format::Kattis, Some(43)) => Ok(false),
        (Format::Testlib, Some(3)) => Err(format!("{ended}, which reports its own failure")),
        (Format::Testlib, Some(7)) => {
            Err(format!("{ended}, which gives points; Fogboard does not support scoring"))
        }
        _ => Err(ended),
    }
}

/// The other format, if this exit code belongs there, or if the interactor may have failed on its
/// arguments.
pub(super) fn other_for(format: Format, status: ExitStatus, has_spoken: bool) -> Option<Format> {
    match (format, status.code()) {
        (Format::Testlib, Some(42 | 43)) => Some(Format::Kattis),
        (Format::Testlib, code) if !has_spoken && code != Some(3) => Some(Format::Kattis),
        (Format::Kattis, Some(0..=3)) => Some(Format::Testlib),
        _ => None,
    }
}

/// The start and the end of the first message file that the interactor has written to.
pub(super) fn feedback(format: Format, scratch: &Path) -> Option<String> {
    /// A file may be endless, or have a hole of any size.
    const MOST_BYTES: u64 = 256 << 20;
    let read = |name: &str| {
        let path = scratch.join("feedback").join(name);
        let file = File::open(path.is_file().then_some(path)?).ok()?;
        let mut excerpt = Excerpt::default();
        io::copy(&mut file.take(MOST_BYTES), &mut excerpt).ok()?;
        Some(excerpt.text()).filter(|text| !text.is_empty())
    };
    let names = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
    names.into_iter().filter(|_| format == Format::Kattis).find_map(read)
}

/// Whether a testlib interactor has written its OUTPUT.
pub(super) fn has_output(scratch: &Path) -> bool {
    fs::metadata(scratch.join("output")).is_ok_and(|file| file.len() > 0)
}
