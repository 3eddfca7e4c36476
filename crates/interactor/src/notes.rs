//! The note lines of transcripts and tests: `# key: value`. A note with no colon is a comment,
//! unless it starts with one of a test's keys.

use fogboard_belief::puzzle::{Misread, Words};
use fogboard_protocol::{Transcript, typed_words};

use crate::{Game, ReadError, shown};

/// What a test may set.
const KEYS: [&str; 5] = ["adversary", "seed", "rules", "board", "secret"];

/// The line, the key in lower case, and the value of each note that has not taken effect yet.
pub(crate) struct Notes<'a>(pub(crate) Vec<(usize, String, &'a str)>);

impl<'a> Notes<'a> {
    pub(crate) fn new(transcript: &'a Transcript) -> Self {
        let mut notes = Vec::new();
        for note in transcript.notes() {
            let bare = note.text.split_once([' ', '=']).filter(|(key, _)| KEYS.contains(key));
            if let Some((key, value)) = note.text.split_once(':').or(bare) {
                let key = typed_words(key).join(" ").to_lowercase();
                notes.push((note.number, key, value.trim()));
            }
        }
        Self(notes)
    }

    /// The line and the value of the first note with this key.
    pub(crate) fn take(&mut self, key: &str) -> Option<(usize, &'a str)> {
        let index = self.0.iter().position(|note| note.1 == key)?;
        let (line, _, value) = self.0.remove(index);
        Some((line, value))
    }

    /// Takes a note, whose value must have a `form` that `read` knows.
    pub(crate) fn parse<T>(
        &mut self,
        key: &str,
        form: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some((line, value)) = self.take(key) else { return Ok(None) };
        let error = ReadError::expected(line, form, value);
        read(&value.to_lowercase()).map(Some).ok_or(error)
    }

    /// Fails if a note is left. Otherwise a typing error would weaken a test unseen.
    pub(crate) fn finish(self) -> Result<(), ReadError> {
        let Some((line, key, _)) = self.0.first() else { return Ok(()) };
        let (key, keys) = (shown(key), KEYS.join(", "));
        let reason = format!("the note `{key}` has no effect; a test may set, once each: {keys}");
        Err(ReadError::new(*line, reason))
    }
}

/// The problem that a transcript's notes name, and the line of that note.
pub fn named_problem(transcript: &Transcript) -> Option<(usize, &str)> {
    Notes::new(transcript).take("problem")
}

/// A new game like `start`, with the secret that somebody has typed.
pub(crate) fn with_secret(start: &dyn Game, typed: &str) -> Result<Box<dyn Game>, Misread> {
    let read = |text: &str| {
        let mut words = Words::new(text);
        let game = start.with_secret(&mut words)?;
        if words.is_empty() { Ok(game) } else { Err(Misread::Form) }
    };
    read(typed).or_else(|_| read(&typed_words(typed).join(" ")))
}

/// The error for a secret that could not be read.
pub(crate) fn bad_secret(line: usize, start: &dyn Game, why: Misread) -> ReadError {
    ReadError::misread(line, "a secret", &start.witness(), &why)
}
