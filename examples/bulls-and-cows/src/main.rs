//! Every command of `fogboard`, with Bulls and Cows among the problems.

fn main() -> std::process::ExitCode {
    fogboard::main(bulls_and_cows::BullsAndCows)
}
