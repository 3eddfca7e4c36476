//! The program on trial, and its limits.

use std::ffi::OsString;
use std::time::Duration;

use fogboard_belief::puzzle::About;

/// What one run of a solution may use. All its processes count together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// CPU time. The judge's own time never counts.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// How long it may sleep between two lines. Time in which it waits for a processor does not
    /// count. A solution that is seen to be blocked for good is stopped sooner.
    pub idle: Duration,
}

impl Limits {
    /// The limits of Assiut Chess on Codeforces: 1 s and 256 MB. It may sleep for 4 s.
    pub const ASSIUT: Self =
        Self { time: Duration::from_secs(1), memory: 256 << 20, idle: Duration::from_secs(4) };

    /// The limits of Chinese Chess on QOJ: 1 s and 1024 MB. It may sleep for 4 s.
    pub const CHINESE: Self = Self { memory: 1024 << 20, ..Self::ASSIUT };

    /// The limits of a problem's contest. It may sleep for 4 s.
    pub const fn of(about: &About) -> Self {
        Self { time: about.time, memory: about.memory, ..Self::ASSIUT }
    }
}

impl From<Limits> for fogboard_process::Limits {
    fn from(Limits { time, memory, idle }: Limits) -> Self {
        Self::new(time, memory, idle)
    }
}

/// A program that speaks on stdin and stdout. It runs with all the rights of this process: the
/// limits are no sandbox.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The program. No shell reads it.
    pub program: OsString,
    /// Its arguments.
    pub args: Vec<OsString>,
    /// What one run may use.
    pub limits: Limits,
    /// Whether the judge ends its lines with CRLF, as one on Windows may.
    pub crlf: bool,
}

impl Solution {
    /// A program that is sent lines that end with LF.
    pub fn new(
        program: impl Into<OsString>,
        args: impl IntoIterator<Item = impl Into<OsString>>,
        limits: Limits,
    ) -> Self {
        let args = args.into_iter().map(Into::into).collect();
        Self { program: program.into(), args, limits, crlf: false }
    }
}
