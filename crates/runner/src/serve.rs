//! The judge's side on our own stdin and stdout, for a contest system that runs the solution.

use std::io;
use std::time::Duration;

use fogboard_interactor::Interactor;

use crate::Outcome;
use crate::verdict::Fault;

/// Talks to a solution whose output is our stdin and whose input is our stdout. The verdict is
/// accepted or wrong answer; the limits are for the caller's system to enforce.
///
/// Once the run is won, this closes stdout and waits for the end of stdin, to notice any further
/// output. It waits for `linger` at most, if that is given, and may leave a thread reading.
///
/// # Errors
/// If stdin cannot be read, or the problem's rules are at fault.
pub fn serve(interactor: Interactor<'_>, linger: Option<Duration>) -> io::Result<Outcome> {
    let (record, foul) = fogboard_serve::talk(interactor.into(), linger)?;
    Ok(Outcome::new(record, foul.map(Fault::Rule)))
}
