//! The clock, Ctrl-C and the progress bar of a long search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::answer::{Answer, moves};
use crate::support::{interrupt, progress};

pub struct Watch {
    deadline: Option<Instant>,
    interrupted: &'static AtomicBool,
    pub bar: ProgressBar,
}

impl Watch {
    pub fn start(budget: Option<Duration>) -> Result<Self> {
        let deadline = budget.map(|budget| Instant::now() + budget);
        Ok(Self { deadline, interrupted: interrupt::flag()?, bar: progress::timer(budget) })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The answer of a search for `subject` that ended early.
    pub fn stopped(&self, subject: &str, full: bool, lower: usize, upper: Option<usize>) -> Answer {
        let (cause, sentence) = match (full, self.is_interrupted()) {
            (true, _) => {
                ("memory-limit", "The memory limit was reached; --memory-limit raises it.")
            }
            (_, true) => ("interrupt", "The search was interrupted."),
            _ => ("budget", "The budget ran out."),
        };
        let text =
            format!("{sentence}\nProved so far: {subject} needs {}.\n", bounds(lower, upper));
        Answer::bounded("stopped", lower, upper, text).with("stopped", cause)
    }
}

pub fn bounds(lower: usize, upper: Option<usize>) -> String {
    match upper {
        Some(upper) => format!("{lower} to {}", moves(upper)),
        None => format!("at least {}", moves(lower)),
    }
}
