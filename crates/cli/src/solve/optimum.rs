//! The value of an Assiut Chess board, and its certificate.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use fogboard_files::AtomicFile;
use fogboard_geometry::Board;
use fogboard_search::{Cause, Limits, Progress, Solution, Unsolved};
use serde_json::Value;

use super::answer::{Answer, cell, moves, pair};
use super::watch::{Watch, bounds};
use crate::support::files;

pub fn solve(
    board: Board,
    limits: &Limits,
    watch: &Watch,
    certificate: Option<&Path>,
) -> Result<Answer> {
    certificate.map(files::check_writable).transpose()?;
    let result = fogboard_search::solve(board, limits, |progress| {
        let Progress { lower_bound, upper_bound, facts, .. } = *progress;
        watch
            .bar
            .set_message(format!("{board}: {}; {facts} facts", bounds(lower_bound, upper_bound)));
        watch.is_over()
    });
    let mut answer = match &result {
        Ok(solution) => {
            let (value, placement) = (solution.moves(), solution.placement());
            let text = format!(
                "On {board}, best play traps every king within {}, and no play does better.\n\
                 A best placement is {}.\n",
                moves(value),
                cell(board, placement)
            );
            Answer::exact(value, text).with("placement", pair(board, placement))
        }
        Err(Unsolved { cause, progress, .. }) => {
            let subject = format!("on {board}, best play");
            watch.stopped(
                &subject,
                *cause == Cause::Memory,
                progress.lower_bound,
                progress.upper_bound,
            )
        }
    };
    if let Some(path) = certificate {
        answer = answer.with("certificate", Value::Null);
        match result.map(|solution| certify(&solution, path, watch)) {
            Ok(Ok(())) => {
                answer.text += &format!("The certificate is in {}.\n", files::shown(path));
                answer = answer.with("certificate", path.to_string_lossy());
            }
            Ok(Err(error)) => answer.failure = Some(error),
            Err(_) => {
                answer.text += "No certificate was written, since the value is not settled.\n"
            }
        }
    }
    Ok(answer.with("board", board.to_string()))
}

fn certify(solution: &Solution, path: &Path, watch: &Watch) -> Result<()> {
    watch.bar.set_message(format!("{}; writing the certificate", moves(solution.moves())));
    let write = || -> Result<()> {
        let mut output = Interruptible(AtomicFile::create(path)?, watch);
        solution.certify(&mut output)?;
        Ok(output.0.commit()?)
    };
    write().with_context(|| files::cannot_write(path))
}

/// A file that fails after Ctrl-C.
struct Interruptible<'a>(AtomicFile, &'a Watch);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_interrupted() {
            Err(io::Error::other("interrupted"))
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
