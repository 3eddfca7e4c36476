//! The model that a solution is a small machine: each state has an action, and a next state for each
//! reply.
//!
//! The games are kept as a tree, and folded from the root down. A node next to the states so far is
//! merged with the state that agrees with the most of its subtree, or else becomes a new state. Only
//! games that the machine could not foretell with confidence are kept.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::hunt::tree::Symbol;

/// The most nodes in the tree of games, and the most states. A solution that needs more is no small
/// machine.
const MOST_NODES: usize = 400_000;
const MOST_STATES: usize = 4000;

/// The most different replies. Each takes a column in every node.
const MOST_REPLIES: usize = 12;

/// A game that takes only moves that were tried this often, and goes as foretold, is not kept.
const CONFIDENT: u32 = 12;

/// No node. The root is never entered again.
const NONE: u32 = 0;

/// A history or a state.
#[derive(Clone, Copy)]
struct Node {
    action: Symbol,
    next: [u32; MOST_REPLIES],
    /// The games that came to it, and those that left it by each reply.
    visits: u32,
    tried: [u32; MOST_REPLIES],
}

impl Node {
    fn new(action: Symbol) -> Self {
        Self { action, next: [NONE; MOST_REPLIES], visits: 0, tried: [0; MOST_REPLIES] }
    }
}

pub(super) struct Machine {
    /// The replies that have a column.
    replies: Vec<Symbol>,
    tree: Vec<Node>,
    /// The start comes first.
    states: Vec<Node>,
    /// Whether the tree has grown since it was folded.
    is_stale: bool,
}

/// What the machine knows of a reply in a state.
pub(super) struct Move {
    /// Its number, below [`Machine::moves`].
    pub(super) number: u32,
    pub(super) to: Option<u32>,
    pub(super) tried: u32,
}

impl Machine {
    pub(super) fn new() -> Self {
        Self { replies: Vec::new(), tree: Vec::new(), states: Vec::new(), is_stale: false }
    }

    pub(super) fn moves(&self) -> usize {
        self.states.len() * MOST_REPLIES
    }

    /// The action in a state, if there is such a state.
    pub(super) fn action(&self, state: u32) -> Option<Symbol> {
        Some(self.states.get(state as usize)?.action)
    }

    /// The move for a reply, unless that has no column.
    pub(super) fn after(&self, state: u32, reply: Symbol) -> Option<Move> {
        let column = self.replies.iter().position(|&known| known == reply)?;
        let Node { next, tried, .. } = &self.states[state as usize];
        let (number, to) = (state * MOST_REPLIES as u32 + column as u32, next[column]);
        Some(Move { number, to: (to != NONE).then_some(to), tried: tried[column] })
    }

    fn column(&mut self, reply: Symbol) -> Option<usize> {
        if !self.replies.contains(&reply) && self.replies.len() < MOST_REPLIES {
            self.replies.push(reply);
        }
        self.replies.iter().position(|&known| known == reply)
    }

    /// Takes in a game's actions, and the reply to each.
    pub(super) fn learn(&mut self, actions: &[Symbol], replies: &[Symbol]) {
        let columns: Vec<_> =
            replies[..replies.len() - 1].iter().map_while(|&reply| self.column(reply)).collect();
        let foretold =
            columns.iter().zip(&actions[1..]).try_fold(0, |state, (&column, &action)| {
                let Node { next, tried, .. } = self.states.get(state as usize)?;
                (tried[column] >= CONFIDENT && self.action(next[column]) == Some(action))
                    .then_some(next[column])
            });
        if foretold.is_some() || self.tree.len() >= MOST_NODES {
            return;
        }
        if self.tree.is_empty() {
            self.tree.push(Node::new(actions[0]));
        }
        let mut node = 0;
        for (&column, &action) in columns.iter().zip(&actions[1..]) {
            if self.tree[node].next[column] == NONE {
                self.tree[node].next[column] = self.tree.len() as u32;
                self.tree.push(Node::new(action));
            }
            self.tree[node].tried[column] += 1;
            node = self.tree[node].next[column] as usize;
            self.tree[node].visits += 1;
        }
        self.is_stale = true;
    }

