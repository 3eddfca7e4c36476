//! A stored certificate keeps opening, and no damaged or false one is accepted.
//!
//! `data/5x6.certificate` was written by `fogboard solve` in version 1 of the format. Never
//! regenerate it: it stands for the files that users have kept.

use std::io::{BufReader, Read, repeat};

use fogboard_certificate::{CheckError, check};
use quickcheck::{Gen, QuickCheck, TestResult, Testable};

const STORED: &str = include_str!("data/5x6.certificate");

fn quickcheck(property: impl Testable) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(50, 12));
    check.tests(1500).min_tests_passed(1500).quickcheck(property);
}

/// These lines with a correct checksum, so that only the logic can reject them.
fn sealed<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let lines = lines.into_iter().filter(|line| !line.starts_with("end"));
    let body: String = lines.map(|line| format!("{line}\n")).collect();
    format!("{body}end {:08x}\n", crc32fast::hash(body.as_bytes()))
}

fn rejection(text: &str) -> String {
    check(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_version_1_certificate_opens_however_it_was_saved() {
    let saved = format!("\u{feff}{}", STORED.trim().replace('\n', " \r\n\r\n").replace(' ', "\t"));
    for text in [STORED, &saved, &sealed(STORED.lines())] {
        let claim = check(text.as_bytes()).unwrap();
        assert_eq!((claim.board.to_string().as_str(), claim.moves), ("5x6", 4));
    }
}

#[test]
fn every_wrong_value_is_rejected() {
    for moves in (0..20).filter(|&moves| moves != 4) {
        let error = rejection(&sealed(STORED.replace("5x6 4", &format!("5x6 {moves}")).lines()));
        assert!(error.contains("claimed moves") || error.contains("does not settle"), "{error}");
    }
}

#[test]
fn shifting_every_fact_with_the_claim_does_not_help() {
    for (kind, shift) in [("trap", -1), ("escape", 1)] {
        let lines = STORED.lines().map(|line| {
            let mut words: Vec<_> = line.split(' ').map(str::to_owned).collect();
            let position =
                [(kind, 1), ("assiut-chess", 2)].into_iter().find(|(k, _)| *k == words[0]);
            if let Some((_, i)) = position {
                words[i] =
                    words[i].parse::<u16>().unwrap().saturating_add_signed(shift).to_string();
            }
            words.join(" ")
        });
        let error = rejection(&sealed(lines.collect::<Vec<_>>().iter().map(String::as_str)));
        assert!(error.contains("does not settle") || error.contains("has no fact"), "{error}");
    }
}

#[test]
fn each_unsound_step_is_rejected() {
    // On 3×4 the value is 1. Square 0 is a corner, and 5 is next to it diagonally.
    for (facts, expected) in [
        ("trap 0 0 ffe", "a case has no fact"),
        ("trap 1 0 ffe 0", "no earlier fact"),
        ("trap 0 0 0|trap 1 1 80 0 0 0 0 0 0 0 0", "does not settle"),
        ("trap 0 5 0|trap 0 5 0 0", "more facts than there are cases"),
        ("trap 0 5 0|upper 0", "does not trap every king"),
        ("escape 0 0 ffe|upper 0", "no earlier fact of the right kind"),
        ("escape 0 0 0", "needs a king"),
        ("escape 1 0 40", "a case has no fact"),
        ("escape 0 0 1000", "a king is off the board"),
        ("escape 0 12 1", "the queen is off the board"),
    ] {
        let head = ["fogboard-certificate 1", "assiut-chess 3x4 1"];
        let error = rejection(&sealed(head.into_iter().chain(facts.split('|'))));
        assert!(error.contains(expected), "{facts}: {error}");
    }
}

#[test]
fn a_certificate_that_is_cut_short_is_rejected() {
    fn property(length: usize) -> bool {
        check(&STORED.as_bytes()[..length % STORED.trim_end().len()]).is_err()
    }
    quickcheck(property as fn(_) -> _);
}

#[test]
fn a_corrupted_certificate_is_rejected() {
    fn property(at: usize, byte: u8, digit: bool) -> TestResult {
        let mut bytes = STORED.as_bytes().to_vec();
        let (at, byte) = (at % bytes.len(), if digit { b'0' + byte % 10 } else { byte });
        if bytes[at] == byte || (bytes[at].is_ascii_whitespace() && byte.is_ascii_whitespace()) {
            return TestResult::discard();
        }
        bytes[at] = byte;
        TestResult::from_bool(check(&bytes[..]).is_err())
    }
    quickcheck(property as fn(_, _, _) -> _);
}

#[test]
fn no_forgery_with_a_correct_checksum_proves_a_wrong_value() {
    fn property(moves: u8, edits: Vec<(usize, usize, u8)>) -> bool {
        let claim = STORED.replace("5x6 4", &format!("5x6 {}", 3 + moves % 3));
        let mut lines: Vec<Vec<_>> =
            claim.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
        let facts = lines.len() - 3;
        for &(line, word, value) in edits.iter().take(2) {
            let words = &mut lines[2 + line % facts];
            let word = 1 + word % (words.len() - 1);
            words[word] = value.to_string();
        }
        let lines: Vec<_> = lines.iter().map(|words| words.join(" ")).collect();
        !check(sealed(lines.iter().map(String::as_str)).as_bytes()).is_ok_and(|c| c.moves != 4)
    }
    quickcheck(property as fn(_, _) -> _);
}

#[test]
fn a_line_may_have_4095_bytes_before_its_line_feed() {
    let padded = |bytes| format!("{}\n{STORED}", " ".repeat(bytes));
    assert_eq!(check(padded(4095).as_bytes()).unwrap().moves, 4);
    assert_eq!(rejection(&padded(4096)), "line 1: there is no line feed in 4096 bytes");
}

#[test]
fn foreign_and_endless_input_is_refused_at_once() {
    assert_eq!(rejection(""), "line 1: the certificate is cut short");
    assert_eq!(rejection("<1\n"), "line 1: this is not a Fogboard certificate");
    assert!(matches!(check(&b"fogboard-certificate 2"[..]), Err(CheckError::UnknownVersion)));
    assert!(rejection(&format!("{STORED}more")).ends_with("there is text after the end"));
    let endless = BufReader::new(b"fogboard-certificate 1\n".chain(repeat(b'7')));
    assert_eq!(
        check(endless).unwrap_err().to_string(),
        "line 2: there is no line feed in 4096 bytes"
    );
}
