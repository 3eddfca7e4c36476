//! A solution's end of the pipes.

use std::fmt::{self, Display};
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

/// No word of either protocol comes near this many bytes.
const LONGEST_WORD: usize = 32;

/// Why a solution cannot go on.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolverError {
    /// The input ended where this was due.
    Ended(&'static str),
    /// The judge sent something that cannot be right.
    #[non_exhaustive]
    Unexpected {
        /// The line of the input, from 1.
        line: usize,
        /// What was due.
        expected: &'static str,
        /// What came.
        found: String,
    },
    /// The strategy chose a square that the rules forbid.
    IllegalChoice,
    /// Reading or writing failed.
    Io(io::Error),
}

impl Display for SolverError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(expected) => write!(f, "the input ended: expected {expected}"),
            Self::Unexpected { line, expected, found } => {
                write!(f, "input line {line}: expected {expected}, found {found:?}")
            }
            Self::IllegalChoice => f.write_str("the strategy chose an illegal square"),
            Self::Io(error) => write!(f, "cannot talk to the judge: {error}"),
        }
    }
}

impl std::error::Error for SolverError {}

/// Reads word by word, so that line ends and blank space do not matter, and writes line by line.
pub(crate) struct Wire<R, W> {
    input: io::Bytes<R>,
    output: W,
    newlines: usize,
}

impl<R: BufRead, W: Write> Wire<R, W> {
    pub(crate) fn new(input: R, output: W) -> Self {
        Self { input: input.bytes(), output, newlines: 0 }
    }

    /// Sends one line at once.
    pub(crate) fn send(&mut self, message: impl Display) -> Result<(), SolverError> {
        let sent = writeln!(self.output, "{message}").and_then(|()| self.output.flush());
        sent.map_err(SolverError::Io)
    }

    /// Reads one word, and gives what `accept` makes of it.
    pub(crate) fn receive<T>(
        &mut self,
        expected: &'static str,
        accept: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, SolverError> {
        let (mut word, mut line) = (Vec::new(), 0);
        while word.len() < LONGEST_WORD {
            let Some(byte) = self.input.next().transpose().map_err(SolverError::Io)? else { break };
            self.newlines += usize::from(byte == b'\n');
            if !byte.is_ascii_whitespace() {
                word.push(byte);
                line = self.newlines + 1;
            } else if !word.is_empty() {
                break;
            }
        }
        if word.is_empty() {
            return Err(SolverError::Ended(expected));
        }
        let found = String::from_utf8_lossy(&word);
        accept(&found).ok_or_else(|| SolverError::Unexpected {
            line,
            expected,
            found: found.into(),
        })
    }
}

/// Turns the end of a run into an exit code, with one line on stderr for a failure.
pub(crate) fn exit_code(result: Result<(), SolverError>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // If stderr is closed too, the exit code has to say it alone.
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(2)
}
