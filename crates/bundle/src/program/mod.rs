//! The whole program as a tree of *units*: the smallest pieces that can be left out.

mod link;
mod linked;
mod mentions;
mod outline;
mod reach;
mod references;
mod resolve;
mod rules;
mod split;
mod unit;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use linked::{Linked, Meaning};
pub(crate) use references::Uses;
pub(crate) use rules::Rule;
pub(crate) use split::Part;
pub(crate) use unit::{Id, Kind, ROOT, Unit};

use crate::cargo::Crate;

pub(crate) type Set = BTreeSet<Id>;

pub(crate) struct Program<'a> {
    pub crates: &'a [Crate],
    pub units: Vec<Unit>,
    /// The units that `main` may reach, judging by names alone.
    pub baseline: Set,
    /// For each of those: what it refers to, and what makes it needed.
    facts: BTreeMap<Id, (Uses, Rule)>,
}

impl<'a> Program<'a> {
    /// What is left of the baseline without the `excluded` units and whatever only they reach.
    pub fn without(&self, excluded: &Set) -> Set {
        let admit = |id| self.baseline.contains(&id) && !excluded.contains(&id);
        reach::reach(&self.units, |id| self.uses(id), |id| self.rule(id), admit)
    }

    /// What a unit of the baseline refers to.
    pub fn uses(&self, id: Id) -> &Uses {
        &self.facts[&id].0
    }

    /// What makes a unit of the baseline needed.
    pub fn rule(&self, id: Id) -> &Rule {
        &self.facts[&id].1
    }

    pub fn crate_of(&self, id: Id) -> &'a Crate {
        &self.crates[self.units[id].krate]
    }

    /// The path of each module of a crate that the baseline holds, from the crate's root.
    pub fn modules(&self, krate: usize) -> BTreeSet<Vec<String>> {
        let is_own = |id: &Id| self.units[*id].krate == krate;
        let path = |id: Id| {
            let outwards = std::iter::successors(Some(id), |&it| self.units[it].parent);
            let names: Vec<_> = outwards.filter(is_own).map(|it| self.units[it].name()).collect();
            names.into_iter().rev().skip(1).map(str::to_owned).collect()
        };
        let own = self.baseline.iter().copied().filter(is_own);
        own.filter(|&it| matches!(self.units[it].kind, Kind::Module)).map(path).collect()
    }

    /// The crates that the baseline reaches into, and that have yet to be read.
    pub fn unread(&self) -> BTreeSet<usize> {
        let units = self.baseline.iter().map(|&id| &self.units[id]);
        units.filter(|it| matches!(it.kind, Kind::Unread)).map(|it| it.krate).collect()
    }
}
