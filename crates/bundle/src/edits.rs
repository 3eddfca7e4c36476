//! The compiler's suggested fixes, as edits to a text.

use std::collections::BTreeSet;
use std::ops::Range;

use cargo_metadata::diagnostic::DiagnosticSpan;

/// Replacements of byte ranges, none of which overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits(BTreeSet<(usize, usize, String)>);

impl Edits {
    /// Adds all parts of one suggestion, or none if it clashes with an earlier one.
    pub fn suggest(&mut self, spans: &[DiagnosticSpan]) {
        let parts = spans.iter().filter_map(|span| {
            // The number of lines must not change: lines identify items.
            let text = span.suggested_replacement.as_ref()?.replace('\n', " ");
            Some((span.byte_start as usize, span.byte_end as usize, text))
        });
        self.add(parts.collect());
    }

    /// Adds all of the replacements, or none if one clashes with an earlier one.
    pub fn add(&mut self, parts: Vec<(usize, usize, String)>) {
        let clashes = |new: &(usize, usize, String)| {
            self.0.iter().any(|old| old != new && old.0 < new.1 && new.0 < old.1)
        };
        if !parts.iter().any(clashes) {
            self.0.extend(parts);
        }
    }

    /// Adds a replacement that is known to clash with none.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.0.insert((range.start, range.end, text.to_owned()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (start, end, replacement) in self.0.iter().rev() {
            if text.get(*start..*end).is_some() {
                text.replace_range(start..end, replacement);
            }
        }
        text
    }
}
