//! One round of jobs on all threads.

use std::panic;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fogboard_interactor::Record;
use fogboard_process::Cancellation;

use super::Context;
use super::plan::{Job, Trial};
use super::search::Search;
use crate::Error;

/// Plays the jobs, and gives their trials in order. It ends with the first that is rejected, or
/// where time ran out.
pub(super) fn play(
    search: &Search,
    jobs: &[Job],
    context: Context<'_>,
    played: impl Fn(&Record) + Sync,
) -> Result<Vec<Trial>, Error> {
    let (next, last_wanted) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let work = || {
        let mut trials = Vec::new();
        // The very first job starts in any case, so that a bad command is always noticed.
        while next.load(Relaxed) == 0 || !(context.is_stopped() || context.is_late()) {
            let index = next.fetch_add(1, Relaxed);
            let is_unwanted = || index > last_wanted.load(Relaxed);
            let Some(job) = jobs.get(index).filter(|_| !is_unwanted()) else { break };
            let is_cancelled = &|| context.is_stopped() || is_unwanted();
            let cancellation = Cancellation { is_cancelled, deadline: context.deadline };
            let trial = job.play(search, context.solution, cancellation);
            if trial.as_ref().map_or(true, |trial| trial.ending.is_rejected()) {
                last_wanted.fetch_min(index, Relaxed);
            }
            trial.iter().for_each(|trial| played(trial.ending.record()));
            trials.push((index, trial));
        }
        trials
    };
    let mut trials: Vec<_> = thread::scope(|scope| {
        let threads = 0..context.threads.get().min(jobs.len());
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
