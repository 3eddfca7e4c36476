use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use fogboard_belief::chinese::Belief;
use fogboard_movement::chinese::{BOARD, Cells};
use fogboard_strategy::chinese::Strategy;

use super::message::{Distance, Message, square};
use crate::wire::{self, SolverError, Wire};

/// A whole solution: [`play`] on stdin and stdout. A failure is one line on stderr and exit 2.
pub fn main(strategy: &mut (impl Strategy + ?Sized)) -> ExitCode {
    wire::exit_code(play(strategy, io::stdin().lock(), io::stdout().lock()))
}

/// Reads the candidates, announces a number of queries, asks exactly that many and names the
/// first type that is still possible. Flushes each line.
///
/// # Errors
/// If the input ends early or holds a reply that no piece can give, if a pipe fails, or if the
/// strategy asks about a square that is not on the board.
pub fn play(
    strategy: &mut (impl Strategy + ?Sized),
    input: impl BufRead,
    output: impl Write,
) -> Result<(), SolverError> {
    let mut wire = Wire::new(input, output);
    let count: usize = wire.receive("the number of candidates, 1 to 90", |word| {
        word.parse().ok().filter(|count| (1..=BOARD.area()).contains(count))
    })?;
    let mut candidates = Cells::EMPTY;
    for _ in 0..count {
        let r = wire.receive("a row, 0 to 9", |w| w.parse().ok().filter(|&r| r < BOARD.rows()))?;
        let cell = wire.receive("a column, 0 to 8", |word| square(r, word.parse().ok()?))?;
        candidates = candidates.with(cell);
    }
    let mut belief = Belief::new(candidates).expect("there is a candidate on the board");

    let queries = strategy.announce(&belief);
    wire.send(Message::Announce(queries))?;
    for left in (1..=queries).rev() {
        let query = strategy.query(&belief, left);
        if query.index() >= BOARD.area() {
            return Err(SolverError::IllegalChoice);
        }
        wire.send(Message::Query(query))?;
        belief = wire.receive("a distance that some piece can have", |word| {
            belief.after_reply(query, word.parse::<Distance>().ok()?.0)
        })?;
    }
    wire.send(Message::Answer(belief.pieces().next().expect("a belief is never empty")))
}
