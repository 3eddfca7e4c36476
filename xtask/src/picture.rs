//! Regenerates the README's picture: the optimal queen against the adaptive king.

use std::process::ExitCode;

use anyhow::Context;
use fogboard_interactor::assiut::{Adaptive, Adversary, Game, Referee};
use fogboard_movement::assiut::RULES;
use fogboard_protocol::assiut::Cell;
use fogboard_strategy::assiut::{Optimal, Strategy};
use fogboard_view::svg;

use crate::workspace;

const PATH: &str = "docs/capture.svg";

/// Picks among the king's equally long defences.
const SEED: u64 = 1;

/// Plays the game and writes its picture.
pub fn run() -> anyhow::Result<ExitCode> {
    workspace::write(PATH, &svg::assiut(&capture()?))?;
    Ok(ExitCode::SUCCESS)
}

fn capture() -> anyhow::Result<Game> {
    let mut referee = Referee::new(1).context("one game is not allowed")?;
    let mut king = Adaptive::new(SEED);
    referee.hear(&Cell(Optimal.place(&RULES)).to_string())?;
    while let Some(game) = referee.current() {
        referee.reply(king.reply(game))?;
        if let Some(game) = referee.current() {
            referee.hear(&Cell(Optimal.choose(&game.belief())).to_string())?;
        }
    }
    Ok(referee.games()[0].clone())
}

#[test]
fn the_picture_is_not_stale() {
    let game = capture().unwrap();
    assert_eq!((game.is_won(), game.moves()), (true, 8));
    assert!(workspace::holds(PATH, &svg::assiut(&game)), "run `cargo xtask picture`");
}
