//! Text and data in the forms that a page can hold safely.

use fogboard_geometry::SquareSet;
use fogboard_protocol::printable;
use itertools::Itertools;
use serde::Serialize;

/// Plain text as the content of an element, with its control characters made visible.
pub(super) fn escape(text: &str) -> String {
    let text = text.lines().map(|line| visible(line, usize::MAX)).join("\n");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A message as the content of an element, with what it quotes in backticks set as code.
///
/// A quote starts and ends only at the edge of a word, so that it may hold backticks itself.
pub(super) fn prose(text: &str) -> String {
    let text = escape(text);
    let (mut done, mut html, mut opening) = (0, String::new(), None);
    for (at, _) in text.match_indices('`') {
        let is_edge = |next: Option<char>| next.is_none_or(|c| " \n(),.:;".contains(c));
        match opening {
            None if is_edge(text[..at].chars().next_back()) => opening = Some(at),
            Some(start) if at > start + 1 && is_edge(text[at + 1..].chars().next()) => {
                html += &format!("{}<code>{}</code>", &text[done..start], &text[start + 1..at]);
                (done, opening) = (at + 1, None);
            }
            _ => {}
        }
    }
    html + &text[done..]
}

/// JSON as the content of a `script` element, which only a `<` could end.
pub(super) fn embed(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key is a string").replace('<', "\\u003c")
}

/// The start of one of a program's lines, with its control characters made visible.
pub(super) fn excerpt(line: &str) -> String {
    visible(line, 300)
}

fn visible(line: &str, limit: usize) -> String {
    printable(&line.replace('\t', "    "), limit)
}

/// At most `most` items, half from either end: the first ones, the number between, and the last.
pub(super) fn ends<T>(items: &[T], most: usize) -> (&[T], usize, &[T]) {
    match items.len().saturating_sub(most) {
        0 => (items, 0, &[]),
        between => (&items[..most / 2], between, &items[most / 2 + between..]),
    }
}

/// A set as a hexadecimal number, with a bit for each square's index.
pub(super) fn mask<const WORDS: usize>(set: SquareSet<WORDS>) -> String {
    format!("{:x}", set.iter().fold(0u128, |mask, square| mask | 1 << square.index()))
}
