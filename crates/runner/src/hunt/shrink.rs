//! Makes a failing run short, and finds out how often it fails.

use std::time::{Duration, Instant};

use fogboard_interactor::assiut::{Game, MAX_GAMES};
use fogboard_interactor::{Interactor, Run, chinese};
use fogboard_protocol::assiut::Reply;
use fogboard_protocol::chinese::Candidates;

use super::{Finding, Ground};
use crate::script::{Script, by_game, hasten, steps};
use crate::{Error, Outcome, Verdict, judge, reenact};

/// No further attempt to shrink starts after a quarter of the budget, kept within these bounds.
const SHRINKING: (Duration, Duration) = (Duration::from_secs(4), Duration::from_secs(60));
/// No further replay starts after this long.
const CONFIRMING: Duration = Duration::from_secs(2);
const REPLAYS: usize = 20;

/// The evidence against a solution.
pub(super) struct Case<'a> {
    ground: Ground<'a>,
    /// The shortest failing run so far.
    best: Outcome,
    was_shrunk: bool,
    deadline: Instant,
    replays: usize,
    recurred: usize,
}

impl<'a> Case<'a> {
    pub(super) fn build(
        ground: Ground<'a>,
        failed: Outcome,
        keeps_candidates: bool,
        budget: Duration,
    ) -> Result<Self, Error> {
        let deadline = Instant::now() + (budget / 4).clamp(SHRINKING.0, SHRINKING.1);
        let mut case =
            Self { ground, best: failed, was_shrunk: false, deadline, replays: 0, recurred: 0 };
        let shrunk = match case.best.run {
            Run::Assiut(_) => case.shrink_games(),
            _ if keeps_candidates => Ok(()),
            _ => case.shrink_candidates(),
        };
        match shrunk.and_then(|()| case.confirm()) {
            Ok(()) | Err(Error::Interrupted) => Ok(case),
            Err(error) => Err(error),
        }
    }

    /// Whether the fault is beyond an error of measurement.
    pub(super) fn is_certain(&self) -> bool {
        is_plain(self.best.verdict) || self.was_shrunk || self.recurred > 0
    }

    pub(super) fn into_finding(self) -> Finding {
        let Self { best, replays, recurred, .. } = self;
        Finding::Refuted { outcome: Box::new(best), replays, recurred }
    }

    fn judge(&self, interactor: Interactor<'_>) -> Result<Outcome, Error> {
        if self.ground.is_stopped() {
            return Err(Error::Interrupted);
        }
        judge(self.ground.solution, interactor, self.ground.stop)
    }

    fn confirm(&mut self) -> Result<(), Error> {
        let started = Instant::now();
        while self.replays < REPLAYS && started.elapsed() < CONFIRMING {
            let verdict = self.judge(reenact(&self.best.run, 0))?.verdict;
            self.replays += 1;
            self.recurred += usize::from(verdict != Verdict::Accepted);
        }
        Ok(())
    }

    /// Plays a variation, and keeps it if it is shorter and fails in the same way.
    fn attempt(&mut self, variation: Option<Interactor<'_>>) -> Result<bool, Error> {
        let Some(interactor) = variation.filter(|_| Instant::now() < self.deadline) else {
            return Ok(false);
        };
        let (new, old) = (self.judge(interactor)?, &self.best);
        let is_alike =
            new.verdict == old.verdict || (is_plain(new.verdict) && is_plain(old.verdict));
        let is_better = is_alike && size(&new) < size(old);
        if is_better {
            (self.best, self.was_shrunk) = (new, true);
        }
        Ok(is_better)
    }

    /// Tries to do without ever smaller stretches of the best run's `items`.
    fn thin<T>(
        &mut self,
        items: impl Fn(&Run) -> Vec<T>,
        vary: impl Fn(&Run, Vec<T>) -> Option<Interactor<'static>>,
    ) -> Result<(), Error> {
        let mut stretch = items(&self.best.run).len();
        while stretch > 0 && Instant::now() < self.deadline {
            let mut start = 0;
            while let Some(mut kept) = Some(items(&self.best.run)).filter(|all| start < all.len()) {
                kept.drain(start..kept.len().min(start + stretch));
                if !self.attempt(vary(&self.best.run, kept))? {
                    start += stretch;
                }
            }
            stretch /= 2;
        }
        Ok(())
    }

