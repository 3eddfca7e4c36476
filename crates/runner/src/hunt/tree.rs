//! The tree of all games of a deterministic solution, and the walk that plays each once.
//!
//! A node is a whole history, never a belief: somebody else's program may remember more than its
//! belief. A node is made only from a move that arrived while no later reply was waiting. A game's
//! end counts only once the solution has shown in the same way that it understood it: by its first
//! move of another game, or by its exit if a run is one game.

use std::collections::VecDeque;
use std::sync::Arc;

use fogboard_interactor::Turn;
use foldhash::HashMap;

/// The most nodes and edges together. Each takes about 20 and 4 bytes.
const CAPACITY: usize = 24_000_000;

/// The number of a text in [`Symbols`].
pub(super) type Symbol = u32;
pub(super) type NodeId = u32;

/// The messages that have been seen, each stored once.
#[derive(Default)]
pub(super) struct Symbols {
    texts: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, Symbol>,
}

impl Symbols {
    pub(super) fn number(&mut self, text: &str) -> Symbol {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            let (number, text) = (self.texts.len() as Symbol, Arc::from(text));
            self.numbers.insert(Arc::clone(&text), number);
            self.texts.push(text);
            number
        })
    }

    pub(super) fn find(&self, text: &str) -> Option<Symbol> {
        self.numbers.get(text).copied()
    }

    pub(super) fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol as usize]
    }
}

/// An edge that no game has taken, one that the walk has handed out, and one that ends the game.
/// Any other edge is the node that it leads to.
const UNTRIED: u32 = u32::MAX;
const HANDED_OUT: u32 = u32::MAX - 1;
const END: u32 = u32::MAX - 2;

/// A history, and the action that the solution took after it. A *root* stands before a setup's first
/// action: it has no action and no parent, and one edge.
struct Node {
    action: Symbol,
    parent: Option<(NodeId, u32)>,
    /// Its edges, one for each of the judge's choices.
    first_edge: u32,
    choices: u32,
    /// How many of them still lead to a game that was not played.
    unfinished: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<u32>,
    /// By depth, the nodes that may have an untried edge.
    open: Vec<VecDeque<NodeId>>,
    is_full: bool,
}

/// What a game was to the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Growth {
    New,
    Known,
    /// The same history got another move before.
    Varied,
}

impl Tree {
    pub(super) fn add_root(&mut self) -> NodeId {
        self.add_node(0, None, 1)
    }

    fn add_node(&mut self, action: Symbol, parent: Option<(NodeId, u32)>, choices: u32) -> NodeId {
        let first_edge = self.edges.len() as u32;
        self.edges.resize(self.edges.len() + choices as usize, UNTRIED);
        self.nodes.push(Node { action, parent, first_edge, choices, unfinished: choices });
        self.nodes.len() as NodeId - 1
    }

    fn slot(&self, node: NodeId, choice: usize) -> usize {
        self.nodes[node as usize].first_edge as usize + choice
    }

    /// The node after a choice, and the action there, if they are known.
    pub(super) fn child(&self, node: NodeId, choice: usize) -> Option<(NodeId, Symbol)> {
        let child = self.edges[self.slot(node, choice)];
        Some((child, self.nodes.get(child as usize)?.action))
    }

    /// Whether some game that goes on with this choice is still to be played, and not yet planned.
    pub(super) fn is_open(&self, node: NodeId, choice: usize) -> bool {
        match self.edges[self.slot(node, choice)] {
            UNTRIED => true,
            HANDED_OUT | END => false,
            child => !self.is_finished(child),
        }
    }

    /// Whether every game through a node has been played.
    pub(super) fn is_finished(&self, node: NodeId) -> bool {
        self.nodes[node as usize].unfinished == 0
    }

    /// Whether something was left out to bound the memory.
    pub(super) fn is_full(&self) -> bool {
        self.is_full
    }

