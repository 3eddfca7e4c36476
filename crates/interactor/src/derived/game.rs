//! The referee that follows from a puzzle's rules.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use fogboard_belief::puzzle::{Belief, Cell, Misread, Puzzle, Setup, Split, Words};
use fogboard_protocol::counted;

use super::Table;
use crate::foul::shown;
use crate::{Foul, FoulKind, Game, Input, Owed, Picture, Refusal};

/// The most actions in a game that do not count toward its limit.
const MOST_FREE: usize = 10_000;

/// The longest side of a board that is drawn.
const LONGEST_DRAWN: u64 = 32;

pub(super) struct DerivedGame<P: Puzzle> {
    table: Arc<Table<P>>,
    /// `None` before the first action. It stays as it was when the game ends.
    belief: Option<Arc<Belief<P>>>,
    choices: Vec<Choice<P>>,
    /// The index of a secret that fits.
    witness: usize,
    spent: usize,
    named: Vec<Option<Cell>>,
    is_over: bool,
}

struct Choice<P: Puzzle> {
    reply: String,
    next: Option<Arc<Belief<P>>>,
    witness: usize,
}

impl<P: Puzzle> Clone for Choice<P> {
    fn clone(&self) -> Self {
        Self { reply: self.reply.clone(), next: self.next.clone(), witness: self.witness }
    }
}

impl<P: Puzzle> DerivedGame<P> {
    pub(super) fn start(table: Table<P>) -> Box<dyn Game> {
        let (table, choices, named) = (Arc::new(table), Vec::new(), Vec::new());
        Box::new(Self { table, belief: None, choices, witness: 0, spent: 0, named, is_over: false })
    }

    fn belief(&self) -> &Belief<P> {
        self.belief.as_ref().unwrap_or_else(|| &self.table.secrets().belief)
    }

    fn lose(&mut self, kind: FoulKind, text: String) -> Result<(), Refusal> {
        self.is_over = true;
        Err(Refusal::Foul(Foul::new(kind, text)))
    }

    fn take(&mut self, action: &P::Action) -> Result<(), Refusal> {
        let table = self.table.clone();
        let (puzzle, setup) = (&*table.puzzle, &table.setup);
        let text = || shown(&action.to_string());
        let branches = match self.belief().split(puzzle, setup, action) {
            Ok(Split::Branches(branches)) => branches,
            Ok(Split::Wrong { origin, is_guess, .. }) => {
                self.witness = origin;
                let (answer, secret) = (text(), self.witness().replace('\n', ", "));
                let reason = match (is_guess, &table.fixed) {
                    (true, _) => format!("is a guess: the secret {secret} fits the replies too"),
                    (_, Some(_)) => format!("is wrong: the secret is {secret}"),
                    _ => format!("is wrong: the secret may be {secret}"),
                };
                return self.lose(FoulKind::Answer, format!("the answer `{answer}` {reason}"));
            }
            Ok(Split::Illegal { origin, reason, .. }) => {
                self.witness = origin;
                return self
                    .lose(FoulKind::Rule(reason), format!("`{}` is illegal: {reason}", text()));
            }
            Ok(_) => unreachable!("the interactor is released with the belief"),
            Err(contradiction) => return Err(Refusal::Contradiction(contradiction)),
        };
        let is_answered = branches[0].reply.is_some();
        let counts = is_answered && !puzzle.is_free(action);
        let limit = puzzle.limit(setup);
        if counts && self.spent == limit {
            let limit = counted(limit, puzzle.about().unit);
            return self
                .lose(FoulKind::Length, format!("`{}` goes over the limit of {limit}", text()));
        }
        if !counts && self.named.len() - self.spent == MOST_FREE {
            return self
                .lose(FoulKind::Length, format!("{MOST_FREE} free actions did not end the game"));
        }
        self.spent += usize::from(counts);
        self.named.push(puzzle.named_cell(action));
        self.choices.extend(branches.into_iter().map(|branch| Choice {
            reply: branch.reply.map(|reply| reply.to_string()).unwrap_or_default(),
            next: branch.next.map(Arc::new),
            witness: branch.origin,
        }));
        if is_answered { Ok(()) } else { self.reply(0).map_err(Refusal::Foul) }
    }
}

