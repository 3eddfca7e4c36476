//! The value of a whole board: what to ask, and what comes back.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::{fmt, thread};

use fogboard_geometry::{Board, Square};
use fogboard_movement::assiut::Rules;

use crate::certify::certify;
use crate::deepen::deepen;

/// What a search may use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The threads that search. By default, one a core. The result does not depend on it.
    pub threads: NonZeroUsize,
    /// The bytes of tables and proved sets at which it gives up. By default, 2 GiB.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory: 2 << 30,
        }
    }
}

/// What a search has proved so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No strategy always wins in fewer moves.
    pub lower_bound: usize,
    /// Some strategy always wins within this many.
    pub upper_bound: Option<usize>,
    /// The beliefs that it remembers as won or lost.
    pub facts: usize,
}

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The caller asked it to.
    Stopped,
    /// It reached [`Limits::memory`].
    Memory,
}

/// A search that ended before it had the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the search {}; the value is at least {}",
    match cause {
        Cause::Stopped => "was stopped",
        Cause::Memory => "reached its memory limit",
    },
    progress.lower_bound
)]
#[non_exhaustive]
pub struct Unsolved {
    /// Why.
    pub cause: Cause,
    /// What it had proved.
    pub progress: Progress,
}

/// Writes the certificate from the finished search, whose type depends on the board's size.
type Certifier = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync>;

/// The value of a board. It keeps the search's memory until it is dropped.
pub struct Solution {
    moves: usize,
    placement: Square,
    certifier: Certifier,
}

impl Solution {
    /// The fewest moves that trap every king. The placement is not one.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// A placement that achieves it: the same on every run.
    pub fn placement(&self) -> Square {
        self.placement
    }

    /// Writes a proof of both bounds that `fogboard_certificate::check` accepts. It writes line by
    /// line, so a file should be buffered.
    ///
    /// # Errors
    /// If the output fails; that also is the way to interrupt it.
    pub fn certify(&self, mut output: impl Write) -> io::Result<()> {
        (self.certifier)(&mut output)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, placement, .. } = self;
        f.debug_struct("Solution").field("moves", moves).field("placement", placement).finish()
    }
}

/// Finds the fewest moves in which the queen can trap every king on a board.
///
/// It calls `stop` on the calling thread, and gives up if that returns true: about 20 times a
/// second, but only between tables at the start, which on the largest boards is once a second.
/// 10×10 takes about a second, and each further row and column tens of times as long.
///
/// # Errors
/// The bounds that it has proved, if it is stopped or reaches the memory limit.
pub fn solve(
    board: Board,
    limits: &Limits,
    mut stop: impl FnMut(&Progress) -> bool,
) -> Result<Solution, Unsolved> {
    match board.words() {
        1 => solve_with::<1>(board, limits, &mut stop),
        2 => solve_with::<2>(board, limits, &mut stop),
        3 => solve_with::<3>(board, limits, &mut stop),
        _ => solve_with::<4>(board, limits, &mut stop),
    }
}

fn solve_with<const WORDS: usize>(
    board: Board,
    limits: &Limits,
    stop: &mut dyn FnMut(&Progress) -> bool,
) -> Result<Solution, Unsolved> {
    let rules = Rules::<WORDS>::new(board).expect("the sets were chosen to fit");
    let (engine, moves, placement) = deepen(rules, limits, stop)?;
    let certifier =
        Box::new(move |output: &mut dyn Write| certify(&engine, moves, placement, output));
    Ok(Solution { moves, placement, certifier })
}
