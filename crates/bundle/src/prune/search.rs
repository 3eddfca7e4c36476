//! Looks for a small part of the baseline that compiles to the same code.

use std::collections::BTreeMap;
use std::rc::Rc;

use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use super::hints::Hints;
use super::{Configuration, blame};
use crate::fingerprint::Fingerprint;
use crate::print::{Listing, Printer};
use crate::program::{Id, Program, Set};
use crate::rustc::{Goal, Rustc};
use crate::{Edition, Error};

// Bounds on the search. They count compilations and bytes, not time, so that every run ends alike.
const MAX_REPAIRS: usize = 16;
const MAX_BISECTIONS: usize = 4;
/// Once a smaller program is found, it is trimmed until this many bytes have been compiled in all.
const ALLOWANCE: usize = 900_000;
/// From this many on, a crate that lacks something gets everything back.
const MAX_GUESSING: usize = 1_500_000;
/// A guess is not worth a compilation if it would save less than one byte in this many.
const NEGLIGIBLE: usize = 200;
/// What it costs to start the compiler, as bytes of source.
const START: usize = 15_000;

/// What it takes to compile a part of the baseline.
pub(super) struct Trials<'a> {
    pub program: &'a Program<'a>,
    pub printer: &'a Printer<'a>,
    pub rustc: &'a Rustc,
    pub edition: Edition,
    pub configurations: &'a [Configuration],
    /// The baseline's code in each configuration.
    pub expected: &'a [Fingerprint],
    /// The units that must stay, whatever the compiler says.
    pub protected: &'a Set,
    pub hints: &'a Hints<'a>,
}

enum Verdict {
    Broken(Vec<Diagnostic>),
    /// It compiles, to something else.
    Changed,
    Same {
        unused: Set,
    },
}

struct Search<'a> {
    trials: Trials<'a>,
    verdicts: BTreeMap<Set, Rc<Verdict>>,
    needs: BTreeMap<Id, Set>,
    /// Units that were brought back together with others, of which fewer may do.
    doubtful: Set,
    /// The bytes compiled so far.
    spent: usize,
}

/// `listing` is the baseline.
pub(super) fn narrow(trials: Trials, listing: &Listing) -> Result<Set, Error> {
    let program = trials.program;
    let lines = trials.expected.iter().flat_map(Fingerprint::lines);
    let compiled: Set = lines.filter_map(|line| listing.unit_on(line)).collect();

    // Start from the optional units that have compiled code. Others can matter only to types.
    let free = program.baseline.difference(trials.protected).copied();
    let mut excluded: Set = free.filter(|&id| program.rule(id).optional).collect();
    for &id in &compiled {
        let owners = program.units[id].parent.iter().chain(&program.rule(id).implements);
        for it in owners.chain([&id]) {
            excluded.remove(it);
        }
    }
    let (verdicts, needs, doubtful) = Default::default();
    let mut search = Search { trials, verdicts, needs, doubtful, spent: 0 };
    let mut excluded = search.restore(excluded)?;
    // What is unused always gets one try, since the file would have to allow it.
    search.spent = search.spent.min(ALLOWANCE - 1);
    search.remove_unused(&mut excluded)?;
    // One doubtful unit may be needed only by another, so go on for as long as any can go.
    loop {
        let live = search.live(&excluded);
        let doubtful: Vec<_> = search.doubtful.intersection(&live).copied().collect();
        search.remove_if_large(&mut excluded, &doubtful)?;
        search.remove_unused(&mut excluded)?;
        if search.live(&excluded) == live {
            break;
        }
    }
    // Unused imports get a last try by themselves, since they nearly always can go.
    if let Verdict::Same { unused } = &*search.judge(&excluded)? {
        let imports = unused.iter().copied().filter(|&id| program.units[id].import().is_some());
        search.spent = ALLOWANCE - 1;
        search.remove(&mut excluded, &imports.collect_vec())?;
    }
    Ok(search.live(&excluded))
}

