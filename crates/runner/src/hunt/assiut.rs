//! Hunting in Assiut Chess. Some runs walk the tree of all games, shallowest first, which ends in
//! a proof if the tree is small. The others explore, to reach deep faults in a tree that is not.

mod ahead;
mod guide;
mod tree;

use fastrand::Rng;
use fogboard_interactor::Run;
use fogboard_interactor::assiut::{Game, MAX_GAMES};
use fogboard_protocol::assiut::Reply;

use super::{Obstacle, Search, Trial};
use crate::script::{Step, by_game, follow};
use crate::session::Patience;
use crate::{Error, Solution, judge};
use guide::{Guide, Style};
use tree::Tree;

/// With longer games than this, the tree is very unlikely to be finished, and gets fewer runs.
const SHALLOW: usize = 12;

pub(super) struct Kings {
    tree: Tree,
    guide: Guide,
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
    plans: Vec<Plan>,
    /// So many of the plans, from the first, are branches of the tree.
    branches: usize,
    /// Whether scripted replies are sent without waiting for the moves.
    is_ahead: bool,
    seed: u64,
}

impl Kings {
    pub(super) fn new() -> Self {
        Self { tree: Tree::new(), guide: Guide::new(), explored: 0 }
    }

    fn exploration(&mut self, rng: &mut Rng) -> Job {
        self.explored += 1;
        let same = |games, style| vec![Plan { script: Vec::new(), style }; games];
        let plans = match (self.explored, rng.usize(..16)) {
            // A fault that shows in any game needs no shrinking if the first run is short.
            (1, _) => same(1, Style::Crowded),
            (2, _) | (6.., 0) => same(MAX_GAMES, Style::Random),
            (3, _) | (6.., 1) => same(MAX_GAMES, Style::Long),
            // The run that `judge` plays. Its replies take a search, so it comes only once.
            (5, _) => same(MAX_GAMES, Style::Adaptive),
            (6.., 2) => vec![self.guide.plan(rng); MAX_GAMES],
            (6.., 3) => (0..rng.usize(1..4)).map(|_| self.guide.plan(rng)).collect(),
            (6.., 4) => (0..rng.usize(1..MAX_GAMES)).map(|_| self.guide.plan(rng)).collect(),
            _ => (0..MAX_GAMES).map(|_| self.guide.plan(rng)).collect(),
        };
        Job { plans, branches: 0, is_ahead: false, seed: rng.u64(..) }
    }

    fn walk(&mut self, is_steady: bool, rng: &mut Rng) -> Option<Job> {
        let plan = |script| Plan { script, style: Style::Hasty };
        let scripts = std::iter::from_fn(|| self.tree.next_branch());
        let mut plans: Vec<_> = scripts.take(MAX_GAMES - 1).map(plan).collect();
        let branches = plans.len();
        // Only the game that follows shows that a `Done` was understood.
        plans.push(plan(Vec::new()));
        (branches > 0).then(|| Job { plans, branches, is_ahead: is_steady, seed: rng.u64(..) })
    }

    /// The job's king. He draws on the seed only off the script, so he replies the same whether
    /// or not the script is sent ahead.
    fn king(&self, job: &Job) -> impl FnMut(usize, &Game) -> Reply {
        let mut rng = Rng::with_seed(job.seed);
        move |index, game| {
            let Plan { script, style } = &job.plans[index];
            follow(script, game).unwrap_or_else(|| self.guide.reply(*style, game, &mut rng))
        }
    }
}

impl Search for Kings {
    type Job = Job;

    fn plan(&mut self, count: usize, is_steady: bool, rng: &mut Rng) -> Vec<Job> {
        let is_promising = self.guide.longest() <= SHALLOW;
        // A slow solution gets few runs, and those are best spent on exploring.
        let is_warm = is_steady && self.explored >= 20;
        let mut jobs = Vec::new();
        for index in 0..count {
            let walks = match (is_promising, is_warm) {
                (true, true) => index % 32 != 0,
                // A walking run is the cheaper, so this splits the time about evenly.
                (false, true) => index % 4 != 0,
                (_, false) => index % 4 == 3,
            };
            let walk = walks.then(|| self.walk(is_steady, rng)).flatten();
            jobs.push(walk.unwrap_or_else(|| self.exploration(rng)));
        }
        jobs
    }

    fn play(&self, job: &Job, solution: &Solution, patience: Patience<'_>) -> Result<Trial, Error> {
        let mut surprise = None;
        if job.is_ahead {
            match ahead::play(solution, &job.plans, self.king(job), patience)? {
                Ok(played) => return Ok(Trial { played, surprise }),
                Err(obstacle) => surprise = Some(obstacle),
            }
        }
        let played = judge::play(solution, by_game(job.plans.len(), self.king(job)), patience)?;
        Ok(Trial { played, surprise })
    }

    fn learn(&mut self, job: Job, run: &Run) -> bool {
        let Run::Assiut(referee) = run else { return false };
        let mut is_steady = true;
        for (index, (game, plan)) in referee.games().iter().zip(&job.plans).enumerate() {
            let known = if index < job.branches { plan.script.len() } else { 0 };
            is_steady &= self.tree.remember(game);
            if index < job.branches {
                is_steady &= self.tree.grow(&plan.script, game);
            }
            self.guide.learn(game, known.saturating_sub(1));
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
