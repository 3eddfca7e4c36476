//! Closes in on the value of a belief from both sides, with several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use fogboard_belief::puzzle::{Belief, Puzzle};

use super::Error;
use super::bounds::Bounds;
use super::memo::Memo;
use super::search::{Game, Halt, STACK, Search};
use super::symmetries::Symmetries;
use super::table::{States, Table, contradiction};
use super::tally::Tally;
use super::watch::Watch;
use crate::deepen::TICK;
use crate::{Cause, Limits, Progress};

/// How long the lower bound gets before the upper one first has a turn. Each turn doubles it.
const FIRST_TURN: Duration = Duration::from_millis(200);

/// The value of a belief, and how to achieve it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Best<P: Puzzle> {
    /// The fewest counted actions that always win.
    pub value: usize,
    /// An action that starts such a win.
    pub action: P::Action,
}

/// Answers exact questions about the beliefs of one setup, and remembers what it has proved.
///
/// The first question makes a table of the states that can follow its belief. Later positions of
/// the same game reuse it. Each method calls `stop` on the calling thread, at its start and then
/// about 20 times a second, and gives up if that returns true.
pub struct Solver<'a, P: Puzzle> {
    puzzle: &'a P,
    setup: P::Setup,
    limits: Limits,
    /// The pairs of a state and an action that a thread tries before it gives a question up.
    pub(super) effort: u64,
    listing: Option<Listing<P>>,
}

struct Listing<P: Puzzle> {
    game: Game,
    states: States<P>,
    actions: Vec<P::Action>,
    /// The bytes that are left for the memo.
    room: usize,
}

/// The answer for one number of moves.
enum Found {
    Action(usize),
    TooFew,
    Unwinnable,
    OutOfTime,
}

impl<'a, P: Puzzle> Solver<'a, P> {
    /// A solver that has done no work yet.
    pub fn new(puzzle: &'a P, setup: &P::Setup, limits: &Limits) -> Self {
        Self {
            puzzle,
            setup: setup.clone(),
            limits: limits.clone(),
            effort: u64::MAX,
            listing: None,
        }
    }

