//! The interactor of Chinese Chess.

use fogboard_interactor::chinese::{Strictness, problem};

fn main() -> std::process::ExitCode {
    fogboard_serve::main(problem(Strictness::Strict), interactors::FORMAT)
}
