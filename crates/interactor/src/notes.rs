//! The note lines of transcripts and tests: `# key: value`. Any other note is a comment.

use fogboard_protocol::{Note, Transcript, typed_words};

use crate::{Game, ReplayError};
use fogboard_belief::puzzle::{Misread, Words};

pub(crate) const PROBLEM: &str = "problem";

/// The key of a game's secret.
pub(crate) fn secret(game: usize) -> String {
    format!("secret {game}")
}

pub(crate) fn write(transcript: &mut Transcript, key: &str, value: &str) {
    transcript.note(&format!("{key}: {value}"));
}

/// The line, the key in lower case, and the value of each note that has them.
pub(crate) fn read(transcript: &Transcript) -> impl Iterator<Item = (usize, String, &str)> {
    transcript.notes().iter().filter_map(|Note { number, text, .. }| {
        let (key, value) = text.split_once(':')?;
        Some((*number, typed_words(&key.to_lowercase()).join(" "), value.trim()))
    })
}

/// The problem that a transcript's notes name, and the line of that note.
pub fn named_problem(transcript: &Transcript) -> Option<(usize, &str)> {
    read(transcript).find(|(_, key, _)| key == PROBLEM).map(|(line, _, name)| (line, name))
}

/// A new game like `start`, with the secret that somebody has typed.
pub(crate) fn with_secret(start: &dyn Game, typed: &str) -> Result<Box<dyn Game>, Misread> {
    let text = typed_words(typed).join(" ");
    let mut words = Words::new(&text);
    let game = start.with_secret(&mut words)?;
    if words.is_empty() { Ok(game) } else { Err(Misread::Form) }
}

/// The error for a secret that could not be read.
pub(crate) fn bad_secret(line: usize, start: &dyn Game, misread: &Misread) -> ReplayError {
    let example = start.witness().replace('\n', " ");
    ReplayError::bad(line, format!("expected a secret such as `{example}`, but {misread}"))
}
