//! Looks for a small part of the baseline that compiles to the same code.

use std::collections::BTreeMap;
use std::rc::Rc;

use cargo_metadata::diagnostic::Diagnostic;

use super::{World, blame};
use crate::fingerprint::Fingerprint;
use crate::output::{Listing, Printer};
use crate::program::{Id, Kind, Program, Set};
use crate::rustc::{Goal, Outcome, Rustc};
use crate::{Edition, Error};

/// Bounds on the search. They count compilations, not time, so that every run ends alike.
const MAX_REPAIRS: usize = 16;
const MAX_BISECTIONS: usize = 4;
const MAX_REMOVAL_TRIALS: usize = 40;

/// What it takes to compile a part of the baseline.
pub(super) struct Bench<'a> {
    pub program: &'a Program<'a>,
    pub printer: &'a Printer<'a>,
    pub rustc: &'a Rustc,
    pub baseline: &'a Set,
    pub edition: Edition,
    pub worlds: &'a [World],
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
    bench: Bench<'a>,
    /// The baseline's code in each world.
    expected: Vec<Fingerprint>,
    verdicts: BTreeMap<Set, Rc<Verdict>>,
    /// Units that were brought back together with others, of which fewer may do.
    doubtful: Set,
    removal_trials: usize,
}

/// `listing` is the baseline, and `outcomes` its compilation in each world.
pub(super) fn narrow(bench: Bench, listing: &Listing, outcomes: &[Outcome]) -> Result<Set, Error> {
    let program = bench.program;
    let expected: Vec<_> = outcomes.iter().map(|it| Fingerprint::of(&it.code)).collect();
    let lines = expected.iter().flat_map(Fingerprint::lines);
    let compiled: Set = lines.filter_map(|line| listing.unit_on(line)).collect();

    // Start from the optional units that have compiled code. Others can matter only to types.
    let optional = bench.baseline.iter().copied().filter(|&id| program.rules[id].optional);
    let mut excluded: Set = optional.collect();
    for &id in &compiled {
        let owners = program.units[id].parent.iter().chain(&program.rules[id].implements);
        for it in owners.chain([&id]) {
            excluded.remove(it);
        }
    }
    // Code from a macro is put down to the macro, so it may come from any call.
    let mut doubtful = Set::new();
    for called in
        compiled.iter().filter(|&&id| matches!(program.units[id].kind, Kind::Macro { .. }))
    {
        let is_call = |&id: &Id| {
            program.units[id].is_opaque()
                && program.rules[id].needs.iter().any(|need| need.contains(called))
        };
        let calls: Vec<_> = excluded.extract_if(.., is_call).collect();
        doubtful.extend(calls.iter().filter(|_| calls.len() > 1));
    }

    let mut search =
        Search { bench, expected, verdicts: BTreeMap::new(), doubtful, removal_trials: 0 };
    let mut excluded = search.restore(excluded)?;
    search.remove_unused(&mut excluded)?;
    // One doubtful unit may be needed only by another, so go on for as long as any can go.
    loop {
        let live = search.live(&excluded);
        let doubtful: Vec<_> = search.doubtful.intersection(&live).copied().collect();
        search.remove(&mut excluded, &doubtful)?;
        search.remove_unused(&mut excluded)?;
        if search.live(&excluded) == live {
            return Ok(live);
        }
    }
}

impl Search<'_> {
    fn live(&self, excluded: &Set) -> Set {
        self.bench.program.reach(|id| !excluded.contains(&id))
    }

    fn judge(&mut self, excluded: &Set) -> Result<Rc<Verdict>, Error> {
        let live = self.live(excluded);
        if !self.verdicts.contains_key(&live) {
            self.verdicts.insert(live.clone(), Rc::new(self.compile(&live)?));
        }
        Ok(Rc::clone(&self.verdicts[&live]))
    }

    fn compile(&self, live: &Set) -> Result<Verdict, Error> {
        let Bench { program, printer, rustc, baseline, edition, worlds } = self.bench;
        let listing = printer.probe(baseline, live);
        let mut unused = live.clone();
        for (world, expected) in worlds.iter().zip(&self.expected) {
            let text = world.impose(&listing.text);
            let outcome = rustc.compile(&text, edition, Goal::Inspect)?;
            if !outcome.errors.is_empty() {
                return Ok(Verdict::Broken(outcome.errors));
            }
            if Fingerprint::of(&outcome.code) != *expected {
                return Ok(Verdict::Changed);
            }
            unused = &unused & &blame::unused(program, &listing.with_text(text), &outcome.warnings);
        }
        Ok(Verdict::Same { unused })
    }

    /// Brings units back until the code is the baseline's: at worst, all of them.
    fn restore(&mut self, mut excluded: Set) -> Result<Set, Error> {
        for _ in 0..MAX_BISECTIONS {
            if self.repair(&mut excluded)? {
                return Ok(excluded);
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

    /// Brings back what the errors point at, and tells whether that gives the baseline's code.
    fn repair(&mut self, excluded: &mut Set) -> Result<bool, Error> {
        let program = self.bench.program;
        for _ in 0..MAX_REPAIRS {
            let verdict = self.judge(excluded)?;
            let Verdict::Broken(errors) = &*verdict else {
                return Ok(matches!(*verdict, Verdict::Same { .. }));
            };
            // Only a unit that would be live if it were allowed can be what is missing.
            let live = self.live(excluded);
            let named: Set =
                live.iter().flat_map(|&id| &program.rules[id].needs).flatten().copied().collect();
            let within_reach =
                |id: &Id| named.contains(id) || program.rules[*id].is_triggered(&live);
            let candidates: Set = excluded.iter().copied().filter(within_reach).collect();
            let groups = blame::suspects(program, &candidates, errors);
            for group in groups {
                excluded.retain(|id| !group.contains(id));
                self.doubtful.extend(group.iter().filter(|_| group.len() > 1));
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
        let trial = excluded.iter().chain(batch).copied().collect();
        if matches!(*self.judge(&trial)?, Verdict::Same { .. }) {
            *excluded = trial;
            return Ok(());
        }
        self.removal_trials += 1;
        if batch.len() > 1 && self.removal_trials < MAX_REMOVAL_TRIALS {
            let (left, right) = batch.split_at(batch.len() / 2);
            self.remove(excluded, left)?;
            self.remove(excluded, right)?;
        }
        Ok(())
    }
}
