//! The decision tree of a Chinese Chess strategy, or the two pieces that it confuses.

use anyhow::{Result, bail};
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::{Candidates, Cell, Distance, Message, coordinates, letter};
use fogboard_strategy::chinese::{Evaluation, Tree, evaluate};
use itertools::Itertools;
use serde_json::{Value, json};

use super::answer::Answer;
use crate::support::names::StrategyName;

pub fn solve(candidates: &Candidates, name: StrategyName) -> Result<Answer> {
    let (belief, mut strategy) = (candidates.belief(), name.chinese()?);
    let answer = match evaluate(&belief, &mut *strategy) {
        Evaluation::Identifies { queries, tree, .. } if name == StrategyName::Optimal => {
            let text = format!(
                "The minimum is m = {queries}. Each reply is followed by the next query, or by the \
                 type once it is known:\n{}",
                outline(&tree, 1)
            );
            Answer::exact(queries, text).with("tree", nested(&tree))
        }
        Evaluation::Identifies { queries, tree, .. } => {
            let probes =
                (1..=queries).rev().map(|left| strategy.query(&belief, left)).collect_vec();
            let list =
                probes.iter().map(|&probe| format!("  {}\n", Message::Query(probe))).join("");
            Answer::exact(
                queries,
                format!("{name} always learns the type, with m = {queries}:\n{list}"),
            )
            .with("queries", probes.into_iter().map(pair).collect_vec())
            .with("tree", nested(&tree))
        }
        Evaluation::Ambiguous { line, states, .. } => {
            let [a, b] =
                states.map(|(piece, at)| format!("{piece} ({}) on {}", letter(piece), Cell(at)));
            let list = line.iter().map(|&(query, reply)| {
                format!("  {}  {}\n", Message::Query(query), Distance(reply))
            });
            let list: String = list.collect();
            let text = format!("{name} cannot tell a {a} from a {b}. Both reply:\n{list}");
            let state =
                |(piece, at): (Piece, Square)| json!({ "piece": letter(piece), "cell": pair(at) });
            Answer::bounded("ambiguous", line.len() + 1, None, text)
                .with("queries", line.iter().map(|&(query, _)| pair(query)).collect_vec())
                .with("replies", line.iter().map(|&(_, reply)| number(reply)).collect_vec())
                .with("ambiguous", states.map(state))
        }
        other => bail!("{name} could not be graded: {other:?}"),
    };
    Ok(answer.with("candidates", candidates.cells().len()))
}

fn pair(square: Square) -> [usize; 2] {
    coordinates(square).into()
}

fn number(reply: Option<u8>) -> i16 {
    reply.map_or(-1, i16::from)
}

/// The tree as indented lines. Neighbouring replies that lead to the same play share one.
fn outline(tree: &Tree, depth: usize) -> String {
    match tree {
        Tree::Answer(piece) => format!("{}\n", Message::Answer(*piece)),
        Tree::Query(query, branches) => {
            let groups = branches.chunk_by(|a, b| a.1 == b.1).map(|group| {
                let replies = group.iter().map(|&(reply, _)| number(reply)).join(", ");
                format!("{}{replies}: {}", "  ".repeat(depth), outline(&group[0].1, depth + 1))
            });
            format!("{}\n{}", Message::Query(*query), groups.collect::<String>())
        }
    }
}

fn nested(tree: &Tree) -> Value {
    match tree {
        Tree::Answer(piece) => json!({ "answer": letter(*piece) }),
        Tree::Query(query, branches) => {
            let replies =
                branches.iter().map(|(reply, next)| (number(*reply).to_string(), nested(next)));
            json!({ "query": pair(*query), "replies": replies.collect::<Value>() })
        }
    }
}
