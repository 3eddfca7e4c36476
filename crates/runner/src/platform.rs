//! All that depends on the operating system: a child process, and those that it starts.
//!
//! Both implementations have the same `Process` and `close_stdout`.

#[cfg_attr(target_os = "linux", path = "platform/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "platform/portable.rs")]
mod system;

use std::time::Duration;

pub(crate) use system::{Process, close_stdout};

/// The most bytes that one read takes from a pipe.
const CHUNK: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

/// What a solution's processes are doing, from the least to the most alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Activity {
    /// Each is blocked on a pipe or on another, with no timer that could wake it.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Blocked,
    /// None wants a processor now.
    Asleep,
    /// One is running, or would be on an idle machine.
    Busy,
}

/// What a solution's processes have used together, as far as it was seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    /// The peak of resident memory, in bytes.
    pub(crate) memory: u64,
}

impl Usage {
    fn raise_to(&mut self, seen: Self) {
        *self = Self { cpu: self.cpu.max(seen.cpu), memory: self.memory.max(seen.memory) };
    }
}
