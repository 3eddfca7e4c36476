//! The caller's say in a running search: its `stop` function and its memory limit.

use std::time::Instant;

use crate::deepen::TICK;
use crate::{Cause, Progress, Unsolved};

pub(super) struct Watch<'a> {
    stop: &'a mut dyn FnMut(&Progress) -> bool,
    reported: Option<Instant>,
    /// The bytes that may still be taken.
    pub room: usize,
    pub progress: Progress,
}

impl<'a> Watch<'a> {
    pub fn new(memory: u64, stop: &'a mut dyn FnMut(&Progress) -> bool) -> Self {
        let progress = Progress { lower_bound: 0, upper_bound: None, facts: 0 };
        Self { stop, reported: None, room: memory.try_into().unwrap_or(usize::MAX), progress }
    }

    pub fn unsolved(&self, cause: Cause) -> Unsolved {
        Unsolved { cause, progress: self.progress }
    }

    /// Asks the caller whether to go on, unless it was asked just now.
    pub fn poll(&mut self) -> Result<(), Unsolved> {
        if self.reported.is_some_and(|reported| reported.elapsed() < TICK) {
            return Ok(());
        }
        self.reported = Some(Instant::now());
        if (self.stop)(&self.progress) { Err(self.unsolved(Cause::Stopped)) } else { Ok(()) }
    }

    /// Counts bytes against the memory limit.
    pub fn take(&mut self, bytes: usize) -> Result<(), Unsolved> {
        self.room = self.room.checked_sub(bytes).ok_or(self.unsolved(Cause::Memory))?;
        Ok(())
    }
}
