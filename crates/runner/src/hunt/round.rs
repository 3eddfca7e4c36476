//! One round of jobs on all threads.

use std::panic;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fogboard_interactor::Run;

use super::{Ground, Search, Trial};
use crate::Error;
use crate::session::Patience;

/// Plays the jobs, and gives their trials in order. It ends with the first that is rejected, or
/// where time ran out.
pub(super) fn play<S: Search>(
    search: &S,
    jobs: &[S::Job],
    ground: Ground<'_>,
    played: impl Fn(&Run) + Sync,
) -> Result<Vec<Trial>, Error> {
    let (next, last_wanted) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let work = || {
        let mut trials = Vec::new();
        // The very first job starts in any case, so that a bad command is always noticed.
        while next.load(Relaxed) == 0 || !(ground.is_stopped() || ground.is_late()) {
            let index = next.fetch_add(1, Relaxed);
            let is_unwanted = || index > last_wanted.load(Relaxed);
            let Some(job) = jobs.get(index).filter(|_| !is_unwanted()) else { break };
            let is_cancelled = &|| ground.is_stopped() || is_unwanted();
            let patience = Patience { is_cancelled, deadline: ground.deadline };
            let trial = search.play(job, ground.solution, patience);
            if trial.as_ref().map_or(true, |trial| trial.played.is_rejected()) {
                last_wanted.fetch_min(index, Relaxed);
            }
            trial.iter().for_each(|trial| played(trial.played.run()));
            trials.push((index, trial));
        }
        trials
    };
    let mut trials: Vec<_> = thread::scope(|scope| {
        let threads = 0..ground.threads.get().min(jobs.len());
        let workers: Vec<_> = threads.map(|_| scope.spawn(work)).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined
            .flat_map(|trials| trials.unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    trials.retain(|&(index, _)| index <= last_wanted.load(Relaxed));
    trials.sort_by_key(|&(index, _)| index);
    trials.into_iter().map(|(_, trial)| trial).collect()
}
