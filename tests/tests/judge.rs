//! `fogboard judge` on real child processes.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use fogboard_tests::{Folder, assert_has, built_in};
use serde_json::Value;

const SPECIMEN: &str = env!("CARGO_BIN_EXE_specimen");

/// The random king, since these tests do not need the adaptive one's search.
const ASSIUT: &str = "judge assiut-chess --json --adversary random";

#[track_caller]
fn expect(args: &str, solution: &[&str], verdict: &str, message: &str) -> Value {
    expect_in(&Folder::default(), args, solution, verdict, message)
}

#[track_caller]
fn expect_in(
    folder: &Folder,
    args: &str,
    solution: &[&str],
    verdict: &str,
    message: &str,
) -> Value {
    let judged = folder.run(args, solution);
    let json = judged.json();
    assert_eq!(json["verdict"], verdict, "{judged:#?}");
    assert_has(json["message"].as_str().unwrap(), message);
    assert_eq!(judged.code, Some(i32::from(verdict != "accepted")));
    json
}

#[track_caller]
fn assert_all_gone(pids: &str) {
    assert_eq!(pids.split_whitespace().count(), 2);
    for pid in pids.split_whitespace() {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        assert!(!stat.contains("(specimen)") || stat.contains(") Z "), "{stat}");
    }
}

#[test]
fn the_optimal_strategies_are_accepted_by_the_adaptive_adversaries() {
    let (assiut, chinese) =
        (built_in("assiut-chess", "optimal"), built_in("chinese-chess", "optimal"));
    expect(
        "judge assiut-chess --json",
        &assiut,
        "accepted",
        "all 60 games, the longest in 8 moves",
    );
    expect("judge chinese-chess --json --crlf", &chinese, "accepted", "after 3 queries");
}

#[test]
fn a_rejection_names_the_place_and_the_rule_and_shows_a_hidden_king() {
    let looping = built_in("assiut-chess", "fewest-survivors");
    let judged = Folder::default().run("judge assiut-chess", &looping);
    assert_eq!(judged.code, Some(1));
    for part in ["wrong-answer: game ", "move 130: the king is still free", "1 2 3 4 5 6 7 8"] {
        assert_has(&judged.stdout, part);
    }
    assert_has(&judged.stdout, "A king who fits every reply");
    assert_has(&judged.stdout, "seed 0");
}

#[test]
fn a_solution_that_never_flushes_is_idle() {
    expect(ASSIUT, &[SPECIMEN, "never-flushes"], "idle", "flush");
    expect(ASSIUT, &[SPECIMEN, "never-ends-its-line"], "idle", "printed `4 4` and went idle");
}

#[test]
fn sleep_is_not_cpu_time_but_has_its_own_limit() {
    expect(&format!("{ASSIUT} --idle-limit 1m"), &[SPECIMEN, "naps"], "accepted", "");
    let impatient = format!("{ASSIUT} --idle-limit 200ms");
    expect(&impatient, &[SPECIMEN, "sleeps"], "idle", "game 1, placement");
}

#[test]
fn much_stderr_does_no_harm() {
    expect(ASSIUT, &[SPECIMEN, "chatters"], "accepted", "");
}

#[test]
fn the_input_ends_after_the_last_game() {
    expect(ASSIUT, &[SPECIMEN, "reads-to-the-end"], "accepted", "");
}

#[test]
fn an_early_exit_is_a_wrong_answer() {
    expect(ASSIUT, &[SPECIMEN, "exits-early"], "wrong-answer", "ended early");
}

#[test]
fn a_failing_exit_is_a_runtime_error_with_the_harmless_end_of_stderr() {
    let json = expect(ASSIUT, &[SPECIMEN, "fails"], "runtime-error", "exited with code 3");
    let stderr = json["stderr"].as_str().unwrap();
    assert!(
        stderr.ends_with("noise\n\\u{1b}[2J\\u{7}last words") && stderr.len() < 2000,
        "{stderr}"
    );
    expect(ASSIUT, &[SPECIMEN, "fails-at-the-end"], "runtime-error", "after game 60");
}

#[test]
fn the_first_fault_decides_every_time() {
    for _ in 0..25 {
        let args = "judge assiut-chess --json --piece 8,7";
        expect(args, &[SPECIMEN, "offends-and-crashes"], "wrong-answer", "game 1, move 1");
    }
    let args = "judge assiut-chess --json";
    expect(args, &[SPECIMEN, "offends-and-spins"], "wrong-answer", "stayed on 4 4");
}

#[test]
fn endless_output_is_a_wrong_answer() {
    let args = "judge assiut-chess --json --piece 8,7";
    for (text, message) in [("1 1\n", "stayed on 1 1"), ("7", "`77777"), (" \n", "blank space")] {
        expect(args, &[SPECIMEN, "repeats", text], "wrong-answer", message);
    }
}

