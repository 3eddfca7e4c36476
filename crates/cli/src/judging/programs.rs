//! From what the user typed to a program that can start.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, anyhow};
use fogboard_languages::{Builder, Error, Program};
use fogboard_process::Cancellation;
use fogboard_protocol::printable;
use itertools::Itertools;

use crate::support::{files, interrupt, progress};

/// A COMMAND that may use `memory` bytes. Its first word is built if it is a source file.
pub fn command(words: &[OsString], memory: u64) -> Result<Program> {
    let (first, rest) = words.split_first().context("the command is empty")?;
    let mut program = build(&files::shown(first.as_ref()), memory, |it| it.program(first))?;
    program.args.extend_from_slice(rest);
    Ok(program)
}

/// The words of a PROGRAM: a file, or else a command in one word, such as `python3 judge.py`.
pub fn words(word: &OsStr) -> Vec<OsString> {
    let split = word.to_str().filter(|_| !Path::new(word).is_file()).and_then(shlex::split);
    split.map_or(vec![word.into()], |words| words.into_iter().map_into().collect())
}

/// A PROGRAM that may use `memory` bytes.
pub fn program(word: &OsStr, memory: u64) -> Result<Program> {
    let mut program = command(&words(word), memory)?;
    // Only a path with a folder in it is not looked for on the PATH.
    let path = Path::new(&program.path);
    if path.is_file() && path.parent() == Some("".as_ref()) {
        program.path = Path::new(".").join(path).into();
    }
    Ok(program)
}

/// The program that a package's files make.
pub fn validator(files: &BTreeMap<PathBuf, Vec<u8>>, memory: u64) -> Result<Program> {
    build("the package's validator", memory, |builder| builder.folder(files))
}

fn build(
    name: &str,
    memory: u64,
    job: impl FnOnce(Builder<'_>) -> Result<Program, Error>,
) -> Result<Program> {
    let stop = interrupt::flag()?;
    let is_cancelled = &|| stop.load(Ordering::Relaxed);
    let spinner = progress::timer(None).with_message(format!("building {name}"));
    let cancellation = Cancellation { is_cancelled, deadline: None };
    let built = job(Builder::new(memory).with_cancellation(cancellation));
    drop(spinner);
    built.map_err(|error| {
        let words = error.to_string().replace('\t', "    ");
        let words = words.lines().map(|line| printable(line, usize::MAX)).join("\n");
        anyhow!("cannot build {name}: {words}")
    })
}
