//! Two programs that talk to each other through us.
//!
//! One is on trial, and the other judges it. They run at their own pace, so the order in which they
//! end says little. Instead, whenever the solution ends, the judge first hears all that it printed,
//! and only then the end of its input. A judge that exits before that has the first word.
//!
//! Likewise the solution gets the end of its input only from a judge that waits for it. One that is
//! about to exit may have rejected it, and what it makes of that end would bury its real fault.

use std::time::{Duration, Instant};
use std::{io, mem};

use super::{Cancellation, Child, DEADLOCK, End, LAST_READS, TICK};
use crate::platform::{Activity, Process};

/// The most bytes that wait for one program. The other's stdout is not read while there are more.
pub const MOST_WAITING: usize = 16 << 20;

/// The most blank bytes in a row that a solution may print, and the most in one line. A judge would
/// gather them until it broke its own limits.
const MOST_BLANK: usize = 1 << 20;
const LONGEST_LINE: usize = 64 << 20;

/// How often the judge is looked at while an end of input is held back.
const QUICK_TICK: Duration = Duration::from_millis(2);

/// For how long it must then be seen blocked, or else asleep, to count as waiting for input.
const SEEN_BLOCKED: Duration = Duration::from_millis(4);
const SEEN_ASLEEP: Duration = Duration::from_millis(100);

/// One of the three streams of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// From the judge to the solution.
    Judge,
    /// From the solution to the judge.
    Solution,
    /// The solution's stderr.
    Stderr,
}

/// Why a [`Relay`] has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relayed {
    /// The judge has exited, and all that it printed is queued for the solution.
    JudgeExited {
        /// Set if the judge was seen to wait for more, and was given the end of its input: because
        /// the solution had exited with success, or had closed its stdout and stalled.
        cut_off_by: Option<End>,
        /// Whether it left a line unread that is not blank. Only Linux can tell.
        left_a_line: bool,
    },
    /// The judge has broken a limit, or sleeps although the solution waits for it.
    JudgeFailed(End),
    /// The solution has crashed, broken a limit or stalled. The judge has heard what came before,
    /// for as long as the solution may be idle, and did not exit.
    SolutionFailed(End),
    /// The solution is [`MOST_WAITING`] ahead of the judge, and does not read the replies.
    SolutionFlooded,
    /// The solution has printed 1 MB of blank space in a row, or 64 MB in one line.
    EndlessLine,
    /// The [`Cancellation`] applied.
    Cancelled,
}

/// Connects each program's stdout to the other's stdin. Time in which one of them works never
/// counts as the other's idleness.
#[derive(Debug)]
pub struct Relay<'a> {
    solution: &'a mut Child,
    judge: &'a mut Child,
    stage: Stage,
    last_line: LastLine,
    last_tick: Instant,
    has_spoken_since_tick: bool,
    unread_at_tick: usize,
    /// Whether the solution's input is closed.
    has_told_the_end: bool,
    clocks: Clocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Talking,
    /// The solution has ended, and the judge has not yet been told.
    CatchingUp {
        end: End,
        since: Instant,
    },
    /// The judge's input is closed.
    Closed {
        cut_off_by: Option<End>,
    },
}

/// Time in which neither program did anything.
#[derive(Clone, Copy, Debug, Default)]
struct Clocks {
    /// Since the last progress, while it was the solution's turn.
    solution: Duration,
    /// The same for the judge.
    judge: Duration,
    /// Since it was first seen to be the solution's turn, without a break.
    asleep: Option<Duration>,
    /// Since both were first seen blocked, without a break.
    blocked: Option<Duration>,
}

impl<'a> Relay<'a> {
    /// Connects two programs that have been sent nothing yet.
    pub fn new(solution: &'a mut Child, judge: &'a mut Child) -> Self {
        judge.process.pace_input();
        Self {
            solution,
            judge,
            stage: Stage::Talking,
            last_line: LastLine::default(),
            last_tick: Instant::now(),
            has_spoken_since_tick: false,
            unread_at_tick: 0,
            has_told_the_end: false,
            clocks: Clocks::default(),
        }
    }

