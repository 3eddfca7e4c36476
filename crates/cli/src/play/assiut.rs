//! A person as the queen.

use fogboard_interactor::assiut::{
    Adaptive, Adversary, MAX_MOVES, Referee, best_move, moves_needed,
};
use fogboard_interactor::{Run, Violation};
use fogboard_movement::assiut::RULES;
use fogboard_protocol::assiut::{Cell, Reply};
use fogboard_strategy::assiut::{Optimal, Strategy};

use super::session::{Game, Outcome};
use super::typed::{self, quoted};

#[derive(Clone, Debug)]
pub struct Chase {
    referee: Referee,
    king: Adaptive,
}

impl Chase {
    pub fn new(seed: u64) -> Self {
        Self { referee: Referee::new(1).expect("one game is allowed"), king: Adaptive::new(seed) }
    }
}

impl Game for Chase {
    const NAME: &str = "Assiut Chess";
    const HELP: &str = "\
Trap the hidden king. Place the queen, then move her along a row, column or
diagonal. After each turn he steps to a neighbouring cell off her lines, and you
learn only the direction. You win when he has no step, within 130 moves.
Type a cell as its row and column, such as `4 5`.";
    const UNITS: [&str; 2] = ["move", "moves"];

    fn run(&self) -> Run {
        Run::Assiut(self.referee.clone())
    }

    fn prompt(&self) -> String {
        match self.referee.current() {
            Some(game) => format!("move {}", game.moves() + 1),
            None => "placement".to_owned(),
        }
    }

    fn spent(&self) -> usize {
        self.referee.games().last().map_or(0, |game| game.moves())
    }

    fn needed(&self) -> usize {
        match self.referee.games().last() {
            Some(game) if game.is_won() => 0,
            Some(game) => moves_needed(&game.belief()),
            // The book's placement and the king's worst step; that spares a search of all 64.
            None => self.after(&self.best()).expect("any placement is legal").0.needed(),
        }
    }

    fn best(&self) -> String {
        let game = self.referee.current();
        Cell(game.map_or_else(|| Optimal.place(&RULES), |game| best_move(&game.belief())))
            .to_string()
    }

    fn after(&self, line: &str) -> Result<(Self, String), String> {
        let cell = typed::cell(line).ok_or_else(|| {
            format!(
                "{} is no cell. Type a row and a column, such as `4 5`, or `help`.",
                quoted(line)
            )
        })?;
        let Self { mut referee, mut king } = self.clone();
        referee.hear(&cell).map_err(|violation| match violation {
            Violation::BadLine { .. } => {
                format!("`{cell}` is off the board: rows and columns are 1 to 8.")
            }
            violation => format!("Illegal: {violation}."),
        })?;
        let reply = king.reply(referee.current().expect("a reply is owed"));
        referee.reply(reply).expect("an adversary picks a possible reply");
        let news = match reply {
            Reply::Done => "Done: the king has no step.".to_owned(),
            step if referee.violation().is_some() => {
                format!("The king steps {step}, and is still free after {MAX_MOVES} moves.")
            }
            step => format!("The king steps {step}."),
        };
        Ok((Self { referee, king }, news))
    }

    fn outcome(&self) -> Option<Outcome> {
        let lost = self.referee.violation().is_some();
        self.referee.owed().is_none().then_some(if lost { Outcome::Lost } else { Outcome::Won })
    }
}
