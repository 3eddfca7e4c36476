//! Wrong solutions to a puzzle whose secrets are fixed, and whose boards vary.

use fogboard_tests::{Folder, assert_has};

use crate::{SPECIMEN, hunt, refute};

/// The numbers of the hack, which must beat the solution by itself.
#[track_caller]
fn hack(mode: &str) -> Vec<u64> {
    let (folder, solution) = (Folder::default(), [SPECIMEN, &format!("li-hua:{mode}")]);
    let json = hunt(&folder, "li-hua-and-chess", &solution, "refuted");
    let numbers = json["hack"].as_str().unwrap().split_whitespace();
    let numbers: Vec<u64> = numbers.map(|number| number.parse().unwrap()).collect();
    if let [1, rows, columns, row, column] = numbers[..] {
        let args = format!(
            "judge li-hua-and-chess --games 1 --board {rows}x{columns} --secret {row},{column}"
        );
        assert_eq!(folder.run(&args, &solution).code, Some(1), "{args}");
    }
    numbers
}

#[test]
fn a_fault_on_small_boards_is_shown_on_the_smallest() {
    assert_eq!(hack("forgets-the-diagonal"), [1, 2, 2, 2, 2]);
    assert_eq!(hack("needs-two-columns"), [1, 2, 1, 2, 1]);
}

#[test]
fn overflow_and_lost_precision_need_a_large_board() {
    let overflow = hack("overflows");
    assert!(overflow[0] == 1 && overflow[1].max(overflow[2]) > 1 << 15, "{overflow:?}");
    let imprecise = hack("loses-precision");
    assert!(imprecise[0] == 1 && imprecise[3].max(imprecise[4]) > 1 << 24, "{imprecise:?}");
}

#[test]
fn a_fault_after_many_games_keeps_just_enough() {
    assert_eq!(hack("has-room-for-100-games")[0], 101);
}

#[test]
fn a_guess_is_reported_against_a_secret_that_beats_it() {
    let guessing = [SPECIMEN, "li-hua:guesses"];
    let transcript = refute("li-hua-and-chess --board 7x6", &guessing, "is wrong: the secret is");
    assert_has(&transcript, "# problem: li-hua-and-chess\n<1\n# secret 1: ");
}

#[test]
fn a_given_board_is_played_out() {
    let (folder, right) = (Folder::default(), [SPECIMEN, "li-hua:right"]);
    let json = hunt(&folder, "li-hua-and-chess --board 7x6", &right, "proved");
    assert_eq!((&json["worst_case"], &json["hack"]), (&3.into(), &serde_json::Value::Null));
    let json = crate::unrefuted(&folder, "li-hua-and-chess --board 1000x1000", &right, 100);
    assert_has(json["message"].as_str().unwrap(), "too many secrets");
}
