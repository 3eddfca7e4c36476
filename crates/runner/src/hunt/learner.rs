//! Learns a model of the solution from its games, and plays the model's longest games and its least
//! tried moves. A wrong guess comes back as a game that the next model must explain. A model only
//! picks games: it proves nothing.
//!
//! There are two models, and the hunt gives its work to the one whose games turn out long. The
//! [`Machine`] suits a solution with a little state of its own, such as a sweep. [`Beliefs`] suits
//! one that goes by what the judge knows too. Each gives a [`Graph`], in which games are paths.

mod beliefs;
mod graph;
mod history;
mod machine;
mod positions;

use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use fogboard_interactor::{Game, Turn};

use super::plan::{Plan, Step, Style, View};
use super::shares::Source;
use super::tree::{NodeId, Symbol, Symbols};
use beliefs::Beliefs;
use graph::{Graph, Paths};
use machine::Machine;
use positions::Positions;

/// The most turns that a game is planned for, whatever its limit.
const LONGEST_PLAN: usize = 20_000;

/// How many steps of thought, for which all threads wait, cost as much as a line of dialogue.
const STEPS_A_LINE: f64 = 300.0;

/// The turns after a rarely tried move, in which a wrong guess of its state can show.
const PROBE: Range<usize> = 8..28;

/// How many games are planned from one draw of the edges to trust.
const BATCH: usize = 60;

pub(super) struct Learner {
    root: NodeId,
    start: Arc<dyn Game>,
    /// The turns in a game that goes over the limit, if that is within reach.
    horizon: usize,
    machine: Machine,
    positions: Positions,
    beliefs: Beliefs,
}

impl Learner {
    pub(super) fn new(root: NodeId, start: Arc<dyn Game>, limit: usize) -> Self {
        let (machine, beliefs) = (Machine::default(), Beliefs::default());
        Self {
            root,
            positions: Positions::new(&*start),
            start,
            horizon: limit.min(LONGEST_PLAN) + 2,
            machine,
            beliefs,
        }
    }

    /// The root of the setup that it studies.
    pub(super) fn root(&self) -> NodeId {
        self.root
    }

    pub(super) fn learn(
        &mut self,
        source: Source,
        actions: &[Symbol],
        turns: &[Turn],
        views: &[View],
        symbols: &mut Symbols,
    ) {
        self.beliefs.learn(actions, turns, views);
        // The games of the walk and of the other model are many, and say little of a machine.
        if matches!(source, Source::Machine | Source::Chance) {
            let reply = |turn: &Turn| symbols.number(turn.reply.as_deref().unwrap_or_default());
            self.machine.learn(actions, &turns.iter().map(reply).collect::<Vec<_>>());
        }
    }

    /// Up to `count` games from one of the models, and the work that this took, in lines.
    pub(super) fn plan(
        &mut self,
        source: Source,
        count: usize,
        symbols: &mut Symbols,
        rng: &mut Rng,
    ) -> (Vec<Plan>, f64) {
        let mut work = 0;
        let mut games = if source == Source::Machine {
            work += self.machine.fold();
            let graph = self.positions.product(&self.machine, symbols, &mut work);
            self.games_of_machine(&graph, count, rng, &mut work)
        } else {
            self.beliefs.games(count, self.horizon, rng, &mut work)
        };
        // Each run gets its part of the long games.
        rng.shuffle(&mut games);
        let (start, root) = (&self.start, Some(self.root));
        let plan =
            |(steps, style)| Plan { start: start.clone(), root, steps, style, seed: rng.u64(..) };
        (games.into_iter().map(plan).collect(), work as f64 / STEPS_A_LINE)
    }

    /// Half the games try the least tried moves, and the others are the longest or go in cycles.
    fn games_of_machine(
        &self,
        graph: &Graph,
        count: usize,
        rng: &mut Rng,
        work: &mut usize,
    ) -> Vec<(Vec<Step>, Style)> {
        // One edge for each move of the machine, whichever secret it is for.
        let mut rare = vec![None; self.machine.moves()];
        for (index, edge) in graph.edges.iter().enumerate() {
            if let Some(best) = rare.get_mut(edge.class as usize) {
                *best = (*best).max(Some((rng.u32(..), index)));
            }
        }
        let mut rare: Vec<_> = rare.into_iter().flatten().map(|(_, edge)| edge).collect();
        rare.sort_by_cached_key(|&edge| {
            (u64::from(graph.edges[edge].tried) + 1) * rng.u64(256..1024)
        });
        let shortest = graph.shortest();
        // A counter shows only when replies that are alike come in a row.
        let classes = self.machine.classes();
        let probe = |&edge: &usize| {
            let favoured = classes.get(rng.usize(..=classes.len())).cloned().unwrap_or_default();
            (graph.steps_through(&shortest, edge), Style::Favouring(favoured, rng.usize(PROBE)))
        };
        let mut games: Vec<_> = rare.iter().cycle().take(count / 2).map(probe).collect();

        while games.len() < count && !graph.edges.is_empty() {
            // A guess that was tried little is often wrong, and a wrong one often makes a cycle.
            let doubt = 1 << rng.u32(..4);
            let paths = Paths::new(graph, rng, |edge, rng| {
                edge.tried >= doubt || rng.u32(..4 * doubt) < edge.tried
            });
            *work += 4 * graph.edges.len();
            let batch = BATCH.max(count / 16).min(count - games.len());
            let cycles = paths.cycles(&shortest, batch / 6, self.horizon);
            let long = (cycles.len()..batch)
                .map(|_| paths.long_game(rng, self.horizon))
                .collect::<Vec<_>>();
            games.extend(cycles.into_iter().chain(long).map(|steps| (steps, Style::Weighted(2))));
        }
        games
    }
}
