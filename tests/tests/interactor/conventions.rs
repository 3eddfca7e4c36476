//! The arguments, exit codes and files of the two conventions.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use fogboard_tests::{Finished, Folder, assert_has, built_in};

const RIGHT: &str = "1\n? 3 6\n! S\n";

/// Judges what a solution printed about a mandarin on the only candidate, `9 0`.
fn judge(folder: &Folder, args: &str, output: &str) -> Finished {
    folder.write("input", "1\n9 0\n");
    let args = format!("interactor chinese-chess --piece S,9,0 --format {args}");
    Finished::of(&mut folder.command(&args, &[]), output)
}

#[test]
fn testlib_has_its_exit_codes_and_its_message_on_stderr() {
    for (output, code, message) in [
        (RIGHT, 0, "ok named the type"),
        ("1\n? 3 6\n! S", 0, "ok named the type"),
        ("2\n", 1, "wrong answer before the first query"),
        ("1\n? 3 6\n", 1, "ended early"),
        ("1\n? 3 6\n! S\nbye", 1, "printed `bye`"),
        ("one\n", 2, "wrong output format"),
    ] {
        let folder = Folder::default();
        let judged = judge(&folder, "testlib input output", output);
        assert_eq!(judged.code, Some(code), "{judged:#?}");
        assert_has(&judged.stderr, message);
        assert!(judged.stdout.starts_with("1\n9 0\n") && folder.read("output").starts_with("<1\n"));
    }
}

#[test]
fn testlib_writes_the_report_instead_as_text_or_xml() {
    let folder = Folder::default();
    assert_eq!(judge(&folder, "testlib input output answer report", RIGHT).stderr, "");
    assert!(folder.read("report").starts_with("named the type"));
    assert_eq!(judge(&folder, "testlib input output answer report -appes", "<&>\n").code, Some(2));
    assert_has(&folder.read("report"), r#"<result outcome = "presentation-error">"#);
    assert_has(&folder.read("report"), "`&lt;&amp;&gt;`");
}

#[test]
fn kattis_has_its_exit_codes_and_its_message_file() {
    for (output, code, message) in [
        (RIGHT, 42, "named the type"),
        ("1\n? 3 6\n! S\n!\n", 43, "owed no more"),
        ("", 43, "early"),
    ] {
        let folder = Folder::default();
        assert_eq!(judge(&folder, "kattis input answer ./ flag --seed 9", output).code, Some(code));
        assert_has(&folder.read("judgemessage.txt"), message);
        assert_has(&folder.read("judgemessage.txt"), "seed 9");
    }
}

#[test]
fn our_own_failure_never_blames_the_solution() {
    let folder = Folder::default();
    folder.write("many", "61\n").write("two", "1\n\n2\n").write("fine", "\u{feff}1\r\n");
    for (args, code, message) in [
        ("testlib many output", 3, "many: line 1"),
        ("testlib two output", 3, "two: line 3"),
        ("testlib missing output", 3, "cannot read missing"),
        ("testlib fine", 3, "expected INPUT OUTPUT"),
        ("testlib fine output --unknown", 3, "--unknown"),
        ("kattis many answer ./", 2, "many: line 1"),
        ("kattis fine answer nowhere/", 2, "cannot write"),
    ] {
        let judged = folder.run(&format!("interactor assiut-chess --format {args}"), &[]);
        assert_eq!((judged.code, judged.stdout.as_str()), (Some(code), ""), "{args}");
        assert_has(&judged.stderr, message);
    }
}

#[test]
fn a_real_solution_is_judged_over_crossed_pipes() {
    for (strategy, code) in [("optimal", 42), ("fewest-survivors", 43)] {
        let folder = Folder::default();
        folder.write("input", "60\n");
        let mut judge =
            folder.command("interactor assiut-chess --format kattis input answer .", &[]);
        let mut judge = judge.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let [program, args @ ..] = built_in("assiut-chess", strategy);
        let (input, output) = (judge.stdout.take().unwrap(), judge.stdin.take().unwrap());
        Command::new(program).args(args).stdin(input).stdout(output).output().unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn testlib_ends_even_if_its_caller_holds_the_pipe_open() {
    let folder = Folder::default();
    folder.write("input", "9 0");
    let args = "interactor chinese-chess --piece S,9,0 --format testlib input output answer report";
    let mut command = folder.command(args, &[]);
    let mut judge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut held, mut replies) = (judge.stdin.take().unwrap(), String::new());
    held.write_all(RIGHT.as_bytes()).unwrap();
    judge.stdout.take().unwrap().read_to_string(&mut replies).unwrap();
    assert_eq!((judge.wait().unwrap().code(), replies.as_str()), (Some(0), "1\n9 0\n6\n"));
}
