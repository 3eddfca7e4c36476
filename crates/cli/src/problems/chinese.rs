//! Chinese Chess, with its tuned search and its strategies.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fogboard_interactor::Problem;
use fogboard_interactor::chinese::Strictness;

use super::Entry;
use crate::support::files;
use crate::{play, run, solve};

pub struct ChineseChess;

impl Entry for ChineseChess {
    fn problem(&self) -> Arc<dyn Problem> {
        fogboard_interactor::chinese::problem(Strictness::Strict)
    }

    fn solve(&self, args: &solve::Args) -> Result<solve::Answer> {
        for (option, given) in
            [("--board", args.board.is_some()), ("--certificate", args.certificate.is_some())]
        {
            ensure!(!given, "{option} is for assiut-chess, not for chinese-chess");
        }
        solve::chinese::solve(&files::candidates(args.candidates.as_deref())?, args.strategy)
    }

    fn run(&self, args: &run::Args) -> Result<ExitCode> {
        Ok(fogboard_protocol::chinese::main(&mut *args.strategy.chinese()?))
    }

    fn play(&self, args: &play::Args) -> Result<ExitCode> {
        let candidates = files::candidates(args.candidates.as_deref())?;
        args.play(|seed| play::chinese::Inquiry::new(candidates, seed))
    }
}
