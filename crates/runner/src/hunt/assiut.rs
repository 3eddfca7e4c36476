//! Hunting in Assiut Chess. Some runs walk the tree of all games, shallowest first, which ends in
//! a proof if the tree is small. The others scout for replies that were never given in a row, or
//! explore in mixed styles, to reach deep faults in a tree that is not.

mod ahead;
mod guide;
mod habits;
mod model;
mod streaks;
mod survey;
mod tree;

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use fogboard_geometry::Square;
use fogboard_interactor::Run;
use fogboard_interactor::assiut::{Game, MAX_GAMES, Referee};
use fogboard_protocol::assiut::Reply;
use foldhash::quality::FixedState;

use super::{Obstacle, Search, Trial};
use crate::script::{Step, by_game, follow, steps};
use crate::session::Patience;
use crate::{Error, Solution, judge};
use ahead::Setback;
use guide::{Guide, Style};
use model::Model;
use streaks::STREAK;
use survey::survey;
use tree::Tree;

/// With longer games than this, the tree is very unlikely to be finished, and gets fewer runs.
const SHALLOW: usize = 12;
/// With games this long, a survey comes before the walk.
const LONG: usize = 40;
/// The games in a run that tests the habits of a solution.
const EXTREMES: usize = 24;

pub(super) struct Kings {
    tree: Tree,
    guide: Guide,
    model: Model,
    /// The scripts of the last survey that wait to be played.
    surveyed: VecDeque<Vec<Step>>,
    /// The rounds until the next survey may be made.
    rest: usize,
    /// The exploring runs that were planned so far.
    explored: usize,
}

/// How the king plays one game: by the script while the solution keeps to it, then in the style.
#[derive(Clone)]
struct Plan {
    script: Vec<Step>,
    style: Style,
}

pub(super) struct Job {
    kind: Kind,
    /// Whether the same replies have always got the same moves.
    is_steady: bool,
    seed: u64,
}

enum Kind {
    /// One game for each of these branches of the tree.
    Walk(Vec<Vec<Step>>),
    /// One game for each of these scripts from a survey.
    Scout(Vec<Vec<Step>>),
    Explore(Vec<Plan>),
}

impl Kings {
    pub(super) fn new() -> Self {
        let (tree, guide, model) = (Tree::new(), Guide::new(), Model::new());
        Self { tree, guide, model, surveyed: VecDeque::new(), rest: 0, explored: 0 }
    }

    fn exploration(&mut self, rng: &mut Rng) -> Kind {
        self.explored += 1;
        if self.explored % 4 == 3
            && self.explored > 6
            && let Some(scripts) = self.model.extremes(EXTREMES, rng)
        {
            let plan = |script| Plan { script, style: Style::Crowded };
            return Kind::Explore(scripts.into_iter().map(plan).collect());
        }
        let same = |games, style| vec![Plan { script: Vec::new(), style }; games];
        Kind::Explore(match (self.explored, rng.usize(..16)) {
            // A fault that shows in any game needs no shrinking if the first run is short.
            (1, _) => same(1, Style::Crowded),
            (2, _) | (7.., 0) => same(MAX_GAMES, Style::Random),
            (3, _) | (7.., 1) => same(MAX_GAMES, Style::Long),
            // The run that `judge` plays. Its replies take a search, so it comes only once.
            (5, _) => same(MAX_GAMES, Style::Adaptive),
            // `Done` after the placement of every game, whatever its number.
            (6, _) => same(MAX_GAMES, Style::Hasty),
            (7.., 2) => vec![self.guide.plan(rng); MAX_GAMES],
            (7.., 3) => (0..rng.usize(1..4)).map(|_| self.guide.plan(rng)).collect(),
            (7.., 4) => (0..rng.usize(1..MAX_GAMES)).map(|_| self.guide.plan(rng)).collect(),
            _ => (0..MAX_GAMES).map(|_| self.guide.plan(rng)).collect(),
        })
    }

    fn walk(&mut self) -> Option<Kind> {
        let scripts = std::iter::from_fn(|| self.tree.next_branch());
        let branches: Vec<_> = scripts.take(MAX_GAMES - 1).collect();
        (!branches.is_empty()).then_some(Kind::Walk(branches))
    }

    fn scout(&mut self) -> Option<Kind> {
        if self.surveyed.is_empty() && self.rest == 0 {
            self.surveyed = survey(&self.model, &self.guide.streaks).into();
            // A survey that finds little is not worth repeating soon.
            self.rest = if self.surveyed.len() < MAX_GAMES { 16 } else { 1 };
        }
        let scripts: Vec<_> = self.surveyed.drain(..self.surveyed.len().min(MAX_GAMES)).collect();
        (!scripts.is_empty()).then_some(Kind::Scout(scripts))
    }

    /// How many of 32 runs walk, and how many scout. The rest explore, at several times the cost.
    fn shares(&self, is_steady: bool) -> (usize, usize) {
        match (self.guide.longest(), self.explored) {
            _ if !is_steady => (8, 0),
            (..=SHALLOW, 20..) => (31, 0),
            // A slow solution gets few runs, and those are best spent on exploring.
            (_, ..20) => (8, 0),
            // One long game holds many streaks, while the walk needs a game for each opening.
            (LONG.., ..64) => (4, 20),
            (LONG.., _) if self.rest <= 1 => (8, 23),
            (_, ..48) => (8, 0),
            _ if self.tree.depth() < STREAK => (31, 0),
            _ => (2, 28),
        }
    }