impl Search<'_> {
    fn live(&self, excluded: &Set) -> Set {
        self.trials.program.without(excluded)
    }

    fn judge(&mut self, excluded: &Set) -> Result<Rc<Verdict>, Error> {
        let live = self.live(excluded);
        if !self.verdicts.contains_key(&live) {
            let verdict = self.compile(&live)?;
            self.verdicts.insert(live.clone(), Rc::new(verdict));
        }
        Ok(Rc::clone(&self.verdicts[&live]))
    }

    fn compile(&mut self, live: &Set) -> Result<Verdict, Error> {
        let Trials { program, printer, rustc, edition, configurations, expected, .. } = self.trials;
        let listing = printer.probe(&program.baseline, live);
        let (mut unused, mut known) = (live - self.trials.protected, BTreeMap::new());
        for (configuration, expected) in configurations.iter().zip(expected) {
            let text = configuration.impose(&listing.text);
            if !known.contains_key(&text) {
                self.spent += START + text.len();
                let outcome = rustc.compile(&text, edition, Goal::Audit)?;
                if !outcome.errors.is_empty() {
                    return Ok(Verdict::Broken(outcome.errors));
                }
                unused = &unused
                    & &blame::unused(program, &listing.with_text(text.clone()), &outcome.warnings);
                known.insert(text.clone(), Fingerprint::of(&outcome.code));
            }
            if known[&text].as_ref() != Some(expected) {
                return Ok(Verdict::Changed);
            }
        }
        Ok(Verdict::Same { unused })
    }

    /// Brings units back until the code is the baseline's: at worst, all of them.
    fn restore(&mut self, mut excluded: Set) -> Result<Set, Error> {
        for _ in 0..MAX_BISECTIONS {
            if self.repair(&mut excluded)? {
                return Ok(excluded);
            }
            if self.spent >= MAX_GUESSING {
                return Ok(Set::new());
            }
            // The compiler gives no hint, so find the first unit whose absence makes a difference.
            let pool: Vec<_> = excluded.iter().copied().collect();
            let (mut too_few, mut enough) = (0, pool.len());
            while too_few + 1 < enough {
                let middle = usize::midpoint(too_few, enough);
                match self.repair(&mut pool[middle..].iter().copied().collect())? {
                    true => enough = middle,
                    false => too_few = middle,
                }
            }
            excluded.retain(|id| Some(id) != pool.get(too_few));
        }
        Ok(if self.repair(&mut excluded)? { excluded } else { Set::new() })
    }

    /// Brings back what the live units are known to need, and gives the units that are then live.
    fn complete(&mut self, excluded: &mut Set) -> Set {
        loop {
            let (live, before) = (self.live(excluded), excluded.len());
            for &id in &live {
                let needs = self.needs.entry(id).or_insert_with(|| self.trials.hints.needs(id));
                let back = needs.iter().filter(|it| excluded.remove(it));
                self.doubtful.extend(back.filter(|&&it| self.trials.program.units[it].is_opaque()));
            }
            if excluded.len() == before {
                return live;
            }
        }
    }

    /// Brings back what the errors point at, and tells whether that gives the baseline's code.
    fn repair(&mut self, excluded: &mut Set) -> Result<bool, Error> {
        let Trials { program, hints, .. } = self.trials;
        for _ in 0..MAX_REPAIRS {
            let live = self.complete(excluded);
            let verdict = self.judge(excluded)?;
            let Verdict::Broken(errors) = &*verdict else {
                return Ok(matches!(*verdict, Verdict::Same { .. }));
            };
            // Only a unit that would be live if it were allowed can be what is missing.
            let named: Set = live.iter().flat_map(|&id| program.uses(id).units()).collect();
            let within_reach = |id: &Id| {
                named.contains(id) || program.rule(*id).is_triggered(|it| live.contains(&it))
            };
            let candidates: Set = excluded.iter().copied().filter(within_reach).collect();
            let mut groups = errors.iter().flat_map(|it| hints.unmet(it)).collect_vec();
            groups.iter_mut().for_each(|group| group.retain(|it| candidates.contains(it)));
            if groups.iter().all(Vec::is_empty) {
                groups = blame::suspects(program, &candidates, errors);
            }
            if self.spent >= MAX_GUESSING {
                let crates = groups.iter().flatten().map(|&it| program.units[it].krate);
                let crates = crates.unique().collect_vec();
                excluded.retain(|&it| !crates.contains(&program.units[it].krate));
            }
            let is_guess = errors.iter().any(|it| it.message.contains("{integer}"));
            for group in groups {
                group.iter().for_each(|it| _ = excluded.remove(it));
                self.doubtful.extend(group.iter().filter(|_| is_guess || group.len() > 1));
            }
        }
        Ok(false)
    }

    fn remove_unused(&mut self, excluded: &mut Set) -> Result<(), Error> {
        let mut tried = Set::new();
        while let Verdict::Same { unused } = &*self.judge(excluded)? {
            let fresh: Vec<_> = unused.difference(&tried).copied().collect();
            if fresh.is_empty() {
                break;
            }
            self.remove(excluded, &fresh)?;
            tried.extend(fresh);
        }
        Ok(())
    }

    /// Excludes as many of the units as leave the code the same, halving the batch on a failure.
    fn remove(&mut self, excluded: &mut Set, batch: &[Id]) -> Result<(), Error> {
        if self.spent >= ALLOWANCE {
            return Ok(());
        }
        let trial = excluded.iter().chain(batch).copied().collect();
        if matches!(*self.judge(&trial)?, Verdict::Same { .. }) {
            *excluded = trial;
        } else if batch.len() > 1 {
            let (left, right) = batch.split_at(batch.len() / 2);
            self.remove_if_large(excluded, left)?;
            self.remove_if_large(excluded, right)?;
        }
        Ok(())
    }

    /// The same, unless no reader would notice that they had gone.
    fn remove_if_large(&mut self, excluded: &mut Set, batch: &[Id]) -> Result<(), Error> {
        let Trials { program, printer, .. } = self.trials;
        let size =
            |excluded: &Set| printer.probe(&program.baseline, &self.live(excluded)).text.len();
        let (before, after) =
            (size(excluded), size(&excluded.iter().chain(batch).copied().collect()));
        if before.saturating_sub(after) * NEGLIGIBLE < before {
            Ok(())
        } else {
            self.remove(excluded, batch)
        }
    }
}
