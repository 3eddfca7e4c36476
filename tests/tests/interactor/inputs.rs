//! The forms of INPUT.

use std::collections::BTreeSet;

use fogboard_tests::assert_has;

use crate::callers::{played, printed, program};

fn lines(text: &str) -> String {
    text.replace('|', "\n") + "\n"
}

#[test]
fn fixed_secrets_give_the_official_samples() {
    for (problem, input, output, sent) in [
        ("assiut-chess", "1|8 8", "7 5|7 6|7 7|", "1|Left|Right|Done|"),
        ("chinese-chess", "1|9 0|# secret: S 9 0", "1|? 3 6|! S|", "1|9 0|6|"),
        (
            "li-hua-and-chess",
            "2|3 4 2 2|5 3 5 1",
            "? 2 3|? 2 4|! 2 2|? 2 2|? 5 2|? 5 3|! 5 1|",
            "2|3 4|1|2|5 3|3|1|2|",
        ),
        (
            "find-a-mine",
            "2|4 4|2 3|3 2|5 5|1 1|5 4",
            "? 1 1|? 1 4|? 4 1|? 2 3|! 2 3|? 5 5|? 2 2|? 3 3|! 1 1|",
            "2|4 4|3|2|2|0|5 5|1|2|3|",
        ),
        (
            "treasure-hunt",
            "1|2 3|1 2|1 3",
            "SCAN 1 2|DIG 1 2|SCAN 2 2|DIG 1 1|DIG 1 3|",
            "1|2 3|1|1|3|0|1|",
        ),
        ("bulls-and-cows", "0123", "8000|0179|3159|3210|0112|0123|", "0 1|2 0|1 1|0 4|2 1|4 0|"),
    ] {
        let judged = printed(problem, lines(input), output);
        assert_eq!((judged.verdict, &*judged.sent), ("accepted", sent), "{judged:#?}");
    }
}

#[test]
fn a_right_solution_passes_every_form() {
    for (problem, input) in [
        ("assiut-chess", "60"),
        ("assiut-chess", "5|# adversary: random|# seed: 3"),
        ("assiut-chess", "3|# secret: 1 1"),
        ("chinese-chess", "4|2 1|2 3|2 5|2 7|# adversary: largest"),
        ("li-hua-and-chess", "50|# seed: 9"),
        ("li-hua-and-chess", "1|1000000000 1000000000"),
        ("find-a-mine", "9|# board: 7x6"),
        ("treasure-hunt", "# A comment, and then 3 games.|3"),
        ("bulls-and-cows", "# adversary: random"),
    ] {
        let right = [program(problem).to_str().unwrap(), "run", problem];
        let judged = played(problem, &lines(input), &right);
        assert_eq!(judged.verdict, "accepted", "{input}: {judged:#?}");
    }
}

#[test]
fn notes_choose_the_board_the_adversary_the_seed_and_the_rules() {
    let reply = |notes: &str| printed("li-hua-and-chess", lines(notes), "? 1 1|").sent;
    assert_eq!(reply("1|# board: 9x9|# adversary: largest"), "1|9 9|8|");
    let random = |seed| reply(&format!("1|9 9|# Adversary: random|# seed: {seed}"));
    assert!((0..4).map(random).collect::<BTreeSet<_>>().len() > 1);

    let spare = |input| printed("chinese-chess", lines(input), "2|? 3 6|? 3 6|! S|").verdict;
    assert_eq!(spare("9 0|# secret: S 9 0"), "rejected");
    assert_eq!(spare("9 0|# secret: S 9 0|# rules: relaxed"), "accepted");
}

#[test]
fn a_guess_passes_only_a_fixed_secret() {
    assert_eq!(printed("li-hua-and-chess", "1\n3 4 2 2", "! 2 2").verdict, "accepted");
    assert_has(&printed("li-hua-and-chess", "1\n3 4", "! 2 2").message, "is a guess");
}

#[test]
fn a_file_as_people_save_it_is_the_same_test() {
    let judge = |input: &[u8]| printed("find-a-mine", input, "? 1 1|? 4 4|! 1 1|");
    let clean = judge(b"1\n4 4\n2 3\n4 1\n# seed: 5\n");
    assert_eq!(clean.sent, "1|4 4|3|3|");
    for input in
        ["\u{feff}1\r\n4 4\r\n2 3\r\n4 1\r\n#seed:5", "\n # seed 5\r\r 1\t\r4 4\r(4, 1) (2, 3)\r\r"]
    {
        assert_eq!(judge(input.as_bytes()), clean, "{input:?}");
    }
}

#[test]
fn a_bad_input_is_our_failure_with_its_line() {
    for (problem, input, message) in [
        ("assiut-chess", "|61", "line 2: expected the number of games, 1 to 60"),
        ("assiut-chess", "1|9 9", "line 2: expected a secret"),
        ("assiut-chess", "1|# adversary: kind", "line 2: expected mixed, adaptive"),
        ("assiut-chess", "1|# advesary: random", "line 2: the note `advesary` has no effect"),
        ("assiut-chess", "1|# seed: -1", "line 2: expected a number"),
        ("assiut-chess", "1|# seed: 1|# seed: 2", "line 3: the note `seed` has no effect"),
        ("assiut-chess", "1|# rules: relaxed", "line 2: "),
        ("assiut-chess", "<1|>1 1|<Up-Right|>1 2|<Sideways", "line 5: "),
        ("assiut-chess", "<1|>4 4|<Done|2", "line 4: expected no more"),
        ("assiut-chess", "1|8 8|# secret: 1 1", "line 3: "),
        ("chinese-chess", "2|9 0|10 0", "line 3"),
        ("chinese-chess", "1|9 0|# secret: S 1 1", "line 3: expected a secret"),
        ("li-hua-and-chess", "2|3 4 2 2|5 3 6 1", "line 3: "),
        ("li-hua-and-chess", "2|3 4 2 2", "line 2: "),
        ("li-hua-and-chess", "1|3 4 2 2|5 3 5 1", "line 3: expected no more"),
        ("li-hua-and-chess", "1|# board: 0x5", "line 2: "),
        ("li-hua-and-chess", "# problem: find-a-mine|<1|<4 4", "line 1: expected li-hua-and-chess"),
        ("li-hua-and-chess", "<1|<3 4|>? 1 1|<9", "line 4: "),
        ("li-hua-and-chess", "<1|<3 4|# board: 5x5", "line 3: "),
        ("li-hua-and-chess", "<1|# secret 2: 1 1|<3 4", "line 2: "),
        ("find-a-mine", "1|4 4|2 2|2 2", "line 4: "),
        ("treasure-hunt", "1|17 2|1 1|2 2", "line 2: "),
        ("bulls-and-cows", "|0012", "line 2: expected a secret"),
    ] {
        let judged = printed(problem, lines(input), "");
        assert_eq!((judged.verdict, &*judged.sent), ("failed", ""), "{input}");
        assert_has(&judged.message, &format!("input: {message}"));
    }
}
