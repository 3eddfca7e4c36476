//! One run of a solution: lines in, lines out, and the watch over its limits.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use fogboard_interactor::Owed;
use fogboard_protocol::printable;

use crate::output::{Lines, Tail};
use crate::platform::{Activity, Process, Stream};
use crate::verdict::Fault;
use crate::{Error, Limits, Solution};

/// How often a solution is measured.
const TICK: Duration = Duration::from_millis(25);

/// How long all its processes must be seen blocked before that counts as a deadlock.
const DEADLOCK: Duration = Duration::from_millis(500);

/// If we take longer than this over a line, the solution may have got well ahead of us.
const PROMPT: Duration = Duration::from_millis(2);

/// When to give up a run without a verdict.
#[derive(Clone, Copy)]
pub(crate) struct Patience<'a> {
    /// At once, when this is true.
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
    /// At its first line after this. One that stays silent runs on until it has its verdict.
    pub(crate) deadline: Option<Instant>,
}

/// Why no more lines will come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// All its processes have ended, or the first has failed.
    Exited,
    /// It has slept too long, or is blocked for good.
    Stalled,
    OverLimit,
    Flooded,
    GivenUp,
}

pub(crate) struct Session<'a> {
    process: Process,
    solution: &'a Solution,
    patience: Patience<'a>,
    lines: Lines,
    stderr: Tail,
    is_stdout_closed: bool,
    outbox: Vec<u8>,
    is_all_sent: bool,
    last_line: Instant,
    /// Whether the latest lines had to wait for us. What it has used may then have come after them.
    is_behind: bool,
    last_tick: Instant,
    spoke_since_tick: bool,
    /// For how long it has slept since its last line.
    asleep: Duration,
    /// For how long it has been blocked without a break.
    blocked: Duration,
}

impl<'a> Session<'a> {
    pub(crate) fn start(solution: &'a Solution, patience: Patience<'a>) -> Result<Self, Error> {
        let mut command = Command::new(&solution.program);
        let process = Process::spawn(command.args(&solution.args), solution.limits.time);
        let program = || printable(&solution.program.to_string_lossy(), usize::MAX);
        Ok(Self {
            process: process.map_err(|error| Error::Start { program: program(), error })?,
            solution,
            patience,
            lines: Lines::default(),
            stderr: Tail::default(),
            is_stdout_closed: false,
            outbox: Vec::new(),
            is_all_sent: false,
            last_line: Instant::now(),
            is_behind: false,
            last_tick: Instant::now(),
            spoke_since_tick: false,
            asleep: Duration::ZERO,
            blocked: Duration::ZERO,
        })
    }

    /// Queues a line. All that is queued goes out in one write when we next wait.
    pub(crate) fn send(&mut self, line: impl Display) {
        let end = if self.solution.crlf { "\r\n" } else { "\n" };
        write!(self.outbox, "{line}{end}").expect("a vector takes any write");
    }

    /// Ends its input after what is queued.
    pub(crate) fn close_input(&mut self) {
        self.is_all_sent = true;
    }

    /// Unless a line is waiting, sends what is queued and lets the solution work undisturbed for a
    /// moment.
    pub(crate) fn nap(&mut self, time: Duration) -> io::Result<()> {
        if self.lines.is_empty() {
            self.post();
            self.exchange(Duration::ZERO)?;
            thread::sleep(time.min(PROMPT / 2));
        }
        Ok(())
    }

    fn post(&mut self) {
        self.process.send(&self.outbox);
        self.outbox.clear();
        if self.is_all_sent {
            self.process.close_input();
        }
    }

    /// The next line. All that was printed before an end comes before that end, so the order of
    /// faults does not depend on timing.
    pub(crate) fn receive(&mut self) -> io::Result<Result<String, End>> {
        if self.last_line.elapsed() > PROMPT {
            self.exchange(Duration::ZERO)?;
            self.is_behind = true;
        }
        loop {
            if let Some(line) = self.lines.next() {
                self.last_line = Instant::now();
                (self.asleep, self.blocked) = (Duration::ZERO, Duration::ZERO);
                self.spoke_since_tick = true;
                return Ok(Ok(line));
            }
            self.is_behind = false;
            self.post();
            match self.look() {
                Some(end @ (End::OverLimit | End::Flooded | End::GivenUp)) => return Ok(Err(end)),
                Some(end) if !self.exchange(Duration::ZERO)?.0 => return Ok(Err(end)),
                Some(_) => {}
                None => drop(self.exchange(TICK)?),
            }
        }
    }

