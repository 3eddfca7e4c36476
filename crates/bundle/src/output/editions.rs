//! Finds out under which editions the file compiles, and what the compiler has to say about it.

use std::collections::BTreeSet;

use cargo_metadata::Edition as CargoEdition;
use itertools::Itertools;

use super::Listing;
use crate::edits::Edits;
use crate::program::{Id, Program};
use crate::prune::Pruned;
use crate::rustc::{self, DROP_ORDER_LINTS, Goal, Outcome, Rustc};
use crate::{Edition, Error};

/// Errors that code of edition 2024 gets under 2021, and that the compiler knows how to mend:
/// an `impl Trait` that borrows without saying so, and a temporary that outlives a local.
const PORTABLE: [&str; 2] = ["E0700", "E0597"];
/// Mending one error can bring the next to light.
const MAX_PORTS: usize = 8;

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
        let (text, as_2021) = port(draft.text.clone(), rustc)?;
        survey.ported = as_2021.errors.is_empty() && text != draft.text;
        let text = if survey.ported { &text } else { &draft.text };

        let mut known = Some(as_2021);
        for edition in [Edition::Rust2021, Edition::Rust2024] {
            let mut outcomes = Vec::from_iter(known.take());
            for world in &pruned.worlds[outcomes.len()..] {
                outcomes.push(rustc.compile(&world.impose(text), edition, Goal::Check)?);
            }
            if let Some(failed) = outcomes.iter().find(|it| !it.errors.is_empty()) {
                if edition == pruned.edition {
                    return Err(Error::Broken(rustc.explain(&failed.errors)));
                }
                let reason = &failed.errors[0].message;
                survey
                    .notes
                    .push(format!("needs edition {}; under {edition}: {reason}", pruned.edition));
                continue;
            }
            survey.editions.push(edition);
            for warning in outcomes.iter().flat_map(|it| &it.warnings) {
                let lint = rustc::code(warning);
                for id in warning
                    .spans
                    .iter()
                    .filter(|it| it.is_primary)
                    .filter_map(|it| draft.unit_at(it))
                {
                    if DROP_ORDER_LINTS.contains(&lint) {
                        reordered.insert(id);
                    } else if lint.starts_with(char::is_lowercase) {
                        survey.warnings.insert((id, lint.to_owned()));
                    }
                }
            }
        }
        survey.note_drop_order(program, &reordered);
        Ok(survey)
    }

    /// Warns of code that may behave differently under an edition that is not its crate's.
    fn note_drop_order(&mut self, program: &Program, units: &BTreeSet<Id>) {
        for &edition in &self.editions {
            let foreign = units.iter().filter(|&&id| {
                (program.crate_of(id).target.edition >= CargoEdition::E2024)
                    != (edition == Edition::Rust2024)
            });
            let mut places = foreign.map(|&id| {
                format!("`{}` in {}", program.units[id].name(), program.crate_of(id).package.name)
            });
            let places = places.join(", ");
            if !places.is_empty() {
                self.notes.push(format!("under edition {edition}, a temporary may be dropped at another point than cargo's build drops it: {places}"));
            }
        }
    }
}

/// Applies the compiler's fixes for edition 2021, which mean the same under 2024. Also returns the
/// last compilation, which may still have failed.
pub(super) fn port(mut text: String, rustc: &Rustc) -> Result<(String, Outcome), Error> {
    let mut rounds = 0;
    loop {
        let outcome = rustc.compile(&text, Edition::Rust2021, Goal::Check)?;
        let mut edits = Edits::default();
        for error in outcome.errors.iter().filter(|it| PORTABLE.contains(&rustc::code(it))) {
            let mut helps = error.children.iter().map(|it| &it.spans);
            if let Some(spans) =
                helps.rfind(|spans| spans.iter().any(|it| it.suggested_replacement.is_some()))
            {
                edits.suggest(spans);
            }
        }
        if edits.is_empty() || rounds == MAX_PORTS {
            return Ok((text, outcome));
        }
        text = edits.apply(&text);
        rounds += 1;
    }
}
