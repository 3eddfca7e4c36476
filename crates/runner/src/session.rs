//! One run of a solution: lines in, lines out.

use std::fmt::Display;
use std::io;
use std::process::Command;
use std::time::Duration;

use fogboard_interactor::Owed;
pub(crate) use fogboard_process::Cancellation as Patience;
use fogboard_process::{self as process, Child, Event, Limit};
use fogboard_protocol::printable;

use crate::output::Lines;
use crate::verdict::Fault;
use crate::{Error, Solution};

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
    child: Child,
    solution: &'a Solution,
    patience: Patience<'a>,
    lines: Lines,
    cpu_time: Duration,
}

impl<'a> Session<'a> {
    pub(crate) fn start(solution: &'a Solution, patience: Patience<'a>) -> Result<Self, Error> {
        let mut command = Command::new(&solution.program);
        let child = Child::start(command.args(&solution.args), solution.limits.into());
        let program = || printable(&solution.program.to_string_lossy(), usize::MAX);
        let child = child.map_err(|error| Error::Start { program: program(), error })?;
        Ok(Self { child, solution, patience, lines: Lines::default(), cpu_time: Duration::ZERO })
    }

    /// Queues a line. All that is queued goes out in one write when we next wait.
    pub(crate) fn send(&mut self, line: impl Display) {
        let end = if self.solution.crlf { "\r\n" } else { "\n" };
        self.child.send(format!("{line}{end}").as_bytes());
    }

    /// Ends its input after what is queued.
    pub(crate) fn close_input(&mut self) {
        self.child.close_input();
    }

    /// The next line. All that was printed before an end comes before that end.
    pub(crate) fn receive(&mut self) -> io::Result<Result<String, End>> {
        let end = loop {
            if let Some(line) = self.lines.next() {
                self.child.note_progress();
                return Ok(Ok(line));
            }
            if self.lines.is_flooded() {
                break End::Flooded;
            }
            match self.child.receive(self.patience)? {
                Event::Stdout(bytes) => self.lines.feed(bytes),
                Event::Stderr(_) => {}
                Event::End(process::End::Exited) => break End::Exited,
                Event::End(process::End::Stalled) => break End::Stalled,
                Event::End(process::End::OverLimit) => break End::OverLimit,
                Event::End(process::End::Cancelled) => break End::GivenUp,
            }
        };
        Ok(Err(end))
    }

    pub(crate) fn has_crashed(&self) -> bool {
        self.child.status().is_some_and(|status| !status.success())
    }

    /// Takes what it printed after its last line end.
    pub(crate) fn unfinished_line(&mut self) -> Option<String> {
        self.lines.unfinished()
    }

    /// What is wrong with ending in this way while `owed` is due.
    pub(crate) fn fault_at(&mut self, end: End, owed: Option<Owed>) -> Option<Fault> {
        match (end, self.child.status(), owed) {
            (End::GivenUp | End::OverLimit, ..) => None,
            (End::Flooded, ..) => Some(Fault::Flood),
            (_, Some(status), _) if !status.success() => Some(Fault::Crash(status)),
            (End::Exited, _, None) => None,
            (_, status, Some(owed)) if status.is_some() || self.child.is_stdout_closed() => {
                Some(Fault::EndedEarly(owed))
            }
            (_, Some(_), _) => Some(Fault::LeftRunning),
            (_, None, owed) => Some(Fault::Idle { owed, unfinished: self.lines.unfinished() }),
        }
    }

    /// Ends all its processes, and gives the limit that they had broken by their last line or their
    /// end, if any.
    pub(crate) fn stop(&mut self) -> io::Result<Option<Fault>> {
        let stopped = self.child.stop()?;
        self.cpu_time = stopped.usage.cpu;
        Ok(stopped.broken.map(|limit| match limit {
            Limit::Time(time) => Fault::Time(time),
            Limit::Memory(memory) => Fault::Memory(memory),
        }))
    }

    /// Its CPU time, once it is stopped.
    pub(crate) fn cpu_time(&self) -> Duration {
        self.cpu_time
    }

    /// The end of its stderr, once it is stopped, with control characters escaped.
    pub(crate) fn stderr(&mut self) -> io::Result<String> {
        let shown = |line: &str| printable(&line.replace('\t', "    "), usize::MAX);
        Ok(self.child.stderr()?.lines().map(shown).collect::<Vec<_>>().join("\n"))
    }
}