#[test]
fn output_after_the_last_game_is_a_wrong_answer() {
    expect(ASSIUT, &[SPECIMEN, "says-more"], "wrong-answer", "printed `bye`");
}

#[test]
fn spinning_breaks_the_time_limit() {
    for mode in ["spins", "spins-on-stderr"] {
        expect(&format!("{ASSIUT} --time-limit 200ms"), &[SPECIMEN, mode], "time-limit", "200ms");
    }
}

#[test]
fn children_count_and_do_not_survive() {
    let args = format!("{ASSIUT} --time-limit 300ms --idle-limit 1s");
    for mode in ["spins-with-a-child", "leaves-a-spinning-child", "leaves-a-sleeping-child"] {
        let folder = Folder::default();
        expect_in(&folder, &args, &[SPECIMEN, mode, "pids"], "time-limit", "");
        assert_all_gone(&folder.read("pids"));
    }
}

#[test]
fn ctrl_c_ends_the_whole_process_group() {
    for args in ["judge assiut-chess", "hunt assiut-chess --threads 1 --budget 5m"] {
        let (folder, args) = (Folder::default(), format!("{args} --time-limit 5m"));
        let mut command = folder.command(&args, &[SPECIMEN, "spins-with-a-child", "pids"]);
        let mut judge = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !fs::read(folder.path().join("pids")).is_ok_and(|pids| pids.ends_with(b"\n")) {
            assert_eq!(judge.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())]).status().unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(2));
        assert_all_gone(&folder.read("pids"));
    }
}

#[test]
fn memory_is_limited_even_if_it_is_freed_at_once() {
    let limited = |size| format!("{ASSIUT} --time-limit 20s --memory-limit {size}");
    expect(&limited("64MB"), &[SPECIMEN, "hogs"], "memory-limit", "64 MB");
    expect(&limited("128MB"), &[SPECIMEN, "hogs"], "accepted", "");
}

#[test]
fn crlf_is_sent_only_on_request() {
    expect(ASSIUT, &[SPECIMEN, "assiut:needs-lf"], "accepted", "");
    expect(&format!("{ASSIUT} --crlf"), &[SPECIMEN, "assiut:needs-lf"], "runtime-error", "");
}

#[test]
fn only_the_relaxed_referee_takes_more_queries_than_the_minimum() {
    let probes = built_in("chinese-chess", "fixed-probes");
    expect("judge chinese-chess --json", &probes, "wrong-answer", "m = 4, but the minimum is 3");
    expect("judge chinese-chess --json --relaxed", &probes, "accepted", "after 4 queries");
}

#[test]
fn a_fixed_piece_and_typed_candidates_are_played() {
    let folder = Folder::default();
    folder.write("cells", "\u{feff}(9, 0)\r\n\r\n");
    let args = "judge chinese-chess --json --candidates cells --piece S,9,0 --save game";
    expect_in(&folder, args, &built_in("chinese-chess", "optimal"), "accepted", "after 1 query");
    let game = folder.read("game");
    assert!(game.starts_with("<1\n<9 0\n>1\n") && game.ends_with(">! S\n"), "{game}");
}

#[test]
fn a_seed_repeats_a_run() {
    let folder = Folder::default();
    let [first, again, other] = [5, 5, 6].map(|seed| {
        let args = format!("{ASSIUT} --games 7 --seed {seed} --save game --html page");
        let json = expect_in(&folder, &args, &[SPECIMEN, "assiut:right"], "accepted", "all 7");
        assert_eq!(json["seed"], seed);
        folder.read("game")
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
    assert_has(&folder.read("page"), "won all 7 games");
}

#[test]
fn bad_usage_and_bad_input_are_no_verdict() {
    let folder = Folder::default();
    folder.write("twice", "2 1\n\n2,1\n").write("outside", "2 1\n10 0\n").write("fine", "2 1");
    for (args, message) in [
        ("judge assiut-chess", "cannot start `./missing`"),
        ("hunt assiut-chess", "cannot start `./missing`"),
        ("judge assiut-chess --games 61", "1 to 60"),
        ("judge assiut-chess --piece 9,9", "1 to 8"),
        ("judge assiut-chess --relaxed", "--relaxed is for chinese-chess"),
        ("judge assiut-chess --save nowhere/game", "cannot write nowhere/game"),
        (
            "judge chinese-chess --candidates twice",
            "twice: line 3: the cell 2 1 is already on line 1",
        ),
        ("hunt chinese-chess --candidates outside", "outside: line 2: `10 0` is off the board"),
        ("judge chinese-chess --candidates fine --piece S,9,0", "a candidate cell"),
        ("judge chinese-chess --candidates fine --save ./fine", "would be overwritten"),
    ] {
        let judged = folder.run(args, &["./missing"]);
        assert_eq!((judged.code, judged.stdout.as_str()), (Some(2), ""), "{args}");
        assert_has(&judged.stderr, message);
    }
}
