//! A run as one self-contained web page.
//!
//! Everything that needs the rules is worked out here and embedded as JSON; the page's scripts
//! only draw it.

mod assiut;
mod chinese;

use fogboard_geometry::SquareSet;
use fogboard_interactor::Run;
use fogboard_protocol::printable;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{PIECES, UNKNOWN, text};

/// What a judge or a hunt concluded about a run. It is shown as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    label: String,
    message: String,
}

impl Verdict {
    /// A word or two, such as `wrong-answer`, and the reason, which may have several lines.
    /// What follows its first blank line is folded away until the reader asks for it.
    pub fn new(label: impl Into<String>, message: impl Into<String>) -> Self {
        Self { label: label.into(), message: message.into() }
    }
}

/// A page that steps through the run. It loads nothing, so it works offline. It opens where a
/// rule was broken or the dialogue stops short, and otherwise at the start of the longest game.
///
/// Most of its cost is the search for best play at every distinct position.
pub fn page(run: &Run, verdict: Option<&Verdict>) -> String {
    let (problem, script, record) = match run {
        Run::Assiut(referee) => ("Assiut Chess", assiut::SCRIPT, assiut::record(referee)),
        Run::Chinese(referee) => ("Chinese Chess", chinese::SCRIPT, chinese::record(referee)),
        _ => return UNKNOWN.to_owned(),
    };
    let fault = fault(run);
    let (label, message) = match (verdict, &fault) {
        (Some(Verdict { label, message }), _) => (label.as_str(), message.as_str()),
        (None, Some((label, message))) => (*label, message.as_str()),
        (None, None) => ("Won", "The dialogue is complete and breaks no rule."),
    };
    let (message, details) = message.split_once("\n\n").unwrap_or((message, ""));
    let fault = fault.as_ref().map(|(label, message)| json!({ "label": label, "text": message }));
    format!(
        include_str!("html/page/page.html"),
        problem = problem,
        outcome = if fault.is_some() { "lost" } else { "complete" },
        label = escape(label),
        message = escape(message),
        details = escape(details),
        hide_details = if details.is_empty() { "hidden" } else { "" },
        position = escape(&text::position(run)),
        pieces = PIECES,
        style = include_str!("html/page/page.css"),
        data = embed(&json!({ "fault": fault, "record": record })),
        board_script = include_str!("html/page/board.js"),
        problem_script = script,
        player_script = include_str!("html/page/player.js"),
    )
}

/// Why the run is not won: a heading and a sentence.
fn fault(run: &Run) -> Option<(&'static str, String)> {
    if let Some(violation) = run.violation() {
        let mut sentence = format!("{violation}.");
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        return Some(("Broken rule", sentence));
    }
    let owed = run.owed()?;
    Some(("Unfinished", format!("The dialogue stops where {} owes {owed}.", owed.speaker())))
}

/// Plain text as the content of an element, with its control characters made visible.
fn escape(text: &str) -> String {
    let text = text.lines().map(|line| printable(line, usize::MAX)).join("\n");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// JSON as the content of a `script` element, which only a `<` could end.
fn embed(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// A set as a hexadecimal number, with a bit for each square's index.
fn mask<const WORDS: usize>(set: SquareSet<WORDS>) -> String {
    format!("{:x}", set.iter().fold(0u128, |mask, square| mask | 1 << square.index()))
}
