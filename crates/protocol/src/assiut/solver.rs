use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use fogboard_belief::assiut::Belief;
use fogboard_movement::assiut::RULES;
use fogboard_strategy::assiut::Strategy;

use super::message::{Cell, Reply};
use crate::wire::{self, SolverError, Wire};

/// A whole solution: [`play`] on stdin and stdout. A failure is one line on stderr and exit 2.
pub fn main(strategy: &(impl Strategy + ?Sized)) -> ExitCode {
    wire::exit_code(play(strategy, io::stdin().lock(), io::stdout().lock()))
}

/// Reads the number of games and plays them all, flushing each line. `Done` ends a game wherever
/// it comes.
///
/// # Errors
/// If the input ends early or holds a reply that no king can give, if a pipe fails, or if the
/// strategy breaks the rules.
pub fn play(
    strategy: &(impl Strategy + ?Sized),
    input: impl BufRead,
    output: impl Write,
) -> Result<(), SolverError> {
    let mut wire = Wire::new(input, output);
    let games: usize = wire.receive("the number of games", |word| word.parse().ok())?;
    for _ in 0..games {
        let placement = strategy.place(&RULES);
        if !RULES.grid().all().contains(placement) {
            return Err(SolverError::IllegalChoice);
        }
        let mut belief = Belief::new(&RULES, placement);
        loop {
            wire.send(Cell(belief.queen()))?;
            let expected = "`Done` or a direction in which some king can step";
            let stepped = wire.receive(expected, |word| match word.parse().ok()? {
                Reply::Step(direction) => belief.after_step(direction).map(Some),
                Reply::Done => Some(None),
            })?;
            let Some(stepped) = stepped else { break };
            let to = strategy.choose(&stepped);
            belief = stepped.after_move(to).ok_or(SolverError::IllegalChoice)?;
        }
    }
    Ok(())
}
