//! Guesses from the compiler's messages which units are missing, and which are unused.
//!
//! A wrong guess costs time or bytes, never correctness: every choice is compiled and compared.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use crate::print::Listing;
use crate::program::{Id, Kind, Program, Set};
use crate::rustc::{UNUSED_LINTS, code};

/// The candidates to bring back, in groups whose members fit one error equally well.
pub(super) fn suspects(program: &Program, candidates: &Set, errors: &[Diagnostic]) -> Vec<Vec<Id>> {
    let fits = errors.iter().map(|error| best_fits(program, candidates, error));
    let fits = fits.filter(|(_, group)| !group.is_empty()).unique().collect_vec();
    // A vague error is often the echo of a clear one, and goes away with it.
    let clear =
        fits.iter().filter(|(score, _)| *score >= CLEAR).map(|it| it.1.clone()).collect_vec();
    if !clear.is_empty() {
        return clear;
    }
    let best = fits.into_iter().max_set_by_key(|(score, group)| (group.len() == 1, *score));
    match best.is_empty() {
        true => vec![candidates.iter().copied().collect()],
        false => best.into_iter().map(|it| it.1).collect(),
    }
}

/// The score from which an error names both what is missing and from where.
const CLEAR: usize = 8;

fn best_fits(program: &Program, candidates: &Set, error: &Diagnostic) -> (usize, Vec<Id>) {
    let headline = quoted_words([&error.message]);
    // Lists of alternatives name impls that have nothing to do with the error.
    let asides =
        ["the following", "there is a", "there are", "but trait", "for that trait", "items from"];
    let is_aside =
        |note: &str| !note.contains("trait bounds") && asides.iter().any(|it| note.starts_with(it));
    let notes = error.children.iter().map(|it| &it.message).filter(|it| !is_aside(it));
    let details = quoted_words(notes.chain(error.spans.iter().flat_map(|it| &it.label)));
    let lines = error.spans.iter().filter(|it| it.is_primary).flat_map(|it| &it.text);
    let nearby = lines.flat_map(|line| words(&line.text)).collect();
    let weigh = |names: &BTreeSet<String>| {
        let hit = |among: &BTreeSet<&str>| names.iter().any(|it| among.contains(it.as_str()));
        [&nearby, &details, &headline].into_iter().rposition(hit).map_or(0, |it| it + 1)
    };
    let scored = candidates.iter().map(|&id| {
        let (subject, owner) = (weigh(&program.rule(id).subjects), weigh(&program.rule(id).owners));
        let score = match program.units[id].kind {
            Kind::Member { .. } if subject == 0 => 0,
            // The compiler names a missing method, but not the trait that would have provided it.
            Kind::Member { .. } if subject == 3 => 2 * (subject + owner.max(1)) + 1,
            // A macro call is known by many words, so that each says less.
            Kind::Expansion { .. } => (2 * (subject + owner)).saturating_sub(3),
            _ => 2 * (subject + owner),
        };
        (score, id)
    });
    let best = scored.filter(|it| it.0 > 0).max_set_by_key(|it| it.0);
    (best.first().map_or(0, |it| it.0), best.into_iter().map(|it| it.1).collect())
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| word.len() > 1)
}

/// The identifiers between backquotes.
fn quoted_words<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let quoted = texts.into_iter().flat_map(|text| text.split('`').skip(1).step_by(2));
    quoted.flat_map(words).collect()
}

/// The units that the warnings call unused as a whole, rather than in a field or an inner item.
pub(super) fn unused(program: &Program, listing: &Listing, warnings: &[Diagnostic]) -> Set {
    let warnings = warnings.iter().filter(|it| UNUSED_LINTS.contains(&code(it)));
    let spans = warnings.flat_map(|it| it.spans.iter().map(move |span| (it, span)));
    let own = spans.filter(|(_, span)| span.is_primary && span.expansion.is_none());
    own.filter_map(|(warning, span)| {
        let id = listing.unit_at(span)?;
        let unit = &program.units[id];
        let spelling = listing.text.get(span.byte_start as usize..span.byte_end as usize)?;
        let is_part = ["field", "variant"]
            .iter()
            .any(|it| warning.message.split('`').next().is_some_and(|start| start.contains(it)));
        let named = !is_part && unit.names == [spelling.trim_start_matches("r#")];
        (!program.rule(id).pinned && (named || unit.import().is_some())).then_some(id)
    })
    .collect()
}
