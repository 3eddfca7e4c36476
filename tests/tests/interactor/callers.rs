//! Calls a problem's interactors as a contest system would.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use fogboard_tests::{Finished, Folder, binary, fogboard_path};

/// The program that has a problem's commands.
pub fn program(problem: &str) -> &'static Path {
    static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| binary("bulls-and-cows"));
    if problem == "bulls-and-cows" { &EXAMPLE } else { fogboard_path() }
}

/// `fogboard interactor`, and then the compiled one-file interactor `PROBLEM-FORMAT` if the folder
/// `ONE_FILE_INTERACTORS` has it. `.ci/interactors` fills that folder.
fn interactors(folder: &Folder, problem: &str, format: &str) -> Vec<Command> {
    let mut commands = vec![Command::new(program(problem))];
    commands[0].args(["interactor", problem, "--format", format]);
    let compiled = env::var_os("ONE_FILE_INTERACTORS");
    let compiled = compiled.map(|files| Path::new(&files).join(format!("{problem}-{format}")));
    commands.extend(compiled.filter(|path| path.exists()).map(Command::new));
    let args: &[_] =
        if format == "kattis" { &["input", "answer", "."] } else { &["input", "output"] };
    for command in &mut commands {
        command.current_dir(folder.path()).args(args);
    }
    commands
}

/// What an interactor made of a solution.
#[derive(Debug, PartialEq)]
pub struct Judged {
    /// `accepted`, `rejected` or `failed`.
    pub verdict: &'static str,
    pub message: String,
    /// What it sent, with `|` for each line end. Empty for a real solution.
    pub sent: String,
}

/// Lets `call` run each interactor of a problem on an INPUT, in both conventions. All must agree.
fn judge(problem: &str, input: &[u8], call: impl Fn(Command) -> Finished) -> Judged {
    let folder = Folder::default();
    folder.write("input", input);
    let mut all = Vec::new();
    for format in ["testlib", "kattis"] {
        let results = interactors(&folder, problem, format).into_iter().map(|command| {
            let file = if format == "kattis" { "judgemessage.txt" } else { "output" };
            folder.write(file, "");
            let Finished { code, stdout, stderr } = call(command);
            (code, stdout, stderr, folder.read(file))
        });
        let results: Vec<_> = results.collect();
        assert_eq!(results.first(), results.last(), "the one-file interactor differs");
        let (code, stdout, stderr, file) = &results[0];
        let verdict = match (format, code) {
            ("testlib", Some(0)) | ("kattis", Some(42)) => "accepted",
            ("testlib", Some(1 | 2)) | ("kattis", Some(43)) => "rejected",
            ("testlib", Some(3)) | ("kattis", Some(2)) => "failed",
            _ => panic!("{results:#?}"),
        };
        let message = if format == "kattis" { file } else { stderr }.clone();
        all.push(Judged { verdict, message, sent: stdout.replace('\n', "|") });
    }
    let (kattis, testlib) = (all.remove(1), all.remove(0));
    assert!(testlib.message.ends_with(&kattis.message), "{testlib:#?} {kattis:#?}");
    assert_eq!((testlib.verdict, &testlib.sent), (kattis.verdict, &kattis.sent));
    kattis
}

/// Judges what a solution printed, with `|` for each line end.
pub fn printed(problem: &str, input: impl AsRef<[u8]>, output: &str) -> Judged {
    let output = output.replace('|', "\n");
    judge(problem, input.as_ref(), |mut interactor| Finished::of(&mut interactor, &output))
}

/// Judges a real solution over crossed pipes.
pub fn played(problem: &str, input: &str, solution: &[&str]) -> Judged {
    judge(problem, input.as_bytes(), |mut interactor| {
        interactor.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut judge = interactor.spawn().unwrap();
        let (input, output) = (judge.stdout.take().unwrap(), judge.stdin.take().unwrap());
        Command::new(solution[0])
            .args(&solution[1..])
            .stdin(input)
            .stdout(output)
            .output()
            .unwrap();
        let ended = judge.wait_with_output().unwrap();
        let stderr = String::from_utf8(ended.stderr).unwrap();
        Finished { code: ended.status.code(), stdout: String::new(), stderr }
    })
}
