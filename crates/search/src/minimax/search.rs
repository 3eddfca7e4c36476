//! One thread's depth-first answer to the question: can this belief be won within so many moves?

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;

use super::bounds::Bounds;
use super::memo::Memo;
use super::symmetries::Symmetries;
use super::table::{Class, Table};
use super::tally::Tally;

/// The most actions in one line of play. Beyond it the search has used up its stack.
const MOST_DEPTH: usize = 10_000;
/// A stack for that depth, with room to spare in a build without optimisation.
pub(super) const STACK: usize = MOST_DEPTH * 4096;

/// All that the threads share.
pub(super) struct Game {
    pub table: Table,
    pub bounds: Bounds,
    pub symmetries: Symmetries,
    pub memo: Memo,
}

/// Why a search has no answer for its number of moves.
pub(super) enum Halt {
    Asked,
    Memory,
    /// No number of moves wins.
    Unwinnable,
    Contradiction {
        belief: Vec<u32>,
        action: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Won,
    Lost,
    /// Another thread is searching it, so it is best asked again later.
    Busy,
}

/// One pass over the beliefs that free moves reach from one belief. Such moves can go round in a
/// circle, so a belief that is met again is taken as lost.
#[derive(Default)]
struct Pass {
    /// The beliefs that are being searched, or were lost on that assumption.
    unwon: HashSet<Box<[u32]>>,
    has_assumed: bool,
    has_won: bool,
}

pub(super) struct Search<'a> {
    game: &'a Game,
    root: &'a [u32],
    is_halted: &'a AtomicBool,
    /// The bytes that the memo may take.
    room: usize,
    /// The pairs of a state and an action that may still be tried.
    effort: u64,
    depth: usize,
    tally: Tally,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &'a Game,
        root: &'a [u32],
        is_halted: &'a AtomicBool,
        room: usize,
        effort: u64,
    ) -> Self {
        Self { game, root, is_halted, room, effort, depth: 0, tally: Tally::new(&game.table) }
    }

    /// An action that wins the root within `left` moves.
    pub fn winning_action(&mut self, left: usize) -> Result<Option<usize>, Halt> {
        let (Game { table, bounds, symmetries, memo }, root) = (self.game, self.root);
        if self.answer(root, left, false)? == Answer::Lost {
            return Ok(None);
        }
        let wins = |belief: &[u32]| memo.with(&symmetries.representative(belief), |f| f.wins);
        let own = wins(root).unwrap_or((left, 0));
        let left = left.min(own.0);
        'actions: for action in self.rank(root, left, bounds.viable(root, left), None)? {
            for (size, class) in self.parts(root, action)?.to_vec() {
                let next = table.after(root, action, class, size);
                let is_nearer = match table.cost(action, class) {
                    0 => wins(&next).is_some_and(|next| next < own),
                    _ => self.answer(&next, left - 1, false)? == Answer::Won,
                };
                if !is_nearer {
                    continue 'actions;
                }
            }
            return Ok(Some(action));
        }
        unreachable!("a belief that is won has a winning action")
    }

    fn answer(&mut self, belief: &[u32], left: usize, may_wait: bool) -> Result<Answer, Halt> {
        loop {
            let mut pass = Pass::default();
            let answer = self.visit(belief, left, may_wait, &mut pass)?;
            // After a win, something that was taken as lost may not be.
            if !(pass.has_assumed && pass.has_won) {
                pass.unwon.iter().for_each(|belief| self.game.memo.record_loss(belief, left));
                return Ok(answer);
            } else if answer == Answer::Won {
                return Ok(answer);
            }
        }
    }

    fn visit(
        &mut self,
        belief: &[u32],
        left: usize,
        may_wait: bool,
        pass: &mut Pass,
    ) -> Result<Answer, Halt> {
        let Game { table, bounds, symmetries, memo } = self.game;
        if self.is_halted.load(Relaxed) {
            return Err(Halt::Asked);
        } else if memo.bytes() > self.room || self.depth == MOST_DEPTH {
            return Err(Halt::Memory);
        }
        if let &[state] = belief
            && table.is_deterministic()
            && !table.has_free_moves
            && bounds.alone(state) <= left
        {
            return Ok(Answer::Won);
        }
        let viable = bounds.viable(belief, left);
        let Some(&first) = viable.first() else { return Ok(Answer::Lost) };
        if left == 0 && !table.has_free_moves {
            return self.parts(belief, first).map(|_| Answer::Won);
        }

        let key = symmetries.representative(belief);
        let known = memo.with(&key, |facts| {
            if facts.wins.is_some_and(|(moves, _)| moves <= left) {
                Some(Answer::Won)
            } else if left < facts.needs {
                Some(Answer::Lost)
            } else {
                (std::mem::replace(&mut facts.is_busy, true) && may_wait).then_some(Answer::Busy)
            }
        });
        if let Some(answer) = known {
            return Ok(answer);
        } else if !pass.unwon.insert(key.clone()) {
            pass.has_assumed = true;
            return Ok(Answer::Lost);
        }
        self.depth += 1;
        let is_won = self.expand(belief, left, viable, pass)?;
        self.depth -= 1;
        if is_won {
            memo.record_win(&key, left);
            pass.unwon.remove(&key);
            pass.has_won = true;
        }
        Ok(if is_won { Answer::Won } else { Answer::Lost })
    }

    fn expand(
        &mut self,
        belief: &[u32],
        left: usize,
        viable: Vec<usize>,
        pass: &mut Pass,
    ) -> Result<bool, Halt> {
        let mut put_off = Vec::new();
        for action in self.rank(belief, left, viable, Some(pass))? {
            match self.attempt(belief, action, left, true, pass)? {
                Answer::Won => return Ok(true),
                Answer::Lost => {}
                Answer::Busy => put_off.push(action),
            }
        }
        for action in put_off {
            if self.attempt(belief, action, left, false, pass)? == Answer::Won {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The actions that may win, those with the smallest parts first. With a pass, an action that
    /// tells all states apart is tried at once, and is the only one if it wins.
    fn rank(
        &mut self,
        belief: &[u32],
        left: usize,
        mut viable: Vec<usize>,
        mut pass: Option<&mut Pass>,
    ) -> Result<Vec<usize>, Halt> {
        let Game { table, bounds, .. } = self.game;
        let pairs = belief.len() as u64 * viable.len() as u64;
        self.effort = self.effort.checked_sub(pairs).ok_or(Halt::Asked)?;
        let capacity = bounds.capacity(left.saturating_sub(1));
        let mut is_stuck = false;
        if let Some(after) = left.checked_sub(1) {
            bounds.look_ahead(table, belief, after, &mut viable);
            is_stuck = bounds.is_ample(after);
        }
        let mut ranked = Vec::new();
        for action in viable {
            let parts = self.parts(belief, action)?;
            let largest = parts.iter().map(|&(size, _)| size).max().unwrap_or(0);
            let squares: u64 = parts.iter().map(|&(size, _)| (size as u64).pow(2)).sum();
            if let &[(size, class)] = parts
                && size == belief.len()
                && belief.iter().all(|&state| stays(table, state, action, class))
            {
                continue;
            }
            is_stuck = false;
            if let Some(pass) = pass.as_mut().filter(|_| largest <= 1) {
                if self.attempt(belief, action, left, false, pass)? == Answer::Won {
                    return Ok(vec![action]);
                }
            } else if largest <= capacity {
                ranked.push((squares, action));
            }
        }
        // The root is at least as hard as any part of it.
        if is_stuck && belief.iter().all(|state| self.root.binary_search(state).is_ok()) {
            return Err(Halt::Unwinnable);
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(_, action)| action).collect())
    }

    /// Whether every part that an action leaves is won. The largest is the likeliest to be lost.
    fn attempt(
        &mut self,
        belief: &[u32],
        action: usize,
        left: usize,
        may_wait: bool,
        pass: &mut Pass,
    ) -> Result<Answer, Halt> {
        let table = &self.game.table;
        let mut parts = self.parts(belief, action)?.to_vec();
        parts.sort_unstable_by_key(|&part| Reverse(part));
        for (size, class) in parts {
            let next = table.after(belief, action, class, size);
            let answer = match table.cost(action, class) {
                0 => self.visit(&next, left, false, pass)?,
                _ => self.answer(&next, left - 1, may_wait)?,
            };
            if answer != Answer::Won {
                return Ok(answer);
            }
        }
        Ok(Answer::Won)
    }

    fn parts(&mut self, belief: &[u32], action: usize) -> Result<&[(usize, Class)], Halt> {
        let contradiction = || Halt::Contradiction { belief: belief.to_vec(), action };
        self.tally.count(&self.game.table, belief, action).ok_or_else(contradiction)
    }
}

/// Whether a state can give this class and stay as it is.
fn stays(table: &Table, state: u32, action: usize, seen: Class) -> bool {
    let mut stays = false;
    table.steps(state, action, |class, next| stays |= (class, next) == (seen, state));
    stays
}
