//! The page's record of Assiut Chess. A square is its index.

use std::collections::HashMap;

use fogboard_belief::assiut::Belief;
use fogboard_geometry::Square;
use fogboard_interactor::Violation;
use fogboard_interactor::assiut::{self, MAX_MOVES, Referee, best_move, moves_needed};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_strategy::assiut::{Optimal, Strategy};
use serde::Serialize;

use super::Verdict;
use super::document::Drawing;
use super::markup::mask;

#[derive(Serialize)]
pub(super) struct Record {
    announced: usize,
    /// The most moves in a game.
    limit: usize,
    /// The queen's moves from each square.
    lines: Vec<String>,
    /// The best placement, and the moves that it needs.
    placement: usize,
    optimum: usize,
    games: Vec<Game>,
    /// Where the queen was sent against the rules.
    refused: Option<usize>,
}

#[derive(Default, Serialize)]
struct Game {
    turns: Vec<Turn>,
    /// One king who fits the replies.
    path: Vec<usize>,
}

/// A run has up to 7,860 turns, so each is a bare list: the queen, the moves that best play needs
/// after hers, the reply, and after that the kings, the moves needed and the best move.
#[derive(Serialize)]
struct Turn(usize, usize, Option<String>, String, usize, Option<usize>);

pub(super) fn drawing(referee: &Referee, verdict: &Verdict) -> Drawing<Record> {
    let mut best_moves = HashMap::new();
    let mut games: Vec<_> = referee.games().iter().map(|g| game(g, &mut best_moves)).collect();
    games.extend(referee.ends_unplaced().then(Game::default));
    let heard = games.iter().map(|game| game.turns.len()).sum();
    let refused = match referee.violation() {
        Some(Violation::StayedPut { at: to } | Violation::NotOnLine { to, .. }) => Some(to.index()),
        _ => None,
    };
    // The book spares a search of all 64 placements.
    let placement = Optimal.place(&RULES);
    let record = Record {
        announced: referee.announced(),
        limit: MAX_MOVES,
        lines: BOARD.squares().map(|queen| mask(RULES.queen_moves(queen))).collect(),
        placement: placement.index(),
        optimum: worst_reply(&Belief::new(&RULES, placement)),
        games,
        refused,
    };
    let mut drawing = Drawing::new("Assiut Chess", include_str!("page/assiut.js"), record);
    let is_refused = referee.violation().is_some_and(|broken| *broken != Violation::OutOfMoves);
    drawing.refused = verdict.printed(heard).filter(|_| is_refused);
    drawing
}

/// The moves that best play needs after the worst step that the king has.
fn worst_reply(belief: &Belief<'static>) -> usize {
    belief.steps().map(|(_, next)| moves_needed(&next)).max().unwrap_or(0)
}

fn game(game: &assiut::Game, best_moves: &mut HashMap<Belief<'static>, Square>) -> Game {
    let turns = game.turns().iter().enumerate().map(|(index, turn)| {
        let next = turn.next_belief();
        Turn(
            turn.belief.queen().index(),
            worst_reply(&turn.belief),
            turn.reply.map(|reply| reply.to_string()),
            mask(game.kings_after(index)),
            next.as_ref().map_or(0, moves_needed),
            next.map(|next| best_moves.entry(next).or_insert_with(|| best_move(&next)).index()),
        )
    });
    Game { turns: turns.collect(), path: game.witness().into_iter().map(Square::index).collect() }
}
