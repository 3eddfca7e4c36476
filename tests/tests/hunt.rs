//! `fogboard hunt` on solutions with known faults, and on right ones.
//!
//! A hunt that must find something has a budget that it will not need, and a seed. So the speed of
//! the machine changes only how long it takes.
#![cfg(target_os = "linux")]

use std::process::Command;

use fogboard_tests::{Finished, Folder, assert_has, binary, built_in};
use serde_json::Value;

const SPECIMEN: &str = env!("CARGO_BIN_EXE_specimen");

#[track_caller]
fn hunt(folder: &Folder, args: &str, solution: &[&str], result: &str) -> Value {
    let budget = if result == "unrefuted" { "1500ms" } else { "5m" };
    let hunted = folder.run(&format!("hunt {args} --json --seed 1 --budget {budget}"), solution);
    let json = hunted.json();
    assert_eq!(json["result"], result, "{hunted:#?}");
    assert_eq!(hunted.code, Some(i32::from(result == "refuted")));
    json
}

/// Checks that the saved run fails again by the printed command, and gives its transcript.
#[track_caller]
fn refute(args: &str, solution: &[&str], message: &str) -> String {
    let folder = Folder::default();
    let json = hunt(&folder, args, solution, "refuted");
    assert_has(json["message"].as_str().unwrap(), message);
    assert_eq!(json["failure"]["recurred"], json["failure"]["replays"]);
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path()).args(["-c", json["replay"].as_str().unwrap()]);
    let replayed = Finished::of(&mut shell, "");
    assert_eq!(replayed.code, Some(1), "{replayed:#?}");
    assert_has(&replayed.stdout, json["message"].as_str().unwrap());
    folder.read(json["transcript"].as_str().unwrap())
}

#[track_caller]
fn refute_assiut(mode: &str, message: &str) -> String {
    refute("assiut-chess", &[SPECIMEN, &format!("assiut:{mode}")], message)
}

#[track_caller]
fn refute_chinese(mode: &str, message: &str) -> String {
    refute("chinese-chess", &[SPECIMEN, &format!("chinese:{mode}")], message)
}

#[test]
fn our_submission_is_proved() {
    let (folder, submission) = (Folder::default(), binary("assiut-chess"));
    let json = hunt(
        &folder,
        "assiut-chess --save lost --html page",
        &[submission.to_str().unwrap()],
        "proved",
    );
    assert_eq!(json["worst_case"], 8);
    assert_has(
        json["message"].as_str().unwrap(),
        "deterministic program whose games are independent",
    );
    assert_has(&folder.read("page"), "proved");
    assert!(!folder.path().join("lost").exists());
}

#[test]
fn a_king_who_outlives_the_limit_is_found() {
    let looping = built_in("assiut-chess", "fewest-survivors");
    let transcript = refute("assiut-chess", &looping, "game 1, move 130: the king is still free");
    assert!(transcript.starts_with("<1\n"));
}

#[test]
fn the_longest_game_of_a_row_sweep_is_found() {
    refute("assiut-chess", &[SPECIMEN, "assiut:sweeps-rows", "8"], "move 130: the king is still");
    hunt(&Folder::default(), "assiut-chess", &[SPECIMEN, "assiut:sweeps-rows", "7"], "unrefuted");
}

#[test]
fn illegal_moves_are_found() {
    refute_assiut("walks-off", "is off the board");
    refute_assiut("stays-put", "game 1, move 18: the queen stayed");
}

#[test]
fn a_missed_done_is_found() {
    let transcript = refute_assiut("misses-done", "when it owed no more");
    assert_eq!(transcript.lines().count(), 14, "{transcript}");
    let transcript = refute_assiut("quits-on-a-lucky-placement", "game 2, placement");
    assert_eq!(transcript, "<2\n>4 4\n<Done\n");
    let transcript = refute_assiut("misses-one-lucky-placement", "when it owed no more");
    assert!(transcript.starts_with(&format!("<40\n{}", ">4 4\n<Done\n".repeat(40))));
}

#[test]
fn faults_that_need_earlier_games_keep_just_those() {
    let transcript = refute_assiut("stale-state", "game 2, move 3");
    assert!(transcript.starts_with("<2\n>4 4\n<Done\n"), "{transcript}");
    let transcript = refute_assiut("fortieth-game", "game 40, move 1");
    assert!(
        transcript.starts_with(&format!("<40\n{}", ">4 4\n<Done\n".repeat(39))),
        "{transcript}"
    );
}

#[test]
fn six_particular_replies_in_a_row_are_found() {
    let replies = |transcript: String| {
        transcript.lines().filter_map(|line| line.strip_prefix('<')).collect::<Vec<_>>().join(" ")
    };
    let first = replies(refute_assiut("six-replies-first", "game 1, move 6"));
    assert_eq!(first, "1 Right Up-Right Left Down Up-Right Up");
    let wide = replies(refute_assiut("six-replies-wide", "game 1, move 6"));
    assert_eq!(wide, "1 Up-Left Down-Left Up Down-Left Down-Left Down-Right");
    let late = replies(refute_assiut("six-replies-late", "the queen stayed"));
    assert!(late.ends_with("Down-Left Left Down-Right Right Down-Left Left"), "{late}");
}

