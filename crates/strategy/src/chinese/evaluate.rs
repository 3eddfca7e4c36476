//! Plays a strategy against every line of replies.

use std::fmt;

use fogboard_belief::chinese::{Belief, Reply};
use fogboard_geometry::Square;
use fogboard_movement::chinese::Piece;

use super::Strategy;

/// What a strategy asks until it knows the type. Spare queries after that are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    /// Only this type is possible.
    Answer(Piece),
    /// A query, and how play goes on after each reply that it can get.
    Query(Square, Vec<(Reply, Tree)>),
}

impl Tree {
    /// The most queries on any branch.
    pub fn depth(&self) -> usize {
        match self {
            Self::Answer(_) => 0,
            Self::Query(_, next) => {
                1 + next.iter().map(|(_, tree)| tree.depth()).max().unwrap_or(0)
            }
        }
    }
}

/// How a strategy fares against every hidden piece. Prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// It always learns the type.
    #[non_exhaustive]
    Identifies {
        /// The number of queries that it announces.
        queries: usize,
        /// Its decision tree.
        tree: Tree,
    },
    /// Its queries can run out while two types are possible.
    #[non_exhaustive]
    Ambiguous {
        /// The queries and their replies.
        line: Vec<(Square, Reply)>,
        /// Two hidden states of different types that both give those replies.
        states: [(Piece, Square); 2],
    },
}

impl Evaluation {
    /// The number of queries that the strategy asks, if they always reveal the type.
    pub fn worst_case(&self) -> Option<usize> {
        match self {
            Self::Identifies { queries, .. } => Some(*queries),
            Self::Ambiguous { .. } => None,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Identifies { queries, .. } => {
                write!(f, "the strategy always learns the type, with m = {queries}")
            }
            Self::Ambiguous { states: [(one, _), (other, _)], .. } => {
                write!(f, "the strategy cannot always tell a {one} from a {other}")
            }
        }
    }
}

/// The decision tree of a deterministic strategy, or two states that it cannot tell apart.
///
/// # Panics
/// If the strategy asks about a square that is not on the board.
pub fn evaluate(candidates: &Belief, strategy: &mut (impl Strategy + ?Sized)) -> Evaluation {
    let queries = strategy.announce(candidates);
    let mut line = Vec::new();
    match walk(candidates, strategy, queries, &mut line) {
        Ok(tree) => Evaluation::Identifies { queries, tree },
        Err(states) => Evaluation::Ambiguous { line, states },
    }
}

/// On failure, `line` is left as the way to the two states.
fn walk(
    belief: &Belief,
    strategy: &(impl Strategy + ?Sized),
    left: usize,
    line: &mut Vec<(Square, Reply)>,
) -> Result<Tree, [(Piece, Square); 2]> {
    let first = belief.states().next().expect("a belief is never empty");
    let Some(rival) = belief.states().find(|state| state.0 != first.0) else {
        return Ok(Tree::Answer(first.0));
    };
    if left == 0 {
        return Err([first, rival]);
    }
    let query = strategy.query(belief, left);
    let mut branches = Vec::new();
    for (reply, narrowed) in belief.replies(query) {
        line.push((query, reply));
        branches.push((reply, walk(&narrowed, strategy, left - 1, line)?));
        line.pop();
    }
    Ok(Tree::Query(query, branches))
}
