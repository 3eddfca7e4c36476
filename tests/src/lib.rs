//! What the end-to-end tests share.

mod folder;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread;

use serde_json::Value;

pub use folder::Folder;

/// The built-in problems that are derived from their rules.
pub const PUZZLES: [&str; 3] = ["li-hua-and-chess", "find-a-mine", "treasure-hunt"];

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are in the workspace")
}

/// Builds a binary of the workspace, and gives its path. With the features of the whole workspace,
/// it shares the libraries that the tests were built with.
pub fn binary(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--message-format=json-render-diagnostics"]);
    let built = Finished::of(cargo.args(["--workspace", "--bin", name]), "");
    assert_eq!(built.code, Some(0), "cannot build {name}:\n{}", built.stderr);
    let messages = built.stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut binaries =
        messages.filter_map(|message| message["executable"].as_str().map(Into::into));
    binaries.next_back().expect("the package has a binary")
}

/// The path of the `fogboard` binary, which the first call brings up to date.
pub fn fogboard_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| binary("fogboard"));
    &PATH
}

/// Runs `fogboard` with these arguments and no input.
pub fn fogboard(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
    Finished::of(Command::new(fogboard_path()).args(args), "")
}

/// A process that has ended.
#[derive(Debug)]
pub struct Finished {
    /// Its exit code, unless a signal ended it.
    pub code: Option<i32>,
    /// What it printed.
    pub stdout: String,
    /// What it printed on stderr.
    pub stderr: String,
}

impl Finished {
    /// Runs a command to its end, with `input` on its stdin.
    pub fn of(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("the command starts");
        let mut stdin = child.stdin.take().expect("stdin is piped");
        let output = thread::scope(|scope| {
            // The command need not read it all.
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().expect("the command ends")
        });
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Its stdout as one JSON value.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// The command that plays a built-in strategy as a solution.
pub fn built_in<'a>(problem: &'a str, strategy: &'a str) -> [&'a str; 5] {
    let fogboard = fogboard_path().to_str().expect("the path is text");
    [fogboard, "run", problem, "--strategy", strategy]
}

/// Asserts that `text` contains `part`, and shows both if it does not.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// The manual's Rust examples compile and run.
#[cfg(doctest)]
#[doc = include_str!("../../docs/crates.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/own-puzzle.md")]
struct WalkThrough;
