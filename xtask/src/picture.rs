//! Regenerates the README's picture: the optimal queen against the adaptive king.

use std::process::ExitCode;

use anyhow::bail;
use fogboard_interactor::Run;
use fogboard_interactor::assiut::Game;
use fogboard_view::svg;

use crate::{chase, workspace};

const PATH: &str = "docs/capture.svg";

/// Picks among the king's equally long defences.
const SEED: u64 = 1;

/// Plays the game and writes its picture.
pub fn run() -> anyhow::Result<ExitCode> {
    workspace::write(PATH, &svg::assiut(&capture()?))?;
    Ok(ExitCode::SUCCESS)
}

fn capture() -> anyhow::Result<Game> {
    let judge = chase::optimal(1, SEED)?;
    let Run::Assiut(referee) = judge.run() else { bail!("the run is not of Assiut Chess") };
    Ok(referee.games()[0].clone())
}

#[test]
fn the_picture_is_not_stale() {
    let game = capture().unwrap();
    assert_eq!((game.is_won(), game.moves()), (true, 8));
    assert!(workspace::holds(PATH, &svg::assiut(&game)), "run `cargo xtask picture`");
}
