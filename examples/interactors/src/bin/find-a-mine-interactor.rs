//! The interactor of Find a Mine.

fn main() -> std::process::ExitCode {
    fogboard_serve::interact(fogboard_puzzles::FindAMine, interactors::FORMAT)
}