    /// Whether something came on stdout, and on stderr.
    fn exchange(&mut self, timeout: Duration) -> io::Result<(bool, bool)> {
        let mut came = (false, false);
        self.process.exchange(timeout, |stream, bytes| match stream {
            Stream::Stdout => {
                self.lines.feed(bytes);
                self.is_stdout_closed = bytes.is_empty();
                came.0 = true;
            }
            Stream::Stderr => {
                self.stderr.feed(bytes);
                came.1 = true;
            }
        })?;
        Ok(came)
    }

    fn look(&mut self) -> Option<End> {
        if self.lines.is_flooded() {
            return Some(End::Flooded);
        }
        if self.has_crashed() || self.process.is_gone() {
            return Some(End::Exited);
        }
        let elapsed = self.last_tick.elapsed();
        if elapsed < TICK {
            return None;
        }
        let cpu_before = self.process.usage().cpu;
        let activity = self.process.sample();
        self.last_tick = Instant::now();
        let spoke = std::mem::take(&mut self.spoke_since_tick);
        let is_quiet = activity != Activity::Busy && self.process.usage().cpu == cpu_before;
        // If we were held up ourselves, we did not see what it did meanwhile.
        let quiet = if is_quiet && !spoke { elapsed.min(2 * TICK) } else { Duration::ZERO };
        self.asleep += quiet;
        self.blocked = match activity {
            Activity::Blocked => self.blocked + quiet,
            _ => Duration::ZERO,
        };

        let Patience { is_cancelled, deadline } = self.patience;
        if is_cancelled() || (spoke && deadline.is_some_and(|at| at <= self.last_tick)) {
            Some(End::GivenUp)
        } else if self.broken_limit().is_some() {
            Some(End::OverLimit)
        } else if self.asleep >= self.solution.limits.idle || self.blocked >= DEADLOCK {
            Some(End::Stalled)
        } else {
            None
        }
    }

    pub(crate) fn has_crashed(&self) -> bool {
        self.process.status().is_some_and(|status| !status.success())
    }

    /// Takes what it printed after its last line end.
    pub(crate) fn unfinished_line(&mut self) -> Option<String> {
        self.lines.unfinished()
    }

    /// What is wrong with ending in this way while `owed` is due.
    pub(crate) fn fault_at(&mut self, end: End, owed: Option<Owed>) -> Option<Fault> {
        match (end, self.process.status(), owed) {
            (End::GivenUp | End::OverLimit, ..) => None,
            (End::Flooded, ..) => Some(Fault::Flood),
            (_, Some(status), _) if !status.success() => Some(Fault::Crash(status)),
            (End::Exited, _, None) => None,
            (_, status, Some(owed)) if status.is_some() || self.is_stdout_closed => {
                Some(Fault::EndedEarly(owed))
            }
            (_, Some(_), _) => Some(Fault::LeftRunning),
            (_, None, owed) => Some(Fault::Idle { owed, unfinished: self.lines.unfinished() }),
        }
    }

    /// Ends all its processes, and gives the limit that they had broken by their last line or their
    /// end, if any.
    pub(crate) fn stop(&mut self) -> io::Result<Option<Fault>> {
        self.process.kill()?;
        Ok(self.broken_limit().filter(|_| !self.is_behind))
    }

    fn broken_limit(&self) -> Option<Fault> {
        let (Limits { time, memory, .. }, used) = (self.solution.limits, self.process.usage());
        if used.memory > memory {
            Some(Fault::Memory(memory))
        } else {
            (used.cpu > time).then_some(Fault::Time(time))
        }
    }

    pub(crate) fn cpu_time(&self) -> Duration {
        self.process.usage().cpu
    }

    /// The end of its stderr, once it is stopped.
    pub(crate) fn stderr(&mut self) -> io::Result<String> {
        // Enough to empty a pipe, and an end even if some process has escaped and writes on.
        for _ in 0..64 {
            if !self.exchange(Duration::ZERO)?.1 {
                break;
            }
        }
        Ok(self.stderr.text())
    }
}
