//! Actions that stay within a puzzle's limit, for a puzzle that has no strategy of its own.

use std::num::NonZeroUsize;

use fogboard_belief::puzzle::{Belief, Branch, Puzzle, Split};

use super::{Error, Solver};
use crate::{Limits, Progress};

/// The most pairs of a state and an action to search: a table of them takes a fraction of a second.
const MOST_SEARCHED: usize = 1 << 22;
/// The most pairs to try in the search for one action, which take about a second. A limit in time
/// would make the action depend on the machine and its load.
const MOST_TRIED: u64 = 1 << 28;
/// The pairs on which the actions are compared when there is no search.
const SAMPLED: usize = 1 << 19;
/// The actions that did best on the sample, which are then compared on the whole belief.
const FINALISTS: usize = 32;

/// Plays a puzzle on one thread, quickly rather than perfectly.
///
/// Once a belief is small enough, it searches for a certain win within the moves that are left.
/// Before that, or if the search fails, it takes an action that divides the belief evenly. The search
/// gives up after a fixed amount of work, so the same questions get the same actions on any machine.
#[derive(Debug)]
pub struct Player<'a, P: Puzzle> {
    puzzle: &'a P,
    setup: P::Setup,
    actions: Vec<P::Action>,
    solver: Solver<'a, P>,
}

impl<'a, P: Puzzle> Player<'a, P> {
    /// A player for one setup, within the memory that the puzzle's contest allows.
    ///
    /// # Errors
    /// If the puzzle lists no actions, or too many.
    pub fn new(puzzle: &'a P, setup: &P::Setup) -> Result<Self, Error> {
        let limits = Limits { threads: NonZeroUsize::MIN, memory: puzzle.about().memory / 4 * 3 };
        let actions = super::actions(puzzle, setup)?;
        let mut solver = Solver::new(puzzle, setup, &limits);
        solver.effort = MOST_TRIED;
        Ok(Self { puzzle, setup: setup.clone(), actions, solver })
    }

    /// The next action, with `left` counted actions to go, or `None` if the rules allow none that
    /// helps. `stop` ends the search sooner, as in [`Solver`], but there is still an action.
    ///
    /// # Errors
    /// If the rules contradict themselves.
    pub fn action(
        &mut self,
        belief: &Belief<P>,
        left: usize,
        stop: impl FnMut(&Progress) -> bool,
    ) -> Result<Option<P::Action>, Error> {
        if belief.members().len().saturating_mul(self.actions.len()) <= MOST_SEARCHED {
            match self.solver.win_within(belief, left, stop) {
                Ok(Some(action)) => return Ok(Some(action)),
                Err(error @ Error::Contradiction(_)) => return Err(error),
                _ => {}
            }
        }
        let members = belief.members();
        let count = (SAMPLED / self.actions.len().max(1)).max(FINALISTS).min(members.len());
        let mut random = fastrand::Rng::with_seed(0);
        let sample = random.choose_multiple(members.iter().map(|(state, _)| state.clone()), count);
        let sample = Belief::new(sample).expect("a belief is never empty");
        let mut finalists = self.ranked(&sample, self.actions.iter())?.into_iter().peekable();
        while finalists.peek().is_some() {
            if let Some(&best) = self.ranked(belief, finalists.by_ref().take(FINALISTS))?.first() {
                return Ok(Some(best.clone()));
            }
        }
        Ok(None)
    }

    /// The actions that are allowed and change the belief, those with the smallest parts first.
    fn ranked<'b>(
        &self,
        belief: &Belief<P>,
        actions: impl Iterator<Item = &'b P::Action>,
    ) -> Result<Vec<&'b P::Action>, Error> {
        let is_same = |branch: &Branch<P>| {
            let next = branch.next.as_ref().map_or(&[][..], Belief::members);
            next.iter().map(|(state, _)| state).eq(belief.members().iter().map(|(state, _)| state))
        };
        let mut ranked = Vec::new();
        for action in actions {
            if let Split::Branches(branches) = belief.split(self.puzzle, &self.setup, action)?
                && !branches.iter().any(is_same)
            {
                let squares = branches.iter().map(|branch| (branch.candidates() as u64).pow(2));
                ranked.push((squares.sum::<u64>(), action));
            }
        }
        ranked.sort_by_key(|&(squares, _)| squares);
        Ok(ranked.into_iter().map(|(_, action)| action).collect())
    }
}
