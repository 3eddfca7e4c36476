//! The exact worst case of a simple Assiut Chess strategy.

use anyhow::{Result, bail};
use fogboard_geometry::Board;
use fogboard_movement::assiut::Rules;
use fogboard_protocol::assiut::Reply;
use fogboard_strategy::assiut::{Evaluation, Turn, evaluate_until};
use serde_json::{Value, json};

use super::answer::{Answer, cell, moves, pair};
use super::watch::Watch;
use crate::support::names::StrategyName;

pub fn grade(board: Board, name: StrategyName, memory: u64, watch: &Watch) -> Result<Answer> {
    let answer = match board.words() {
        1 => grade_with::<1>(board, name, memory, watch),
        2 => grade_with::<2>(board, name, memory, watch),
        _ => grade_with::<4>(board, name, memory, watch),
    };
    Ok(answer?.with("board", board.to_string()))
}

fn grade_with<const WORDS: usize>(
    board: Board,
    name: StrategyName,
    memory: u64,
    watch: &Watch,
) -> Result<Answer> {
    // A belief and its value, in a hash table at the moment when it doubles.
    let most = memory / (4 * (32 + 8 * WORDS as u64));
    let mut full = false;
    let strategy = name.assiut_heuristic::<WORDS>()?;
    let evaluation = evaluate_until(&Rules::new(board)?, &*strategy, |positions| {
        full = positions as u64 > most;
        full || positions % 4096 == 0 && {
            watch.bar.set_message(format!("{board}: {positions} positions"));
            watch.is_over()
        }
    });
    Ok(match evaluation {
        Evaluation::Wins { worst_case, positions, line, last, .. } => {
            let text = format!(
                "On {board}, {name} traps every king within {}, over {positions} positions.\n\
                 A longest game:\n{}  {:<5}  Done\n",
                moves(worst_case),
                listing(board, &line),
                cell(board, last)
            );
            let mut game = turns(board, &line);
            game.push(json!({ "queen": pair(board, last), "reply": "Done" }));
            Answer::exact(worst_case, text).with("positions", positions).with("game", game)
        }
        Evaluation::Loops { lead, cycle, .. } => {
            let text = format!(
                "On {board}, {name} can loop, so it has no worst case. After these turns:\n{}\
                 the king can repeat these for ever:\n{}",
                listing(board, &lead),
                listing(board, &cycle)
            );
            Answer::bounded("loops", lead.len() + cycle.len(), None, text)
                .with("lead", turns(board, &lead))
                .with("cycle", turns(board, &cycle))
        }
        Evaluation::Stopped { lower_bound, .. } => {
            watch.stopped(&format!("on {board}, {name}"), full, lower_bound, None)
        }
        other => bail!("{name} broke the rules on {board}: {other:?}"),
    })
}

fn listing(board: Board, line: &[Turn]) -> String {
    let row =
        |&(queen, step): &Turn| format!("  {:<5}  {}\n", cell(board, queen), Reply::Step(step));
    line.iter().map(row).collect()
}

fn turns(board: Board, line: &[Turn]) -> Vec<Value> {
    let turn = |&(queen, step): &Turn| json!({ "queen": pair(board, queen), "reply": Reply::Step(step).to_string() });
    line.iter().map(turn).collect()
}
