//! The referee that follows from a puzzle's rules.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::sync::Arc;

use fogboard_belief::puzzle::{Belief, Branch, Misread, Puzzle, Setup, Split, Words};
use fogboard_protocol::counted;

use super::Table;
use crate::{Foul, FoulKind, Game, Input, Owed, Picture, Refusal, shown};

/// The most actions in a game that do not count toward its limit.
const MOST_FREE: usize = 10_000;

/// The longest side of a board that is drawn.
const LONGEST_DRAWN: u64 = 32;

pub(super) struct DerivedGame<P: Puzzle> {
    table: Arc<Table<P>>,
    /// `None` before the first action. It stays as it was when the game ends.
    possible: Option<Arc<Belief<P>>>,
    choices: Arc<Vec<Choice<P>>>,
    /// The index of a secret that fits.
    witness: usize,
    spent: usize,
    /// Those that were read, the one that lost the game included.
    actions: Vec<P::Action>,
    is_over: bool,
}

struct Choice<P: Puzzle> {
    reply: String,
    next: Option<Arc<Belief<P>>>,
    /// The index of a secret that gives it.
    origin: usize,
}

impl<P: Puzzle> DerivedGame<P> {
    pub(super) fn start(table: Table<P>) -> Box<dyn Game> {
        let (table, choices, actions) = (Arc::new(table), Arc::default(), Vec::new());
        Box::new(Self {
            table,
            possible: None,
            choices,
            witness: 0,
            spent: 0,
            actions,
            is_over: false,
        })
    }

    fn possible(&self) -> &Belief<P> {
        self.possible.as_ref().unwrap_or_else(|| &self.table.secrets().possible)
    }

    fn lose(&mut self, kind: FoulKind, text: String) -> Result<(), Refusal> {
        self.is_over = true;
        Err(Refusal::Foul(Foul::new(kind, text)))
    }

    fn take(&mut self, action: &P::Action) -> Result<(), Refusal> {
        let Table { puzzle, setup, fixed, .. } = &*self.table.clone();
        let text = || shown(&action.to_string());
        self.actions.push(action.clone());
        let split = self.possible().split(puzzle, setup, action);
        let (kind, text) = match split.map_err(Refusal::Contradiction)? {
            Split::Branches(branches) => return self.offer(action, branches),
            Split::Wrong { origin, is_guess, .. } => {
                self.witness = origin;
                let secret = self.witness().replace('\n', ", ");
                let reason = match fixed {
                    _ if is_guess => format!("a guess: the secret {secret} fits the replies too"),
                    Some(_) => format!("wrong: the secret is {secret}"),
                    None => format!("wrong: the secret may be {secret}"),
                };
                (FoulKind::Answer, format!("the answer `{}` is {reason}", text()))
            }
            Split::Illegal { origin, reason, .. } => {
                self.witness = origin;
                (FoulKind::Rule(reason), format!("`{}` is illegal: {reason}", text()))
            }
            _ => unreachable!("the interactor is released with the belief"),
        };
        self.lose(kind, text)
    }

    /// Counts a legal action, and gives the judge its choices.
    fn offer(&mut self, action: &P::Action, branches: Vec<Branch<P>>) -> Result<(), Refusal> {
        let Table { puzzle, setup, .. } = &*self.table;
        let is_answered = branches[0].reply.is_some();
        let counts = is_answered && !puzzle.is_free(action);
        if counts && self.spent == puzzle.limit(setup) {
            let limit = counted(self.spent, puzzle.about().unit);
            let text = shown(&action.to_string());
            let text = format!("`{text}` goes over the limit of {limit}");
            return self.lose(FoulKind::Length, text);
        }
        if !counts && self.actions.len() - self.spent > MOST_FREE {
            let text = format!("{MOST_FREE} free actions did not end the game");
            return self.lose(FoulKind::Length, text);
        }
        self.spent += usize::from(counts);
        let choice = |Branch { reply, next, origin, .. }: Branch<P>| {
            let reply = reply.map_or(String::new(), |reply| reply.to_string());
            let next = next.map(Arc::new);
            Choice { reply, next, origin }
        };
        self.choices = Arc::new(branches.into_iter().map(choice).collect());
        if is_answered { Ok(()) } else { self.reply(0).map_err(Refusal::Foul) }
    }
}

impl<P: Puzzle> Game for DerivedGame<P> {
    fn fork(&self) -> Box<dyn Game> {
        let (table, possible) = (self.table.clone(), self.possible.clone());
        let (choices, actions) = (self.choices.clone(), self.actions.clone());
        Box::new(Self { table, possible, choices, actions, ..*self })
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
        let printed = format!("the solution printed `{text}`");
        match misread {
            Misread::Value(why) => self.lose(FoulKind::Value, format!("{printed}, but {why}")),
            _ => self.lose(FoulKind::Form, format!("expected {form}, but {printed}")),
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
        let Choice { next, origin, .. } = &mem::take(&mut self.choices)[choice];
        (self.is_over, self.witness) = (next.is_none(), *origin);
        self.possible = next.clone().or(self.possible.take());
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
        self.possible().members().iter().for_each(|(state, _)| state.hash(&mut hasher));
        hasher.finish()
    }

    fn candidates(&self) -> usize {
        self.possible().members().len()
    }

    fn is_complete(&self) -> bool {
        self.table.secrets().is_complete
    }

    fn with_secret(&self, words: &mut Words) -> Result<Box<dyn Game>, Misread> {
        let secret = self.table.puzzle.read_secret(&self.table.setup, words)?;
        Ok(Self::start(self.table.fixing(secret)))
    }

    fn with_secret_at(&self, index: usize) -> Box<dyn Game> {
        Self::start(self.table.fixing(self.table.secrets().possible.members()[index].0.clone()))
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
            let possible: BTreeSet<_> = self.possible().members().iter().flat_map(cells).collect();
            Picture {
                rows,
                columns,
                possible: possible.into_iter().collect(),
                named: self
                    .actions
                    .iter()
                    .map(|action| self.table.puzzle.named_cell(action))
                    .collect(),
            }
        })
    }
}
