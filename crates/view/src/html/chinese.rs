//! The page's record of Chinese Chess. A square is its index, and so is a type.

use std::collections::HashMap;

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_interactor::chinese::Referee;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::{Distance, letter};
use fogboard_strategy::chinese::{best_query, minimum_queries};
use serde_json::{Value, json};

use super::mask;
use crate::chinese::path;

pub(super) const SCRIPT: &str = include_str!("page/chinese.js");

pub(super) fn record(referee: &Referee) -> Value {
    let (piece, cell) = referee.witness();
    // The relaxed referee takes a thousand queries, few of which can change the belief.
    let mut minima = HashMap::new();
    let mut beliefs = vec![referee.candidates().belief()];
    let mut turns = Vec::new();
    let answered = referee.turns().iter().map(|turn| (turn.query, Some(turn)));
    for (query, turn) in answered.chain(referee.pending().map(|query| (query, None))) {
        let before = beliefs[beliefs.len() - 1];
        let minimum = |(_, next)| *minima.entry(next).or_insert_with(|| minimum_queries(&next));
        let worst = before.replies(query).map(minimum).max();
        beliefs.extend(turn.map(|turn| turn.belief).filter(|&after| after != before));
        turns.push(json!({
            "query": query.index(),
            "worst": worst,
            "reply": turn.map(|turn| Distance(turn.reply).to_string()),
            "belief": beliefs.len() - 1,
            "path": path(piece, cell, query).into_iter().map(Square::index).collect::<Vec<_>>(),
        }));
    }
    json!({
        "types": Piece::ALL.map(|piece| json!([letter(piece), piece.to_string()])),
        "beliefs": beliefs.iter().map(belief).collect::<Vec<_>>(),
        "announced": referee.announced().map(|queries| queries.to_string()),
        "turns": turns,
        "answer": referee.answer().map(|piece| piece as usize),
        "witness": { "type": piece as usize, "cell": cell.index() },
    })
}

fn belief(belief: &Belief) -> Value {
    json!({
        "cells": Piece::ALL.map(|piece| mask(belief.cells(piece))),
        "needed": minimum_queries(belief),
        "best": belief.piece().is_none().then(|| best_query(belief).index()),
    })
}
