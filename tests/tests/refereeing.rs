//! How `fogboard judge` reads a solution, how hard it plays, and what it says.
#![cfg(target_os = "linux")]

use fogboard_tests::{Finished, Folder, assert_has, built_in};

const SPECIMEN: &str = env!("CARGO_BIN_EXE_specimen");

#[track_caller]
fn judge(args: &str, script: &str, code: i32) -> String {
    let judged = Folder::default().run(&format!("judge {args}"), &["sh", "-c", script]);
    assert_eq!(judged.code, Some(code), "{judged:#?}");
    judged.stdout
}

#[test]
fn any_blank_space_separates_words_and_a_transcript_has_a_message_a_line() {
    let folder = Folder::default();
    let transcripts = ["right", "one-word-a-line", "no-line-ends"].map(|mode| {
        let args = "judge assiut-chess --games 3 --adversary largest --save game";
        assert_eq!(
            folder.run(args, &[SPECIMEN, &format!("assiut:{mode}")]).code,
            Some(0),
            "{mode}"
        );
        folder.read("game")
    });
    assert!(transcripts.iter().all(|transcript| *transcript == transcripts[0]), "{transcripts:?}");

    folder.write("input", "1\n9 0\n");
    let args = "interactor chinese-chess --piece S,9,0 --format testlib input output";
    assert_eq!(Finished::of(&mut folder.command(args, &[]), "1 ?\t3\r\n\n6 !\nS").code, Some(0));
    assert_eq!(folder.read("output"), "<1\n<9 0\n>1\n>? 3 6\n<6\n>! S\n");
}

#[test]
fn a_last_word_with_no_blank_after_it_is_still_owed() {
    let text = judge("assiut-chess", "read t; printf '4\\n5'; read reply", 1);
    assert_has(&text, "idle: game 1, placement: the solution printed `4 5` and went idle");
}

#[test]
fn a_closed_stdout_is_not_called_an_early_end() {
    let text = judge("assiut-chess", "read t; exec >&-; read reply", 1);
    assert_has(&text, "closed its stdout and ran on");
}

#[test]
fn the_games_take_turns_among_the_adversaries_and_the_first_is_adaptive() {
    let (folder, optimal) = (Folder::default(), built_in("assiut-chess", "optimal"));
    let lengths = |args: &str| {
        folder.run(&format!("judge assiut-chess --save game {args}"), &optimal);
        let game = folder.read("game");
        game.split_terminator("<Done\n")
            .map(|game| game.matches('>').count() - 1)
            .collect::<Vec<_>>()
    };
    let mixed = lengths("");
    assert!(mixed.iter().step_by(3).all(|&moves| moves == 8), "{mixed:?}");
    assert!(mixed.iter().skip(2).step_by(3).any(|&moves| moves < 4), "{mixed:?}");
    assert_eq!(lengths("--adversary mixed"), mixed);
    assert_eq!(lengths("--adversary adaptive"), [8; 60]);
}

#[test]
fn the_default_rejects_losers_that_the_adaptive_king_lets_pass() {
    let rejections = |mode: &str, options: &str| {
        let judge = |seed| {
            let args = format!("judge assiut-chess --seed {seed} {options}");
            Folder::default().run(&args, &[SPECIMEN, mode]).code
        };
        (0..10).filter(|&seed| judge(seed) == Some(1)).count()
    };
    // A run of 20 random games has about 9 chances in 10 to show the first, and 1 in 3 the second.
    for (mode, least) in [("assiut:quits-on-a-lucky-placement", 6), ("assiut:misses-done", 1)] {
        assert_eq!(rejections(mode, "--adversary adaptive"), 0, "{mode}");
        assert!(rejections(mode, "") >= least, "{mode}");
    }
}

#[test]
fn a_wrong_m_is_shown_with_its_evidence() {
    let folder = Folder::default();
    folder.write("one", "9 0");
    let high = folder.run("judge chinese-chess --candidates one", &["echo", "2"]).stdout;
    assert_has(&high, "1 query is enough. Ask `? ");
    let low = judge("chinese-chess", "echo 2", 1);
    assert_has(&low, "the minimum is 3");
    assert!(!(high + &low).contains("fits every reply"));
}

#[test]
fn a_replay_says_where_the_solution_left_the_script() {
    let folder = Folder::default();
    let [sweep, optimal] = ["sweep", "optimal"].map(|name| built_in("assiut-chess", name));
    folder.run("judge assiut-chess --games 1 --adversary largest --save game", &sweep);
    let left = folder.run("replay game", &optimal);
    assert_eq!(left.code, Some(0));
    assert_has(&left.stdout, "left the script in game 1, at its message 1: it printed `4 4`");
    assert_eq!(folder.run("replay game --json", &optimal).json()["departure"]["printed"], "4 4");
    assert!(folder.run("replay game --json", &sweep).json()["departure"].is_null());
}
