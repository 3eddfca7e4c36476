//! What became of one run.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use fogboard_interactor::{Interactor, Owed, Run, Violation};
use fogboard_process::Size;
use fogboard_protocol::{Transcript, printable};

use crate::output::MOST_OUTPUT;

/// The judge's decision. Prints as `accepted`, `wrong-answer` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It won, printed no more, and exited with success.
    Accepted,
    /// It broke a rule, or ended early.
    WrongAnswer,
    /// It stopped using the processor while it owed a line or its exit.
    Idle,
    /// It used too much CPU time, or left a process running.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It exited with a failure, or a signal ended it.
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::Idle => "idle",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::RuntimeError => "runtime-error",
        })
    }
}

/// One run of a solution, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The decision, by the first fault.
    pub verdict: Verdict,
    /// One line that says where and why, and is safe on a terminal.
    pub message: String,
    /// The referee's record.
    pub run: Run,
    /// The dialogue.
    pub transcript: Transcript,
    /// The last lines of the solution's stderr, safe on a terminal. Empty if it was accepted.
    pub stderr: String,
    /// The solution's CPU time, if it was measured.
    pub cpu_time: Option<Duration>,
}

impl Outcome {
    pub(crate) fn new(interactor: Interactor<'_>, fault: Option<Fault>) -> Self {
        let (run, transcript) = interactor.finish();
        let (verdict, message) = match fault {
            Some(fault) => (fault.verdict(), format!("{}: {fault}", run.place())),
            None => (Verdict::Accepted, achievement(&run)),
        };
        Self { verdict, message, run, transcript, stderr: String::new(), cpu_time: None }
    }

    /// Judges a saved dialogue by itself. One that stops short is a wrong answer, and its message
    /// says who owed which line.
    pub fn of_record(run: Run, transcript: Transcript) -> Self {
        let complaint = run.violation().map(Violation::to_string).or_else(|| {
            let owed = run.owed()?;
            Some(format!("the dialogue stops where {} owes {owed}", owed.speaker()))
        });
        let (verdict, message) = match complaint {
            Some(complaint) => (Verdict::WrongAnswer, format!("{}: {complaint}", run.place())),
            None => (Verdict::Accepted, achievement(&run)),
        };
        Self { verdict, message, run, transcript, stderr: String::new(), cpu_time: None }
    }
}

fn achievement(run: &Run) -> String {
    let counted = |count: usize, one: &str, many: &str| match count {
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    };
    let Run::Assiut(referee) = run else {
        return format!("named the type after {}", counted(run.worst_case(), "query", "queries"));
    };
    let moves = counted(run.worst_case(), "move", "moves");
    match referee.games().len() {
        1 => format!("won the game in {moves}"),
        games => format!("won all {games} games, the longest in {moves}"),
    }
}

/// The first thing that a solution did wrong.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Rule(Violation),
    EndedEarly(Owed),
    Flood,
    Idle { owed: Option<Owed>, unfinished: Option<String> },
    Time(Duration),
    LeftRunning,
    Memory(u64),
    Crash(ExitStatus),
}

impl Fault {
    fn verdict(&self) -> Verdict {
        match self {
            Self::Rule(_) | Self::EndedEarly(_) | Self::Flood => Verdict::WrongAnswer,
            Self::Idle { .. } => Verdict::Idle,
            Self::Time(_) | Self::LeftRunning => Verdict::TimeLimit,
            Self::Memory(_) => Verdict::MemoryLimit,
            Self::Crash(_) => Verdict::RuntimeError,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(violation) => violation.fmt(f),
            Self::EndedEarly(owed) => write!(f, "the solution ended early, while it owed {owed}"),
            Self::Flood => {
                write!(f, "the solution printed more than {} MB of blank space", MOST_OUTPUT >> 20)
            }
            Self::Idle { unfinished: Some(text), .. } => write!(
                f,
                "the solution printed `{}` and went idle; end each line with a newline, and flush",
                printable(text, 40)
            ),
            Self::Idle { owed: Some(owed), .. } => write!(
                f,
                "the solution went idle while it owed {owed}; flush stdout after each line, and \
                 read only what the judge has sent"
            ),
            Self::Idle { owed: None, .. } => {
                f.write_str("the solution went idle when it should have exited")
            }
            Self::Time(limit) => write!(f, "the solution used more than {limit:?} of CPU time"),
            Self::LeftRunning => f.write_str("the solution exited, but left a process running"),
            Self::Memory(limit) => {
                write!(f, "the solution used more than {} of memory", Size(*limit))
            }
            Self::Crash(status) => write!(f, "the solution failed with {status}"),
        }
    }
}
