//! Two quick proofs that a belief or an action needs more moves than are left.
//!
//! A belief needs at least what each of its states would need if the solution could see the state.
//! And a belief that can be won has only so many states, since each action has only so many replies.

use super::table::{Class, Table};
use super::watch::Watch;
use crate::Unsolved;

/// The need of a state or an action from which not even a seeing solution always wins.
const NEVER: usize = u32::MAX as usize - 1;
/// The most numbers of moves that have their own sets of viable actions.
const MOST_LEVELS: usize = 8;
/// The most numbers of moves that have a capacity.
const MOST_CAPACITIES: usize = 32;

pub(super) struct Bounds {
    /// For each state, the moves that it needs when it is seen.
    alone: Vec<usize>,
    /// By the moves left, and then by the state: a bit for each action that may still win. The last
    /// level serves for any greater number of moves.
    viable: Vec<Vec<u64>>,
    words: usize,
    /// By the moves left: no larger belief can be won.
    capacities: Vec<usize>,
}

impl Bounds {
    pub fn new(table: &Table, watch: &mut Watch) -> Result<Self, Unsolved> {
        let alone = alone(table, watch)?;
        let most = alone.iter().filter(|&&moves| moves < NEVER).max().unwrap_or(&0);
        let (levels, words) = ((most + 2).min(MOST_LEVELS), table.actions.div_ceil(64));
        watch.take(8 * table.states * (levels * words + 1))?;
        let mut viable = vec![vec![0; table.states * words]; levels];
        for action in 0..table.actions {
            watch.poll()?;
            for state in 0..table.states {
                let need = need(table, &alone, state as u32, action);
                if need < NEVER {
                    viable[need.min(levels - 1)][state * words + action / 64] |= 1 << (action % 64);
                }
            }
        }
        for level in 1..levels {
            let (below, rest) = viable.split_at_mut(level);
            rest[0].iter_mut().zip(&below[level - 1]).for_each(|(word, below)| *word |= below);
        }
        Ok(Self { alone, viable, words, capacities: capacities(table, watch)? })
    }

    /// The moves that a state needs when it is seen.
    pub fn alone(&self, state: u32) -> usize {
        self.alone[state as usize]
    }

    /// No belief of more states can be won within `left` moves.
    pub fn capacity(&self, left: usize) -> usize {
        self.capacities.get(left).copied().unwrap_or(usize::MAX)
    }

    /// Whether more moves than `left` would make no further action viable.
    pub fn is_ample(&self, left: usize) -> bool {
        left + 1 >= self.viable.len()
    }

    /// With this many moves or more, the bounds reject only what no number of moves wins.
    pub fn reach(&self) -> usize {
        self.viable.len().max(self.capacities.len())
    }

    /// The actions that may win within `left` moves, in ascending order.
    pub fn viable(&self, belief: &[u32], left: usize) -> Vec<usize> {
        if belief.len() > self.capacity(left) {
            return Vec::new();
        }
        let level = self.level(left);
        let mut actions = Vec::new();
        for word in 0..self.words {
            let keep = |bits: u64, &state: &u32| {
                Some(bits & level[state as usize * self.words + word]).filter(|&bits| bits != 0)
            };
            let mut bits = belief.iter().try_fold(u64::MAX, keep).unwrap_or(0);
            while bits != 0 {
                actions.push(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        actions
    }

    /// Drops the actions that leave a part with no viable action for `left` more moves. That shows
    /// after a few states, long before the parts are counted.
    pub fn look_ahead(&self, table: &Table, belief: &[u32], left: usize, actions: &mut Vec<usize>) {
        let is_worth_it = self.words <= belief.len() && self.viable(belief, left).is_empty();
        if !is_worth_it || table.has_free_moves || self.is_ample(left) {
            return;
        }
        let level = self.level(left);
        // For each class met so far: the actions that are viable in all its states.
        let (mut classes, mut common) = (Vec::new(), Vec::<u64>::new());
        actions.retain(|&action| {
            classes.clear();
            common.clear();
            belief.iter().all(|&state| {
                let mut is_viable = true;
                table.steps(state, action, |class, next| {
                    let own = &level[next as usize * self.words..][..self.words];
                    match classes.iter().position(|&met| met == class) {
                        _ if class.ends() => {}
                        Some(index) => {
                            let words = common[index * self.words..].iter_mut().zip(own);
                            let rest = words.fold(0, |rest, (word, own)| {
                                *word &= own;
                                rest | *word
                            });
                            is_viable &= rest != 0;
                        }
                        None => {
                            classes.push(class);
                            common.extend_from_slice(own);
                        }
                    }
                });
                is_viable
            })
        });
    }

    fn level(&self, left: usize) -> &[u64] {
        &self.viable[left.min(self.viable.len() - 1)]
    }
}

/// The moves that a seen state needs if it starts with this action.
fn need(table: &Table, alone: &[usize], state: u32, action: usize) -> usize {
    let mut most = if table.allows(state, action) { 0 } else { NEVER };
    table.steps(state, action, |class, next| {
        let rest = if class.ends() { 0 } else { alone[next as usize] };
        most = most.max(table.cost(action, class) + rest);
    });
    most
}

fn alone(table: &Table, watch: &mut Watch) -> Result<Vec<usize>, Unsolved> {
    let mut alone = vec![NEVER; table.states];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        // States are numbered as they arise, so the later ones tend to be nearer the end. Those
        // that share a line of the cache are taken together.
        for first in (0..table.states).step_by(32).rev() {
            watch.poll()?;
            for action in 0..table.actions {
                for state in (first..table.states.min(first + 32)).rev() {
                    let need = need(table, &alone, state as u32, action);
                    if need < alone[state] {
                        (alone[state], has_changed) = (need, true);
                    }
                }
            }
        }
    }
    Ok(alone)
}

/// Empty if counting proves nothing: a belief can shrink for free, or two states can become one.
fn capacities(table: &Table, watch: &mut Watch) -> Result<Vec<usize>, Unsolved> {
    if table.has_free_moves {
        return Ok(Vec::new());
    }
    // For each kind of action: its classes, each with its number of states and its cost.
    let mut shapes = foldhash::HashSet::default();
    let (mut sizes, mut moved) = (vec![0; table.classes], Vec::new());
    for action in 0..table.actions {
        watch.poll()?;
        for state in 0..table.states as u32 {
            table.steps(state, action, |class, next| {
                sizes[class.index()] += 1;
                if next != state {
                    moved.push((class, next));
                }
            });
        }
        moved.sort_unstable();
        let mut merges = moved.windows(2).any(|pair| pair[0] == pair[1]);
        for (class, next) in moved.drain(..) {
            table.steps(next, action, |other, same| merges |= (other, same) == (class, next));
        }
        if merges {
            return Ok(Vec::new());
        }
        let classes = sizes.iter_mut().map(std::mem::take).zip((0..).map(Class));
        let shape = classes.filter(|&(size, _)| size > 0);
        let shape = shape.map(|(size, class)| (size, class.ends(), table.cost(action, class)));
        shapes.insert(shape.collect::<Vec<(usize, bool, usize)>>());
    }
    let mut capacities = Vec::new();
    while capacities.len() < MOST_CAPACITIES && capacities.last() < Some(&table.states) {
        let won = |&(size, ends, cost): &(usize, bool, usize)| match capacities.last() {
            None if cost > 0 => 0,
            Some(&fewer) if !ends => size.min(fewer),
            _ => size,
        };
        let most = shapes.iter().map(|shape| shape.iter().map(won).sum()).max();
        capacities.push(most.unwrap_or(0));
    }
    Ok(capacities)
}
