//! Groups of options.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use fogboard_interactor::chinese::Strictness;
use fogboard_interactor::{Interactor, assiut, chinese};
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::Candidates;
use fogboard_protocol::{self as protocol, printable};
use fogboard_runner::{Limits, Solution};

use super::shell;
use crate::support::names::Problem;
use crate::support::units;

/// How the solution is run.
#[derive(Debug, clap::Args)]
pub struct Running {
    /// CPU time for one run of the solution [default: 1s]
    #[arg(long, value_name = "DURATION", value_parser = units::duration)]
    time_limit: Option<Duration>,
    /// Resident memory [default: 256MB for assiut-chess, 1024MB for chinese-chess]
    #[arg(long, value_name = "SIZE", value_parser = units::memory)]
    memory_limit: Option<u64>,
    /// How long the solution may sleep between two lines [default: 4s]
    #[arg(long, value_name = "DURATION", value_parser = units::duration)]
    idle_limit: Option<Duration>,
    /// End the judge's lines with CRLF, as a judge on Windows may
    #[arg(long)]
    crlf: bool,
}

impl Running {
    pub fn solution(&self, problem: Problem, command: &[OsString]) -> Result<Solution> {
        let mut limits = match problem {
            Problem::AssiutChess => Limits::ASSIUT,
            Problem::ChineseChess => Limits::CHINESE,
        };
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        limits.idle = self.idle_limit.unwrap_or(limits.idle);
        let (program, args) = command.split_first().context("no command follows `--`")?;
        let mut solution = Solution::new(program, args, limits);
        solution.crlf = self.crlf;
        Ok(solution)
    }

    /// The shell command that plays a saved run again under the same conditions.
    pub fn replay_command(&self, file: &Path, relaxed: bool, command: &[OsString]) -> String {
        let is_like_an_option = file.as_os_str().as_encoded_bytes().starts_with(b"-");
        let file = if is_like_an_option { Path::new(".").join(file) } else { file.into() };
        let fogboard = std::env::args_os().next().unwrap_or_else(|| "fogboard".into());
        let duration = |limit: Duration| format!("{}s", limit.as_secs_f64());
        let valued = [
            ("--time-limit", self.time_limit.map(duration)),
            ("--memory-limit", self.memory_limit.map(|bytes| format!("{}KB", bytes >> 10))),
            ("--idle-limit", self.idle_limit.map(duration)),
        ];
        let mut words = vec![fogboard, "replay".into(), file.into()];
        words.extend(relaxed.then(|| "--relaxed".into()));
        words.extend(self.crlf.then(|| "--crlf".into()));
        for (option, value) in valued {
            words.extend(value.into_iter().flat_map(|value| [option.into(), value.into()]));
        }
        words.push("--".into());
        shell::join(words.iter().chain(command))
    }
}

/// Which numbers of queries the referee takes.
#[derive(Debug, clap::Args)]
pub struct Refereeing {
    /// chinese-chess: accept any announced number of queries that is kept to
    #[arg(long)]
    pub relaxed: bool,
}

impl Refereeing {
    pub fn strictness(&self) -> Strictness {
        if self.relaxed { Strictness::Relaxed } else { Strictness::Strict }
    }

    pub fn check(&self, problem: Problem) -> Result<()> {
        problem.only_for(Problem::ChineseChess, "--relaxed", self.relaxed)
    }
}

/// Who picks the judge's replies.
#[derive(Debug, clap::Args)]
pub struct Opponent {
    /// How the replies are picked
    #[arg(long, value_name = "NAME", default_value = "adaptive")]
    adversary: Adversary,
    /// Hide one real piece instead: a king's start (8,8), or a letter and a candidate (S,9,0)
    #[arg(long, value_name = "PIECE", conflicts_with = "adversary")]
    piece: Option<String>,
    /// Decides the adversary's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Adversary {
    /// The reply that leaves best play the most to do
    Adaptive,
    /// Any legal reply, an early `Done` included
    Random,
}

impl Opponent {
    pub fn assiut(&self, referee: assiut::Referee) -> Result<Interactor<'static>> {
        let seed = self.seed;
        Ok(match (self.piece_words(), self.adversary) {
            (Some(words), _) => {
                let cell = words.join(" ").parse::<protocol::assiut::Cell>().ok();
                let king = cell.and_then(|cell| assiut::Fixed::new(cell.0, seed));
                let form = "the king's row and column, 1 to 8, such as 8,8";
                Interactor::assiut(referee, king.with_context(|| self.bad_piece(form))?)
            }
            (None, Adversary::Adaptive) => Interactor::assiut(referee, assiut::Adaptive::new(seed)),
            (None, Adversary::Random) => Interactor::assiut(referee, assiut::Random::new(seed)),
        })
    }

    pub fn chinese(
        &self,
        candidates: Candidates,
        strictness: Strictness,
    ) -> Result<Interactor<'static>> {
        let (referee, seed) = (chinese::Referee::new(candidates, strictness), self.seed);
        Ok(match (self.piece_words(), self.adversary) {
            (Some(words), _) => {
                let hidden = hidden_piece(&words, referee.candidates());
                let form = "one of J, S, C, M, X and B, then a candidate cell, such as S,9,0";
                Interactor::chinese(referee, hidden.with_context(|| self.bad_piece(form))?)
            }
            (None, Adversary::Adaptive) => {
                Interactor::chinese(referee, chinese::Adaptive::new(seed))
            }
            (None, Adversary::Random) => Interactor::chinese(referee, chinese::Random::new(seed)),
        })
    }

    fn piece_words(&self) -> Option<Vec<&str>> {
        let words = self.piece.as_ref()?.split([' ', ',', '(', ')']);
        Some(words.filter(|word| !word.is_empty()).collect())
    }

    fn bad_piece(&self, form: &str) -> String {
        let given = printable(self.piece.as_deref().unwrap_or_default(), 40);
        format!("--piece `{given}`: expected {form}")
    }
}

fn hidden_piece(words: &[&str], candidates: &Candidates) -> Option<chinese::Fixed> {
    let (letter, cell) = words.split_first()?;
    let is_named =
        |&piece: &Piece| letter.to_uppercase().chars().eq([protocol::chinese::letter(piece)]);
    let piece = Piece::ALL.into_iter().find(is_named)?;
    let protocol::chinese::Cell(cell) = cell.join(" ").parse().ok()?;
    chinese::Fixed::new(candidates, piece, cell)
}