#[test]
fn histories_with_one_belief_are_not_merged() {
    refute_assiut("remembers-too-much", "game 1, move 5");
}

#[test]
fn a_random_fault_is_found_and_its_recurrence_counted() {
    let json = hunt(
        &Folder::default(),
        "assiut-chess",
        &[SPECIMEN, "assiut:one-in-a-thousand"],
        "refuted",
    );
    let [replays, recurred] =
        ["replays", "recurred"].map(|key| json["failure"][key].as_u64().unwrap());
    assert!(replays >= 1 && (recurred < replays || replays < 10), "{json}");
}

#[test]
fn the_replay_command_carries_the_options_and_quotes_its_words() {
    let solution = [SPECIMEN, "assiut:needs-lf", "it's a $word; *"];
    refute("assiut-chess --crlf --save=-lost&found", &solution, "runtime-error");
    refute("assiut-chess --idle-limit 300ms", &[SPECIMEN, "never-flushes"], "idle");
    refute("assiut-chess --memory-limit 64MB --time-limit 20s", &[SPECIMEN, "hogs"], "64 MB");
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let solution = [SPECIMEN, "assiut:misses-done"];
    let [one, many] = [1, 5].map(|threads| {
        let folder = Folder::default();
        let json = hunt(
            &folder,
            &format!("assiut-chess --threads {threads} --save lost"),
            &solution,
            "refuted",
        );
        (json["games"].clone(), folder.read("lost"))
    });
    assert_eq!(one, many);
}

#[test]
fn right_solutions_are_never_refuted() {
    let folder = Folder::default();
    folder.write("cells", "2 1\n2 3\n2 5\n2 7\n");
    hunt(&folder, "assiut-chess", &built_in("assiut-chess", "sweep"), "unrefuted");
    hunt(&folder, "assiut-chess", &[SPECIMEN, "assiut:randomised"], "unrefuted");
    hunt(&folder, "assiut-chess", &[SPECIMEN, "assiut:drops-its-buffer"], "unrefuted");
    hunt(&folder, "chinese-chess", &[SPECIMEN, "chinese:skips-spare-replies"], "unrefuted");
    hunt(
        &folder,
        "chinese-chess --candidates cells",
        &[SPECIMEN, "chinese:randomised"],
        "unrefuted",
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "nothing is saved");
}

#[test]
fn given_candidates_are_played_out() {
    let folder = Folder::default();
    folder.write("one", "9 0").write("four", "2 1\n2 3\n2 5\n2 7\n");
    let optimal = built_in("chinese-chess", "optimal");
    let json = hunt(&folder, "chinese-chess --candidates one", &optimal, "proved");
    assert_eq!((&json["games"], &json["worst_case"]), (&6.into(), &1.into()));
    let hasty = [SPECIMEN, "chinese:skips-spare-replies"];
    assert_eq!(hunt(&folder, "chinese-chess --candidates four", &hasty, "proved")["worst_case"], 2);
}

#[test]
fn five_probes_are_refuted_on_one_or_two_cells() {
    let probes = built_in("chinese-chess", "five-probes");
    let transcript = refute("chinese-chess --relaxed", &probes, "is a guess");
    assert!(transcript.starts_with("<1\n") || transcript.starts_with("<2\n"), "{transcript}");
    refute("chinese-chess", &probes, "announced m = 5");
}

#[test]
fn rare_candidate_sets_are_sought_out() {
    let transcript = refute_chinese("one-query-only-for-one-cell", "m = 2, but the minimum is 1");
    assert!(transcript.starts_with("<2\n"), "{transcript}");
    refute_chinese("three-queries-only-for-many-cells", "m = 2, but the minimum is 3");
    refute_chinese("needs-sorted-cells", "m = 0");
    refute_chinese("crosses-the-river-late", "runtime-error");
    refute_chinese("misplaces-the-river", "B (pawn) fits them");
}

#[test]
fn the_text_and_the_page_tell_the_result() {
    let folder = Folder::default();
    let hunted =
        folder.run("hunt assiut-chess --seed 7 --budget 5m --html page", &[SPECIMEN, "fails"]);
    for part in
        ["refuted: runtime-error", "last words", "seed 7", "replay assiut-chess-7.interaction"]
    {
        assert_has(&hunted.stdout, part);
    }
    assert_eq!(hunted.stderr, "", "progress is only for a terminal");
    assert_has(&folder.read("page"), "refuted");
    assert_eq!(folder.read("assiut-chess-7.interaction"), "<1\n");
}
