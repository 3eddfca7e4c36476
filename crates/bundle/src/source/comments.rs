//! Finds the comments in a file, which the tokeniser throws away.

use std::ops::RangeInclusive;

use itertools::Itertools;

/// A block comment, a run of line comments, or one paragraph of documentation.
pub(super) struct Comment {
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// Without the marks that make it a comment.
    pub text: String,
}

/// One line of a comment.
struct Line<'a> {
    number: usize,
    is_documentation: bool,
    text: &'a str,
}

/// The comments in order, less the examples and headings of documentation.
pub(super) fn comments(source: &str) -> Vec<Comment> {
    let mut lines = lines(source);
    let mut in_example = false;
    lines.retain(|line| {
        let (text, is_fence) = (line.text.trim(), line.text.trim().starts_with("```"));
        in_example ^= line.is_documentation && is_fence;
        !line.is_documentation
            || !(in_example || is_fence || text.is_empty() || text.starts_with('#'))
    });
    let runs =
        lines.chunk_by(|a, b| b.number <= a.number + 1 && a.is_documentation == b.is_documentation);
    let comment = |run: &[Line]| Comment {
        lines: run[0].number..=run[run.len() - 1].number,
        text: run
            .iter()
            .map(|it| it.text.strip_prefix(' ').unwrap_or(it.text).trim_end())
            .join("\n")
            .trim()
            .to_owned(),
    };
    runs.map(comment).collect()
}

fn lines(source: &str) -> Vec<Line<'_>> {
    let (mut found, mut number, mut index) = (Vec::new(), 1, 0);
    while let Some(skipped) = source[index..].find(['/', '"', '\'', '\n']) {
        let (before, rest) = source.split_at(index + skipped);
        let token = &rest[..token_length(before, rest)];
        if let Some(text) = token.strip_prefix("//").or(token.strip_prefix("/*")) {
            let is_documentation = text.starts_with(['!', rest.as_bytes()[1].into()])
                && !text.starts_with("//")
                && !text.starts_with("**");
            for (offset, text) in text.trim_end_matches("*/").split('\n').enumerate() {
                let marks: &[char] =
                    if token.starts_with("//") { &['/', '!'] } else { &['*', '!', ' ', '\t'] };
                found.push(Line {
                    number: number + offset,
                    is_documentation,
                    text: text.trim_start_matches(marks),
                });
            }
        }
        number += token.matches('\n').count();
        index = before.len() + token.len();
    }
    found
}

/// The length of the comment or literal at the start of `rest`, or else of its first character.
fn token_length(before: &str, rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let hashes = before.len() - before.trim_end_matches('#').len();
    let end = match bytes {
        [b'/', b'/', ..] => rest.find('\n'),
        [b'/', b'*', ..] => {
            let (mut depth, mut at) = (1, 2);
            while depth > 0 && at < bytes.len() {
                let step = i32::from(bytes[at..].starts_with(b"/*"))
                    - i32::from(bytes[at..].starts_with(b"*/"));
                (depth, at) = (depth + step, at + 1 + usize::from(step != 0));
            }
            Some(at)
        }
        [b'"', ..] if before.trim_end_matches('#').ends_with('r') => {
            rest[1..].find(&format!("\"{}", "#".repeat(hashes))).map(|it| it + 2 + hashes)
        }
        [quote @ b'"', ..] | [quote @ b'\'', b'\\', ..] => {
            let mut escaped = false;
            let closes = |byte: &u8| {
                let is_end = !escaped && byte == quote;
                escaped = !escaped && *byte == b'\\';
                is_end
            };
            bytes[1..].iter().position(closes).map(|it| it + 2)
        }
        // A character, unless it is a lifetime.
        [b'\'', ..] => {
            Some(rest.char_indices().nth(2).filter(|it| it.1 == '\'').map_or(1, |it| it.0 + 1))
        }
        _ => Some(1),
    };
    end.unwrap_or(rest.len())
}

#[cfg(test)]
mod tests {
    use super::comments;

    #[test]
    fn literals_hold_no_comments() {
        let source = r##"// one
// two
f::<'a>('"', '\'', 'é', "// \" no", r#"" /* no */"#, a / b); /* in /* ner */
 * more */

/// First.
///
/// ```
/// // example
/// ```
/// Second.
"##;
        let found: Vec<_> = comments(source).into_iter().map(|it| (it.lines, it.text)).collect();
        let expected =
            [(1..=4, "one\ntwo\nin /* ner */\nmore"), (6..=6, "First."), (11..=11, "Second.")];
        assert_eq!(found, expected.map(|(lines, text)| (lines, text.to_owned())));
    }
}
