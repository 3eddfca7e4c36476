//! `cargo xtask bench`: speed and memory, as ratios within one run.

mod measure;
mod search;
mod submissions;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::ValueEnum;
use fogboard_geometry::Board;

/// The options of the task.
#[derive(clap::Args)]
pub struct Args {
    /// Another solver to compare with: `PROGRAM ROWS COLUMNS` must print the board's value
    #[arg(value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// Run only this part
    #[arg(long)]
    only: Option<Part>,
    /// The boards to solve
    #[arg(long, value_name = "RxC", value_delimiter = ',', default_value = "8x8,9x9,10x10")]
    boards: Vec<Board>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Submissions,
    Search,
}

pub fn run(Args { baseline, only, boards }: Args) -> Result<ExitCode> {
    if only != Some(Part::Search) {
        submissions::run()?;
    }
    if only != Some(Part::Submissions) {
        search::run(&boards, baseline.as_deref())?;
    }
    Ok(ExitCode::SUCCESS)
}
