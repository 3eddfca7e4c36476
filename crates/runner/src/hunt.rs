//! The search for a failing game.
//!
//! It goes in rounds. A round is planned from what the earlier ones showed, played on all threads,
//! and then read in the order of the plan. So a seed gives the same games on any number of threads.

mod assiut;
mod chinese;
mod report;
mod round;
mod shrink;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use fogboard_interactor::Run;
use fogboard_interactor::chinese::Strictness;
use fogboard_protocol::chinese::Candidates;

pub use report::{Finding, Obstacle, Report, Tally};

use crate::judge::Played;
use crate::session::Patience;
use crate::{Error, Solution, Verdict};

/// The runs in the first round. Each round has twice as many as the last, up to [`WIDEST`].
const NARROWEST: usize = 4;
const WIDEST: usize = 64;

/// A search for the game that breaks a solution.
#[derive(Clone, Debug)]
pub struct Hunt {
    /// For how long it starts new runs: 10 s unless changed. Shrinking a fault comes on top.
    pub budget: Duration,
    /// The same seed tries the same games, for as long as the budget lasts.
    pub seed: u64,
    /// How many runs are played at once: one a core unless changed. Up to 64 are used.
    pub threads: NonZeroUsize,
    problem: Problem,
}

#[derive(Clone, Debug)]
enum Problem {
    Assiut,
    Chinese(Option<Candidates>, Strictness),
}

impl Hunt {
    /// A hunt in Assiut Chess.
    pub fn assiut() -> Self {
        Self::new(Problem::Assiut)
    }

    /// A hunt in Chinese Chess: over these candidates, or else over many sets, with no proof.
    pub fn chinese(candidates: Option<Candidates>, strictness: Strictness) -> Self {
        Self::new(Problem::Chinese(candidates, strictness))
    }

    fn new(problem: Problem) -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { budget: Duration::from_secs(10), seed: 0, threads, problem }
    }

    /// Hunts until it has a fault or a proof, the budget has run out, or `stop` is set. It calls
    /// `progress` after each run.
    ///
    /// # Errors
    /// If the solution cannot be started or watched.
    pub fn run(
        &self,
        solution: &Solution,
        stop: &AtomicBool,
        progress: impl Fn(Tally) + Sync,
    ) -> Result<Report, Error> {
        let deadline = Instant::now().checked_add(self.budget);
        let ground = Ground { solution, stop, deadline, threads: self.threads };
        match self.problem.clone() {
            Problem::Assiut => self.drive(assiut::Kings::new(), ground, progress),
            Problem::Chinese(given, strictness) => {
                self.drive(chinese::Pieces::new(given, strictness), ground, progress)
            }
        }
    }

    fn drive(
        &self,
        mut search: impl Search,
        ground: Ground<'_>,
        progress: impl Fn(Tally) + Sync,
    ) -> Result<Report, Error> {
        let (mut rng, mut width) = (Rng::with_seed(self.seed), NARROWEST);
        let (mut tally, mut longest) = (Tally::default(), None);
        // What the solution has done to rule out a proof.
        let mut doubt = None;
        let mut has_forgiven = false;
        let obstacle = loop {
            let jobs = search.plan(width, doubt.is_none(), &mut rng);
            let running = Mutex::new(tally);
            let trials = round::play(&search, &jobs, ground, |run| {
                let mut running = running.lock().expect("no thread panics");
                running.add(run);
                progress(*running);
            })?;
            let mut is_whole = trials.len() == jobs.len();
            for (job, Trial { played, surprise }) in jobs.into_iter().zip(trials) {
                doubt = doubt.or(surprise);
                tally.add(played.run());
                let Played::Judged(outcome) = played else {
                    is_whole = false;
                    continue;
                };
                if outcome.verdict == Verdict::Accepted {
                    if !search.learn(job, &outcome.run) {
                        doubt = doubt.or(Some(Obstacle::Varied));
                    }
                    longest = report::longer(longest, outcome.run);
                    continue;
                }
                let keeps_candidates = matches!(self.problem, Problem::Chinese(Some(_), _));
                let case = shrink::Case::build(ground, outcome, keeps_candidates, self.budget)?;
                // A measurement can be off once. A broken rule or a crash speaks for itself.
                if case.is_certain() || std::mem::replace(&mut has_forgiven, true) {
                    return Ok(Report { finding: case.into_finding(), tally, longest: None });
                }
                doubt = Some(Obstacle::Unconfirmed);
            }
            match doubt.or(search.obstacle()) {
                None if is_whole && search.is_exhausted() => break None,
                _ if ground.is_stopped() => break Some(Obstacle::Interrupted),
                obstacle if ground.is_late() => break obstacle.or(Some(Obstacle::Budget)),
                _ => width = WIDEST.min(2 * width),
            }
        };
        let finding = obstacle.map_or(Finding::Proved, Finding::Unrefuted);
        Ok(Report { finding, tally, longest: longest.map(|run| report::longest_game(&run)) })
    }
}

/// What every run of one hunt shares.
#[derive(Clone, Copy)]
struct Ground<'a> {
    solution: &'a Solution,
    stop: &'a AtomicBool,
    deadline: Option<Instant>,
    threads: NonZeroUsize,
}

impl Ground<'_> {
    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }
}

/// How one problem is searched. A job is one run of the solution.
trait Search: Sync {
    type Job: Sync;

    /// Up to `count` jobs, and at least one. `is_steady` says that the solution has always
    /// behaved the same so far.
    fn plan(&mut self, count: usize, is_steady: bool, rng: &mut Rng) -> Vec<Self::Job>;

    /// Plays a job. A rejection must come from a dialogue that went line by line.
    fn play(
        &self,
        job: &Self::Job,
        solution: &Solution,
        patience: Patience<'_>,
    ) -> Result<Trial, Error>;

    /// Takes in a run that was accepted, and says whether known replies got the known moves.
    fn learn(&mut self, job: Self::Job, run: &Run) -> bool;

    /// Why this search can prove nothing, whatever the solution does from now on.
    fn obstacle(&self) -> Option<Obstacle>;

    /// Whether every game was planned. If all were also learned from, that is the proof.
    fn is_exhausted(&self) -> bool;
}

struct Trial {
    played: Played,
    /// What went wrong in a first attempt, which was not played line by line.
    surprise: Option<Obstacle>,
}
