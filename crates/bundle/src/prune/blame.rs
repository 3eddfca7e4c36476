//! Guesses from the compiler's messages which units are missing, and which are unused.
//!
//! A wrong guess costs time or bytes, never correctness: every choice is compiled and compared.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use crate::output::Listing;
use crate::program::{Id, Kind, Program, Set};
use crate::rustc::{UNUSED_LINTS, code};

/// The candidates that fit an error best. There are none if it names nothing of any.
pub(super) fn suspects(program: &Program, candidates: &Set, error: &Diagnostic) -> Vec<Id> {
    let headline = quoted_words([&error.message]);
    // Lists of alternatives name impls that have nothing to do with the error.
    let asides = ["the following", "there is a", "there are", "but trait", "for that trait"];
    let notes = error.children.iter().map(|it| &it.message);
    let notes = notes.filter(|it| {
        it.contains("trait bounds") || !asides.iter().any(|aside| it.starts_with(aside))
    });
    let details = quoted_words(notes.chain(error.spans.iter().flat_map(|it| &it.label)));
    let weigh = |words: &BTreeSet<String>| {
        let hits = |among: &BTreeSet<&str>| words.iter().any(|it| among.contains(it.as_str()));
        if hits(&headline) { 3 } else { 2 * usize::from(hits(&details)) }
    };
    let scored = candidates.iter().filter_map(|&id| {
        let (subject, owner) =
            (weigh(&program.rules[id].subjects), weigh(&program.rules[id].owners));
        let score = match program.units[id].kind {
            Kind::Member { .. } if subject == 0 => 0,
            // A macro call is known by many words, so that each says less.
            Kind::Expansion { .. } => 2 * (subject + owner).saturating_sub(1),
            _ => 2 * (subject + owner),
        };
        (score > 0).then_some((score, id))
    });
    scored.max_set_by_key(|it| it.0).into_iter().map(|it| it.1).collect()
}

/// The identifiers between backquotes.
fn quoted_words<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let quoted = texts.into_iter().flat_map(|text| text.split('`').skip(1).step_by(2));
    let words = quoted.flat_map(|code| code.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.filter(|word| word.len() > 1).collect()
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
        (named || unit.import().is_some()).then_some(id)
    })
    .collect()
}
