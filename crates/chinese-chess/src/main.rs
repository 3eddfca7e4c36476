//! Gym 105486C "Chinese Chess": names the unseen piece in the fewest queries.

use std::process::ExitCode;

use fogboard_strategy::chinese::Optimal;

fn main() -> ExitCode {
    fogboard_protocol::chinese::main(&mut Optimal)
}