    /// Brings the states up to date, and gives the steps that this took.
    pub(super) fn fold(&mut self) -> usize {
        if !std::mem::take(&mut self.is_stale) {
            return 0;
        }
        let mut folding =
            Folding { nodes: self.tree.clone(), joined: Vec::new(), work: 4 * self.tree.len() };
        let (mut states, mut numbers) = (vec![0], vec![NONE; self.tree.len()]);
        let mut by_action: HashMap<Symbol, Vec<u32>> = HashMap::default();
        loop {
            // The nodes next to the states. Those with the most evidence are settled first.
            let exits = states
                .iter()
                .flat_map(|&state| (0..self.replies.len()).map(move |column| (state, column)));
            let target = |&(state, column): &(u32, usize)| {
                folding.nodes[state as usize].next[column] as usize
            };
            let mut border: Vec<_> =
                exits.filter(|exit| target(exit) != 0 && numbers[target(exit)] == NONE).collect();
            border.sort_by_key(|exit| Reverse(folding.nodes[target(exit)].visits));
            if border.is_empty() || states.len() >= MOST_STATES {
                break;
            }
            for &(state, column) in &border[..border.len().div_ceil(4)] {
                let node = folding.nodes[state as usize].next[column];
                let alike = by_action.entry(folding.nodes[node as usize].action).or_default();
                let scores = alike
                    .iter()
                    .filter_map(|&into| Some((folding.score(state, column, into)?, Reverse(into))));
                if let Some((_, Reverse(into))) = scores.max() {
                    folding.merge(state, column, into);
                } else {
                    numbers[node as usize] = states.len() as u32;
                    states.push(node);
                    alike.push(node);
                }
            }
        }
        let state = |&node: &u32| {
            let node = folding.nodes[node as usize];
            Node { next: node.next.map(|to| numbers[to as usize]), ..node }
        };
        self.states = states.iter().map(state).collect();
        folding.work
    }
}

/// The tree while it is being folded.
struct Folding {
    nodes: Vec<Node>,
    /// The edges that a trial has filled in.
    joined: Vec<(u32, usize)>,
    work: usize,
}

impl Folding {
    /// The nodes that agree if the subtree after a state's reply is laid over `into`, or `None` if
    /// one does not. Nothing changes.
    fn score(&mut self, state: u32, column: usize, into: u32) -> Option<usize> {
        let node = std::mem::replace(&mut self.nodes[state as usize].next[column], into);
        let agreed = self.overlay(into, node, false);
        for (node, column) in self.joined.drain(..) {
            self.nodes[node as usize].next[column] = NONE;
        }
        self.nodes[state as usize].next[column] = node;
        agreed
    }

    fn merge(&mut self, state: u32, column: usize, into: u32) {
        let node = std::mem::replace(&mut self.nodes[state as usize].next[column], into);
        self.overlay(into, node, true);
        self.joined.clear();
    }

    fn overlay(&mut self, into: u32, from: u32, is_final: bool) -> Option<usize> {
        let source = self.nodes[from as usize];
        self.work += 4;
        let target =
            Some(&mut self.nodes[into as usize]).filter(|target| target.action == source.action)?;
        if is_final {
            target.visits += source.visits;
            target.tried.iter_mut().zip(source.tried).for_each(|(sum, tried)| *sum += tried);
        }
        let mut agreed = 1;
        for (column, child) in
            source.next.into_iter().enumerate().filter(|&(_, child)| child != NONE)
        {
            match self.nodes[into as usize].next[column] {
                NONE => {
                    self.nodes[into as usize].next[column] = child;
                    self.joined.push((into, column));
                }
                next => agreed += self.overlay(next, child, is_final)?,
            }
        }
        Some(agreed)
    }
}
