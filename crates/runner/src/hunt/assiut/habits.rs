//! A guess for solutions that keep no belief, such as a sweep along the rows: that the queen's move
//! follows from her last move and the king's step. Such a machine is small enough to search whole,
//! so its longest games and its rarest corners are computed, not stumbled on.

use std::collections::BTreeMap;

use fastrand::Rng;
use fogboard_geometry::{Direction, Square, SquareSet};
use fogboard_interactor::assiut::{Game, MAX_MOVES};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_protocol::assiut::Reply;

use crate::script::Step;

/// Where the queen came from, and where she stands. After the placement they are the same.
pub(super) type Stride = (Square, Square);

/// The kings that are possible after each stride, at one turn of any game.
type Layer = BTreeMap<Stride, SquareSet>;

pub(super) struct Habits {
    /// The latest move after each stride and step.
    moves: Vec<Option<Square>>,
    kept: usize,
    broken: usize,
}

impl Habits {
    pub(super) fn new() -> Self {
        Self { moves: vec![None; 64 * 64 * 8], kept: 0, broken: 0 }
    }

    /// Whether the solution has never broken a habit.
    pub(super) fn are_exact(&self) -> bool {
        self.broken == 0
    }

    /// Whether it keeps to them often enough for [`Habits::scripts`] to be worth playing.
    pub(super) fn are_strong(&self) -> bool {
        self.broken * 8 <= self.kept
    }

    pub(super) fn after(&self, stride: Stride, step: Direction) -> Option<Square> {
        self.moves[slot(stride, step)]
    }

    pub(super) fn learn(&mut self, game: &Game) {
        let mut origin = game.turns()[0].belief.queen();
        for pair in game.turns().windows(2) {
            let [queen, to] = [pair[0], pair[1]].map(|turn| turn.belief.queen());
            let Some(Reply::Step(step)) = pair[0].reply else { break };
            match self.moves[slot((origin, queen), step)].replace(to) {
                Some(before) if before == to => self.kept += 1,
                Some(_) => self.broken += 1,
                None => {}
            }
            origin = queen;
        }
    }

    /// Up to `count` scripts. The first and every fourth is as long as any that the habits allow;
    /// the others end in a step after which no habit is known, if there is one.
    pub(super) fn scripts(&self, placement: Square, count: usize, rng: &mut Rng) -> Vec<Vec<Step>> {
        let layers = self.layers(placement);
        let mut untried = BTreeMap::new();
        let mut last = Vec::new();
        for (turn, layer) in layers.iter().enumerate() {
            let steps: Vec<_> = steps(layer).map(|edge| (turn, edge)).collect();
            for &(turn, edge @ (stride, step, _)) in &steps {
                if self.after(stride, step).is_none() {
                    untried.entry((stride, step)).or_insert((turn, edge));
                }
            }
            last = if steps.is_empty() { last } else { steps };
        }
        let mut untried: Vec<_> = untried.into_values().collect();
        rng.shuffle(&mut untried);
        let script = |index: usize| {
            let corner = if index.is_multiple_of(4) { None } else { untried.pop() };
            let (turn, edge) = corner.or_else(|| rng.choice(&last).copied())?;
            Some(self.trace(&layers[..turn], edge, rng))
        };
        (0..count).filter_map(script).collect()
    }

    fn layers(&self, placement: Square) -> Vec<Layer> {
        let kings = RULES.grid().all().without(placement);
        let first = Layer::from([((placement, placement), kings)]);
        let next = |layer: &Layer| {
            let mut next = Layer::new();
            for (stride, step, kings) in steps(layer) {
                if let Some(to) = self.after(stride, step) {
                    next.entry((stride.1, to)).and_modify(|all| *all |= kings).or_insert(kings);
                }
            }
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(first), next).take(MAX_MOVES + 1).collect()
    }

    /// Follows one real king back from an edge to the placement.
    fn trace(&self, earlier: &[Layer], edge: Edge, rng: &mut Rng) -> Vec<Step> {
        let (mut stride, mut step, kings) = edge;
        let mut king = kings.iter().nth(rng.usize(..kings.len())).expect("an edge has a king");
        let mut script = vec![(stride.1, Reply::Step(step))];
        for layer in earlier.iter().rev() {
            king = BOARD.step(king, step.opposite()).expect("he came from there");
            let sources = steps(layer).filter(|&(before, step, kings)| {
                before.1 == stride.0
                    && kings.contains(king)
                    && self.after(before, step) == Some(stride.1)
            });
            (stride, step, _) = sources.max_by_key(|_| rng.u32(..)).expect("he got there somehow");
            script.push((stride.1, Reply::Step(step)));
        }
        script.reverse();
        script
    }
}

/// A stride, a step that some king can answer it with, and the kings after that.
type Edge = (Stride, Direction, SquareSet);

fn steps(layer: &Layer) -> impl Iterator<Item = Edge> {
    let edges = layer.iter().flat_map(|(&stride, &kings)| {
        Direction::ALL.map(|step| (stride, step, RULES.step_kings(stride.1, kings, step)))
    });
    edges.filter(|(_, _, kings)| !kings.is_empty())
}

fn slot((origin, queen): Stride, step: Direction) -> usize {
    (origin.index() * 64 + queen.index()) * 8 + step as usize
}
