//! The judge's side on our own stdin and stdout, for a contest system that runs the solution.

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use fogboard_interactor::Interactor;

use crate::Outcome;
use crate::output::Lines;
use crate::verdict::Fault;

/// Talks to a solution whose output is our stdin and whose input is our stdout. The verdict is
/// accepted or wrong answer; the limits are for the caller's system to enforce.
///
/// Once the run is won, this closes stdout and waits for the end of stdin, to notice any further
/// output. It waits for `linger` at most, if that is given, and may leave a thread reading.
///
/// # Errors
/// If stdin cannot be read.
pub fn serve(mut interactor: Interactor<'_>, linger: Option<Duration>) -> io::Result<Outcome> {
    // A solution may exit without reading its last reply.
    let send = |text: &str| drop(io::stdout().write_all(text.as_bytes()));
    send(interactor.opening());
    let mut lines = Lines::default();
    let mut deadline: Option<Instant> = None;
    let fault = loop {
        let line = match lines.next() {
            Some(line) => line,
            None if lines.is_flooded() => break Some(Fault::Flood),
            None => {
                let bytes = deadline.map_or_else(read, read_until)?;
                lines.feed(&bytes);
                if !bytes.is_empty() {
                    continue;
                }
                match lines.unfinished() {
                    Some(line) => line,
                    None => break interactor.run().owed().map(Fault::EndedEarly),
                }
            }
        };
        match interactor.hear(&line) {
            Ok(reply) => reply.into_iter().for_each(|reply| send(&(reply + "\n"))),
            Err(violation) => break Some(Fault::Rule(violation)),
        }
        if interactor.run().is_won() {
            fogboard_process::close_stdout()?;
            deadline = linger.and_then(|linger| Instant::now().checked_add(linger));
        }
    };
    Ok(Outcome::new(interactor, fault))
}

/// Some of stdin; nothing at its end.
fn read() -> io::Result<Vec<u8>> {
    let mut stdin = io::stdin().lock();
    let bytes = stdin.fill_buf()?.to_vec();
    stdin.consume(bytes.len());
    Ok(bytes)
}

/// The same, but nothing at the deadline too. Only this uses a thread: contest systems blame a
/// solution that dies of our closed pipe unless we are gone first, and threads slow an exit.
fn read_until(deadline: Instant) -> io::Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(read()));
    let left = deadline.saturating_duration_since(Instant::now());
    receiver.recv_timeout(left).unwrap_or(Ok(Vec::new()))
}
