//! Hunting in Chinese Chess: every line of replies, for one set of candidates after another.

mod sets;

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use fogboard_interactor::chinese::{Random, Referee, Strictness};
use fogboard_interactor::{Interactor, Run};
use fogboard_movement::chinese::Piece;
use fogboard_protocol::chinese::Candidates;

use super::{Obstacle, Search, Trial};
use crate::script::{Probe, Script};
use crate::session::Patience;
use crate::{Error, Solution, judge};
use sets::Family;

pub(super) struct Pieces {
    given: Option<Candidates>,
    strictness: Strictness,
    /// The lines that wait to be played, for each family of sets. The families take turns, so that
    /// the many lines of a large set do not hold up the small ones. A given set is the only family.
    open: Vec<VecDeque<Line>>,
    /// How many sets each family has had.
    sets: Vec<usize>,
    turn: usize,
}

/// How a game starts.
pub(super) struct Line {
    candidates: Arc<Candidates>,
    /// What the solution announced for them, once that is known.
    announced: Option<usize>,
    probes: Vec<Probe>,
}

pub(super) struct Job {
    family: usize,
    line: Line,
    /// Whether the replies are random. A solution that varies keeps to no line.
    is_random: bool,
    seed: u64,
}

impl Pieces {
    pub(super) fn new(given: Option<Candidates>, strictness: Strictness) -> Self {
        let families = if given.is_some() { 1 } else { Family::ALL.len() };
        let open = (0..families).map(|_| VecDeque::new()).collect();
        Self { given, strictness, open, sets: vec![0; families], turn: 0 }
    }

    fn new_set(&mut self, family: usize, is_steady: bool, rng: &mut Rng) -> Option<Line> {
        let number = self.sets[family];
        let candidates = match &self.given {
            Some(_) if number > 0 && is_steady => return None,
            Some(given) => given.clone(),
            None => Family::ALL[family].draw(number, rng),
        };
        self.sets[family] += 1;
        Some(Line { candidates: Arc::new(candidates), announced: None, probes: Vec::new() })
    }
}

impl Search for Pieces {
    type Job = Job;

    fn plan(&mut self, count: usize, is_steady: bool, rng: &mut Rng) -> Vec<Job> {
        let job = |_| {
            let family = self.turn % self.open.len();
            self.turn += 1;
            let line = self.open[family].pop_front();
            let line = line.or_else(|| self.new_set(family, is_steady, rng))?;
            Some(Job { family, line, is_random: !is_steady && rng.bool(), seed: rng.u64(..) })
        };
        (0..count).map_while(job).collect()
    }

    fn play(&self, job: &Job, solution: &Solution, patience: Patience<'_>) -> Result<Trial, Error> {
        let (candidates, strictness) = (Candidates::clone(&job.line.candidates), self.strictness);
        let interactor = if job.is_random {
            Interactor::chinese(Referee::new(candidates, strictness), Random::new(job.seed))
        } else {
            let probes = job.line.probes.clone();
            Script::Chinese { candidates, strictness, probes }.interactor(job.seed)
        };
        Ok(Trial { played: judge::play(solution, interactor, patience)?, surprise: None })
    }

    fn learn(&mut self, Job { family, line, .. }: Job, run: &Run) -> bool {
        let Run::Chinese(referee) = run else { return false };
        let played: Vec<_> = referee.turns().iter().map(|turn| (turn.query, turn.reply)).collect();
        let announced = referee.announced();
        if !played.starts_with(&line.probes) || line.announced.or(announced) != announced {
            return false;
        }
        let wants_pawns = self.given.is_none() && Family::ALL[family] == Family::River;
        let mut belief = line.candidates.belief();
        for (index, turn) in referee.turns().iter().enumerate() {
            let replies = belief.replies(turn.query).filter_map(|(reply, next)| {
                (!wants_pawns || !next.cells(Piece::Pawn).is_empty()).then_some(reply)
            });
            for other in replies.filter(|&reply| index >= line.probes.len() && reply != turn.reply)
            {
                let probes = [&played[..index], &[(turn.query, other)]].concat();
                let candidates = line.candidates.clone();
                self.open[family].push_back(Line { candidates, announced, probes });
            }
            belief = turn.belief;
        }
        true
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.given.is_none().then_some(Obstacle::NoCandidates)
    }

    fn is_exhausted(&self) -> bool {
        self.open.iter().all(VecDeque::is_empty)
    }
}
