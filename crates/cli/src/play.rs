//! `fogboard play`.

mod coach;
mod console;
mod review;
mod session;
pub mod typed;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use fogboard_interactor::{Adversary, Script, Test};

pub use self::coach::{Advice, Coach};
use self::console::Console;
use crate::judging::options::Setting;
use crate::problems::Listed;

/// Play a game yourself, against the adaptive adversary
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("board", |arg| arg.help("The rows and columns, such as 7x6 [default: 8x8]")),
    mut_arg("candidates", |arg| arg.help(
        "chinese-chess: the cells on which the piece may stand [default: the full board]"
    )),
    after_help = "\
At the prompt, type what a solution would print, or `hint`, `undo`, `help` or `quit`.

Examples:
  fogboard play assiut-chess
  fogboard play find-a-mine --board 6x6
  fogboard play chinese-chess --candidates cells.txt --seed 7"
)]
pub struct Args {
    /// The problem to play
    problem: Listed,
    #[command(flatten)]
    setting: Setting,
    /// Repeat a game: the same moves get the same replies [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(Args { problem: listed, setting, seed }: Args) -> Result<ExitCode> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let opening = setting.one_opening(&listed)?;
    let rules = listed.problem.relaxed().unwrap_or_else(|| listed.problem.clone());
    let mut test = Test::new(rules, 1, Some(&opening), seed)?;
    test.adversary = Adversary::Adaptive;
    let start = &test.games[0].start;
    if !start.is_complete() {
        // A judge that adapts within its sample would seem to know more than the replies tell.
        let index = fastrand::Rng::with_seed(seed).usize(..start.candidates());
        test.games[0] = Script::new(start.with_secret_at(index));
    }
    let mut coach = listed.entry.coach(&opening)?;
    let is_unwatched = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match session::play(&test, &mut *coach, &mut Console::new()) {
        Err(error) if error.downcast_ref().is_some_and(is_unwatched) => Ok(ExitCode::SUCCESS),
        ending => ending,
    }
}