    /// Takes in a game that was won: its actions, and its turns. `is_confirmed` says whether its end
    /// counts.
    pub(super) fn add(
        &mut self,
        root: NodeId,
        actions: &[Symbol],
        turns: &[Turn],
        is_confirmed: bool,
    ) -> Growth {
        let (mut at, mut growth) = ((root, 0), Growth::Known);
        for (depth, (&action, turn)) in actions.iter().zip(turns).enumerate() {
            let slot = self.slot(at.0, at.1 as usize);
            if matches!(self.edges[slot], UNTRIED | HANDED_OUT) {
                self.is_full |= 5 * self.nodes.len() + self.edges.len() + turn.choices > CAPACITY;
                if self.is_full {
                    return Growth::New;
                }
                let node = self.add_node(action, Some(at), turn.choices as u32);
                (self.edges[slot], growth) = (node, Growth::New);
                self.open.resize_with(self.open.len().max(depth + 1), VecDeque::new);
                self.open[depth].push_back(node);
            }
            match self.child(at.0, at.1 as usize) {
                Some((node, known)) if known == action => at = (node, turn.choice as u32),
                _ => return Growth::Varied,
            }
        }
        let slot = self.slot(at.0, at.1 as usize);
        if is_confirmed && self.edges[slot] != END {
            (self.edges[slot], growth) = (END, Growth::New);
            let mut next = Some(at);
            while let Some(node) = next.map(|(node, _)| &mut self.nodes[node as usize]) {
                node.unfinished -= 1;
                next = node.parent.filter(|_| node.unfinished == 0);
            }
        }
        growth
    }

    /// A root, and the choices from there to a shallowest edge that was not handed out yet.
    pub(super) fn next_branch(&mut self) -> Option<(NodeId, Vec<u32>)> {
        let (mut node, choice) = loop {
            let level = self.open.iter_mut().find(|level| !level.is_empty())?;
            let Node { first_edge, choices, .. } = self.nodes[level[0] as usize];
            let edges = &mut self.edges[first_edge as usize..][..choices as usize];
            if let Some(choice) = edges.iter().position(|&edge| edge == UNTRIED) {
                edges[choice] = HANDED_OUT;
                break (level[0], choice as u32);
            }
            level.pop_front();
        };
        let mut choices = vec![choice];
        while let Some((parent, choice)) = self.nodes[node as usize].parent {
            choices.push(choice);
            node = parent;
        }
        // The root's only edge is no choice of the judge.
        choices.pop();
        choices.reverse();
        Some((node, choices))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fastrand::Rng;
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    /// The judge's choices after a history, in a random game of at most 6 turns. 0 ends the game.
    fn choices(seed: u64, history: &[usize]) -> usize {
        let seed = history.iter().fold(seed, |seed, &c| Rng::with_seed(seed).u64(..) ^ c as u64);
        Rng::with_seed(seed).usize(usize::from(history.is_empty())..4)
            * usize::from(history.len() < 6)
    }

    fn games(seed: u64, history: &[usize]) -> usize {
        let after = |choice| games(seed, &[history, &[choice]].concat());
        (0..choices(seed, history)).map(after).sum::<usize>().max(1)
    }

    /// Plays these choices, and then always the first.
    fn play(seed: u64, planned: &[u32]) -> (Vec<usize>, Vec<Turn>) {
        let (mut history, mut turns) = (Vec::new(), Vec::new());
        while choices(seed, &history) > 0 {
            let mut turn = Turn::new(String::new(), choices(seed, &history));
            turn.choice = planned.get(turns.len()).map_or(0, |&choice| choice as usize);
            history.push(turn.choice);
            turns.push(turn);
        }
        (history, turns)
    }

    #[test]
    fn the_walk_plays_each_game_once_and_is_finished_only_after_the_last() {
        fn property(seed: u64) -> bool {
            let (mut tree, mut played) = (Tree::default(), HashSet::new());
            let root = tree.add_root();
            let mut next = Some(Vec::new());
            while let Some(planned) = next {
                let (history, turns) = play(seed, &planned);
                let actions = vec![0; turns.len()];
                // An end that was not confirmed finishes nothing.
                tree.add(root, &actions, &turns, false);
                assert!(!tree.is_finished(root) && played.insert(history));
                assert_eq!(tree.add(root, &actions, &turns, true), Growth::New);
                assert_eq!(tree.add(root, &actions, &turns, true), Growth::Known);
                assert_eq!(tree.add(root, &vec![1; turns.len()], &turns, true), Growth::Varied);
                next = tree.next_branch().map(|(_, planned)| planned);
            }
            tree.is_finished(root) && played.len() == games(seed, &[])
        }
        let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
        check = check.tests(200).min_tests_passed(200);
        check.quickcheck(property as fn(u64) -> bool);
    }
}
