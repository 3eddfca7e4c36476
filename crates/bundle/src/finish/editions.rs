//! Finds out under which editions the file compiles, and what the compiler has to say about it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::port::port;
use crate::fingerprint::Fingerprint;
use crate::print::Listing;
use crate::program::{Id, Program, Set};
use crate::prune::Pruned;
use crate::rustc::{self, Goal, Outcome, Rustc, TAIL_LINT};
use crate::{Edition, Error};

#[derive(Default)]
pub(super) struct Survey {
    pub editions: Vec<Edition>,
    /// Whether edition 2021 takes the file only after [`port`].
    pub ported: bool,
    /// Each lint that fires, with the unit it fires on.
    pub warnings: BTreeSet<(Id, String)>,
    pub notes: Vec<String>,
}

impl Survey {
    pub fn of(
        program: &Program,
        pruned: &Pruned,
        draft: &Listing,
        rustc: &Rustc,
    ) -> Result<Self, Error> {
        let mut survey = Self::default();
        let mut compiled = Vec::new();
        let (text, as_2021) = port(program, draft, rustc)?;
        survey.ported = as_2021.errors.is_empty() && text != draft.text;
        let text = if survey.ported { &text } else { &draft.text };

        let mut known = Some(as_2021);
        for edition in [Edition::Rust2021, Edition::Rust2024] {
            let mut outcomes = Vec::from_iter(known.take());
            for variant in variants(pruned, text).iter().skip(outcomes.len()) {
                outcomes.push(rustc.compile(variant, edition, Goal::Inspect)?);
            }
            if let Some(failed) = outcomes.iter().find(|it| !it.errors.is_empty()) {
                if edition == pruned.edition {
                    return Err(draft.broken(program, rustc, &failed.errors));
                }
                let reason = &failed.errors[0].message;
                survey
                    .notes
                    .push(format!("needs edition {}; under {edition}: {reason}", pruned.edition));
                continue;
            }
            survey.editions.push(edition);
            for warning in outcomes.iter().flat_map(|it| &it.warnings) {
                let Some(lint) = rustc::lint(warning).filter(|&it| it != TAIL_LINT) else {
                    continue;
                };
                let spans = warning.spans.iter().filter(|it| it.is_primary);
                let units = spans.filter_map(|it| draft.unit_at(it));
                survey.warnings.extend(units.map(|id| (id, lint.to_owned())));
            }
            compiled.push(outcomes);
        }
        // The compiler's lints miss some changes of order, so the compiled code decides.
        if let [old, new] = &compiled[..] {
            match differing(old, new, draft) {
                Some(units) => survey.note_drop_order(program, &units),
                None => survey.notes.push(
                    "the editions may drop a temporary at different points, which was not checked"
                        .to_owned(),
                ),
            }
        }
        Ok(survey)
    }

    /// Warns of code that may behave differently under an edition that is not its crate's.
    fn note_drop_order(&mut self, program: &Program, units: &Set) {
        for &edition in &self.editions {
            let foreign = units
                .iter()
                .filter(|&&id| program.crate_of(id).is_2024() != (edition == Edition::Rust2024));
            let places = foreign.map(|&id| {
                format!("`{}` in {}", program.units[id].name(), program.crate_of(id).package.name)
            });
            let places = places.unique().join(", ");
            if !places.is_empty() {
                self.notes.push(format!("under edition {edition}, a temporary may be dropped at another point than cargo's build drops it: {places}"));
            }
        }
    }
}

/// The text as each configuration sees it, once for those that see the same.
fn variants(pruned: &Pruned, text: &str) -> Vec<String> {
    pruned.configurations.iter().map(|it| it.impose(text)).unique().collect()
}

/// The units whose compiled code depends on the edition, if that code can be read.
fn differing(old: &[Outcome], new: &[Outcome], listing: &Listing) -> Option<Set> {
    let mut units = Set::new();
    for (old, new) in old.iter().zip(new) {
        let (old, new) = (Fingerprint::of_drops(&old.code)?, Fingerprint::of_drops(&new.code)?);
        units.extend(old.lines_unlike(&new).into_iter().filter_map(|line| listing.unit_on(line)));
    }
    Some(units)
}
