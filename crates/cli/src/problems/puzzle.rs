//! Any puzzle, with all that follows from its rules.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use fogboard_belief::puzzle::Puzzle;
use fogboard_interactor::{Problem, derive_shared};

use super::Entry;
use crate::{play, run, solve};

pub struct Derived<P>(Arc<P>);

impl<P> Derived<P> {
    pub fn new(puzzle: P) -> Self {
        Self(Arc::new(puzzle))
    }
}

impl<P: Puzzle> Entry for Derived<P> {
    fn problem(&self) -> Arc<dyn Problem> {
        derive_shared(self.0.clone())
    }

    fn solve(&self, args: &solve::Args) -> Result<solve::Answer> {
        bail!("{} has no search", args.problem)
    }

    fn run(&self, args: &run::Args) -> Result<ExitCode> {
        bail!("{} has no strategy", args.problem)
    }

    fn play(&self, args: &play::Args) -> Result<ExitCode> {
        bail!("{} cannot be played at the prompt", args.problem)
    }
}
