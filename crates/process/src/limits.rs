//! What a program may use, and what it did use.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

/// What one run of a program may use. All its processes count together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory, in bytes. A page that its processes share counts once.
    pub memory: u64,
    /// How far a stack may grow, in bytes, on Linux. It is cut to half the machine's memory and to
    /// the system's hard limit.
    pub stack: u64,
    /// How long it may sleep without [progress](crate::Child::note_progress). Time in which it
    /// waits for a processor does not count. One that is seen to be blocked for good is stopped
    /// sooner.
    pub idle: Duration,
}

impl Limits {
    /// Limits on CPU time, on bytes of memory and on sleep. The stack may fill the memory.
    pub const fn new(time: Duration, memory: u64, idle: Duration) -> Self {
        Self { time, memory, stack: memory, idle }
    }

    pub(crate) fn broken_by(&self, used: Usage) -> Option<Limit> {
        if used.memory > self.memory {
            Some(Limit::Memory(self.memory))
        } else {
            (used.cpu > self.time).then_some(Limit::Time(self.time))
        }
    }
}

/// One limit, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`Limits::time`].
    Time(Duration),
    /// [`Limits::memory`].
    Memory(u64),
}

/// Why a program did not do its job. It prints as what the program did, such as `hangs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It exited with a code that means failure, or a signal ended it.
    Exit(ExitStatus),
    /// It broke this limit.
    Broke(Limit),
    /// It slept too long, or was blocked for good.
    Hung,
    /// The caller gave it up.
    Cancelled,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exit(status) => write!(f, "failed with {status}"),
            Self::Broke(Limit::Time(time)) => write!(f, "used more than {time:?} of CPU time"),
            Self::Broke(Limit::Memory(bytes)) => {
                write!(f, "used more than {} of memory", Size(bytes))
            }
            Self::Hung => f.write_str("hangs"),
            Self::Cancelled => f.write_str("was interrupted"),
        }
    }
}

/// What a program's processes have used together, as far as it was seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// CPU time.
    pub cpu: Duration,
    /// The peak of resident memory, in bytes.
    pub memory: u64,
}

impl Usage {
    pub(crate) fn raise_to(&mut self, seen: Self) {
        *self = Self { cpu: self.cpu.max(seen.cpu), memory: self.memory.max(seen.memory) };
    }
}

/// A number of bytes that prints as `1 KB`, `1.5 MB` or `1024 MB`. As in contests, a kilobyte is
/// 1,024 bytes, and gigabytes start above 1024 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bits, unit) = match self.0 {
            1 => (0, "byte"),
            0..0x400 => (0, "bytes"),
            0x400..0x10_0000 => (10, "KB"),
            0x10_0000..=0x4000_0000 => (20, "MB"),
            _ => (30, "GB"),
        };
        // Rounded down, so that "more than" stays true.
        let hundredths = (u128::from(self.0) * 100) >> bits;
        write!(f, "{} {unit}", hundredths as f64 / 100.0)
    }
}

/// What to tell the user of a Java program that broke a limit of `memory` bytes. It is `None` if
/// the program is not `java`, or if its arguments bound the heap already.
pub fn java_heap_hint(program: &OsStr, args: &[impl AsRef<OsStr>], memory: u64) -> Option<String> {
    let is_java = Path::new(program).file_stem().is_some_and(|name| name == "java");
    let is_bounded = args.iter().any(|arg| arg.as_ref().as_encoded_bytes().starts_with(b"-Xmx"));
    let flags = java_flags(memory).join(" ");
    (is_java && !is_bounded).then(|| {
        format!("Java lets its heap grow unless it is bounded; as judges do, run `java {flags}`")
    })
}

/// The flags that keep a Java program within `memory` bytes, if its live data fit.
pub fn java_flags(memory: u64) -> [String; 3] {
    // The virtual machine needs room of its own beside the heap.
    let megabytes = memory >> 20;
    let heap = megabytes.saturating_sub(64).max(megabytes / 2).max(8);
    ["-XX:+UseSerialGC".into(), "-Xss64m".into(), format!("-Xmx{heap}m")]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_print_in_a_unit_that_suits_them() {
        let sizes = [1, 1000, 1 << 10, 1536 << 10, (1 << 20) - 1, 256 << 20, 1 << 30, 2 << 30];
        assert_eq!(
            sizes.map(|bytes| Size(bytes).to_string()),
            ["1 byte", "1000 bytes", "1 KB", "1.5 MB", "1023.99 KB", "256 MB", "1024 MB", "2 GB"]
        );
    }

    #[test]
    fn only_java_without_a_bound_gets_the_hint() {
        let hint = |program: &str, arg| java_heap_hint(program.as_ref(), &[arg], 256 << 20);
        assert!(hint("/usr/bin/java", "Main").unwrap().contains("-Xmx192m"));
        assert_eq!(hint("java", "-Xmx200m"), None);
        assert_eq!(hint("javascript", "Main"), None);
    }
}
