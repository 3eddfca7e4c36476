//! The page's record of Chinese Chess. A square is its index, and so is a type.

use std::collections::{BTreeMap, HashMap};

use fogboard_belief::chinese::Belief;
use fogboard_geometry::Square;
use fogboard_interactor::Violation;
use fogboard_interactor::chinese::{Referee, Strictness, evidence, path};
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::{Distance, letter};
use fogboard_strategy::chinese::{best_query, minimum_queries};
use serde::Serialize;

use super::Verdict;
use super::document::Drawing;
use super::markup::mask;

#[derive(Serialize)]
pub(super) struct Record {
    /// Each type's letter and name.
    types: [(char, String); 6],
    /// The first belief, and each later one that differs.
    beliefs: Vec<Known>,
    /// As text, since it may be too large for a script's numbers.
    announced: Option<String>,
    turns: Vec<Turn>,
    answer: Option<usize>,
    witness: Witness,
    /// A piece of a second type that fits the replies too.
    rival: Option<Rival>,
}

#[derive(Serialize)]
struct Known {
    /// Where each type may stand.
    cells: [String; 6],
    needed: usize,
    best: Option<usize>,
}

#[derive(Serialize)]
struct Turn {
    query: usize,
    /// The queries that best play needs after the worst reply.
    worst: Option<usize>,
    reply: Option<String>,
    belief: usize,
    /// The witness's way to the query.
    path: Vec<usize>,
}

#[derive(Serialize)]
struct Witness {
    r#type: usize,
    cell: usize,
}

#[derive(Serialize)]
struct Rival {
    #[serde(flatten)]
    piece: Witness,
    /// Its way to each query.
    paths: BTreeMap<usize, Vec<usize>>,
}

pub(super) fn drawing(referee: &Referee, verdict: &Verdict) -> Drawing<Record> {
    let record = record(referee);
    let heard = record.announced.iter().len() + record.turns.len() + record.answer.iter().len();
    let mut drawing = Drawing::new("Chinese Chess", include_str!("page/chinese.js"), record);
    // The record holds a wrong announcement and a wrong answer, but no other line that is refused.
    drawing.refused = match referee.violation() {
        Some(
            Violation::BadLine { .. }
            | Violation::ExtraOutput { .. }
            | Violation::ExtraQuery { .. },
        ) => verdict.printed(heard),
        _ => None,
    };
    drawing.evidence = evidence(referee);
    drawing.rules = (referee.strictness() == Strictness::Relaxed)
        .then(|| "Relaxed rules: m need not be the minimum".to_owned());
    drawing
}

fn record(referee: &Referee) -> Record {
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
        turns.push(Turn {
            query: query.index(),
            worst,
            reply: turn.map(|turn| Distance(turn.reply).to_string()),
            belief: beliefs.len() - 1,
            path: way(piece, cell, query),
        });
    }
    Record {
        types: Piece::ALL.map(|piece| (letter(piece), piece.to_string())),
        beliefs: beliefs.iter().map(known).collect(),
        announced: referee.announced().map(|queries| queries.to_string()),
        turns,
        answer: referee.answer().map(|piece| piece as usize),
        witness: Witness { r#type: piece as usize, cell: cell.index() },
        rival: rival(referee, piece),
    }
}

/// A piece of another type than `first`: the one that was named, if that fits. There is none
/// until the solution has asked or answered, since every type fits then.
fn rival(referee: &Referee, first: Piece) -> Option<Rival> {
    let has_played = !referee.turns().is_empty() || referee.answer().is_some();
    let others = referee.belief().states().filter(|&(piece, _)| has_played && piece != first);
    let (piece, cell) = others.min_by_key(|&(piece, _)| Some(piece) != referee.answer())?;
    let queries = referee.turns().iter().map(|turn| turn.query).chain(referee.pending());
    Some(Rival {
        piece: Witness { r#type: piece as usize, cell: cell.index() },
        paths: queries.map(|query| (query.index(), way(piece, cell, query))).collect(),
    })
}

fn way(piece: Piece, from: Square, to: Square) -> Vec<usize> {
    path(piece, from, to).into_iter().map(Square::index).collect()
}

fn known(belief: &Belief) -> Known {
    Known {
        cells: Piece::ALL.map(|piece| mask(belief.cells(piece))),
        needed: minimum_queries(belief),
        best: belief.piece().is_none().then(|| best_query(belief).index()),
    }
}
