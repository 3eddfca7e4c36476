//! What a solution prints, kept in bounded memory.

use std::collections::VecDeque;
use std::mem;

/// No right dialogue comes near this many bytes of stdout.
pub(crate) const MOST_OUTPUT: usize = 1 << 20;

/// A line is cut here, at many times the length of any message.
const LONGEST_LINE: usize = 200;

/// Splits stdout into lines, with single spaces between their words. Blank ones are left out.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    complete: VecDeque<String>,
    partial: Vec<u8>,
    total: usize,
}

impl Lines {
    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        let room = MOST_OUTPUT.saturating_sub(self.total);
        self.total += bytes.len();
        for &byte in bytes.iter().take(room) {
            if !byte.is_ascii_whitespace() {
                self.partial.push(byte);
            } else if self.partial.last().is_some_and(|&last| last != b' ') {
                self.partial.push(b' ');
            }
            if byte == b'\n' || self.partial.len() == LONGEST_LINE {
                let line = self.unfinished();
                self.complete.extend(line);
            }
        }
    }

    pub(crate) fn next(&mut self) -> Option<String> {
        self.complete.pop_front()
    }

    /// Takes what came after the last line end.
    pub(crate) fn unfinished(&mut self) -> Option<String> {
        let line = mem::take(&mut self.partial);
        (!line.is_empty()).then(|| String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    /// Whether there was more than [`MOST_OUTPUT`]. The rest is dropped.
    pub(crate) fn is_flooded(&self) -> bool {
        self.total > MOST_OUTPUT
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    fn check(property: fn(Vec<Vec<u8>>) -> bool) {
        let quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(40, 1));
        quickcheck.tests(200).min_tests_passed(200).quickcheck(property);
    }

    fn split(chunks: &[Vec<u8>]) -> Vec<String> {
        let mut lines = Lines::default();
        chunks.iter().for_each(|chunk| lines.feed(chunk));
        let last = lines.unfinished();
        lines.complete.into_iter().chain(last).collect()
    }

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        check(|chunks| split(&chunks) == split(&[chunks.concat()]));
    }

    #[test]
    fn blank_space_is_forgiven_and_long_lines_are_cut() {
        let padded = format!("\r\n{0}4\t{0}5 \r\n\n? 1 1", " ".repeat(5000));
        assert_eq!(split(&[padded.into()]), ["4 5", "? 1 1"]);
        assert_eq!(split(&[vec![b'7'; 201]]), ["7".repeat(200), "7".into()]);
    }
}
