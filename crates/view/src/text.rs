//! A run as text for a terminal. Every text ends with a line end.

mod assiut;
mod chinese;

use anstyle::{AnsiColor, Style};
use fogboard_interactor::Run;

use crate::UNKNOWN;

/// The board at the end of the run, its legend, and one hidden piece, with its path, that makes
/// all the judge's replies legal. In Assiut Chess it is the last game that had a placement.
pub fn position(run: &Run) -> String {
    match run {
        Run::Assiut(referee) => assiut::position(referee),
        Run::Chinese(referee) => chinese::position(referee),
        _ => UNKNOWN.to_owned(),
    }
}

/// What a player knows at the end of the run: the board and its legend, with no hidden piece
/// singled out. It has ANSI colours, and reads the same when they are stripped.
pub fn coloured_belief(run: &Run) -> String {
    match run {
        Run::Assiut(referee) => assiut::belief(referee),
        Run::Chinese(referee) => chinese::belief(referee),
        _ => UNKNOWN.to_owned(),
    }
}

/// The whole dialogue, game by game, with what each reply left possible. It holds the lines that
/// the referee took, and neither a verdict nor the [`position`].
pub fn run(run: &Run) -> String {
    match run {
        Run::Assiut(referee) => assiut::dialogue(referee),
        Run::Chinese(referee) => chinese::dialogue(referee),
        _ => UNKNOWN.to_owned(),
    }
}

/// The solution's marks: the queen, or the queries.
const OURS: Style = AnsiColor::Yellow.on_default().bold();
/// What may be hidden.
const HIDDEN: Style = AnsiColor::Cyan.on_default().bold();
const FAINT: Style = Style::new().dimmed();

#[derive(Clone, Copy)]
enum Ink {
    Plain,
    Coloured,
}

impl Ink {
    fn paint(self, style: Style, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Coloured => format!("{style}{text}{style:#}"),
        }
    }
}
