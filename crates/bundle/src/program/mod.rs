//! The whole program as a tree of *units*: the smallest pieces that can be left out.

mod link;
mod mentions;
mod outline;
mod resolve;
mod rules;
mod split;
mod unit;

use std::collections::BTreeSet;

pub(crate) use mentions::is_std_macro;
pub(crate) use rules::Rule;
pub(crate) use unit::{Id, Kind, ROOT, Unit};

use crate::cargo::{Crate, Project};
use crate::source::Source;

pub(crate) type Set = BTreeSet<Id>;

pub(crate) struct Program<'a> {
    pub crates: &'a [Crate],
    pub units: Vec<Unit>,
    /// For each unit, what it needs and what makes it needed.
    pub rules: Vec<Rule>,
}

impl<'a> Program<'a> {
    pub fn new(project: &'a Project, sources: Vec<Source>) -> Self {
        let mut tree = split::split(&project.crates, &sources);
        link::link(&mut tree, &sources);
        let rules = rules::rules(&mut tree);
        Self { crates: &project.crates, units: tree.units, rules }
    }

    /// The units that `main` may reach, judging by names alone.
    ///
    /// Those that `admit` refuses are taken not to exist, and so is whatever only they reach.
    pub fn reach(&self, admit: impl Fn(Id) -> bool) -> Set {
        let mut live = Set::new();
        let mut members = BTreeSet::new();
        let mut queue = vec![ROOT];
        while !queue.is_empty() {
            while let Some(id) = queue.pop() {
                if !live.insert(id) {
                    continue;
                }
                let rule = &self.rules[id];
                members.extend(&rule.members);
                queue.extend(self.units[id].parent);
                for need in rule.needs.iter().filter(|need| need.iter().all(|&it| admit(it))) {
                    queue.extend(need);
                }
            }
            queue.extend((0..self.units.len()).filter(|id| {
                let rule = &self.rules[*id];
                rule.is_triggered(&live)
                    && !live.contains(id)
                    && rule.called_as.as_ref().is_none_or(|name| members.contains(name))
                    && admit(*id)
            }));
        }
        live
    }

    pub fn crate_of(&self, id: Id) -> &'a Crate {
        &self.crates[self.units[id].krate]
    }
}
