//! The page's record of Assiut Chess. A square is its index.

use std::collections::HashMap;

use fogboard_belief::assiut::Belief;
use fogboard_geometry::Square;
use fogboard_interactor::Violation;
use fogboard_interactor::assiut::{Game, Referee, best_move, moves_needed};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_strategy::assiut::{Optimal, Strategy};
use serde_json::{Value, json};

use super::mask;
use crate::assiut::{after_step, ends_unplaced, kings};

pub(super) const SCRIPT: &str = include_str!("page/assiut.js");

pub(super) fn record(referee: &Referee) -> Value {
    let mut best_moves = HashMap::new();
    let mut games: Vec<_> = referee.games().iter().map(|g| game(g, &mut best_moves)).collect();
    if ends_unplaced(referee) {
        games.push(json!({ "turns": [], "path": [] }));
    }
    let refused = match referee.violation() {
        Some(Violation::StayedPut { at: to } | Violation::NotOnLine { to, .. }) => Some(to.index()),
        _ => None,
    };
    // The book spares a search of all 64 placements.
    let placement = Optimal.place(&RULES);
    json!({
        "announced": referee.announced(),
        "lines": BOARD.squares().map(|queen| mask(RULES.queen_moves(queen))).collect::<Vec<_>>(),
        "placement": placement.index(),
        "optimum": worst_reply(&Belief::new(&RULES, placement)),
        "games": games,
        "refused": refused,
    })
}

/// The moves that best play needs after the worst step that the king has.
fn worst_reply(belief: &Belief<'static>) -> usize {
    belief.steps().map(|(_, next)| moves_needed(&next)).max().unwrap_or(0)
}

/// A run has up to 7,860 turns, so each is a bare list: the queen, the moves that best play needs
/// after hers, the reply, and after that the kings, the moves needed and the best move.
fn game(game: &Game, best_moves: &mut HashMap<Belief<'static>, Square>) -> Value {
    let turns = game.turns().iter().enumerate().map(|(index, turn)| {
        let next = after_step(turn);
        json!([
            turn.belief.queen().index(),
            worst_reply(&turn.belief),
            turn.reply.map(|reply| reply.to_string()),
            mask(kings(game, index)),
            next.as_ref().map_or(0, moves_needed),
            next.map(|next| best_moves.entry(next).or_insert_with(|| best_move(&next)).index()),
        ])
    });
    let path: Vec<_> = game.witness().into_iter().map(Square::index).collect();
    json!({ "turns": turns.collect::<Vec<_>>(), "path": path })
}
