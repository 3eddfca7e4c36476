//! `fogboard hunt` on solutions with known faults, and on right ones.
//!
//! A hunt that must find something has a budget that it will not need, and a seed. So the speed of
//! the machine changes only how long it takes.
#![cfg(target_os = "linux")]

mod assiut;
mod chinese;
mod learning;
mod proof;
mod puzzles;
mod reports;

use std::process::Command;

use fogboard_tests::{Finished, Folder, assert_has};
use serde_json::Value;

const SPECIMEN: &str = env!("CARGO_BIN_EXE_specimen");

#[track_caller]
fn hunt(folder: &Folder, args: &str, solution: &[&str], result: &str) -> Value {
    hunt_for("5m", folder, args, solution, result)
}

/// Finds neither a fault nor a proof in at least so many games, whatever time that takes.
#[track_caller]
fn unrefuted(folder: &Folder, args: &str, solution: &[&str], games: u64) -> Value {
    for doubling in 0..10 {
        let json = hunt_for(&format!("{}ms", 200 << doubling), folder, args, solution, "unrefuted");
        if json["games"].as_u64() >= Some(games) {
            return json;
        }
    }
    panic!("the hunt did not play {games} games");
}

#[track_caller]
fn hunt_for(budget: &str, folder: &Folder, args: &str, solution: &[&str], result: &str) -> Value {
    let hunted = folder.run(&format!("hunt {args} --json --seed 1 --budget {budget}"), solution);
    let json = hunted.json();
    assert_eq!(json["result"], result, "{hunted:#?}");
    assert_eq!(hunted.code, Some(i32::from(result == "refuted")));
    json
}

/// Checks that the saved run fails again by the printed command, and gives its transcript.
#[track_caller]
fn refute(args: &str, solution: &[&str], message: &str) -> String {
    let folder = Folder::default();
    let json = hunt(&folder, args, solution, "refuted");
    assert_has(json["message"].as_str().unwrap(), message);
    assert_eq!(json["failure"]["recurred"], json["failure"]["replays"]);
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path()).args(["-c", json["replay"].as_str().unwrap()]);
    let replayed = Finished::of(&mut shell, "");
    assert_eq!(replayed.code, Some(1), "{replayed:#?}");
    assert_has(&replayed.stdout, json["message"].as_str().unwrap());
    folder.read(json["transcript"].as_str().unwrap())
}

/// The judge's lines of a transcript, as one line.
fn replies(transcript: &str) -> String {
    transcript.lines().filter_map(|line| line.strip_prefix('<')).collect::<Vec<_>>().join(" ")
}
