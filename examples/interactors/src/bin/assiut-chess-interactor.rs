//! The interactor of Assiut Chess.

fn main() -> std::process::ExitCode {
    fogboard_serve::main(fogboard_interactor::assiut::problem(), interactors::FORMAT)
}
