//! Finds out under which editions the file compiles, and what the compiler has to say about it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::port::port;
use crate::fingerprint::Fingerprint;
use crate::print::Listing;
use crate::program::{Id, Program, Set};
use crate::prune::Pruned;
use crate::rustc::{self, DROP_ORDER_LINTS, Goal, Rustc};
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
        let mut reordered = BTreeSet::new();
        let (text, as_2021) = port(program, draft, rustc)?;
        survey.ported = as_2021.errors.is_empty() && text != draft.text;
        let text = if survey.ported { &text } else { &draft.text };

        let mut known = Some(as_2021);
        for edition in [Edition::Rust2021, Edition::Rust2024] {
            let mut outcomes = Vec::from_iter(known.take());
            for variant in variants(pruned, text).iter().skip(outcomes.len()) {
                outcomes.push(rustc.compile(variant, edition, Goal::Check)?);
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
                let Some(lint) = rustc::lint(warning) else { continue };
                for id in warning
                    .spans
                    .iter()
                    .filter(|it| it.is_primary)
                    .filter_map(|it| draft.unit_at(it))
                {
                    if DROP_ORDER_LINTS.contains(&lint) {
                        reordered.insert(id);
                    } else {
                        survey.warnings.insert((id, lint.to_owned()));
                    }
                }
            }
        }
        if survey.editions.len() > 1 && !reordered.is_empty() {
            // The lints fire on generic code whatever its types are, so ask the compiled code too.
            let differing = differing(pruned, &draft.with_text(text.clone()), rustc)?;
            reordered.retain(|id| differing.contains(id));
        }
        survey.note_drop_order(program, &reordered);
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

/// The units whose compiled code depends on the edition: all, if that code cannot be read.
fn differing(pruned: &Pruned, listing: &Listing, rustc: &Rustc) -> Result<Set, Error> {
    let mut units = Set::new();
    for text in variants(pruned, &listing.text) {
        let code = |edition| {
            rustc.compile(&text, edition, Goal::Inspect).map(|it| Fingerprint::of_calls(&it.code))
        };
        let (Some(old), Some(new)) = (code(Edition::Rust2021)?, code(Edition::Rust2024)?) else {
            return Ok(pruned.live.clone());
        };
        units.extend(old.lines_unlike(&new).into_iter().filter_map(|line| listing.unit_on(line)));
    }
    Ok(units)
}