    /// The job's games, and whether to send their scripts without waiting for the moves.
    fn plans(&self, job: &Job) -> (Vec<Plan>, bool) {
        let is_foreseen = job.is_steady && self.model.is_reliable();
        let plan = |mut script, style| {
            if is_foreseen {
                self.model.finish(&mut script);
            }
            Plan { script, style }
        };
        match &job.kind {
            Kind::Walk(branches) => {
                // Only the game that follows shows that a `Done` was understood.
                let scripts = branches.iter().cloned().chain([Vec::new()]);
                (scripts.map(|script| plan(script, Style::Hasty)).collect(), job.is_steady)
            }
            Kind::Scout(scripts) => {
                let plans = scripts.iter().map(|script| plan(script.clone(), Style::Novel));
                (plans.collect(), is_foreseen)
            }
            Kind::Explore(plans) => (plans.clone(), false),
        }
    }

    /// The king of one run. He draws on the seed only off the script, so he replies the same
    /// whether or not the script is sent ahead.
    fn king(&self, plans: &[Plan], seed: u64) -> impl FnMut(usize, &Game) -> Reply {
        let mut rng = Rng::with_seed(seed);
        move |index, game| {
            let Plan { script, style } = &plans[index];
            follow(script, game).unwrap_or_else(|| self.guide.reply(*style, game, &mut rng))
        }
    }
}

impl Search for Kings {
    type Job = Job;

    fn plan(&mut self, count: usize, is_steady: bool, rng: &mut Rng) -> Vec<Job> {
        self.rest = self.rest.saturating_sub(1);
        let job = |index: usize| {
            // Shares are dealt in a scattered order, so that a narrow round has its part of each.
            let (ticket, (walks, scouts)) = (31 - index * 9 % 32, self.shares(is_steady));
            let kind = match ticket.checked_sub(walks) {
                None => self.walk(),
                Some(rest) => (rest < scouts).then(|| self.scout()).flatten(),
            };
            let kind = kind.unwrap_or_else(|| self.exploration(rng));
            Job { kind, is_steady, seed: rng.u64(..) }
        };
        (0..count).map(job).collect()
    }

    fn play(&self, job: &Job, solution: &Solution, patience: Patience<'_>) -> Result<Trial, Error> {
        let (plans, is_ahead) = self.plans(job);
        let king = || self.king(&plans, job.seed);
        let mut setback = None;
        if is_ahead {
            match ahead::play(solution, &plans, king(), patience)? {
                Ok(played) => return Ok(Trial { played, surprise: None }),
                Err(first) => setback = Some(first),
            }
        }
        let played = judge::play(solution, by_game(plans.len(), king()), patience)?;
        let surprise = setback.and_then(|setback| match (setback, played.run()) {
            // If it strayed in the same way again, only the script was wrong.
            (Setback::Strayed(first), Run::Assiut(second)) => {
                queens(&first).zip(queens(second)).any(|(a, b)| a != b).then_some(Obstacle::Varied)
            }
            _ => Some(Obstacle::Unconfirmed),
        });
        Ok(Trial { played, surprise })
    }

    fn learn(&mut self, job: Job, run: &Run) -> bool {
        let Run::Assiut(referee) = run else { return false };
        let branches = if let Kind::Walk(branches) = &job.kind { &branches[..] } else { &[] };
        // The hasty ends of a large tree's branches are many, and teach the guide little.
        let is_instructive = branches.is_empty() || self.guide.longest() <= SHALLOW;
        let mut is_steady = true;
        for (index, game) in referee.games().iter().enumerate() {
            let branch = branches.get(index);
            is_steady &= branch.is_none_or(|script| self.tree.grow(script, game));
            // The moves in a branch's script are those of a game that was taken in before.
            let known = branch.map_or(0, Vec::len);
            is_steady &= self.tree.remember(game, known);
            self.model.learn(game, known.saturating_sub(1));
            self.guide.streaks.learn(steps(game));
            if is_instructive || game.moves() > self.guide.longest() {
                self.guide.learn(game, known.saturating_sub(1));
            }
        }
        is_steady
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.tree.is_pruned().then_some(Obstacle::TooManyGames)
    }

    fn is_exhausted(&self) -> bool {
        self.tree.is_exhausted()
    }
}

/// The solution's lines in a run.
fn queens(referee: &Referee) -> impl Iterator<Item = Square> {
    referee.games().iter().flat_map(Game::turns).map(|turn| turn.belief.queen())
}

/// A map from fingerprints.
type Table<T> = HashMap<u64, T, FixedState>;

/// A hash that is the same in every hunt, so that a seed repeats one.
fn fingerprint(key: impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

#[cfg(test)]
mod tests {
    use fogboard_interactor::assiut::{Adversary, Random};
    use fogboard_movement::assiut::RULES;
    use fogboard_protocol::assiut::Cell;
    use fogboard_strategy::assiut::Strategy;

    use super::*;

    /// One game of a strategy in this process: by the script, then against a random king.
    pub(super) fn play(strategy: &dyn Strategy, script: &[Step], king: &mut Random) -> Game {
        let mut referee = Referee::new(1).unwrap();
        while referee.owed().is_some() {
            let moved = referee.current().map(|game| strategy.choose(&game.belief()));
            referee.hear(&Cell(moved.unwrap_or(strategy.place(&RULES))).to_string()).unwrap();
            let game = referee.current().unwrap();
            referee.reply(follow(script, game).unwrap_or_else(|| king.reply(game))).unwrap();
        }
        referee.games()[0].clone()
    }
}
