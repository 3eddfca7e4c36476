//! The king's best response to a strategy: a depth-first walk of every position that it reaches.

use std::collections::HashMap;
use std::fmt;

use fogboard_belief::assiut::Belief;
use fogboard_geometry::{Direction, Square};
use fogboard_movement::assiut::Rules;

use super::Strategy;

/// The queen's placement or move, and the king's step in reply.
pub type Turn = (Square, Direction);

/// How a strategy fares against the best king. Prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// It traps every king.
    #[non_exhaustive]
    Wins {
        /// The most moves that it needs. The placement is not one.
        worst_case: usize,
        /// The distinct beliefs in which it has to move.
        positions: usize,
        /// A game of `worst_case` moves, up to the last one.
        line: Vec<Turn>,
        /// The move, or placement, that ends that game.
        last: Square,
    },
    /// The king can run for ever.
    #[non_exhaustive]
    Loops {
        /// The turns from the placement to a belief that recurs.
        lead: Vec<Turn>,
        /// The turns that lead back to that belief.
        cycle: Vec<Turn>,
    },
    /// It picks a square that the queen may not go to.
    #[non_exhaustive]
    Illegal {
        /// The turns before that.
        line: Vec<Turn>,
        /// The square.
        to: Square,
    },
    /// [`evaluate_until`] was told to stop.
    #[non_exhaustive]
    Stopped {
        /// Some king makes it play at least this many moves.
        lower_bound: usize,
    },
}

impl Evaluation {
    /// The most moves that the strategy needs, if it was shown to win.
    pub fn worst_case(&self) -> Option<usize> {
        match self {
            Self::Wins { worst_case, .. } => Some(*worst_case),
            _ => None,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wins { worst_case, .. } => {
                write!(f, "the strategy traps every king, with a worst case of {worst_case}")
            }
            Self::Loops { lead, cycle } => write!(
                f,
                "the strategy can loop: from move {}, the king can repeat a cycle of {} for ever",
                lead.len(),
                cycle.len()
            ),
            Self::Illegal { line, .. } if line.is_empty() => {
                f.write_str("the strategy places the queen off the board")
            }
            Self::Illegal { line, .. } => {
                write!(f, "the strategy's move {} is illegal", line.len())
            }
            Self::Stopped { lower_bound } => {
                write!(f, "the evaluation was stopped; the worst case is at least {lower_bound}")
            }
        }
    }
}

/// The exact worst case of a deterministic strategy, or the game that defeats it.
///
/// It asks the strategy once for each distinct belief that a king can force, and remembers each.
pub fn evaluate<const WORDS: usize>(
    rules: &Rules<WORDS>,
    strategy: &(impl Strategy<WORDS> + ?Sized),
) -> Evaluation {
    evaluate_until(rules, strategy, |_| false)
}

/// Like [`evaluate`], but before each new belief it calls `stop` with the number of those that it
/// remembers, and gives up if that returns true.
pub fn evaluate_until<const WORDS: usize>(
    rules: &Rules<WORDS>,
    strategy: &(impl Strategy<WORDS> + ?Sized),
    mut stop: impl FnMut(usize) -> bool,
) -> Evaluation {
    let placement = strategy.place(rules);
    if !rules.grid().all().contains(placement) {
        return Evaluation::Illegal { line: Vec::new(), to: placement };
    }
    let start = Belief::new(rules, placement);
    let mut known = HashMap::new();
    let mut path = vec![Frame { moved: start, step: 0, worst: 0 }];
    let mut lower_bound = 0;
    loop {
        let depth = path.len();
        let frame = &mut path[depth - 1];
        let Some(&direction) = Direction::ALL.get(frame.step) else {
            let Frame { moved, worst, .. } = *frame;
            path.pop();
            match path.last().and_then(Frame::stepped) {
                Some(belief) => known.insert(belief, Known::Won(worst + 1, moved.queen())),
                None => return longest_game(start, &known),
            };
            continue;
        };
        let Some(belief) = frame.moved.after_step(direction) else {
            frame.step += 1;
            continue;
        };
        match known.get(&belief) {
            Some(&Known::Won(moves, _)) => {
                frame.worst = frame.worst.max(moves);
                frame.step += 1;
                lower_bound = lower_bound.max(depth - 1 + moves);
            }
            Some(&Known::OnPath(first)) => {
                let (lead, cycle) = path.split_at(first);
                return Evaluation::Loops { lead: turns(lead), cycle: turns(cycle) };
            }
            None if stop(known.len()) => {
                return Evaluation::Stopped { lower_bound: lower_bound.max(depth) };
            }
            None => {
                let to = strategy.choose(&belief);
                let Some(moved) = belief.after_move(to) else {
                    return Evaluation::Illegal { line: turns(&path), to };
                };
                known.insert(belief, Known::OnPath(depth));
                path.push(Frame { moved, step: 0, worst: 0 });
            }
        }
    }
}

/// A position in which the king is to step, on the path from the placement.
#[derive(Clone, Copy)]
struct Frame<'r, const WORDS: usize> {
    moved: Belief<'r, WORDS>,
    /// The index of the direction that is being explored.
    step: usize,
    /// The most moves that the earlier directions need.
    worst: usize,
}

impl<'r, const WORDS: usize> Frame<'r, WORDS> {
    fn stepped(&self) -> Option<Belief<'r, WORDS>> {
        self.moved.after_step(Direction::ALL[self.step])
    }
}

/// What is known of a belief in which the queen is to move.
enum Known {
    /// It arose after this many turns of the current path.
    OnPath(usize),
    /// The strategy needs this many moves, and starts with that one.
    Won(usize, Square),
}

fn turns<const WORDS: usize>(path: &[Frame<'_, WORDS>]) -> Vec<Turn> {
    path.iter().map(|frame| (frame.moved.queen(), Direction::ALL[frame.step])).collect()
}

fn longest_game<'r, const WORDS: usize>(
    mut moved: Belief<'r, WORDS>,
    known: &HashMap<Belief<'r, WORDS>, Known>,
) -> Evaluation {
    let mut line = Vec::new();
    loop {
        let replies = moved.steps().filter_map(|(direction, belief)| match known[&belief] {
            Known::Won(moves, to) => Some((moves, direction, belief.after_move(to)?)),
            Known::OnPath(_) => None,
        });
        let Some((_, direction, next)) = replies.max_by_key(|&(moves, ..)| moves) else {
            let (worst_case, positions) = (line.len(), known.len());
            return Evaluation::Wins { worst_case, positions, line, last: moved.queen() };
        };
        line.push((moved.queen(), direction));
        moved = next;
    }
}
