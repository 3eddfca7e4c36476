//! The `.interaction` format.

use std::fmt;
use std::str::FromStr;

use crate::text::{PUNCTUATION, printable, typed_lines, typed_words};

/// One side of the dialogue. Prints as `the judge` or `the solution`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Speaker {
    /// Its lines start with `<`.
    Judge,
    /// Its lines start with `>`.
    Solution,
}

impl fmt::Display for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Judge => "the judge",
            Self::Solution => "the solution",
        })
    }
}

/// One message of a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its line in the file, from 1.
    pub number: usize,
    /// Who sent it.
    pub speaker: Speaker,
    /// The message, with single spaces between its words.
    pub text: String,
}

impl Line {
    /// The message as it came over the wire: without the quotes that [`Transcript::spell`] adds.
    /// Control characters stay escaped.
    pub fn message(&self) -> &str {
        let inner = self.text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let needs_quotes = |c: char| PUNCTUATION.contains(&c) || c == '\\' || !c.is_ascii();
        inner.filter(|inner| inner.contains(needs_quotes)).unwrap_or(&self.text)
    }
}

/// A line of a [`Transcript`] that starts with `#`, and that neither side sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Its line in the file, from 1.
    pub number: usize,
    /// What follows the `#`.
    pub text: String,
}

/// A dialogue as a plain `.interaction` file: a message a line, `<` before the judge's and `>`
/// before the solution's. A line that starts with `#` is a [`Note`].
///
/// Parsing forgives what people type: a byte order mark, any line ends, blank lines and space,
/// and `(2, 1)` or `2,1` for a cell. A judge forgives no punctuation, so [`Transcript::push`]
/// puts such a message in double quotes, which keep it as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    lines: Vec<Line>,
    notes: Vec<Note>,
}

impl Transcript {
    /// A dialogue in which nothing was said yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The messages, in order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The notes, in order.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn next_number(&self) -> usize {
        let line = self.lines.last().map_or(0, |line| line.number);
        1 + self.notes.last().map_or(line, |note| note.number.max(line))
    }

    /// Records a message as it came over the wire. A blank one is left out.
    pub fn push(&mut self, speaker: Speaker, message: &str) {
        let text = Self::spell(message);
        if !text.is_empty() {
            self.lines.push(Line { number: self.next_number(), speaker, text });
        }
    }

    /// A message that came over the wire, as a transcript holds it.
    pub fn spell(message: &str) -> String {
        let text = Vec::from_iter(message.split_ascii_whitespace()).join(" ");
        let is_odd = |c| PUNCTUATION.contains(&c) || !matches!(c, ' '..='~');
        if text.contains(is_odd) { format!("\"{}\"", printable(&text, usize::MAX)) } else { text }
    }

    /// Adds the line of this number in a file, and says whether it starts with `<`, `>` or `#`.
    pub fn read_line(&mut self, number: usize, line: &str) -> bool {
        let Some(rest) = line.strip_prefix(['<', '>', '#']) else { return false };
        let mut text = rest.trim().to_owned();
        if line.starts_with('#') {
            self.notes.push(Note { number, text });
            return true;
        }
        if !text.starts_with('"') {
            text = typed_words(rest).join(" ");
        }
        let speaker = if line.starts_with('<') { Speaker::Judge } else { Speaker::Solution };
        if !text.is_empty() {
            self.lines.push(Line { number, speaker, text });
        }
        true
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut notes = self.notes.iter().peekable();
        for Line { number, speaker, text } in &self.lines {
            while let Some(note) = notes.next_if(|note| note.number < *number) {
                writeln!(f, "# {}", note.text)?;
            }
            writeln!(f, "{}{text}", if *speaker == Speaker::Judge { '<' } else { '>' })?;
        }
        notes.try_for_each(|note| writeln!(f, "# {}", note.text))
    }
}

impl FromStr for Transcript {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Self, TranscriptError> {
        let mut transcript = Self::new();
        match typed_lines(text).find(|&(number, line)| !transcript.read_line(number, line)) {
            Some((line, text)) => Err(TranscriptError { line, text: printable(text, 40) }),
            None => Ok(transcript),
        }
    }
}

/// A line of a transcript that starts with neither `<` nor `>`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranscriptError {
    /// The line, from 1.
    pub line: usize,
    /// Its start, made printable.
    pub text: String,
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, text } = self;
        write!(f, "line {line}: `{text}` starts with neither `<` (judge) nor `>` (solution)")
    }
}

impl std::error::Error for TranscriptError {}
