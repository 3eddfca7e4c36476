//! `fogboard solve` on puzzles that have no search of their own, beside an optional baseline.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::search::{self, Case};

const CASES: [(&str, usize, usize); 5] = [
    ("find-a-mine", 8, 8),
    ("find-a-mine", 7, 9),
    ("find-a-mine", 9, 9),
    ("treasure-hunt", 5, 5),
    ("treasure-hunt", 4, 7),
];

pub fn run(baseline: Option<&Path>) -> Result<()> {
    let case = |(problem, rows, columns): (&'static str, usize, usize)| {
        let baseline = baseline.map(|program| {
            let mut command = Command::new(program);
            command.arg(problem);
            command
        });
        Case { problem, rows, columns, baseline }
    };
    search::compare(CASES.map(case).into())
}