    /// Passes bytes on until one program ends, and shows them to `observe`. With `crlf`, the
    /// solution gets CRLF for each LF.
    ///
    /// With `is_hurried`, the judge learns at once that the solution has exited with success. That
    /// saves some milliseconds, and leaves `cut_off_by` unknown.
    ///
    /// # Errors
    /// If the system fails to read a pipe, or to wait.
    pub fn run(
        mut self,
        cancellation: Cancellation<'_>,
        crlf: bool,
        is_hurried: bool,
        mut observe: impl FnMut(Stream, &[u8]),
    ) -> io::Result<Relayed> {
        loop {
            let is_catching_up = matches!(self.stage, Stage::CatchingUp { .. });
            let tick = if is_catching_up || self.is_end_due() { QUICK_TICK } else { TICK };
            self.pass(tick, crlf, &mut observe)?;
            if self.judge.status().is_some() {
                self.pass_the_rest(crlf, &mut observe)?;
                let cut_off_by = match self.stage {
                    Stage::Closed { cut_off_by } => cut_off_by,
                    _ => None,
                };
                let left_a_line = self.judge.process.unread_input() > self.last_line.blank;
                return Ok(Relayed::JudgeExited { cut_off_by, left_a_line });
            }
            if self.solution.ending.is_none() && self.solution.has_exited() {
                self.end_solution(End::Exited, crlf, &mut observe)?;
                if is_hurried && !self.solution.has_crashed() {
                    self.close(None);
                }
            }
            if self.last_tick.elapsed() < tick {
                continue;
            }
            let has_spoken = self.measure();
            if cancellation.applies(has_spoken) {
                return Ok(Relayed::Cancelled);
            }
            // A judge that has just exited looks like one that is blocked.
            self.pass(Duration::ZERO, crlf, &mut observe)?;
            if self.judge.status().is_some() {
                continue;
            }
            if self.solution.ending.is_none() && self.solution.is_over_limit() {
                self.end_solution(End::OverLimit, crlf, &mut observe)?;
            }
            if let Some(relayed) = self.decide() {
                return Ok(relayed);
            }
        }
    }

    /// One exchange with both programs. Says whether anything came.
    fn pass(
        &mut self,
        timeout: Duration,
        crlf: bool,
        observe: &mut impl FnMut(Stream, &[u8]),
    ) -> io::Result<bool> {
        let (solution, judge) = (&mut *self.solution, &mut *self.judge);
        solution.output.clear();
        judge.output.clear();
        // What a program left in its pipe is bounded, and must be heard.
        solution.output.is_paused = is_full(judge) && solution.status().is_none();
        judge.output.is_paused = is_full(solution) && judge.status().is_none();
        let both = [&mut *solution, &mut *judge].map(|it| (&mut it.process, &mut it.output));
        Process::exchange(both, timeout)?;

        solution.stderr.feed(&solution.output.stderr);
        judge.stderr.feed(&judge.output.stderr);
        let (asked, replied) = (&solution.output.stdout, &judge.output.stdout);
        // Neither side has yet seen what the other printed in this exchange.
        let mut passed = [
            (Stream::Stderr, &solution.output.stderr),
            (Stream::Solution, asked),
            (Stream::Judge, replied),
        ];
        passed.swap(0, usize::from(solution.output.is_stdout_first));
        for (stream, bytes) in passed.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
            observe(stream, bytes);
        }
        for line in replied.split_inclusive(|&byte| crlf && byte == b'\n') {
            match line.strip_suffix(b"\n").filter(|text| crlf && !text.ends_with(b"\r")) {
                Some(text) => solution.process.send(&[text, b"\r\n"].concat()),
                None => solution.process.send(line),
            }
        }
        self.last_line.feed(asked);
        judge.process.send(asked);
        judge.process.hold_back(self.last_line.length);
        let has_spoken = !asked.is_empty() || !replied.is_empty();
        if has_spoken {
            (self.has_spoken_since_tick, self.clocks) = (true, Clocks::default());
        }
        Ok(has_spoken || !solution.output.stderr.is_empty())
    }

    fn pass_the_rest(
        &mut self,
        crlf: bool,
        observe: &mut impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        for _ in 0..LAST_READS {
            if !self.pass(Duration::ZERO, crlf, observe)? {
                break;
            }
        }
        Ok(())
    }

    fn end_solution(
        &mut self,
        end: End,
        crlf: bool,
        observe: &mut impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        self.solution.process.kill()?;
        self.solution.ending = Some((end, LAST_READS));
        self.pass_the_rest(crlf, observe)?;
        if self.stage == Stage::Talking {
            self.stage = Stage::CatchingUp { end, since: Instant::now() };
        }
        self.clocks = Clocks::default();
        Ok(())
    }

    fn is_end_due(&self) -> bool {
        self.judge.is_stdout_closed() && !self.has_told_the_end
    }

    fn close(&mut self, cut_off_by: Option<End>) {
        self.judge.close_input();
        (self.stage, self.clocks) = (Stage::Closed { cut_off_by }, Clocks::default());
    }

    /// Measures both programs and advances the clocks. Says whether either spoke since the last time.
    fn measure(&mut self) -> bool {
        // If we were held up ourselves, we did not see what they did meanwhile.
        let elapsed = mem::replace(&mut self.last_tick, Instant::now()).elapsed().min(2 * TICK);
        let is_running = self.solution.ending.is_none();
        let solution = if is_running { self.solution.sample() } else { Activity::Blocked };
        let activity = self.judge.sample().max(solution);
        let unread = self.judge.process.unread_input();
        let has_read = unread < mem::replace(&mut self.unread_at_tick, unread);
        let has_spoken = mem::take(&mut self.has_spoken_since_tick);

        let is_judges_turn = || match self.stage {
            Stage::Closed { .. } => true,
            _ if self.judge.output.is_paused => false,
            _ => unread > 0 || self.judge.process.is_not_reading(),
        };
        let Clocks { solution, judge, asleep, blocked } = self.clocks;
        let resting = Clocks { solution, judge, ..Clocks::default() };
        let advanced =
            |clock: Option<Duration>| clock.map_or(Duration::ZERO, |time| time + elapsed);
        self.clocks = match activity {
            _ if has_spoken || has_read => Clocks::default(),
            Activity::Busy => resting,
            _ if is_judges_turn() => Clocks { judge: judge + elapsed, ..resting },
            _ => Clocks {
                solution: solution + elapsed,
                judge,
                asleep: Some(advanced(asleep)),
                blocked: (activity == Activity::Blocked).then(|| advanced(blocked)),
            },
        };
        has_spoken
    }

    fn decide(&mut self) -> Option<Relayed> {
        let (clocks, idle) = (self.clocks, self.solution.limits.idle);
        if self.last_line.blank > MOST_BLANK || self.last_line.length > LONGEST_LINE {
            return Some(Relayed::EndlessLine);
        } else if self.judge.is_over_limit() {
            return Some(Relayed::JudgeFailed(End::OverLimit));
        } else if clocks.judge >= self.judge.limits.idle {
            return Some(Relayed::JudgeFailed(End::Stalled));
        }
        if self.is_end_due() && clocks.asleep > Some(Duration::ZERO) {
            self.solution.close_input();
            self.has_told_the_end = true;
        }
        match self.stage {
            Stage::Talking if is_full(self.judge) && self.solution.process.unsent() > 0 => {
                return Some(Relayed::SolutionFlooded);
            }
            Stage::Talking if clocks.solution >= idle || clocks.blocked >= Some(DEADLOCK) => {
                if !self.solution.is_stdout_closed() {
                    return Some(Relayed::SolutionFailed(End::Stalled));
                }
                // It may be waiting for the end of its input, and the judge for the end of its own.
                self.close(Some(End::Stalled));
            }
            Stage::CatchingUp { end, since } => {
                let is_waiting =
                    clocks.blocked >= Some(SEEN_BLOCKED) || clocks.asleep >= Some(SEEN_ASLEEP);
                if is_waiting || since.elapsed() >= idle {
                    if end != End::Exited || self.solution.has_crashed() {
                        return Some(Relayed::SolutionFailed(end));
                    }
                    self.close(is_waiting.then_some(End::Exited));
                }
            }
            Stage::Talking | Stage::Closed { .. } => {}
        }
        None
    }
}

