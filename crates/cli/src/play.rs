//! `fogboard play`.

mod assiut;
mod chinese;
mod console;
mod session;
mod typed;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use self::console::Console;
use crate::support::files;
use crate::support::names::Problem;

/// Play a game yourself, against the adaptive adversary
#[derive(Debug, clap::Args)]
#[command(after_help = "\
At the prompt, type a cell such as `4 4`, or `hint`, `undo`, `help` or `quit`.

Examples:
  fogboard play assiut-chess
  fogboard play chinese-chess --candidates cells.txt --seed 7")]
pub struct Args {
    /// The problem to play
    problem: Problem,
    /// chinese-chess: the cells on which the piece may stand [default: the full board]
    #[arg(long, value_name = "FILE")]
    candidates: Option<PathBuf>,
    /// Repeat a game: the same moves get the same replies [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(Args { problem, candidates, seed }: Args) -> Result<ExitCode> {
    problem.only_for(Problem::ChineseChess, "--candidates", candidates.is_some())?;
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let console = &mut Console::new();
    let ending = match problem {
        Problem::AssiutChess => session::play(assiut::Chase::new(seed), seed, console),
        Problem::ChineseChess => {
            let candidates = files::candidates(candidates.as_deref())?;
            session::play(chinese::Inquiry::new(candidates, seed), seed, console)
        }
    };
    match ending {
        // Nobody is watching any more.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        ending => ending.context("cannot talk to the player"),
    }
}
