//! A stream of any length, kept in bounded memory.

/// The end of a stream.
#[derive(Debug, Default)]
pub(crate) struct Excerpt {
    bytes: Vec<u8>,
}

impl Excerpt {
    const BYTES: usize = 2000;
    const LINES: usize = 12;

    pub(crate) fn feed(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(&bytes[bytes.len().saturating_sub(Self::BYTES)..]);
        self.bytes.drain(..self.bytes.len().saturating_sub(Self::BYTES));
    }

    /// The last lines.
    pub(crate) fn text(&self) -> String {
        let text = String::from_utf8_lossy(self.bytes.trim_ascii_end());
        let lines: Vec<_> = text.lines().collect();
        lines[lines.len().saturating_sub(Self::LINES)..].join("\n")
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    fn text(chunks: &[Vec<u8>]) -> String {
        let mut excerpt = Excerpt::default();
        chunks.iter().for_each(|chunk| excerpt.feed(chunk));
        excerpt.text()
    }

    #[test]
    fn it_is_short_and_does_not_depend_on_how_the_bytes_arrive() {
        fn property(chunks: Vec<Vec<u8>>) -> bool {
            let chunks: Vec<_> = chunks.iter().map(|chunk| chunk.repeat(9)).collect();
            let text_of_all = text(&[chunks.concat()]);
            text(&chunks) == text_of_all && text_of_all.lines().count() <= Excerpt::LINES
        }
        let quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(40, 1));
        quickcheck.tests(200).min_tests_passed(200).quickcheck(property as fn(_) -> _);
    }
}
