//! Closes in on the value of a board from both sides.
//!
//! Nearly all the work is in raising the lower bound, one move at a time. Winning with moves to
//! spare is far cheaper, so whenever a lower bound takes long, a share of the time goes into
//! the upper one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use fogboard_geometry::Square;
use fogboard_movement::assiut::Rules;

use crate::engine::{Engine, Facts, Halted, Triples};
use crate::{Cause, Limits, Progress, Unsolved};

/// How often a running search reports.
pub(crate) const TICK: Duration = Duration::from_millis(50);

/// How long the lower bound gets before the upper one first has a turn. Each turn doubles it.
const FIRST_TURN: Duration = Duration::from_secs(1);

/// The finished search, the value and the placement.
pub(crate) fn deepen<const WORDS: usize>(
    rules: Rules<WORDS>,
    limits: &Limits,
    stop: &mut dyn FnMut(&Progress) -> bool,
) -> Result<(Engine<WORDS>, usize, Square), Unsolved> {
    let progress = Progress { lower_bound: 0, upper_bound: None, facts: 0 };
    let room = usize::try_from(limits.memory).unwrap_or(usize::MAX);
    let mut run =
        Run { threads: limits.threads.get(), room, stop, reported: Instant::now(), progress };
    let board = rules.board();
    let engine = run.build(rules)?;
    let placements: Vec<_> = engine.frames.representatives().collect();

    let mut turn = FIRST_TURN;
    // A guess with moves to spare: it is far above every value that is known.
    let mut goal = board.rows() + board.columns();
    loop {
        let moves = run.progress.lower_bound;
        match run.ask(&engine, &placements, moves, Instant::now() + turn)? {
            Ok(Some(placement)) => return Ok((engine, moves, placement)),
            Ok(None) => run.progress.lower_bound += 1,
            Err(Halted) => {
                let share = if run.progress.upper_bound.is_some() { 8 } else { 2 };
                let end = Instant::now() + turn / share;
                while goal > moves
                    && let Ok(Some(_)) = run.ask(&engine, &placements[..1], goal, end)?
                {
                    run.progress.upper_bound = Some(goal);
                    goal -= (goal - moves).div_ceil(3);
                }
                turn *= 2;
            }
        }
    }
}

struct Run<'a> {
    threads: usize,
    /// The bytes that may still go to tables, and then to facts.
    room: usize,
    stop: &'a mut dyn FnMut(&Progress) -> bool,
    reported: Instant,
    progress: Progress,
}

impl Run<'_> {
    fn unsolved(&self, cause: Cause) -> Unsolved {
        Unsolved { cause, progress: self.progress }
    }

    fn report(&mut self) -> Result<(), Unsolved> {
        if self.reported.elapsed() < TICK {
            return Ok(());
        }
        self.reported = Instant::now();
        if (self.stop)(&self.progress) { Err(self.unsolved(Cause::Stopped)) } else { Ok(()) }
    }

    /// Makes the tables, which by themselves prove the first lower bounds.
    fn build<const WORDS: usize>(
        &mut self,
        rules: Rules<WORDS>,
    ) -> Result<Engine<WORDS>, Unsolved> {
        let (all, bytes) = (rules.grid().all(), Triples::bytes(&rules));
        let fits = |run: &Self, tables: usize| match (tables + 3) * bytes <= run.room {
            true => Ok(()),
            false => Err(run.unsolved(Cause::Memory)),
        };
        let mut tables = Vec::new();
        fits(self, 0)?;
        for table in Triples::levels(&rules) {
            let refutes = |queen| table.open(all.without(queen), queen.into()).is_empty();
            if all.iter().all(refutes) {
                self.progress.lower_bound = tables.len() + 1;
            }
            tables.push(table);
            fits(self, tables.len())?;
            self.report()?;
        }
        self.room -= tables.len() * bytes;
        Ok(Engine::new(rules, tables))
    }

    /// The first of `placements` that wins within `moves`, unless `end` comes first.
    fn ask<const WORDS: usize>(
        &mut self,
        engine: &Engine<WORDS>,
        placements: &[Square],
        moves: usize,
        end: Instant,
    ) -> Result<Result<Option<Square>, Halted>, Unsolved> {
        let first_winner = || {
            for &queen in placements {
                if engine.traps(queen, engine.rules.grid().all().without(queen), moves)? {
                    return Ok(Some(queen));
                }
            }
            Ok(None)
        };
        let most = self.room / Facts::<WORDS>::BYTES;
        engine.ceiling.store(most, Relaxed);
        let answer = thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.threads) {
                scope.spawn(move || sender.send(first_winner()));
            }
            let answer = loop {
                let received = answers.recv_timeout(TICK);
                self.progress.facts = engine.facts.count();
                match received {
                    Ok(answer) => break Ok(answer),
                    Err(RecvTimeoutError::Disconnected) => panic!("every search thread panicked"),
                    Err(RecvTimeoutError::Timeout) if Instant::now() >= end => {
                        break Ok(Err(Halted));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if let Err(unsolved) = self.report() {
                    break Err(unsolved);
                }
            };
            engine.ceiling.store(0, Relaxed);
            answer
        })?;
        engine.ceiling.store(usize::MAX, Relaxed);
        if answer.is_err() && engine.facts.count() >= most {
            return Err(self.unsolved(Cause::Memory));
        }
        Ok(answer)
    }
}
