//! Source files as programs, `--trace`, `--stderr` and `replay --replies`.
#![cfg(target_os = "linux")]

use std::process::Command;

use fogboard_tests::{Finished, Folder, assert_has};

const GUESS: &str = env!("CARGO_BIN_EXE_guess");
const SPECIMEN: &str = env!("CARGO_BIN_EXE_specimen");

const GAME: &str = "<1\n>7 5\n<Done\n";

/// Plays [`GAME`], and says so on stderr.
const CHATTY: [&str; 3] =
    ["sh", "-c", "read n; echo games $n >&2; echo 7; echo 5; read r; echo got $r >&2"];

fn outside(folder: &Folder, options: &str, solution: &[&str]) -> Finished {
    folder.write("1.in", "7 5");
    let mut command = folder.command(&format!("judge --input 1.in {options}"), &[]);
    command.args(["--interactor", &format!("'{GUESS}' testlib plain"), "--"]);
    Finished::of(command.args(solution), "")
}

#[test]
fn a_trace_has_stderr_where_it_was_written() {
    let folder = Folder::default();
    folder.write("game", GAME);
    let trace = "< 1\n  | games 1\n> 7 5\n< Done\n  | got Done\n";
    assert!(folder.run("replay game --trace", &CHATTY).stdout.starts_with(trace));
    let with_json = folder.run("replay game --trace --json", &CHATTY);
    assert_eq!(
        (with_json.json()["verdict"].as_str(), &*with_json.stderr),
        (Some("accepted"), trace)
    );

    let traced = outside(&folder, "--trace", &[GUESS, "solution", "debugs"]).stdout;
    assert_has(&traced, "< 7\n  | before 4\n> 4\n< higher\n  | after 4\n  | before 6\n> 6\n");
}

#[test]
fn writes_in_quick_succession_keep_their_order() {
    let script = "read n; echo a >&2; echo 1; echo b >&2; echo 2; echo c >&2; echo 5";
    for _ in 0..10 {
        let traced = outside(&Folder::default(), "--trace", &["sh", "-c", script]).stdout;
        let own: String = traced.lines().filter(|line| line.starts_with(['>', ' '])).collect();
        assert_eq!(own, "  | a> 1  | b> 2  | c> 5");
    }
}

#[test]
fn a_trace_shows_the_refused_line_and_no_control_character() {
    let solution = ["sh", "-c", r"read n; printf '\033[2J\n' >&2; echo 9 9"];
    let judged = Folder::default().run("judge assiut-chess --games 1 --trace", &solution);
    assert!(judged.stdout.starts_with("< 1\n  | \\u{1b}[2J\n> 9 9\nwrong-answer"), "{judged:#?}");
}

#[test]
fn the_page_has_each_line_of_stderr_at_its_step() {
    let folder = Folder::default();
    folder.write("game", GAME).run("replay game --html ours", &CHATTY);
    assert_has(&folder.read("ours"), r#"[1,"games 1"],[3,"got Done"]"#);
    outside(&folder, "--html theirs", &[GUESS, "solution", "debugs"]);
    assert_has(&folder.read("theirs"), r#"[1,"before 4"],[3,"after 4"]"#);
}

#[test]
fn a_report_has_both_ends_of_stderr_and_the_file_has_all() {
    let folder = Folder::default();
    let judged = outside(&folder, "--stderr log", &[GUESS, "solution", "crashes"]).stdout;
    for part in ["| frame 1\n", "left out]\n", "| frame 100\n"] {
        assert_has(&judged, part);
    }
    assert_eq!(folder.read("log"), (1..=100).map(|n| format!("frame {n}\n")).collect::<String>());

    let judged =
        folder.run("judge assiut-chess --time-limit 1m --stderr log", &[SPECIMEN, "chatters"]);
    assert_eq!((judged.code, folder.read("log").len()), (Some(0), 1_300_000));
}

#[test]
fn the_stderr_file_has_a_limit() {
    let (folder, script) = (Folder::default(), "head -c 70000000 /dev/zero >&2");
    let judged =
        folder.run("judge assiut-chess --time-limit 1m --stderr log", &["sh", "-c", script]);
    assert_eq!(folder.path().join("log").metadata().unwrap().len(), 64 << 20);
    assert_has(&judged.stderr, "has the first 64 MB of");
}

#[test]
fn the_replies_repeat_a_game_without_the_judge() {
    let folder = Folder::default();
    folder.run("judge assiut-chess --games 3 --save game", &[SPECIMEN, "assiut:right"]);
    let replies = folder.run("replay game --replies", &[]).stdout;
    let moves = Finished::of(Command::new(SPECIMEN).arg("assiut:right"), &replies).stdout;
    let game = folder.read("game");
    let saved: Vec<_> = game.lines().filter_map(|line| line.strip_prefix('>')).collect();
    assert!(saved.len() >= 3);
    assert_eq!(moves.lines().collect::<Vec<_>>(), saved);

    folder.write("typed", "\u{feff}< 2\r\n< (2, 1)\r\n< 3,3\r\n> 1\r\n");
    assert_eq!(folder.run("replay typed --replies", &[]).stdout, "2\n2 1\n3 3\n");
}

#[test]
fn a_source_file_is_built_outside_its_folder_and_its_limits() {
    let folder = Folder::default();
    folder.write("game", GAME).write("solution.rs", "fn main() { println!(\"7 5\"); }");
    let judged = folder.run("replay game --time-limit 50ms --memory-limit 20MB", &["solution.rs"]);
    assert_eq!(judged.code, Some(0), "{judged:#?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);

    folder.write("solution.rs", "fn main() { println!(\"9 9\"); }");
    assert_eq!(folder.run("hunt assiut-chess", &["solution.rs"]).code, Some(1));
}

#[test]
fn a_compile_error_and_a_missing_compiler_are_no_verdict() {
    let folder = Folder::default();
    folder.write("bad.rs", "fn main() { unknown_name }").write("any.go", "");
    let failed = folder.run("judge assiut-chess", &["bad.rs"]);
    assert_eq!(failed.code, Some(2));
    assert_has(&failed.stderr, "cannot find value `unknown_name`");
    let missing =
        Finished::of(folder.command("judge assiut-chess", &["any.go"]).env("PATH", ""), "");
    assert_eq!(missing.code, Some(2));
    assert_has(&missing.stderr, "Go needs `go`");
}