fn is_full(child: &Child) -> bool {
    child.process.unsent() >= MOST_WAITING
}

/// The last line of a stream that is not blank.
///
/// A judge reads more than it asks for, into a buffer. So it is given that line only once it has
/// read all before. If it exits without the line, the solution has printed too much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct LastLine {
    /// The bytes from its first word to the end of the stream.
    length: usize,
    /// The blank bytes at the end of the stream.
    blank: usize,
    is_open: bool,
}

impl LastLine {
    fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if byte.is_ascii_whitespace() {
                self.blank += 1;
                self.is_open &= byte != b'\n';
            } else {
                self.length = if self.is_open { self.length } else { 0 };
                (self.blank, self.is_open) = (0, true);
            }
            self.length += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn the_last_line_is_the_last_with_a_word_on_it() {
        fn property(picks: Vec<u8>) -> bool {
            let bytes = picks.iter().map(|&pick| b"a \n"[usize::from(pick) % 3]);
            let text = String::from_utf8([b'a'].into_iter().chain(bytes).collect()).unwrap();
            let mut last = LastLine::default();
            text.as_bytes().chunks(3).for_each(|chunk| last.feed(chunk));
            let (words, blank) = text.split_at(text.trim_end().len());
            let line = words.rsplit('\n').next().unwrap().trim_start();
            (last.length, last.blank) == (line.len() + blank.len(), blank.len())
        }
        let quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(20, 1));
        quickcheck.tests(300).min_tests_passed(300).quickcheck(property as fn(_) -> _);
    }
}
