//! `fogboard play`, through pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use fogboard_tests::{Finished, fogboard, fogboard_path};

fn command(problem: &str) -> Command {
    let mut command = Command::new(fogboard_path());
    command.args(["play", problem, "--seed", "1"]).env_remove("CLICOLOR_FORCE");
    command
}

fn play(problem: &str, input: &str) -> String {
    let game = Finished::of(&mut command(problem), input);
    assert_eq!((game.code, game.stderr.as_str()), (Some(0), ""), "{}", game.stdout);
    game.stdout
}

/// Types `opening`, then whatever each hint says, and gives the comparison at the end.
fn follow_hints(problem: &str, opening: &str) -> String {
    let mut child = command(problem).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut output) = (child.stdin.take().unwrap(), String::new());
    writeln!(stdin, "{opening}\nhint").unwrap();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(hint) = line.strip_prefix("Try `").or(line.strip_prefix("Type `")) {
            let input = format!("{}\nhint\n", hint.split('`').next().unwrap());
            stdin.write_all(input.as_bytes()).unwrap();
        }
        output += &(line + "\n");
    }
    assert!(child.wait().unwrap().success(), "{output}");
    assert!(output.contains("fits every reply"), "{output}");
    output.rsplit("\n\n").next().unwrap().to_owned()
}

#[test]
fn hints_lead_to_the_optimum() {
    assert!(
        follow_hints("assiut-chess", "").starts_with("You won in 8 moves. That is the optimum")
    );
    assert!(follow_hints("chinese-chess", "").starts_with("You won in 3 queries. That is the opt"));
    assert!(follow_hints("li-hua-and-chess", "").starts_with("You won in 3 queries. That is the"));
}

#[test]
fn the_comparison_names_the_slow_turn() {
    assert_eq!(
        follow_hints("assiut-chess", "1 1"),
        "You won in 9 moves. The optimum is 8, so you took 1 more.\n  \
         placement cost 1 move: best was `4 4`\n"
    );
}

#[test]
fn a_bad_move_is_explained_and_asked_for_again() {
    let long = format!("4 5{}", " ".repeat(5000));
    let input = format!("\u{feff}(4, 4)\r\n44\n1 2\n9 1\n\x1b[2J\n\n{long}x\nQuit\n4 5\n");
    let output = play("assiut-chess", &input);
    for reason in [
        "the queen stayed on 4 4",
        "they share no row, column or diagonal",
        "`9 1` is off the board",
        "`\\u{1b}[2J` is no cell",
        "...` is no cell",
    ] {
        assert!(output.contains(reason), "{reason}\n{output}");
    }
    assert_eq!(output.matches("move 1> ").count(), 7);
    assert!(output.ends_with("after 0 moves; best play would need 8 more. The optimum is 8.\n"));
}

#[test]
fn undo_restores_the_game_and_the_adversary() {
    let output = play("assiut-chess", "undo\n4 4\nundo\n4 4\nundo\n");
    let answers: Vec<_> = output.split("> ").collect();
    assert!(answers[1].contains("nothing to undo"));
    assert!(answers[3].contains("64 possible kings"));
    assert_eq!(answers[2..4], answers[4..6]);
}

#[test]
fn the_reported_seed_repeats_a_game() {
    let play = |seed: &[&str]| {
        let mut command = Command::new(fogboard_path());
        Finished::of(command.args(["play", "chinese-chess"]).args(seed), "4 4\n0 1\n7 7\n").stdout
    };
    let first = play(&[]);
    let seed = first.lines().next().unwrap().strip_prefix("Chinese Chess, seed ").unwrap();
    assert_eq!(play(&["--seed", seed]), first);
}

#[test]
fn candidates_are_read_and_a_guess_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cells");
    fs::write(&path, "(9, 0)\r\n").unwrap();
    let input = "1\n! S\n? 10 0\n?3,6\n! J\n! S\nrook\nm\nx\nb\n";
    let game = Finished::of(command("chinese-chess").arg("--candidates").arg(&path), input);
    for text in ["need not announce", "is a guess", "off the board", "You won in 1 query. That"] {
        assert!(game.stdout.contains(text), "{text}\n{}", game.stdout);
    }
    let misplaced = fogboard(["play", "assiut-chess", "--candidates", path.to_str().unwrap()]);
    assert_eq!(misplaced.code, Some(2));
}

#[test]
fn a_game_can_be_lost() {
    for (problem, input, ending) in [
        ("assiut-chess", "1 1\n1 2\n".repeat(70), "You lost after 130 moves"),
        ("chinese-chess", "4 4\n".repeat(100), "You lost after 90 queries"),
    ] {
        let game = Finished::of(&mut command(problem), &input);
        assert_eq!((game.code, game.stdout.contains(ending)), (Some(1), true), "{}", game.stdout);
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[&str]| {
        let mut command = command("chinese-chess");
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        Finished::of(&mut command, "4 4\n").stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_the_game_though_the_input_goes_on() {
    let mut command = command("chinese-chess");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"help\n").is_ok() {}
    assert!(child.wait().unwrap().success());
}
