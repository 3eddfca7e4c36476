//! The parts of a page, put together.

use fogboard_interactor::Run;
use itertools::Itertools;
use serde::Serialize;

use super::markup::{embed, ends, escape, excerpt, prose};
use super::verdict::{Fault, Verdict};
use crate::{PIECES, text};

/// The most lines of stderr in the dialogue.
const TRACED: usize = 10_000;

/// All of a page that depends on the problem.
pub(super) struct Drawing<R> {
    title: String,
    /// Defines `problem` from the record, as `player.js` describes.
    script: &'static str,
    record: R,
    /// The solution's line that broke a rule, unless it is in the record.
    pub(super) refused: Option<String>,
    /// Shows that the broken rule was indeed broken.
    pub(super) evidence: Option<String>,
    /// How the rules differ from the contest's.
    pub(super) rules: Option<String>,
}

/// What the scripts read.
#[derive(Serialize)]
struct Data<R> {
    fault: Option<Fault>,
    trace: Vec<(usize, String)>,
    record: R,
}

impl<R: Serialize> Drawing<R> {
    pub(super) fn new(title: &str, script: &'static str, record: R) -> Self {
        Self { title: title.to_owned(), script, record, refused: None, evidence: None, rules: None }
    }

    /// The page of a refereed run. A rejection decides its fault; without one, the record does.
    pub(super) fn page_of(self, run: &Run, verdict: &Verdict) -> String {
        let line = self.refused.as_deref().map(excerpt);
        let fault = verdict.rejection().or_else(|| Fault::of(run));
        self.page(verdict, fault.map(|fault| Fault { line, ..fault }), &text::position(run))
    }

    /// The page. A browser that runs no scripts shows `ending` in place of the steps.
    pub(super) fn page(self, verdict: &Verdict, fault: Option<Fault>, ending: &str) -> String {
        let details = [&verdict.details, &verdict.stderr];
        let details = details.into_iter().filter(|part| !part.is_empty()).join("\n\n");
        format!(
            include_str!("page/page.html"),
            problem = escape(&self.title),
            rules = escape(&self.rules.unwrap_or_default()),
            outcome = if fault.is_some() { "lost" } else { "complete" },
            label = escape(&verdict.label),
            message = prose(&verdict.message),
            summary = if verdict.details.is_empty() { "Its stderr" } else { "Details" },
            details = escape(&details),
            hide_details = if details.is_empty() { "hidden" } else { "" },
            reason = prose(fault.as_ref().map_or("", |fault| &fault.text)),
            evidence = prose(&self.evidence.unwrap_or_default()),
            ending = escape(ending),
            pieces = PIECES,
            style = concat!(
                include_str!("page/page.css"),
                include_str!("page/layout.css"),
                include_str!("page/board.css"),
            ),
            data = embed(&Data { fault, trace: trace(&verdict.trace), record: self.record }),
            tools = concat!(include_str!("page/elements.js"), include_str!("page/board.js")),
            script = self.script,
            player = concat!(
                include_str!("page/address.js"),
                include_str!("page/dialogue.js"),
                include_str!("page/player.js"),
            ),
        )
    }
}

fn trace(lines: &[(usize, String)]) -> Vec<(usize, String)> {
    let (first, between, last) = ends(lines, TRACED);
    let gap = (between > 0).then(|| (lines[first.len()].0, format!("[{between} left out]")));
    let lines = first.iter().chain(&gap).chain(last);
    lines.map(|(after, text)| (*after, excerpt(text))).collect()
}
