//! Assiut Chess, with its tuned search and its strategies.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fogboard_interactor::Problem;
use fogboard_movement::assiut::BOARD;

use super::Entry;
use crate::support::names::StrategyName;
use crate::{play, run, solve};

pub struct AssiutChess;

impl Entry for AssiutChess {
    fn problem(&self) -> Arc<dyn Problem> {
        fogboard_interactor::assiut::problem()
    }

    fn solve(&self, args: &solve::Args) -> Result<solve::Answer> {
        let (board, strategy) = (args.board.unwrap_or(BOARD), args.strategy);
        let (limits, certificate) = (args.limits(), args.certificate.as_deref());
        let watch = solve::Watch::start(args.budget)?;
        if strategy == StrategyName::Optimal {
            return solve::optimum::solve(board, &limits, &watch, certificate);
        }
        ensure!(certificate.is_none(), "a certificate is of best play, not of `{strategy}`");
        solve::strategy::grade(board, strategy, limits.memory, &watch)
    }

    fn run(&self, args: &run::Args) -> Result<ExitCode> {
        Ok(fogboard_protocol::assiut::main(&*args.strategy.assiut()?))
    }

    fn play(&self, args: &play::Args) -> Result<ExitCode> {
        args.play(play::assiut::Chase::new)
    }
}
