//! What a page is told about a run, beyond the referee's record.

use fogboard_interactor::Run;
use fogboard_protocol::{Speaker, Transcript};
use serde::Serialize;

/// What a judge or a hunt concluded about a run, and what it saw of the program. All of it is
/// shown as text, never as markup.
///
/// ```
/// use fogboard_view::html::Verdict;
///
/// let verdict = Verdict::new("runtime-error", "the solution exited with code 3")
///     .rejected("runtime-error")
///     .stderr("index out of range");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) label: String,
    pub(super) message: String,
    pub(super) details: String,
    pub(super) stderr: String,
    pub(super) trace: Vec<(usize, String)>,
    pub(super) left_out: (usize, usize),
    rejected_as: Option<String>,
    printed: Vec<String>,
}

impl Verdict {
    /// A word or two, such as `wrong-answer`, and the reason, which may have several lines.
    /// What follows its first blank line is folded away until the reader asks for it. Text between
    /// backticks is set as code.
    pub fn new(label: impl Into<String>, message: impl Into<String>) -> Self {
        let message = message.into();
        let (message, details) = message.split_once("\n\n").unwrap_or((&message, ""));
        Self {
            label: label.into(),
            message: message.to_owned(),
            details: details.to_owned(),
            stderr: String::new(),
            trace: Vec::new(),
            left_out: (0, 0),
            rejected_as: None,
            printed: Vec::new(),
        }
    }

    /// Says that the run was rejected, and as what, such as `time-limit`. The page then ends the
    /// dialogue with the rejection and opens there, even if every game was won.
    #[must_use]
    pub fn rejected(self, kind: impl ToString) -> Self {
        Self { rejected_as: Some(kind.to_string()), ..self }
    }

    /// Gives the run's dialogue, from which the page takes the line that the referee refused.
    #[must_use]
    pub fn transcript(self, transcript: &Transcript) -> Self {
        let lines = transcript.lines().iter().filter(|line| line.speaker == Speaker::Solution);
        Self { printed: lines.map(|line| line.message().to_owned()).collect(), ..self }
    }

    /// Gives the program's stderr, which is folded away under the verdict.
    #[must_use]
    pub fn stderr(self, text: impl Into<String>) -> Self {
        Self { stderr: text.into(), ..self }
    }

    /// Gives the lines of stderr in order, each with the number of lines of the dialogue that came
    /// before it, [left out](Verdict::left_out) or not. The page shows them at their step. Of more
    /// than 10,000, it keeps the first and the last 5,000.
    #[must_use]
    pub fn trace(self, lines: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        Self {
            trace: lines.into_iter().map(|(after, text)| (after, text.into())).collect(),
            ..self
        }
    }

    /// Says that the transcript given to [`dialogue`](super::dialogue) was cut: so many `lines` are
    /// missing `after` its first ones.
    #[must_use]
    pub fn left_out(self, after: usize, lines: usize) -> Self {
        Self { left_out: (after, lines), ..self }
    }

    /// What the record alone says of a run.
    pub(super) fn of(run: &Run) -> Self {
        match Fault::of(run) {
            Some(Fault { label, text, .. }) => Self::new(label, text),
            None => Self::new("Won", "The dialogue is complete and breaks no rule."),
        }
    }

    pub(super) fn rejection(&self) -> Option<Fault> {
        let label = self.rejected_as.clone()?;
        // A hunt's message starts with the kind, which the fault already has as its heading.
        let text = self.message.strip_prefix(&format!("{label}: ")).unwrap_or(&self.message);
        Some(Fault { text: text.to_owned(), label, line: None })
    }

    /// The solution's line of this index, if the dialogue was given.
    pub(super) fn printed(&self, index: usize) -> Option<String> {
        self.printed.get(index).cloned()
    }
}

/// Why a run is not accepted. It is the last step of the dialogue.
#[derive(Serialize)]
pub(super) struct Fault {
    pub(super) label: String,
    pub(super) text: String,
    /// What the solution printed, unless an earlier step shows it.
    pub(super) line: Option<String>,
}

impl Fault {
    /// The fault that the record shows by itself.
    pub(super) fn of(run: &Run) -> Option<Self> {
        let (label, mut text) = match (run.violation(), run.owed()) {
            (Some(violation), _) => ("Broken rule", format!("{violation}.")),
            (None, Some(owed)) => {
                ("Unfinished", format!("the dialogue stops where {} owes {owed}.", owed.speaker()))
            }
            (None, None) => return None,
        };
        text.get_mut(..1).map(str::make_ascii_uppercase);
        Some(Self { label: label.to_owned(), text, line: None })
    }
}
