//! Solutions to Assiut Chess in the styles that contest entries take, for measuring the hunt. They
//! share no code with Fogboard.
//!
//! `contestant NAME` plays on stdin and stdout. `contestant --list` prints a line for each, with
//! tabs between its name, its kind, its half, and its exact worst case in moves or `loops`.

mod board;
mod held_out;
mod tuning;
mod worst_case;

use std::hash::Hash;
use std::io::stdin;
use std::process::ExitCode;

use board::{Cell, Step, View};

/// All that a solution remembers during a game.
trait Policy: Clone + Eq + Hash + 'static {
    /// Where its queen stands.
    fn queen(&self) -> Cell;
    /// Moves the queen after a step of the king.
    fn answer(&mut self, step: Step);
}

struct Contestant {
    name: &'static str,
    kind: &'static str,
    play: Box<dyn Fn()>,
    worst_case: Box<dyn Fn() -> Option<usize>>,
}

impl Contestant {
    /// A solution that keeps no set of kings, and sees the board in this view.
    fn sweep(name: &'static str, view: View, start: impl Policy) -> Self {
        let copy = start.clone();
        Self {
            name,
            kind: "sweep",
            play: Box::new(move || play(view, &start)),
            // A view is a symmetry of the rules, so it does not change the worst case.
            worst_case: Box::new(move || worst_case::of(&copy)),
        }
    }

    /// A solution that keeps the set of possible kings.
    fn tracker(name: &'static str, view: View, start: impl Policy) -> Self {
        Self { kind: "belief tracker", ..Self::sweep(name, view, start) }
    }
}

fn main() -> ExitCode {
    let halves = [("tuning", tuning::all()), ("held-out", held_out::all())];
    let mut all = halves.iter().flat_map(|(half, all)| all.iter().map(move |one| (half, one)));
    let argument = std::env::args().nth(1).unwrap_or_default();
    if argument == "--list" {
        for (half, Contestant { name, kind, worst_case, .. }) in all {
            let moves = worst_case().map_or("loops".to_owned(), |moves| moves.to_string());
            println!("{name}\t{kind}\t{half}\t{moves}");
        }
    } else if let Some((_, contestant)) = all.find(|(_, one)| one.name == argument) {
        (contestant.play)();
    } else {
        eprintln!("usage: contestant NAME | --list");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

fn play(view: View, start: &impl Policy) {
    let mut lines = stdin().lines().map_while(Result::ok);
    let games = lines.next().and_then(|line| line.trim().parse().ok()).unwrap_or(0);
    for _ in 0..games {
        let mut policy = start.clone();
        loop {
            let (row, column) = view.show(policy.queen());
            println!("{row} {column}");
            let Some(reply) = lines.next() else { return };
            if reply.trim() == "Done" {
                break;
            }
            policy.answer(view.read(&reply));
        }
    }
}
