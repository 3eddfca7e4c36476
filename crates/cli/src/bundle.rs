//! `fogboard bundle`: a binary package of any workspace as one source file.

use std::process::ExitCode;

pub use fogboard_bundle::Command as Args;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    Ok(args.run(&[]))
}
