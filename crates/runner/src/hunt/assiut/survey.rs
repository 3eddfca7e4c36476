//! Searches the whole model for streaks that are possible but were never given, and writes the
//! scripts that give them. A streak is split in two halves that meet in one position, so the cost
//! grows with the paths of three steps and not of six.

use std::collections::hash_map::Entry;

use fogboard_geometry::{Direction, Square};
use fogboard_interactor::assiut::MAX_MOVES;
use fogboard_protocol::assiut::Reply;

use super::Table;
use super::model::Model;
use super::streaks::{Streak, Streaks};
use crate::script::Step;

/// The most positions that are searched.
const POSITIONS: usize = 100_000;
/// The most scripts of either kind from one survey.
const SCRIPTS: usize = 8000;

/// Three steps, as octal digits.
type Half = usize;
const HALVES: usize = 512;
/// A set of halves: the first step picks the word.
type Halves = [u64; 8];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Impossible,
    /// The solution has not met the position after this step.
    Untried,
    /// It has, but there was no room for it.
    Beyond,
    To(u32),
}

struct Node {
    queen: Square,
    edges: [Edge; 8],
    /// The last step of a shortest way here, and the node that it leaves.
    parent: Option<(u32, u8)>,
}

struct Graph(Vec<Node>);

/// Scripts for new streaks, then scripts that lead into positions that the solution has not met.
pub(super) fn survey(model: &Model, streaks: &Streaks) -> Vec<Vec<Step>> {
    let graph = Graph::of(model);
    let mut scripts = graph.streaks(streaks.clone());
    let untried = (0..graph.0.len()).rev().flat_map(|node| {
        let steps = (0..8).filter(|&step| graph.0[node].edges[step] == Edge::Untried);
        steps.map(|step| graph.script(node, &[step]).0).collect::<Vec<_>>()
    });
    // New streaks are the aim. New positions only lead to more of them.
    scripts.extend(untried.take(SCRIPTS - scripts.len() * 7 / 8));
    scripts
}

impl Graph {
    fn of(model: &Model) -> Self {
        let mut queue: Vec<_> = model.start().map(|start| (start, None)).into_iter().collect();
        let (mut nodes, mut indices) = (Vec::new(), Table::default());
        while let Some(&(at, parent)) = queue.get(nodes.len()) {
            let mut edges = [Edge::Impossible; 8];
            for (step, _) in at.belief.steps() {
                let edge = |next| match indices.entry(model.identity(next)) {
                    Entry::Occupied(entry) => Edge::To(*entry.get()),
                    Entry::Vacant(_) if queue.len() >= POSITIONS => Edge::Beyond,
                    Entry::Vacant(entry) => {
                        queue.push((next, Some((nodes.len() as u32, step as u8))));
                        Edge::To(*entry.insert(queue.len() as u32 - 1))
                    }
                };
                edges[step as usize] = model.after(at, step).map_or(Edge::Untried, edge);
            }
            nodes.push(Node { queen: at.belief.queen(), edges, parent });
        }
        Self(nodes)
    }

    /// The steps from a node that lead to another, with that node.
    fn exits(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        self.0[node].edges.iter().enumerate().filter_map(|(step, edge)| match edge {
            Edge::To(next) => Some((step, *next as usize)),
            _ => None,
        })
    }

    /// For each node, the three steps in a row that are possible from it.
    fn halves(&self) -> Vec<Halves> {
        let possible = |node: &Node| {
            (0..8).filter(|&step| node.edges[step] != Edge::Impossible).map(|step| 1 << step).sum()
        };
        let ones: Vec<u64> = self.0.iter().map(possible).collect();
        let two = |node| self.exits(node).map(|(step, next)| ones[next] << (8 * step)).sum();
        let twos: Vec<u64> = (0..self.0.len()).map(two).collect();
        let three = |node| {
            let mut halves = [0; 8];
            self.exits(node).for_each(|(step, next)| halves[step] = twos[next]);
            halves
        };
        (0..self.0.len()).map(three).collect()
    }

    fn streaks(&self, mut given: Streaks) -> Vec<Vec<Step>> {
        let steps = |first: Half, second: Half| [digits(first), digits(second)].concat();
        let streak = |first, second| then(then(Streak::default(), digits(first)), digits(second));
        let mut wanted = vec![[0u64; 8]; HALVES];
        for (first, second) in (0..HALVES * HALVES).map(|both| (both / HALVES, both % HALVES)) {
            let is_new = given.count(streak(first, second)) == 0;
            wanted[first][second / 64] |= u64::from(is_new) << (second % 64);
        }
        let (halves, mut scripts) = (self.halves(), Vec::new());
        // The deepest come first, as the walk of the tree gives the streaks that open a game.
        for node in (0..self.0.len()).rev() {
            let pairs =
                self.exits(node).flat_map(|(a, next)| self.exits(next).map(move |e| (a, e)));
            for (a, (b, next)) in pairs {
                for (first, middle) in self.exits(next).map(|(c, to)| (a * 64 + b * 8 + c, to)) {
                    for word in 0..8 {
                        while let found @ 1.. = wanted[first][word] & halves[middle][word] {
                            wanted[first][word] ^= 1 << found.trailing_zeros();
                            let second = word * 64 + found.trailing_zeros() as usize;
                            if given.count(streak(first, second)) == 0 {
                                scripts.push(self.tour(node, &steps(first, second), &mut given));
                            }
                            if scripts.len() == SCRIPTS {
                                return scripts;
                            }
                        }
                    }
                }
            }
        }
        scripts
    }

