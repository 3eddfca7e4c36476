//! What a hunt found.

use std::fmt;

use fogboard_interactor::Run;
use fogboard_protocol::assiut::Cell;
use fogboard_protocol::chinese::Message;

use crate::Outcome;
use crate::script::{Script, steps};

/// The end of a [`Hunt`](crate::Hunt).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The result.
    pub finding: Finding,
    /// How much was played, shrinking aside.
    pub tally: Tally,
    /// The longest game that it won, as a run by itself; `None` if it was refuted or won no run.
    pub longest: Option<Outcome>,
}

/// The result of a hunt. Prints as `refuted`, `proved` or `unrefuted`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The solution failed.
    #[non_exhaustive]
    Refuted {
        /// The shortest failing run that was found.
        outcome: Box<Outcome>,
        /// How often that run's replies were played again: up to 20 times.
        replays: usize,
        /// In how many of those the solution failed again.
        recurred: usize,
    },
    /// It won every possible single game, and the same replies always got the same moves. That
    /// proves it right if it is deterministic and its games are independent.
    Proved,
    /// Neither a fault nor a proof was found.
    Unrefuted(Obstacle),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Refuted { .. } => "refuted",
            Self::Proved => "proved",
            Self::Unrefuted(_) => "unrefuted",
        })
    }
}

/// Why a hunt that found no fault has no proof. Prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Games were left when the budget ran out.
    Budget,
    /// The caller's flag was set.
    Interrupted,
    /// The solution has more possible games than a hunt can keep track of.
    TooManyGames,
    /// Chinese Chess has too many candidate sets, and none was given.
    NoCandidates,
    /// The same replies got different moves.
    Varied,
    /// A run went wrong in a way that proves nothing, and did not when it was played again.
    Unconfirmed,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Budget => "the budget ran out before every game was played",
            Self::Interrupted => "the hunt was interrupted",
            Self::TooManyGames => "the solution has too many possible games to play them all",
            Self::NoCandidates => "only a given set of candidates can be played out",
            Self::Varied => "the same replies got different moves, as from a randomised program",
            Self::Unconfirmed => {
                "one run hit a limit, or failed on replies sent ahead, but passed when repeated"
            }
        })
    }
}

/// How much a hunt has played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The processes that were started.
    pub runs: u64,
    /// The games that were begun in them.
    pub games: u64,
    /// The most moves or queries in any of those.
    pub worst_case: usize,
}

impl Tally {
    pub(super) fn add(&mut self, run: &Run) {
        self.runs += 1;
        self.games += match run {
            Run::Assiut(referee) => referee.games().len().max(1) as u64,
            _ => 1,
        };
        self.worst_case = self.worst_case.max(run.worst_case());
    }
}

/// The run with the longer game; the earlier one on a tie.
pub(super) fn longer(earlier: Option<Run>, later: Run) -> Option<Run> {
    earlier.filter(|earlier| earlier.worst_case() >= later.worst_case()).or(Some(later))
}

/// The longest game of a run that was won, as a run by itself.
pub(super) fn longest_game(run: &Run) -> Outcome {
    let (mut script, mut lines) = (Script::of(run), Vec::new());
    match run {
        Run::Assiut(referee) => {
            let game = referee.games().iter().max_by_key(|game| game.moves());
            let game: Vec<_> = game.into_iter().flat_map(steps).collect();
            lines.extend(game.iter().map(|&(queen, _)| Cell(queen).to_string()));
            script = Script::Assiut { announced: 1, games: vec![game] };
        }
        Run::Chinese(referee) => {
            let queries = referee.turns().iter().map(|turn| Message::Query(turn.query));
            let messages = referee.announced().map(Message::Announce).into_iter().chain(queries);
            let messages = messages.chain(referee.answer().map(Message::Answer));
            lines.extend(messages.map(|message| message.to_string()));
        }
        _ => {}
    }
    let mut interactor = script.interactor(0);
    for line in lines {
        interactor.hear(&line).expect("the game was won before");
    }
    Outcome::new(interactor, None)
}
