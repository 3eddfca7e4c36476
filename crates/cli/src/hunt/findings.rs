//! What a hunt has found, for people and for programs.

use std::path::Path;

use fogboard_belief::puzzle::About;
use fogboard_interactor::{Problem, Setups};
use fogboard_protocol::counted;
use fogboard_runner::{Finding, Report, Tally};
use indicatif::HumanCount;
use serde::Serialize;

use crate::judging::report::{self, Judgement};

pub struct Findings<'a> {
    /// `None` for an outside interactor.
    pub problem: Option<&'a dyn Problem>,
    pub report: &'a Report,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Json<'a> {
    result: String,
    message: String,
    games: u64,
    runs: u64,
    worst_case: usize,
    seed: u64,
    failure: Option<Failure<'a>>,
    transcript: Option<String>,
    replay: Option<String>,
    input: Option<String>,
    hack: Option<&'a str>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Failure<'a> {
    #[serde(flatten)]
    judgement: Judgement<'a>,
    replays: usize,
    recurred: usize,
}

/// `1,200 games, worst case at least 9 moves`.
pub fn played(about: &About, Tally { games, worst_case, .. }: Tally, is_exact: bool) -> String {
    let games = counted(games as usize, ["game", "games"])
        .replace(&games.to_string(), &HumanCount(games).to_string());
    let bound = if is_exact { "" } else { "at least " };
    format!("{games}, worst case {bound}{}", counted(worst_case, about.unit))
}

/// `1,200 tests`.
pub fn tests(Tally { runs, .. }: Tally) -> String {
    format!("{} test{}", HumanCount(runs), if runs == 1 { "" } else { "s" })
}

impl Json<'_> {
    /// Adds what only a generator's hunt has: the failing test's file and seed, and its warnings.
    pub fn generated(
        mut self,
        input: Option<&Path>,
        seed: Option<u64>,
        warnings: Vec<String>,
    ) -> Self {
        self.input = input.map(|file| file.to_string_lossy().into_owned());
        if let Some(Failure { judgement, .. }) = &mut self.failure {
            (judgement.input, judgement.seed) = (self.input.clone(), seed.unwrap_or(self.seed));
        }
        Self { warnings, ..self }
    }
}

impl<'a> Findings<'a> {
    /// The reason for the result, in one line.
    pub fn message(&self) -> String {
        match &self.report.finding {
            Finding::Refuted { outcome, .. } => format!("{}: {}", outcome.verdict, outcome.message),
            Finding::Unrefuted(obstacle) => format!("no fault was found, and no proof: {obstacle}"),
            _ => {
                let problem = self.problem.expect("only a problem with known rules has proofs");
                let scope = match problem.setups() {
                    Setups::Board => " on this board",
                    Setups::Candidates => " on these candidates, in this order",
                    _ => "",
                };
                let games = problem.about().games.map_or("", |_| " whose games are independent");
                format!(
                    "it won every possible game{scope}; the proof assumes a deterministic program{games}"
                )
            }
        }
    }

    /// The whole report. `replay` is the command that plays the saved run, if one was saved.
    pub fn text(&self, replay: Option<String>) -> String {
        let Report { finding, tally, hack, cautions, .. } = self.report;
        let played = match self.problem {
            Some(problem) => {
                let played = played(problem.about(), *tally, matches!(finding, Finding::Proved));
                format!("Played {played}, seed {}.", self.seed)
            }
            None => format!("Ran {}, from seed {} on.", tests(*tally), self.seed),
        };
        let Finding::Refuted { outcome, replays, recurred, .. } = finding else {
            let warnings: String =
                cautions.iter().map(|caution| format!("warning: {caution}\n")).collect();
            return format!("{finding}: {}\n{played}\n{warnings}", self.message());
        };
        let recurrence = match (replays, recurred) {
            (0, _) => String::new(),
            (1, 1) => " It failed again when it was replayed.".into(),
            _ if recurred == replays => format!(" It failed again in all {replays} replays."),
            _ => format!(
                " It failed again in {recurred} of {replays} replays, so the solution varies."
            ),
        };
        let hack = hack.as_ref().map(|hack| format!("For the contest's hack form:\n{hack}\n"));
        let replay =
            replay.map(|replay| format!("The run is saved. Play it again with:\n  {replay}\n"));
        let (hack, replay) = (hack.unwrap_or_default(), replay.unwrap_or_default());
        format!("{finding}: {}\n{hack}{played}{recurrence}\n{replay}", report::text(outcome))
    }

    pub fn json(&self, transcript: Option<&Path>, replay: Option<String>) -> Json<'a> {
        let Report { finding, tally, hack, cautions, .. } = self.report;
        let failure = match *finding {
            Finding::Refuted { ref outcome, replays, recurred, .. } => {
                Some(Failure { judgement: Judgement::new(outcome, self.seed), replays, recurred })
            }
            _ => None,
        };
        Json {
            result: finding.to_string(),
            message: self.message(),
            games: tally.games,
            runs: tally.runs,
            worst_case: tally.worst_case,
            seed: self.seed,
            failure,
            transcript: transcript.map(|file| file.to_string_lossy().into_owned()),
            replay,
            input: None,
            hack: hack.as_deref(),
            warnings: cautions.iter().map(ToString::to_string).collect(),
        }
    }
}