    /// The script for these steps from a node, and for as many more as give a new streak each.
    fn tour(&self, node: usize, steps: &[usize], given: &mut Streaks) -> Vec<Step> {
        let (mut script, mut at) = self.script(node, steps);
        let mut streak = given.learn(script.iter().copied());
        while let Some(node) = at.filter(|_| script.len() < MAX_MOVES) {
            let is_new = |&(step, _): &(usize, usize)| given.count(streak.then(reply(step))) == 0;
            let Some((step, next)) = self.exits(node).find(is_new) else { break };
            script.push((self.0[node].queen, reply(step)));
            (streak, at) = (streak.then(reply(step)), Some(next));
            given.add(streak);
        }
        script
    }

    /// The shortest way to a node and then these steps, and the node where they end, if any.
    fn script(&self, node: usize, steps: &[usize]) -> (Vec<Step>, Option<usize>) {
        let way = std::iter::successors(self.0[node].parent, |&(n, _)| self.0[n as usize].parent);
        let mut script: Vec<_> =
            way.map(|(node, step)| (self.0[node as usize].queen, reply(step.into()))).collect();
        script.reverse();
        let end = steps.iter().try_fold(node, |at, &step| {
            script.push((self.0[at].queen, reply(step)));
            self.exits(at).find(|exit| exit.0 == step).map(|(_, next)| next)
        });
        script.truncate(MAX_MOVES);
        (script, end)
    }
}

fn digits(half: Half) -> [usize; 3] {
    [half / 64, half / 8 % 8, half % 8]
}

fn then(streak: Streak, steps: [usize; 3]) -> Streak {
    steps.into_iter().map(reply).fold(streak, Streak::then)
}

fn reply(step: usize) -> Reply {
    Reply::Step(Direction::ALL[step])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use arrayvec::ArrayVec;
    use fogboard_belief::assiut::Belief;
    use fogboard_interactor::assiut::Random;
    use fogboard_movement::assiut::RULES;
    use fogboard_strategy::assiut::{Greedy, Strategy};

    use super::*;
    use crate::hunt::assiut::streaks::STREAK;
    use crate::hunt::assiut::tests::play;
    use crate::script::steps;

    /// Every six steps in a row that the strategy can meet, found without the model.
    fn possible(strategy: &dyn Strategy) -> HashSet<Vec<Direction>> {
        let answer = |stepped: Belief<'static>| stepped.after_move(strategy.choose(&stepped));
        let mut open = vec![Belief::new(&RULES, strategy.place(&RULES))];
        let mut exits = std::collections::HashMap::new();
        while let Some(at) = open.pop() {
            exits.entry(at).or_insert_with(|| {
                let next: Vec<_> = at.steps().map(|(s, b)| (s, answer(b).unwrap())).collect();
                open.extend(next.iter().map(|&(_, next)| next));
                next
            });
        }
        let mut ends: HashSet<_> = exits.keys().map(|&at| (at, ArrayVec::new())).collect();
        for _ in 0..STREAK {
            let longer = |(at, way): (Belief<'static>, ArrayVec<Direction, STREAK>)| {
                let add = move |step| way.iter().copied().chain([step]).collect();
                exits[&at].iter().map(move |&(step, next)| (next, add(step)))
            };
            ends = ends.into_iter().flat_map(longer).collect();
        }
        ends.into_iter().map(|(_, way)| way.to_vec()).collect()
    }

    #[test]
    fn surveys_end_when_every_possible_streak_was_given() {
        let (mut model, mut given, mut king) = (Model::new(), Streaks::new(), Random::new(1));
        let mut scripts = vec![Vec::new()];
        while !scripts.is_empty() {
            for script in scripts {
                let game = play(&Greedy, &script, &mut king);
                model.learn(&game, 0);
                given.learn(steps(&game));
            }
            scripts = survey(&model, &given);
        }
        for way in possible(&Greedy) {
            let streak = way.iter().map(|&s| Reply::Step(s)).fold(Streak::default(), Streak::then);
            assert_ne!(given.count(streak), 0, "{way:?}");
        }
    }
}
