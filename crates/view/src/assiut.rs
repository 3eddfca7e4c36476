//! What every view of Assiut Chess shows.

use fogboard_belief::assiut::Belief;
use fogboard_geometry::SquareSet;
use fogboard_interactor::assiut::{Game, Referee, Turn};
use fogboard_protocol::assiut::Reply;

/// The belief after a turn's reply, if that was a step.
pub(crate) fn after_step(turn: &Turn) -> Option<Belief<'static>> {
    match turn.reply? {
        Reply::Step(direction) => turn.belief.after_step(direction),
        Reply::Done => None,
    }
}

/// Where the king may be at the end of a turn. After `Done` to a placement, that includes the
/// queen's own square.
pub(crate) fn kings(game: &Game, index: usize) -> SquareSet {
    let turn = &game.turns()[index];
    match turn.reply {
        Some(Reply::Done) if index == 0 => turn.belief.trapped().with(turn.belief.queen()),
        Some(Reply::Done) => turn.belief.trapped(),
        _ => after_step(turn).unwrap_or(turn.belief).kings(),
    }
}

/// Whether the run ends in a game that has had no placement.
pub(crate) fn ends_unplaced(referee: &Referee) -> bool {
    referee.current().is_none() && referee.games().len() < referee.announced()
}
