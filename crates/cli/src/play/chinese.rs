//! A person as the questioner, who need not announce a number of queries.

use fogboard_interactor::Run;
use fogboard_interactor::chinese::{Adaptive, Adversary, Referee, Strictness};
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::{Candidates, Cell, Message, letter};
use fogboard_strategy::chinese::{best_query, minimum_queries};

use super::session::{Game, Outcome};
use super::typed::{self, quoted};

/// The game is lost if so many queries leave the type unknown. It could ask about every cell.
const QUERIES: usize = 90;

#[derive(Clone, Debug)]
pub struct Inquiry {
    referee: Referee,
    judge: Adaptive,
    named: bool,
}

impl Inquiry {
    pub fn new(candidates: Candidates, seed: u64) -> Self {
        let mut referee = Referee::new(candidates, Strictness::Relaxed);
        referee.hear(&QUERIES.to_string()).expect("the relaxed referee takes so many");
        Self { referee, judge: Adaptive::new(seed), named: false }
    }

    fn ask(&self, cell: &str) -> Result<(Self, String), String> {
        let Cell(query) = cell.parse().map_err(|_| {
            format!("`{cell}` is off the board: rows are 0 to 9, and columns 0 to 8.")
        })?;
        let mut next = self.clone();
        let heard = next.referee.hear(&Message::Query(query).to_string());
        heard.map_err(|_| "You have no query left. Name the type.")?;
        let reply = next.judge.reply(&self.referee.belief(), query);
        next.referee.reply(reply).expect("an adversary picks a possible reply");
        let mut news = match reply {
            None => format!("-1: the piece cannot reach {cell}."),
            Some(0) => format!("0: the piece stands on {cell}."),
            Some(1) => format!("1: the piece reaches {cell} in 1 move."),
            Some(moves) => format!("{moves}: the piece reaches {cell} in {moves} moves."),
        };
        if next.referee.belief().piece().is_some() {
            news += " Only one type is left: name it.";
        }
        Ok((next, news))
    }

    fn name(&self, piece: Piece) -> Result<(Self, String), String> {
        let belief = self.referee.belief();
        if belief.cells(piece).is_empty() {
            return Err(format!("The replies rule out the {piece}."));
        }
        if let Some(other) = belief.pieces().find(|&other| other != piece) {
            return Err(format!("That is a guess: the {other} fits the replies too. Ask on."));
        }
        Ok((Self { named: true, ..self.clone() }, format!("Right: it is the {piece}.")))
    }
}

impl Game for Inquiry {
    const NAME: &str = "Chinese Chess";
    const HELP: &str = "\
Learn the hidden piece's type in as few queries as you can. Ask about a cell by
its row and column, such as `3 6`: the reply is the fewest moves that take the
piece there. Once you are sure, name the type, such as `! S` or `mandarin`.
  J king    one step straight   S mandarin  one step diagonally
  C rook    any way straight    X bishop    two steps diagonally
  M knight  as in chess         B pawn      one up; in rows 5 to 9 also sideways";
    const UNITS: [&str; 2] = ["query", "queries"];

    fn run(&self) -> Run {
        Run::Chinese(self.referee.clone())
    }

    fn prompt(&self) -> String {
        match self.referee.belief().piece() {
            Some(_) => "answer".to_owned(),
            None => format!("query {}", self.spent() + 1),
        }
    }

    fn spent(&self) -> usize {
        self.referee.turns().len()
    }

    fn needed(&self) -> usize {
        minimum_queries(&self.referee.belief())
    }

    fn best(&self) -> String {
        let belief = self.referee.belief();
        let query = || Message::Query(best_query(&belief));
        belief.piece().map_or_else(query, Message::Answer).to_string()
    }

    fn after(&self, line: &str) -> Result<(Self, String), String> {
        if let Some(cell) = typed::cell(line.trim_start_matches('?').trim()) {
            return self.ask(&cell);
        }
        let word = line.trim_start_matches('!').trim();
        let is_named = |piece: &Piece| {
            [letter(*piece).into(), piece.to_string()].iter().any(|n| n.eq_ignore_ascii_case(word))
        };
        match Piece::ALL.into_iter().find(is_named) {
            Some(piece) => self.name(piece),
            None if matches!(line.as_bytes(), [b'0'..=b'9']) => {
                Err("You need not announce m here. Ask about a cell, such as `3 6`.".to_owned())
            }
            None => Err(format!(
                "{} is no cell and no type. Type a cell such as `3 6`, a type such as `! S`, or \
                 `help`.",
                quoted(line)
            )),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let lost = self.spent() == QUERIES && self.referee.belief().piece().is_none();
        self.named.then_some(Outcome::Won).or(lost.then_some(Outcome::Lost))
    }
}
