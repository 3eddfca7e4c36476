//! The page's record of a dialogue with somebody else's interactor.

use fogboard_protocol::{Line, Speaker, Transcript};
use itertools::Itertools;
use serde::Serialize;

use super::Verdict;
use super::document::Drawing;
use super::markup::{ends, excerpt};

/// The most lines of the dialogue, and of the input.
const KEPT: usize = 2_000;

/// The lines of the dialogue that are shown without scripts.
const ENDING: usize = 40;

#[derive(Serialize)]
pub(super) struct Record {
    name: String,
    input: String,
    /// The length of the whole dialogue.
    length: usize,
    lines: Vec<Said>,
}

/// A line's number in the whole dialogue, whether it is the judge's, and its text.
#[derive(Serialize)]
struct Said(usize, bool, String);

pub(super) fn drawing(
    transcript: &Transcript,
    verdict: &Verdict,
    name: &str,
    input: &str,
) -> Drawing<Record> {
    let (after, missing) = verdict.left_out;
    let said = |(index, line): (usize, &Line)| {
        let number = index + 1 + if index < after { 0 } else { missing };
        Said(number, line.speaker == Speaker::Judge, excerpt(line.message()))
    };
    let (first, between, last) = ends(transcript.lines(), KEPT);
    let lines = first.iter().enumerate().chain((first.len() + between..).zip(last));
    let record = Record {
        name: excerpt(name),
        input: shortened(input),
        length: transcript.lines().len() + missing,
        lines: lines.map(said).collect(),
    };
    Drawing::new("Interactive problem", include_str!("page/outside.js"), record)
}

fn shortened(input: &str) -> String {
    let lines: Vec<_> = input.lines().collect();
    let (first, between, last) = ends(&lines, KEPT);
    let gap = (between > 0).then(|| format!("[{between} left out]"));
    first.iter().copied().chain(gap.as_deref()).chain(last.iter().copied()).map(excerpt).join("\n")
}

/// The last lines, as a transcript has them.
pub(super) fn ending(transcript: &Transcript) -> String {
    let lines = transcript.lines();
    let shown = |line: &Line| {
        let mark = if line.speaker == Speaker::Judge { '<' } else { '>' };
        format!("{mark}{}", excerpt(line.message()))
    };
    lines[lines.len().saturating_sub(ENDING)..].iter().map(shown).join("\n")
}
