//! Random small puzzles, with free moves, choices, circles and false symmetries, against a plain
//! computation over every belief.

use std::collections::HashMap;

use fastrand::Rng;
use fogboard_belief::puzzle::{About, Belief, Misread, Puzzle, Split, Step, Words};
use fogboard_search::minimax::{self, Error, Solver};
use itertools::Itertools;
use quickcheck::{Gen, QuickCheck};

use super::{limits, longest_game};

#[derive(Clone, Copy, Debug)]
enum Entry {
    Reply(u8, usize),
    Last(u8),
    Silent(usize),
    Right,
    Wrong,
    Illegal,
}

#[derive(Debug)]
struct Table {
    secrets: usize,
    /// By action, and then by state.
    entries: Vec<Vec<Vec<Entry>>>,
    free: Vec<usize>,
}

impl Table {
    fn random(rng: &mut Rng) -> Self {
        let (states, is_moving, has_choices) = (rng.usize(1..=7), rng.bool(), rng.u8(..3) == 0);
        let has_free_moves = rng.u8(..3) == 0;
        let entry = |rng: &mut Rng, kind, state| {
            let next = if is_moving && rng.bool() { rng.usize(..states) } else { state };
            match (kind, rng.u8(..12)) {
                (0 | 1, 0..5) => Entry::Right,
                (0 | 1, _) => Entry::Wrong,
                (_, 0) => Entry::Illegal,
                (2, _) if has_free_moves => Entry::Silent(next),
                (_, 1..3) => Entry::Last(9),
                _ => Entry::Reply(rng.u8(..3), next),
            }
        };
        let action = |rng: &mut Rng| {
            let kind = rng.u8(..7);
            let steps = |state| {
                let count = 1 + usize::from(has_choices && rng.u8(..3) == 0);
                (0..count).map(|_| entry(rng, kind, state)).collect()
            };
            (0..states).map(steps).collect()
        };
        let entries = (0..rng.usize(2..=9)).map(|_| action(rng)).collect_vec();
        let free = (0..entries.len()).filter(|_| has_free_moves && rng.u8(..4) == 0).collect();
        Self { secrets: rng.usize(states.div_ceil(2)..=states), entries, free }
    }

    /// Lowers the value of every belief until none changes.
    fn plain_value(&self) -> Option<usize> {
        let beliefs = (0..self.entries[0].len()).powerset().skip(1).collect_vec();
        let mut values = HashMap::<Vec<usize>, usize>::new();
        loop {
            let value = |states: &Vec<usize>, action| {
                let belief = Belief::new(states.clone()).unwrap();
                let Split::Branches(branches) = belief.split(self, &(), &action).unwrap() else {
                    return None;
                };
                let cost = usize::from(branches[0].reply.is_some() && !self.is_free(&action));
                let mut nexts = branches.iter().filter_map(|branch| branch.next.as_ref());
                nexts.try_fold(cost, |most, next| {
                    let states = next.members().iter().map(|&(state, _)| state).collect_vec();
                    Some(most.max(cost + values.get(&states)?))
                })
            };
            let best = |states: &Vec<usize>| {
                let least =
                    (0..self.entries.len()).filter_map(|action| value(states, action)).min();
                Some((states.clone(), least?))
            };
            let lowered = beliefs.iter().filter_map(best).collect();
            if lowered == values {
                return values.get(&(0..self.secrets).collect_vec()).copied();
            }
            values = lowered;
        }
    }
}

impl Puzzle for Table {
    type Setup = ();
    type State = usize;
    type Action = usize;
    type Reply = u8;

    fn about(&self) -> About {
        About::new("table", "A table", "a number")
    }

    fn limit(&self, (): &()) -> usize {
        99
    }

    fn states(&self, (): &()) -> impl Iterator<Item = usize> {
        0..self.secrets
    }

    fn read_action(&self, (): &(), _: &mut Words) -> Result<usize, Misread> {
        Err(Misread::Form)
    }

    fn act(
        &self,
        (): &(),
        &state: &usize,
        &action: &usize,
    ) -> impl IntoIterator<Item = Step<Self>> {
        self.entries[action][state].iter().map(|&entry| match entry {
            Entry::Reply(reply, next) => Step::Reply(reply, next),
            Entry::Last(reply) => Step::LastReply(reply),
            Entry::Silent(next) => Step::Silent(next),
            Entry::Right => Step::Right,
            Entry::Wrong => Step::Wrong,
            Entry::Illegal => Step::Illegal("the table says so"),
        })
    }

    fn is_free(&self, action: &usize) -> bool {
        self.free.contains(action)
    }

    fn actions(&self, (): &()) -> Option<impl Iterator<Item = usize>> {
        Some(0..self.entries.len())
    }

    fn images(&self, (): &(), &state: &usize) -> Vec<usize> {
        vec![self.entries[0].len() - 1 - state, state ^ 1]
    }
}

#[test]
fn values_are_exact_and_best_actions_achieve_them() {
    fn property(seed: u64) -> bool {
        let rng = &mut Rng::with_seed(seed);
        // Small seeds recur, so each stands for several tables.
        (0..10).all(|_| {
            let table = Table::random(rng);
            let start = minimax::start(&table, &()).unwrap();
            let mut solver = Solver::new(&table, &(), &limits(rng.usize(1..=2)));
            let mut best = |belief: &_| solver.best(belief, |_| false).unwrap();
            let value = best(&start).map(|best| best.value);
            assert_eq!(value, table.plain_value(), "{table:?}");
            let choose = &mut |belief: &_, _| best(belief).unwrap().action;
            value.is_none_or(|value| longest_game((&table, &()), &start, 0, choose) == value)
        })
    }
    let rng = Gen::from_size_and_seed(100, 10);
    QuickCheck::new().rng(rng).tests(200).min_tests_passed(200).quickcheck(property as fn(_) -> _);
}

#[test]
fn contradictions_are_errors_that_name_the_state_and_the_action() {
    for (entries, trouble) in [
        (vec![], "the rules give no reply and no end"),
        (vec![Entry::Silent(1)], "the action both gets a reply and gets none"),
        (vec![Entry::Last(0)], "one reply both ends the game and lets it go on"),
    ] {
        let answer = vec![vec![Entry::Right]; 2];
        let entries = vec![answer, vec![vec![Entry::Reply(0, 0)], entries]];
        let table = Table { secrets: 2, entries, free: Vec::new() };
        let Err(Error::Contradiction(found)) = minimax::solve(&table, &(), &limits(1), |_| false)
        else {
            panic!("{trouble}: no error")
        };
        assert_eq!((&*found.state, &*found.action, found.trouble), ("1", "1", trouble));
    }
}
