//! Wrong solutions to Assiut Chess.

use fogboard_tests::{Folder, built_in};

use crate::{SPECIMEN, hunt, refute, replies};

#[track_caller]
fn refute_assiut(mode: &str, message: &str) -> String {
    refute("assiut-chess", &[SPECIMEN, &format!("assiut:{mode}")], message)
}

#[test]
fn a_king_who_outlives_the_limit_is_found() {
    let looping = built_in("assiut-chess", "fewest-survivors");
    let transcript = refute("assiut-chess", &looping, "game 1, move 130: the king is still free");
    assert!(transcript.starts_with("<1\n"));
}

#[test]
fn illegal_moves_are_found() {
    refute_assiut("walks-off", "is off the board");
    refute_assiut("stays-put", "game 1, move 18: the queen stayed");
}

#[test]
fn a_missed_done_is_found() {
    let transcript = refute_assiut("misses-done", "game ");
    assert_eq!(transcript.lines().position(|line| line == "<Done"), Some(12), "{transcript}");
    assert!(transcript.lines().count() <= 16, "{transcript}");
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
    let first = replies(&refute_assiut("six-replies-first", "game 1, move 6"));
    assert_eq!(first, "1 Right Up-Right Left Down Up-Right Up");
    let wide = replies(&refute_assiut("six-replies-wide", "game 1, move 6"));
    assert_eq!(wide, "1 Up-Left Down-Left Up Down-Left Down-Left Down-Right");
    let late = replies(&refute_assiut("six-replies-late", "the queen stayed"));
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
