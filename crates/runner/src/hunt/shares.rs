//! Shares a hunt's work among its sources of games, by what each has been finding.
//!
//! Work is counted in lines of dialogue, never in time, so that a seed repeats a hunt.

/// What starting a process costs, in lines.
const START: f64 = 150.0;

/// A round is this part of all the work before it, and at most so many lines. Small rounds learn
/// sooner, and large ones keep the threads busier.
const ROUND: (f64, f64) = (1.0 / 8.0, 120_000.0);

/// How much of its past a source keeps from one of its runs to the next.
const MEMORY: f64 = 0.8;

/// The weight of a source whose games are new but short, beside 1 for the one that finds the most.
const FLOOR: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The learner, with its machine of the solution's own states.
    Machine,
    /// The learner, with its graph of what the judge knows.
    Beliefs,
    /// Adversaries that look at the belief, with some chance.
    Chance,
    /// The walk of all histories.
    Walk,
}

impl Source {
    pub(super) const ALL: [Self; 4] = [Self::Machine, Self::Beliefs, Self::Chance, Self::Walk];
}

/// What one run has found.
#[derive(Default)]
pub(super) struct Finds {
    pub(super) lines: usize,
    pub(super) games: usize,
    /// The games that had not been played before.
    pub(super) new: usize,
    /// The same, each counted by how near it came to the longest game, or how far it passed it.
    pub(super) worth: f64,
}

#[derive(Clone, Copy)]
struct Account {
    /// The lines that it may still spend.
    credit: f64,
    /// Averages over its recent runs.
    cost: f64,
    novelty: f64,
    worth: f64,
}

pub(super) struct Shares {
    accounts: [Account; 4],
    spent: f64,
}

impl Shares {
    pub(super) fn new() -> Self {
        Self {
            accounts: [Account { credit: 0.0, cost: 0.0, novelty: 1.0, worth: 0.0 }; 4],
            spent: 0.0,
        }
    }

    /// How many runs each source may have in the next round. One that is not `available` has none.
    pub(super) fn deal(&mut self, available: impl Fn(Source) -> bool) -> [usize; 4] {
        let best =
            self.accounts.iter().map(|account| account.worth).fold(f64::MIN_POSITIVE, f64::max);
        let weights = Source::ALL.map(|source| {
            let Account { novelty, worth, .. } = self.accounts[source as usize];
            f64::from(u8::from(available(source)))
                * (FLOOR + worth / best)
                * (novelty.powi(2) + 0.02)
        });
        let usual = self.accounts[Source::Chance as usize].cost.max(START);
        let round = (self.spent * ROUND.0).min(ROUND.1).max(4.0 * usual);
        let total: f64 = weights.iter().sum();
        std::array::from_fn(|index| {
            let account = &mut self.accounts[index];
            account.credit = account.credit.min(0.0) + round * weights[index] / total;
            let cost = if account.cost == 0.0 { usual } else { account.cost };
            (account.credit / cost).ceil().max(0.0) as usize
        })
    }

    /// Charges a source for work that is as costly as so many lines.
    pub(super) fn charge(&mut self, source: Source, lines: f64) {
        self.accounts[source as usize].credit -= lines;
        self.spent += lines;
    }

    pub(super) fn report(&mut self, source: Source, finds: &Finds) {
        let cost = START + finds.lines as f64;
        self.charge(source, cost);
        let account = &mut self.accounts[source as usize];
        let kept = if account.cost == 0.0 { 0.0 } else { MEMORY };
        let blend =
            |average: &mut f64, latest: f64| *average = kept * *average + (1.0 - kept) * latest;
        blend(&mut account.cost, cost);
        blend(&mut account.novelty, finds.new as f64 / finds.games as f64);
        blend(&mut account.worth, finds.worth / finds.games as f64);
    }
}
