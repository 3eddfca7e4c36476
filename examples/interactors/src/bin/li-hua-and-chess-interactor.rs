//! The interactor of Li Hua and Chess.

fn main() -> std::process::ExitCode {
    fogboard_serve::interact(fogboard_puzzles::LiHuaAndChess, interactors::FORMAT)
}
