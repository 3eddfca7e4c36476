//! Saving never destroys what a path stood for.
#![cfg(target_os = "linux")]

use std::os::unix::fs::symlink;
use std::process::Command;

use fogboard_tests::{Finished, Folder, assert_has, fogboard_path};

const GAME: &str = "<1\n>7 5\n<Done\n";

/// Replays a game with `--save`, and with whatever else the shell makes of `rest`.
fn save(folder: &Folder, rest: &str) -> Finished {
    folder.write("game", GAME);
    // These are what /dev has. A faulty build that root runs would replace the real ones.
    for (name, descriptor) in [("stdout", 1), ("stderr", 2)] {
        let _ = symlink(format!("/proc/self/fd/{descriptor}"), folder.path().join(name));
    }
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path()).args(["-c", &format!("\"$0\" replay game --save {rest}")]);
    Finished::of(shell.arg(fogboard_path()), "")
}

#[test]
fn a_log_behind_a_descriptor_is_added_to() {
    for rest in ["stdout >>log", "stderr 2>>log", "/dev/fd/3 3>>log", "log >>log"] {
        let folder = Folder::default();
        folder.write("log", "earlier\n");
        assert_eq!(save(&folder, rest).code, Some(0), "{rest}");
        assert!(folder.read("log").starts_with("earlier\n"), "{rest}");
        assert_has(&folder.read("log"), GAME);
    }
}

#[test]
fn the_report_and_the_transcript_share_stdout() {
    let folder = Folder::default();
    let piped = save(&folder, "stdout").stdout;
    save(&folder, "stdout >log");
    assert_eq!(folder.read("log"), piped);
    assert_has(&piped, GAME);
    assert_has(&piped, "accepted");
}

#[test]
fn links_are_written_through_even_if_their_target_is_new() {
    let folder = Folder::default();
    let path = |name| folder.path().join(name);
    std::fs::create_dir(path("inner")).unwrap();
    symlink("inner/second", path("first")).unwrap();
    symlink("target", path("inner/second")).unwrap();
    for _ in ["new", "there"] {
        assert_eq!(save(&folder, "first").code, Some(0));
        assert_eq!(folder.read("inner/target"), GAME);
        assert!(path("first").is_symlink() && path("inner/second").is_symlink());
    }
}

#[test]
fn a_link_that_leads_nowhere_is_refused_and_kept() {
    let folder = Folder::default();
    for (name, target) in [("circle", "circle"), ("lost", "missing/target")] {
        symlink(target, folder.path().join(name)).unwrap();
        let saved = save(&folder, name);
        assert_eq!(saved.code, Some(2));
        assert_has(&saved.stderr, &format!("cannot write {name}"));
        assert!(folder.path().join(name).is_symlink());
    }
}

#[test]
fn no_program_is_overwritten() {
    let folder = Folder::default();
    folder.write("own.sh", "exit 0\n").write("1.in", "1\n").write("game", GAME);
    for (args, solution) in [
        ("judge assiut-chess --save own.sh", "own.sh"),
        ("hunt assiut-chess --html ./own.sh", "own.sh"),
        ("replay game --stderr own.sh", "own.sh"),
        ("judge --interactor true --input 1.in --stderr own.sh", "own.sh"),
        ("judge --interactor own.sh --input 1.in --html own.sh", "other.sh"),
        ("hunt --interactor true --generator own.sh --save own.sh", "other.sh"),
    ] {
        let refused = folder.run(args, &["sh", solution]);
        assert_has(&refused.stderr, "own.sh is named twice");
        assert_eq!((refused.code, &*folder.read("own.sh")), (Some(2), "exit 0\n"), "{args}");
    }
}
