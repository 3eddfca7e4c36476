use std::fmt;
use std::ops::RangeInclusive;

/// An integer as contest judges read one: no plus sign and no leading zero.
pub fn integer(word: &str) -> Option<i64> {
    let is_plain =
        word == "0" || word.trim_start_matches('-').starts_with(|c| matches!(c, '1'..='9'));
    word.parse().ok().filter(|_| is_plain)
}

/// Text that is read word by word, as contest judges do: any blank space separates the words, line
/// ends included.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    text: &'a str,
    /// The bytes up to the end of the last word that was read.
    used: usize,
}

impl<'a> Words<'a> {
    /// The words of a text.
    pub fn new(text: &'a str) -> Self {
        Self { text, used: 0 }
    }

    /// The next word.
    ///
    /// # Errors
    /// If there is none yet.
    pub fn word(&mut self) -> Result<&'a str, Misread> {
        let rest = self.rest().trim_ascii_start();
        let word = rest.split_ascii_whitespace().next().ok_or(Misread::Ended)?;
        self.used = self.text.len() - rest.len() + word.len();
        Ok(word)
    }

    /// The next word as an [`integer`] in a range.
    ///
    /// # Errors
    /// If there is none yet, or it is no such number.
    pub fn number(&mut self, range: RangeInclusive<u64>) -> Result<u64, Misread> {
        let number = integer(self.word()?).ok_or(Misread::Form)?;
        let fitting = u64::try_from(number).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| {
            Misread::Value(format!("{number} is not from {} to {}", range.start(), range.end()))
        })
    }

    /// Reads the words of `phrase` if they come next, and says whether they did.
    pub fn take_phrase(&mut self, phrase: &str) -> bool {
        let mut ahead = self.clone();
        let is_next = phrase.split_ascii_whitespace().all(|word| ahead.word() == Ok(word));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// The text up to the end of the last word that was read.
    pub fn used(&self) -> &'a str {
        &self.text[..self.used]
    }

    /// The text after that.
    pub fn rest(&self) -> &'a str {
        &self.text[self.used..]
    }

    /// Whether every word was read.
    pub fn is_empty(&self) -> bool {
        self.rest().trim_ascii_start().is_empty()
    }
}

/// Why some [`Words`] are not the message that was due.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misread {
    /// The words ran out. A judge then waits for more.
    Ended,
    /// They do not have the message's form.
    Form,
    /// They have its form, but a value that the rules forbid, for this reason.
    Value(String),
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ended => "a word is missing",
            Self::Form => "a word has the wrong form",
            Self::Value(reason) => reason,
        })
    }
}

impl std::error::Error for Misread {}