    /// The value of a belief and a best action, or `None` if no strategy always wins.
    ///
    /// # Errors
    /// If the puzzle cannot be listed, contradicts itself, or the search ends early.
    pub fn best(
        &mut self,
        belief: &Belief<P>,
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Result<Option<Best<P>>, Error> {
        let watch = &mut Watch::new(self.limits.memory, &mut stop);
        let root = self.number(belief, watch)?;
        let (mut turn, mut is_upper_turn) = (FIRST_TURN, false);
        let mut end = Instant::now() + turn;
        loop {
            // Winning with moves to spare is far cheaper than proving a lower bound.
            let Progress { lower_bound, upper_bound, .. } = watch.progress;
            let goal = upper_bound.map_or(2 * lower_bound + 2, |upper| upper.saturating_sub(1));
            let moves = if is_upper_turn { goal.max(lower_bound) } else { lower_bound };
            match self.ask(&root, moves, Some(end), watch)? {
                Found::Action(action) if moves == lower_bound => {
                    return Ok(Some(Best {
                        value: moves,
                        action: self.listing().actions[action].clone(),
                    }));
                }
                Found::Action(_) => watch.progress.upper_bound = Some(moves),
                Found::TooFew => watch.progress.lower_bound = moves + 1,
                Found::Unwinnable => return Ok(None),
                Found::OutOfTime => {
                    is_upper_turn = !is_upper_turn;
                    turn *= if is_upper_turn { 1 } else { 2 };
                    end = Instant::now() + if is_upper_turn { turn / 4 } else { turn };
                }
            }
        }
    }

    /// An action that always wins within `moves`, if there is one. With moves to spare this is far
    /// quicker than [`Solver::best`].
    ///
    /// # Errors
    /// If the puzzle cannot be listed, contradicts itself, or the search ends early.
    pub fn win_within(
        &mut self,
        belief: &Belief<P>,
        moves: usize,
        mut stop: impl FnMut(&Progress) -> bool,
    ) -> Result<Option<P::Action>, Error> {
        let watch = &mut Watch::new(self.limits.memory, &mut stop);
        let root = self.number(belief, watch)?;
        Ok(match self.ask(&root, moves.min(u16::MAX.into()), None, watch)? {
            Found::Action(action) => Some(self.listing().actions[action].clone()),
            _ => None,
        })
    }

    fn listing(&self) -> &Listing<P> {
        self.listing.as_ref().expect("a belief was numbered")
    }

    /// The numbers of a belief's states in ascending order, if the table has them all.
    fn numbers(&self, belief: &Belief<P>) -> Option<Vec<u32>> {
        let states = &self.listing.as_ref()?.states;
        let number = |(state, _): &(P::State, _)| Some(states.get_index_of(state)? as u32);
        let mut numbers: Vec<u32> = belief.members().iter().map(number).collect::<Option<_>>()?;
        numbers.sort_unstable();
        Some(numbers)
    }

    /// The same, from a new table if need be.
    fn number(&mut self, belief: &Belief<P>, watch: &mut Watch) -> Result<Vec<u32>, Error> {
        if let Some(numbers) = self.numbers(belief) {
            return Ok(numbers);
        }
        self.listing = None;
        let (puzzle, setup) = (self.puzzle, &self.setup);
        let actions = super::actions(puzzle, setup)?;
        let (table, states) = Table::new(puzzle, setup, &actions, belief, watch)?;
        let root: Vec<u32> = (0..belief.members().len() as u32).collect();
        // The search checks only the actions that it tries, and it may need to try none.
        let mut tally = Tally::new(&table);
        for (index, action) in actions.iter().enumerate() {
            watch.poll()?;
            let is_allowed = root.iter().all(|&state| table.allows(state, index));
            if is_allowed && tally.count(&table, &root, index).is_none() {
                let members = states.into_iter().take(root.len());
                return Err(contradiction(puzzle, setup, members, action));
            }
        }
        let bounds = Bounds::new(&table, watch)?;
        let symmetries = Symmetries::new(puzzle, setup, &states, &table, watch)?;
        let game = Game { table, bounds, symmetries, memo: Memo::new() };
        self.listing = Some(Listing { game, states, actions, room: watch.room });
        Ok(root)
    }

    /// Every thread searches the whole question, and puts off what another is searching.
    fn ask(
        &self,
        root: &[u32],
        moves: usize,
        end: Option<Instant>,
        watch: &mut Watch,
    ) -> Result<Found, Error> {
        let Listing { game, states, actions, room } = self.listing();
        let is_late = || end.is_some_and(|end| Instant::now() >= end);
        watch.poll()?;
        if is_late() {
            return Ok(Found::OutOfTime);
        }
        let (is_halted, effort) = (&AtomicBool::new(false), self.effort);
        let answer = thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.limits.threads.get()) {
                let search =
                    move || Search::new(game, root, is_halted, *room, effort).winning_action(moves);
                let thread = thread::Builder::new().stack_size(STACK);
                // One thread is enough, if the system refuses more.
                drop(thread.spawn_scoped(scope, move || sender.send(search())));
            }
            let answer = loop {
                match answers.recv_timeout(TICK) {
                    Ok(answer) => break Ok(answer),
                    Err(RecvTimeoutError::Disconnected) => break Ok(Err(Halt::Memory)),
                    Err(RecvTimeoutError::Timeout) if is_late() => break Ok(Err(Halt::Asked)),
                    Err(RecvTimeoutError::Timeout) => watch.progress.facts = game.memo.len(),
                }
                if let Err(unsolved) = watch.poll() {
                    break Err(unsolved);
                }
            };
            is_halted.store(true, Relaxed);
            answer
        })?;
        match answer {
            Ok(Some(action)) => Ok(Found::Action(action)),
            // A belief that needs `n` moves has, after each action, a part that needs `n - 1`. If
            // no belief is known to need just `n - 1`, each part needs `n` too, and so on for ever.
            Ok(None) if game.memo.has_gap(game.bounds.reach() + 1..moves + 1) => {
                Ok(Found::Unwinnable)
            }
            Ok(None) => Ok(Found::TooFew),
            Err(Halt::Unwinnable) => Ok(Found::Unwinnable),
            Err(Halt::Asked) => Ok(Found::OutOfTime),
            Err(Halt::Memory) => Err(watch.unsolved(Cause::Memory).into()),
            Err(Halt::Contradiction { belief, action }) => {
                let members = belief.iter().map(|&state| states[state as usize].clone());
                Err(contradiction(self.puzzle, &self.setup, members, &actions[action]))
            }
        }
    }
}

impl<P: Puzzle> fmt::Debug for Solver<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solver({}, {:?})", self.puzzle.about().name, self.setup)
    }
}
