//! The one list of problems. No other module of the command line tells them apart.

mod assiut;
mod chinese;
mod puzzle;

use std::fmt;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use fogboard_belief::puzzle::{About, Puzzle};
use fogboard_interactor::Problem;
use fogboard_puzzles::{FindAMine, LiHuaAndChess, TreasureHunt};
use itertools::Itertools;

use crate::play::Coach;
use crate::solve;
use crate::support::names::StrategyName;

fn built_in() -> Vec<Listed> {
    vec![
        Listed::new(assiut::AssiutChess),
        Listed::new(chinese::ChineseChess),
        Listed::new(puzzle::Derived::new(LiHuaAndChess)),
        Listed::new(puzzle::Derived::new(FindAMine)),
        Listed::new(puzzle::Derived::new(TreasureHunt)),
    ]
}

/// What a problem gives the command line: its judge, and the commands that need its own types.
pub trait Entry: Send + Sync + 'static {
    fn problem(&self) -> Arc<dyn Problem>;
    fn solve(&self, args: &solve::Args) -> Result<solve::Answer>;
    /// Plays as a solution, on stdin and stdout.
    fn run(&self, strategy: StrategyName) -> Result<ExitCode>;
    /// What `play` needs for the game of this opening.
    fn coach(&self, opening: &str) -> Result<Box<dyn Coach + '_>>;
}

static LIST: OnceLock<Vec<Listed>> = OnceLock::new();

/// Puts a puzzle at the head of the list, in place of any of its name. The list is fixed once it
/// has been used.
pub fn add(puzzle: impl Puzzle) {
    let own = [Listed::new(puzzle::Derived::new(puzzle))].into_iter();
    LIST.get_or_init(|| own.chain(built_in()).unique_by(|listed| listed.about().name).collect());
}

/// The list, for `--help`.
pub fn help() -> String {
    let all = Listed::value_variants().iter().map(Listed::about);
    let width = all.clone().map(|about| about.name.len()).max().unwrap_or(0);
    let lines = all.map(|About { name, summary, .. }| format!("  {name:width$}  {summary}\n"));
    format!("Problems:\n{}", lines.format(""))
}

/// A problem of the list. Prints as its name.
#[derive(Clone)]
pub struct Listed {
    pub entry: Arc<dyn Entry>,
    pub problem: Arc<dyn Problem>,
}

impl Listed {
    fn new(entry: impl Entry) -> Self {
        Self { problem: entry.problem(), entry: Arc::new(entry) }
    }

    pub fn about(&self) -> &About {
        self.problem.about()
    }

    /// Fails if `option` was given, but this is not one of the problems that `take` it.
    pub fn allow(
        &self,
        option: &str,
        given: bool,
        take: impl Fn(&dyn Problem) -> bool,
    ) -> Result<()> {
        let owners = Self::value_variants().iter().filter(|listed| take(&*listed.problem));
        let owners = owners.format(", ");
        ensure!(!given || take(&*self.problem), "{option} is for {owners}, not for {self}");
        Ok(())
    }
}

impl ValueEnum for Listed {
    fn value_variants<'a>() -> &'a [Self] {
        LIST.get_or_init(built_in)
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.about().name).help(self.about().summary))
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.about().name)
    }
}

impl fmt::Debug for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
