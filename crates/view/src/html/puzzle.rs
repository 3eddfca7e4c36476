//! The page's record of any puzzle, from the interface that all problems share. A cell is its
//! index, row by row.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;

use fastrand::Rng;
use fogboard_belief::puzzle::{Cell, Words};
use fogboard_interactor::{self as interactor, FoulKind, Input, Picture, Played, Problem};
use itertools::Itertools;
use serde::Serialize;

use super::document::Drawing;
use super::markup::excerpt;

/// What is left after each turn is counted for games with this many secrets in all. It bounds the
/// time and the size of a page of thousands of games.
const BUDGET: usize = 4_000_000;

/// A game takes at least this much of the budget.
const LEAST_COST: usize = 1_000;

#[derive(Serialize)]
pub(super) struct Record {
    /// What the limit counts: one, and several.
    unit: [&'static str; 2],
    /// The number of games, if the judge sends it.
    announced: Option<usize>,
    /// Each game of the run, as an index into `distinct`.
    games: Vec<usize>,
    distinct: Vec<Game>,
    /// Sets of cells, each as the lengths of the stretches that are in turn outside and inside it.
    sets: Vec<Vec<u64>>,
    /// Whether the last game was won, as all before it were.
    won: bool,
    /// The cell that the refused line names.
    refused: Option<u64>,
}

#[derive(Serialize)]
struct Game {
    opening: String,
    /// A secret that fits every reply.
    secret: String,
    /// The number of secrets at the start, and after each turn that does not end the game with a
    /// reply. Empty if they were not counted.
    left: Vec<usize>,
    turns: Vec<Turn>,
    /// The actions that counted toward the limit.
    spent: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    /// Whether `secret` was fixed before the game.
    #[serde(skip_serializing_if = "is_false")]
    fixed: bool,
    /// Whether `left` counts a sample of the secrets.
    #[serde(skip_serializing_if = "is_false")]
    sampled: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// The action, and its reply if it has one.
#[derive(Serialize)]
struct Turn(String, Option<String>);

#[derive(Serialize)]
struct Board {
    size: [u64; 2],
    /// The cells of the secret.
    hidden: Vec<u64>,
    /// The cell that each turn names.
    named: Vec<Option<u64>>,
    /// For each count of `left`, the set of possible cells. Empty for a sample.
    possible: Vec<usize>,
}

pub(super) fn drawing(record: &interactor::Record) -> Drawing<Record> {
    let (about, all) = (record.about(), record.games());
    let mut builder =
        Builder { problem: &**record.problem(), budget: BUDGET, sets: HashMap::new() };
    let (mut seen, mut distinct, mut games) = (HashMap::new(), Vec::new(), vec![0; all.len()]);
    // The page opens on the last game or the longest, so those come first in the budget.
    let longest = all.iter().position_min_by_key(|played| Reverse(played.turns().len()));
    for number in all.len().checked_sub(1).into_iter().chain(longest).chain(0..all.len()) {
        let (played, game) = (&all[number], all[number].game());
        let turns = played.turns().iter().map(|turn| (&turn.action, &turn.reply)).collect_vec();
        let key = (game.opening(), game.secret(), game.witness(), turns);
        games[number] = *seen.entry(key).or_insert_with(|| {
            distinct.push(builder.game(played));
            distinct.len() - 1
        });
    }
    let sets = builder.sets.into_iter().sorted_by_key(|&(_, index)| index).map(|(set, _)| set);
    let drawn = Record {
        unit: about.unit,
        announced: about.games.map(|_| record.announced()),
        games,
        distinct,
        sets: sets.collect(),
        won: record.foul().map_or(record.is_won(), |foul| foul.kind == FoulKind::Extra),
        refused: all.last().and_then(refused_cell),
    };
    let mut drawing = Drawing::new(about.title, include_str!("page/puzzle.js"), drawn);
    drawing.refused = record.refused().map(str::to_owned);
    drawing
}

struct Builder<'a> {
    problem: &'a dyn Problem,
    budget: usize,
    /// The index of each set of cells so far.
    sets: HashMap<Vec<u64>, usize>,
}

impl Builder<'_> {
    fn game(&mut self, played: &Played) -> Game {
        let (game, secret) = (played.game(), played.game().witness());
        let positions = self.positions(played);
        let sampled = positions.first().is_some_and(|start| !start.is_complete());
        let board = game.picture().map(|picture| {
            let alone = game.with_secret(&mut Words::new(&secret)).ok().and_then(|g| g.picture());
            let hidden = alone.into_iter().flat_map(|alone| alone.possible);
            let pictures = positions.iter().filter(|_| !sampled).filter_map(|game| game.picture());
            Board {
                size: [picture.rows, picture.columns],
                hidden: hidden.map(|cell| index(&picture, cell)).collect(),
                named: picture.named.iter().map(|&cell| Some(index(&picture, cell?))).collect(),
                possible: pictures.map(|picture| self.set(&picture)).collect(),
            }
        });
        let turn = |turn: &interactor::Turn| Turn(excerpt(&turn.action), turn.reply.clone());
        Game {
            opening: game.opening(),
            secret,
            left: positions.iter().map(|game| game.candidates()).collect(),
            turns: played.turns().iter().map(turn).collect(),
            spent: game.spent(),
            board,
            fixed: game.secret().is_some(),
            sampled,
        }
    }

    /// The game at its start and after each turn, for as long as it goes on. A game with a fixed
    /// secret is played again on all secrets, to show what the solution could know.
    fn positions(&mut self, played: &Played) -> Vec<Box<dyn interactor::Game>> {
        if self.budget == 0 {
            return Vec::new();
        }
        let start = match played.start().secret() {
            None => Some(played.start().fork()),
            Some(_) => {
                let opening = played.start().opening();
                let game = self.problem.open(&mut Words::new(&opening), &mut Rng::with_seed(0));
                game.ok().filter(|game| game.is_complete())
            }
        };
        let cost = start.as_ref().map_or(0, |start| start.candidates());
        self.budget = self.budget.saturating_sub(cost.max(LEAST_COST));
        let mut turns = played.turns().iter();
        successors(start, |game| after(&**game, turns.next()?)).collect()
    }

    fn set(&mut self, picture: &Picture) -> usize {
        let (mut stretches, mut end) = (Vec::new(), 0);
        for cell in picture.possible.iter().map(|&cell| index(picture, cell)) {
            match stretches.last_mut() {
                Some(inside) if cell == end => *inside += 1,
                _ => stretches.extend([cell - end, 1]),
            }
            end = cell + 1;
        }
        let next = self.sets.len();
        *self.sets.entry(stretches).or_insert(next)
    }
}

/// The game after a turn, unless it refuses the action or the reply ends it.
fn after(
    game: &dyn interactor::Game,
    turn: &interactor::Turn,
) -> Option<Box<dyn interactor::Game>> {
    let mut game = game.fork();
    game.hear(&mut Input::whole(&turn.action)).ok()?;
    if let Some(reply) = &turn.reply {
        let choice = (0..game.choices()).find(|&choice| game.reply_text(choice) == *reply)?;
        game.reply(choice).ok().and(game.owed())?;
    }
    Some(game)
}

fn refused_cell(played: &Played) -> Option<u64> {
    let picture = played.game().picture()?;
    Some(index(&picture, (*picture.named.get(played.turns().len())?)?))
}

fn index(picture: &Picture, cell: Cell) -> u64 {
    (cell.row - 1) * picture.columns + cell.column - 1
}
