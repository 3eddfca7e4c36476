//! `fogboard replay`.

use fogboard_tests::{Finished, Folder, assert_has, built_in};

const ASSIUT: &str = "<1\n>7 5\n<Left\n>7 6\n<Right\n>7 7\n<Done\n";
const CHINESE: &str = "<1\n<9 0\n>1\n>? 3 6\n<6\n>! S\n";

fn replay(transcript: impl AsRef<[u8]>, options: &str) -> Finished {
    Folder::default().write("game", transcript).run(&format!("replay game {options}"), &[])
}

#[test]
fn the_problem_is_recognised_and_the_game_printed() {
    for (transcript, parts) in [
        (ASSIUT, ["Right", "accepted: won the game in 2 moves"]),
        (CHINESE, ["3 6", "accepted: named the type after 1 query"]),
    ] {
        let replayed = replay(transcript, "");
        assert_eq!(replayed.code, Some(0), "{replayed:#?}");
        parts.iter().for_each(|part| assert_has(&replayed.stdout, part));
    }
}

#[test]
fn typed_files_give_the_result_of_the_clean_one() {
    let typed = "\u{feff}< 1\r\n\r\n>\t(7, 5)\r\n<Left \r\n> 7,6\r\n<Right\r\n>7\t7\r\n<Done";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = replay(ASSIUT, "").stdout;
    assert_eq!(replay(typed, "").stdout, clean);
    assert_eq!(replay(utf16, "").stdout, clean);
    assert_eq!(replay("<(9, 0)\n>1\n>? 3,6\n<6\n>! S", "").stdout, replay(CHINESE, "").stdout);
}

#[test]
fn a_lost_or_unfinished_game_is_exit_1_and_says_why() {
    for (transcript, message) in [
        ("<1\n>7 5\n", "game 1, placement: the dialogue stops where the judge owes a reply"),
        (
            "<1\n>7 5\n<Left\n",
            "game 1, move 1: the dialogue stops where the solution owes the queen's move",
        ),
        ("<2\n>7 5\n<Done\n", "game 2, placement: the dialogue stops where the solution owes"),
        ("<1\n>7 5\n<Left\n>6 3\n", "game 1, move 1: the queen cannot move from 7 5 to 6 3"),
        (
            "<1\n<9 0\n",
            "before the first query: the dialogue stops where the solution owes the number",
        ),
        ("<1\n<9 0\n>1\n>? 3 6\n", "query 1: the dialogue stops where the judge owes a reply"),
        ("<1\n<9 0\n>1\n>? 3 6\n<6\n>! J\n", "after query 1: the replies rule out the answer J"),
    ] {
        let replayed = replay(transcript, "");
        assert_eq!(replayed.code, Some(1), "{replayed:#?}");
        assert_has(&replayed.stdout, message);
    }
}

#[test]
fn a_file_that_is_no_fair_dialogue_is_exit_2_with_its_line() {
    for (transcript, message) in [
        ("", "game: a transcript starts with"),
        ("<1\n7 5\n", "game: line 2"),
        ("<1\n>1 1\n\n<Sideways\n", "game: line 4: expected a direction"),
        ("<1\n<9 0\n>1\n>? 3 6\n<5\n", "line 5: no hidden piece can give the reply `5`"),
        ("<2\n<9 0\n<9 0\n", "line 3: the cell 9 0 is already on line 2"),
    ] {
        let replayed = replay(transcript, "");
        assert_eq!(replayed.code, Some(2), "{replayed:#?}");
        assert_has(&replayed.stderr, message);
    }
}

#[test]
fn a_relaxed_game_needs_the_option_and_may_run_ahead_of_spare_replies() {
    let transcript = "<1\n<9 0\n>2\n>? 3 6\n<6\n>? 9 0\n>! S\n<0\n";
    let strict = replay(transcript, "");
    assert_eq!(strict.code, Some(1));
    assert_has(&strict.stdout, "--relaxed");
    assert_eq!(replay(transcript, "--relaxed").code, Some(0));
}

#[test]
fn a_solution_gets_the_saved_replies_until_it_leaves_the_script() {
    let (folder, sweep) = (Folder::default(), built_in("assiut-chess", "sweep"));
    folder.run("judge assiut-chess --games 3 --adversary random --save saved", &sweep);
    assert_eq!(folder.run("replay saved --save again", &sweep).code, Some(0));
    assert_eq!(folder.read("again"), folder.read("saved"));

    // The first game ends as it was saved. In the second the adaptive king takes over.
    folder.write("lost", "<2\n>4 4\n<Done\n>1 1\n<Done\n");
    let mended =
        folder.run("replay lost --json --save mended", &built_in("assiut-chess", "optimal"));
    assert_eq!((mended.code, &mended.json()["worst_case"]), (Some(0), &8.into()));
    assert!(folder.read("mended").starts_with("<2\n>4 4\n<Done\n>4 4\n"));
}

#[test]
fn the_page_is_written_but_never_over_the_transcript() {
    let folder = Folder::default();
    folder.write("game", "<1\n><b>4</b>\n");
    assert_eq!(folder.run("replay game --html page", &[]).code, Some(1));
    let page = folder.read("page");
    assert!(page.contains("wrong-answer") && !page.contains("<b>4</b>"));
    assert_eq!(folder.run("replay game --html game", &[]).code, Some(2));
    assert_eq!(folder.read("game"), "<1\n><b>4</b>\n");
}
