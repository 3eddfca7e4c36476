//! The `fogboard` command.

fn main() -> std::process::ExitCode {
    fogboard::built_in_main()
}
