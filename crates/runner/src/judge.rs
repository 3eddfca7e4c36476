//! One run, line by line, as in the contest.

use std::sync::atomic::{AtomicBool, Ordering};

use fogboard_interactor::{Interactor, Run};

use crate::script::Script;
use crate::session::{End, Patience, Session};
use crate::verdict::Fault;
use crate::{Error, Outcome, Solution, Verdict};

/// Runs the solution once against an interactor that has heard nothing yet. All its processes are
/// gone when this returns.
///
/// # Errors
/// If it cannot be started, or if `stop` is set while it runs.
pub fn judge(
    solution: &Solution,
    interactor: Interactor<'_>,
    stop: &AtomicBool,
) -> Result<Outcome, Error> {
    let patience = Patience { is_cancelled: &|| stop.load(Ordering::Relaxed), deadline: None };
    match play(solution, interactor, patience)? {
        Played::Judged(outcome) => Ok(outcome),
        Played::GivenUp(_) => Err(Error::Interrupted),
    }
}

/// An interactor that plays the judge's side of `saved` again. From where the solution leaves a
/// saved game, the adaptive adversary plays the rest of that game, with `seed` for its ties.
pub fn reenact(saved: &Run, seed: u64) -> Interactor<'static> {
    Script::of(saved).interactor(seed)
}

pub(crate) enum Played {
    Judged(Outcome),
    /// Patience ran out, with no fault so far.
    GivenUp(Run),
}

impl Played {
    pub(crate) fn run(&self) -> &Run {
        match self {
            Self::Judged(Outcome { run, .. }) | Self::GivenUp(run) => run,
        }
    }

    pub(crate) fn is_rejected(&self) -> bool {
        matches!(self, Self::Judged(outcome) if outcome.verdict != Verdict::Accepted)
    }
}

pub(crate) fn play(
    solution: &Solution,
    mut interactor: Interactor<'_>,
    patience: Patience<'_>,
) -> Result<Played, Error> {
    let mut session = Session::start(solution, patience)?;
    interactor.opening().lines().for_each(|line| session.send(line));
    let fault = loop {
        let line = match session.receive()? {
            Ok(line) => line,
            Err(End::GivenUp) => return Ok(Played::GivenUp(interactor.finish().0)),
            Err(end) => {
                // The last line needs no line end, but a crash may have cut one short.
                let is_whole = end == End::Exited && !session.has_crashed();
                let counts = is_whole || interactor.run().is_won();
                match counts.then(|| session.unfinished_line()).flatten() {
                    Some(line) => line,
                    None => break session.fault_at(end, interactor.run().owed()),
                }
            }
        };
        match interactor.hear(&line) {
            Ok(reply) => reply.into_iter().for_each(|reply| session.send(reply)),
            Err(violation) => break Some(Fault::Rule(violation)),
        }
        if interactor.run().is_won() {
            session.close_input();
        }
    };
    let fault = session.stop()?.or(fault);
    let stderr = if fault.is_some() { session.stderr()? } else { String::new() };
    let cpu_time = Some(session.cpu_time());
    Ok(Played::Judged(Outcome { stderr, cpu_time, ..Outcome::new(interactor, fault) }))
}
