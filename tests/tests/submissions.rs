//! The two thin binaries as processes: untidy input, and how they fail.

use std::process::Command;

use fogboard_tests::{Finished, binary};

fn assert_fails(run: &Finished, expected: &str) {
    assert_eq!((run.code, run.stderr.lines().count()), (Some(2), 1), "{run:#?}");
    assert!(run.stderr.contains(expected), "{run:#?}");
}

#[test]
fn assiut_chess_takes_done_anywhere_and_names_what_is_wrong() {
    let program = binary("assiut-chess");
    let run = |input| Finished::of(&mut Command::new(&program), input);
    let won = run(" 2 \r\n\r\nDone\r\n\tUp \r\nDone");
    assert_eq!((won.code, won.stdout.lines().count()), (Some(0), 3), "{won:#?}");
    assert!(won.stdout.starts_with("4 4\n4 4\n"));
    assert_fails(&run("1\nUp\n"), "the input ended");
    assert_fails(&run("1\nUp\nUp\nUp\nUp\nUp\nUp\nUp\nUp\n"), "found \"Up\"");
}

#[test]
fn chinese_chess_asks_exactly_its_count_and_names_what_is_wrong() {
    let program = binary("chinese-chess");
    let run = |input| Finished::of(&mut Command::new(&program), input);
    // Only a pawn cannot leave the top row, and a query that separates all six lies below it.
    let won = run("1\r\n 9  0 \r\n\r\n-1\r\n");
    let lines: Vec<_> = won.stdout.lines().collect();
    assert_eq!((won.code, lines.len(), lines[0], lines[2]), (Some(0), 3, "1", "! B"), "{won:#?}");
    assert_fails(&run("2\n9 0\n"), "the input ended");
    assert_fails(&run("1\n9 0\n40\n"), "input line 3");
}
