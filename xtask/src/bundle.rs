//! `cargo xtask bundle`: the submissions, or any other binary package, as single files.

use std::process::ExitCode;

pub use fogboard_bundle::Command as Args;

/// What is bundled when the arguments name no package.
const SUBMISSIONS: [&str; 2] = ["assiut-chess", "chinese-chess"];

pub fn run(args: Args) -> ExitCode {
    args.run(&SUBMISSIONS)
}
