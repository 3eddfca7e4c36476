//! A run as one self-contained web page.
//!
//! Everything that needs the rules is worked out here and embedded as JSON; the page's scripts
//! only draw it.

mod assiut;
mod chinese;
mod document;
mod markup;
mod outside;
mod puzzle;
mod verdict;

use fogboard_interactor::Run;
use fogboard_protocol::Transcript;

use crate::UNKNOWN;
pub use verdict::Verdict;

/// A page that steps through the run. It loads nothing, so it works offline. It opens where the
/// run was rejected, broke a rule or stops short, and otherwise at the start of the longest game.
///
/// Most of its cost is the search for best play at every distinct position of the two contests, or
/// the count of the secrets that are left in any other puzzle. An outside run has [`dialogue`].
pub fn page(run: &Run, verdict: Option<&Verdict>) -> String {
    let own = Verdict::of(run);
    let verdict = verdict.unwrap_or(&own);
    match run {
        Run::Assiut(referee) => assiut::drawing(referee, verdict).page_of(run, verdict),
        Run::Chinese(referee) => chinese::drawing(referee, verdict).page_of(run, verdict),
        Run::Puzzle { record, .. } => puzzle::drawing(record).page_of(run, verdict),
        _ => UNKNOWN.to_owned(),
    }
}

/// A page for a problem whose rules Fogboard does not know: the dialogue, the verdict, and the
/// name and text of the interactor's input.
///
/// The page stays small. It keeps 2,000 lines of the dialogue and as many of the input, half from
/// the start and half from the end, and 300 characters of each line.
///
/// ```
/// use fogboard_view::html::{self, Verdict};
///
/// let transcript = "<100\n>? 50\n<lower\n>! 50".parse()?;
/// let verdict = Verdict::new("wrong-answer", "the number was 42").rejected("wrong-answer");
/// let page = html::dialogue(&transcript, &verdict, "01.in", "100 42\n");
/// assert!(page.contains("the number was 42"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dialogue(transcript: &Transcript, verdict: &Verdict, name: &str, input: &str) -> String {
    let drawing = outside::drawing(transcript, verdict, name, input);
    drawing.page(verdict, verdict.rejection(), &outside::ending(transcript))
}