    fn shrink_games(&mut self) -> Result<(), Error> {
        // A fault lies in the last game, or in the one before. It may need another to follow.
        let games = replies(&self.best.run);
        for count in [1, 2, MAX_GAMES] {
            let kept = &games[games.len().saturating_sub(count)..];
            for unplayed in [0, 1] {
                if kept.len() + unplayed < announced(&self.best.run) {
                    self.attempt(hasty(kept.to_vec(), unplayed))?;
                }
            }
        }
        // Time and memory add up over the games, and a run that only just fails may not recur.
        if matches!(self.best.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(());
        }
        if let [earlier @ .., last] = &replies(&self.best.run)[..] {
            let mut games = vec![Vec::new(); earlier.len()];
            games.push(last.clone());
            self.attempt(hasty(games, spare_games(&self.best.run)))?;
        }
        self.thin(replies, |run, games| hasty(games, spare_games(run)))?;
        for index in (0..replies(&self.best.run).len()).rev() {
            self.thin(
                |run| replies(run).into_iter().nth(index).unwrap_or_default(),
                |run, kept| {
                    let mut games = replies(run);
                    games[index] = kept;
                    hasty(games, spare_games(run))
                },
            )?;
        }
        Ok(())
    }

    fn shrink_candidates(&mut self) -> Result<(), Error> {
        let cells = |run: &Run| match run {
            Run::Chinese(referee) => referee.candidates().cells().to_vec(),
            _ => Vec::new(),
        };
        // Other candidates may get other queries, so try the same replies, then the same piece.
        self.thin(cells, |run, kept| {
            let Script::Chinese { strictness, probes, .. } = Script::of(run) else { return None };
            let candidates = Candidates::new(kept)?;
            Some(Script::Chinese { candidates, strictness, probes }.interactor(0))
        })?;
        self.thin(cells, |run, kept| {
            let Run::Chinese(referee) = run else { return None };
            let (candidates, (piece, cell)) = (Candidates::new(kept)?, referee.witness());
            let hidden = chinese::Fixed::new(&candidates, piece, cell)?;
            let referee = chinese::Referee::new(candidates, referee.strictness());
            Some(Interactor::chinese(referee, hidden))
        })
    }
}

/// Whether a verdict rests on what the solution did, and on no measurement.
fn is_plain(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

fn size(outcome: &Outcome) -> (usize, usize) {
    (outcome.transcript.lines().len(), announced(&outcome.run))
}

fn announced(run: &Run) -> usize {
    if let Run::Assiut(referee) = run { referee.announced() } else { 1 }
}

/// The games that were announced and not begun.
fn spare_games(run: &Run) -> usize {
    if let Run::Assiut(referee) = run { referee.announced() - referee.games().len() } else { 0 }
}

/// The replies of each game.
fn replies(run: &Run) -> Vec<Vec<Reply>> {
    let Run::Assiut(referee) = run else { return Vec::new() };
    referee.games().iter().map(|game| steps(game).map(|(_, reply)| reply).collect()).collect()
}

/// A king who gives these replies wherever they are possible, and else ends the game soon.
fn hasty(games: Vec<Vec<Reply>>, unplayed: usize) -> Option<Interactor<'static>> {
    let count = Some(games.len() + unplayed).filter(|count| (1..=MAX_GAMES).contains(count))?;
    Some(by_game(count, move |index, game: &Game| {
        let wanted = games.get(index).and_then(|replies| replies.get(game.moves()));
        wanted
            .copied()
            .filter(|reply| game.replies().contains(reply))
            .unwrap_or_else(|| hasten(game))
    }))
}
