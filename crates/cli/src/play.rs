//! `fogboard play`.

pub mod assiut;
pub mod chinese;
mod console;
mod session;
mod typed;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use fogboard_interactor::Setups;

use self::console::Console;
use crate::problems::Listed;

/// Play a game yourself, against the adaptive adversary
#[derive(Debug, clap::Args)]
#[command(after_help = "\
At the prompt, type a cell such as `4 4`, or `hint`, `undo`, `help` or `quit`.

Examples:
  fogboard play assiut-chess
  fogboard play chinese-chess --candidates cells.txt --seed 7")]
pub struct Args {
    /// The problem to play
    pub problem: Listed,
    /// chinese-chess: the cells on which the piece may stand [default: the full board]
    #[arg(long, value_name = "FILE")]
    pub candidates: Option<PathBuf>,
    /// Repeat a game: the same moves get the same replies [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let given = args.candidates.is_some();
    args.problem.allow("--candidates", given, |problem| problem.setups() == Setups::Candidates)?;
    args.problem.entry.play(&args)
}

impl Args {
    /// Plays the game that `start` makes of the seed.
    pub fn play<G: session::Game>(&self, start: impl FnOnce(u64) -> G) -> Result<ExitCode> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        match session::play(start(seed), seed, &mut Console::new()) {
            // Nobody is watching any more.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
            ending => ending.context("cannot talk to the player"),
        }
    }
}
