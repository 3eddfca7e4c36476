//! The solvers' loops on clean, untidy and wrong input.

use fogboard_protocol::{assiut, chinese};
use fogboard_strategy::assiut::Sweep;
use fogboard_strategy::chinese::Optimal;
use quickcheck::{Gen, QuickCheck};

fn sweep(input: &[u8]) -> Result<String, String> {
    let mut output = Vec::new();
    assiut::play(&Sweep, input, &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

fn optimal(input: &[u8]) -> Result<String, String> {
    let mut output = Vec::new();
    chinese::play(&mut Optimal, input, &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn done_ends_a_game_anywhere_and_blank_space_is_ignored() {
    let expected = Ok("1 1\n1 1\n1 3\n".to_owned());
    assert_eq!(sweep(b"2\nDone\nDown\nDone\n"), expected);
    assert_eq!(sweep(b"\r\n 2 \r\n\r\nDone\t\r\nDown\r\n  Done"), expected);
}

#[test]
fn a_failure_names_its_cause_and_line() {
    let cases = [
        (sweep(b""), "the input ended: expected the number of games"),
        (sweep(b"1\nDown\n"), "the input ended: expected `Done` or a direction"),
        (sweep(b"1\r\n\r\n\x1b[2J\r\n"), "input line 3: expected `Done` or a direction"),
        (sweep(b"1\n\x1b[2J"), "found \"\\u{1b}[2J\""),
        (optimal(b"0\n"), "input line 1: expected the number of candidates"),
        (optimal(b"1\n10 0\n"), "input line 2: expected a row"),
        (optimal(b"1\n0 9\n"), "input line 2: expected a column"),
        (optimal(b"1\n9 0\n99\n"), "input line 3: expected a distance that some piece can have"),
    ];
    for (result, expected) in cases {
        let message = result.unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    // No king can step up eight times.
    assert!(
        sweep(format!("1{}", "\nUp".repeat(8)).as_bytes()).unwrap_err().contains("found \"Up\"")
    );
}

#[test]
fn any_input_ends_in_success_or_one_short_line() {
    fn property(words: Vec<u8>, noise: Vec<u8>) -> bool {
        let known = ["1", "2", "3", "-1", "0", "Up", "Down", "Left", "Right", "Done"];
        let words = words.iter().map(|&i| known[usize::from(i) % known.len()]);
        let input = [b"1 ", words.collect::<Vec<_>>().join("\n").as_bytes(), &noise].concat();
        let errors = [sweep(&input).err(), optimal(&input).err()];
        errors.iter().flatten().all(|error| error.len() < 300 && !error.contains(char::is_control))
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(60, 6));
    check.tests(500).min_tests_passed(500).quickcheck(property as fn(_, _) -> _);
}
