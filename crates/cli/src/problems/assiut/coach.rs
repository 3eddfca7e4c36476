//! A person as the queen.

use anyhow::Result;
use fogboard_interactor::assiut::{Game, best_move, moves_needed};
use fogboard_interactor::{Record, Run};
use fogboard_movement::assiut::RULES;
use fogboard_protocol::assiut::Cell;
use fogboard_strategy::assiut::{Belief, Optimal, Strategy};

use crate::play::typed::{self, quoted};
use crate::play::{Advice, Coach};

pub struct AssiutCoach;

/// The game, once the queen is placed.
fn game(record: &Record) -> Option<Game> {
    let Run::Assiut(referee) = Run::from(record.clone()) else { return None };
    referee.games().last().cloned()
}

impl Coach for AssiutCoach {
    fn help(&self) -> String {
        "\
Trap the hidden king. Place the queen, then move her along a row, column or
diagonal. After each turn he steps to a neighbouring cell off her lines, and you
learn only the direction. You win when he has no step, within 130 moves.
Type a cell as its row and column, each 1 to 8, such as `4 5`."
            .to_owned()
    }

    fn message(&self, _: &Record, line: &str) -> Result<String, String> {
        typed::cell(line).ok_or_else(|| {
            format!(
                "{} is no cell. Type a row and a column, such as `4 5`, or `help`.",
                quoted(line)
            )
        })
    }

    fn advice(&mut self, record: &Record) -> Result<Option<Advice>> {
        let (square, needed) = match game(record).map(|game| game.belief()) {
            Some(belief) => (best_move(&belief), Some(moves_needed(&belief))),
            // The book's placement spares a search of all 64.
            None => {
                let placed = Belief::new(&RULES, Optimal.place(&RULES));
                (placed.queen(), placed.steps().map(|(_, belief)| moves_needed(&belief)).max())
            }
        };
        Ok(Some(Advice { message: Cell(square).to_string(), needed }))
    }

    fn prompt(&self, record: &Record) -> String {
        record.games()[0].game().place()
    }

    fn news(&self, record: &Record) -> String {
        match record.games()[0].turns().last().and_then(|turn| turn.reply.as_ref()) {
            Some(step) if !record.is_won() => format!("The king steps {step}."),
            _ => "Done: the king has no step.".to_owned(),
        }
    }
}
