//! What a hunt prints and saves.

use fogboard_tests::{Folder, assert_has};

use crate::{SPECIMEN, hunt, refute};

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

#[test]
fn each_file_that_can_be_written_is_written_and_reported() {
    let folder = Folder::default();
    let hunted =
        folder.run("hunt assiut-chess --json --save lost --html /dev/full", &[SPECIMEN, "fails"]);
    assert_eq!((hunted.code, folder.read("lost").as_str()), (Some(2), "<1\n"));
    assert_eq!(hunted.json()["transcript"], "lost");
    assert_has(&hunted.stderr, "cannot write /dev/full");

    let hunted =
        folder.run("hunt assiut-chess --json --save /dev/full --html page", &[SPECIMEN, "fails"]);
    let json = hunted.json();
    assert!(
        hunted.code == Some(2) && json["transcript"].is_null() && json["replay"].is_null(),
        "{json}"
    );
    assert_has(&folder.read("page"), "refuted");
}

#[test]
fn bad_options_are_refused_before_the_search() {
    for (args, message) in [
        ("assiut-chess --html nowhere/page", "cannot write nowhere/page"),
        ("assiut-chess --threads 0", "expected a number of threads, from 1 to 256"),
        ("assiut-chess --board 8x8", "--board is for li-hua-and-chess"),
        ("treasure-hunt --board 17x2", "--board `17x2`"),
    ] {
        let hunted = Folder::default().run(&format!("hunt {args}"), &[SPECIMEN, "fails"]);
        assert_eq!((hunted.code, hunted.stdout.as_str()), (Some(2), ""), "{args}");
        assert_has(&hunted.stderr, message);
    }
}
