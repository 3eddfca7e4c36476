//! A run as text for a terminal. Every text ends with a line end.

use fogboard_interactor::{Record, Run};

use crate::UNKNOWN;

fn tell(run: &Run, text: impl FnOnce(&Record) -> String) -> String {
    run.record().as_ref().map_or_else(|| UNKNOWN.to_owned(), text)
}

/// The position at the end of the run, and one secret that makes all the judge's replies legal. In
/// the two contests that is a board with its legend, and a hidden piece with its path.
pub fn position(run: &Run) -> String {
    tell(run, Record::final_position)
}

/// The same, but a game that repeats until it is lost is told as a lead-in and one cycle.
pub fn explanation(run: &Run) -> String {
    tell(run, Record::explanation)
}

/// What a player knows at the end of the run: the board and its legend, with no hidden piece
/// singled out. It has ANSI colours, and reads the same when they are stripped.
pub fn coloured_belief(run: &Run) -> String {
    tell(run, |record| record.problem().knowledge(record))
}

/// The whole dialogue, game by game, with what each reply left possible. It holds the lines that
/// the referee took, and neither a verdict nor the [`position`].
pub fn run(run: &Run) -> String {
    tell(run, |record| record.problem().listing(record))
}
