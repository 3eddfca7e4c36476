//! Transcripts and candidate lists as people type and save them.

use fogboard_protocol::chinese::Candidates;
use fogboard_protocol::{Speaker, Transcript, assiut};
use quickcheck::{Gen, QuickCheck};

#[test]
fn untidy_candidates_read_as_the_clean_file() {
    let clean = "3\n2 1\n9 8\n0 0\n";
    for text in [
        clean,
        "\u{feff}3\r\n2 1\r\n\r\n9\t8\r\n 0  0",
        "(2, 1)\n(9, 8)\n(0, 0)\n\n",
        "3,\r2,1\r9;8\r0,0\r",
        "[(2, 1), (9, 8), (0, 0)]",
    ] {
        assert_eq!(text.parse::<Candidates>().unwrap().to_string(), clean, "{text:?}");
    }
    assert!(Candidates::full().to_string().starts_with("90\n0 0\n0 1\n"));
}

#[test]
fn bad_candidates_are_named_with_their_line() {
    for (text, expected) in [
        ("\n", "there is no candidate cell"),
        ("2 1\n\n(2,1)", "line 3: the cell 2 1 is already on line 1"),
        ("1\r\n10 0", "line 2: `10 0` is off the board (rows 0 to 9, columns 0 to 8)"),
        ("2 1\n3", "line 2: expected a cell, `r c`, found `3`"),
        ("row,col\n2,1", "line 1: expected a cell, `r c`, found `row,col`"),
        ("3\n2 1", "line 1: the count is 3, but the list has 1"),
    ] {
        assert_eq!(text.parse::<Candidates>().unwrap_err().to_string(), expected);
    }
}

#[test]
fn an_untidy_transcript_reads_as_the_clean_one() {
    let transcript: Transcript =
        "\u{feff}< 1\r\n\r\n  >\t(7, 5)\r\n>\r\n<Left \r\n>7,6".parse().unwrap();
    assert_eq!(transcript.to_string(), "<1\n>7 5\n<Left\n>7 6\n");
    assert!(transcript.lines().iter().map(|line| line.number).eq([1, 3, 5, 6]));
    assert_eq!("<1\né".parse::<Transcript>().unwrap_err().line, 2);
}

#[test]
fn a_saved_message_means_what_it_meant_on_the_wire() {
    fn property(picks: Vec<u8>, noise: String) -> bool {
        let parts =
            ["1", "2", " ", " ", "\t", ",", "(", "\r", "\x0b", "\x0c", "\u{a0}", "\"", &noise];
        let message: String = picks.iter().map(|&i| parts[usize::from(i) % parts.len()]).collect();
        let mut saved = Transcript::new();
        saved.push(Speaker::Solution, &message);
        let text = saved.lines().first().map_or("", |line| &line.text);
        saved.to_string().parse().as_ref() == Ok(&saved)
            && text.parse::<assiut::Cell>() == message.parse()
    }
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(6, 7));
    check.tests(5000).min_tests_passed(5000).quickcheck(property as fn(_, _) -> _);
}