impl<P: Puzzle> Game for DerivedGame<P> {
    fn fork(&self) -> Box<dyn Game> {
        let (table, belief) = (self.table.clone(), self.belief.clone());
        let (choices, named) = (self.choices.clone(), self.named.clone());
        Box::new(Self { table, belief, choices, named, ..*self })
    }

    fn opening(&self) -> String {
        self.table.setup.text().lines().flat_map(|line| [line, "\n"]).collect()
    }

    fn owed(&self) -> Option<Owed> {
        let action = || Owed::Action(self.table.puzzle.about().actions);
        (!self.is_over).then(|| if self.choices.is_empty() { action() } else { Owed::Reply })
    }

    fn hear(&mut self, input: &mut Input) -> Result<(), Refusal> {
        let Table { puzzle, setup, .. } = &*self.table;
        let misread = match input.read(|words| puzzle.read_action(setup, words)) {
            Ok(action) => return self.take(&action),
            Err(Misread::Ended) => return Err(Refusal::Incomplete),
            Err(misread) => misread,
        };
        let (text, form) = (shown(&input.message()), puzzle.about().actions);
        match misread {
            Misread::Value(reason) => {
                self.lose(FoulKind::Value, format!("the solution printed `{text}`, but {reason}"))
            }
            _ => self.lose(
                FoulKind::Form,
                format!("expected {form}, but the solution printed `{text}`"),
            ),
        }
    }

    fn choices(&self) -> usize {
        self.choices.len()
    }

    fn reply_text(&self, choice: usize) -> String {
        self.choices[choice].reply.clone()
    }

    fn candidates_after(&self, choice: usize) -> usize {
        self.choices[choice].next.as_ref().map_or(0, |next| next.members().len())
    }

    fn reply(&mut self, choice: usize) -> Result<(), Foul> {
        let Choice { next, witness, .. } = self.choices.swap_remove(choice);
        self.choices.clear();
        (self.is_over, self.witness) = (next.is_none(), witness);
        self.belief = next.or(self.belief.take());
        Ok(())
    }

    fn spent(&self) -> usize {
        self.spent
    }

    fn limit(&self) -> Option<usize> {
        Some(self.table.puzzle.limit(&self.table.setup))
    }

    fn place(&self) -> String {
        let [unit, _] = self.table.puzzle.about().unit;
        match self.spent {
            0 => format!("before the first {unit}"),
            spent if self.choices.is_empty() => format!("after {unit} {spent}"),
            spent => format!("{unit} {spent}"),
        }
    }

    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.belief().members().iter().for_each(|(state, _)| state.hash(&mut hasher));
        hasher.finish()
    }

    fn candidates(&self) -> usize {
        self.belief().members().len()
    }

    fn is_complete(&self) -> bool {
        self.table.secrets().is_complete
    }

    fn with_secret(&self, words: &mut Words) -> Result<Box<dyn Game>, Misread> {
        let secret = self.table.puzzle.read_secret(&self.table.setup, words)?;
        Ok(Self::start(self.table.fixing(secret)))
    }

    fn with_secret_at(&self, index: usize) -> Box<dyn Game> {
        Self::start(self.table.fixing(self.table.secrets().belief.members()[index].0.clone()))
    }

    fn secret(&self) -> Option<String> {
        self.table.fixed.as_ref().map(P::State::to_string)
    }

    fn witness(&self) -> String {
        self.table.secrets().list[self.witness].to_string()
    }

    fn test(&self) -> String {
        self.table.puzzle.test(&self.table.setup, &self.table.secrets().list[self.witness])
    }

    fn simpler(&self) -> Vec<String> {
        self.table.setup.simpler().iter().map(Setup::text).collect()
    }

    fn picture(&self) -> Option<Picture> {
        let (rows, columns) = self.table.setup.board()?;
        let cells = |(state, _): &(P::State, _)| self.table.puzzle.hidden_cells(state);
        (rows.max(columns) <= LONGEST_DRAWN).then(|| {
            let possible: BTreeSet<_> = self.belief().members().iter().flat_map(cells).collect();
            Picture {
                rows,
                columns,
                possible: possible.into_iter().collect(),
                named: self.named.clone(),
            }
        })
    }
}
