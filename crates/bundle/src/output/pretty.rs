//! Formats one unit's code as lines, whatever is or is not installed on the machine.

use proc_macro2::{TokenStream, TokenTree};

use crate::tokens::walk;

#[derive(Clone, Debug)]
pub(super) struct Line {
    /// Its level of indentation, or nothing if it starts inside a literal and must not be touched.
    pub level: Option<usize>,
    pub text: String,
}

/// Formats tokens that make up a file.
pub(super) fn lines(code: TokenStream) -> Vec<Line> {
    let text = syn::parse2(code.clone())
        .map_or_else(|_| code.to_string(), |it| prettyplease::unparse(&it));
    split(&text)
}

/// Cuts code that is indented by four spaces into lines.
pub(super) fn split(text: &str) -> Vec<Line> {
    let mut literals = Vec::new();
    walk(text.parse().unwrap_or_default(), &mut |_, tree| {
        if let TokenTree::Literal(literal) = tree {
            literals.push(literal.span().start().line..literal.span().end().line);
        }
    });
    let line = |(index, text): (usize, &str)| {
        if literals.iter().any(|it| it.contains(&index)) {
            return Line { level: None, text: text.to_owned() };
        }
        let code = text.trim_start_matches(' ');
        Line { level: Some((text.len() - code.len()) / 4), text: code.to_owned() }
    };
    text.split_terminator('\n').enumerate().map(line).collect()
}

/// Formats a file with one item in braces, and returns what is between the braces.
pub(super) fn inner_lines(code: TokenStream) -> Vec<Line> {
    let mut lines = lines(code);
    lines.pop();
    let outdent = |line: Line| Line { level: line.level.map(|it| it.saturating_sub(1)), ..line };
    lines.into_iter().skip(1).map(outdent).collect()
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn indenting_never_changes_a_literal() {
        fn property(picks: Vec<u8>) -> bool {
            let pieces = ["\n", "    ", "\t", "é", "\"", "\\", "}", "// ", "x"];
            let value: String =
                picks.iter().map(|&it| pieces[usize::from(it) % pieces.len()]).collect();
            let code = format!("impl A {{ const B: &str = r#\"{value}\"#; }}").parse().unwrap();
            let indent =
                |line: Line| "\t".repeat(line.level.map_or(0, |it| it + 2)) + &line.text + "\n";
            let text: String = inner_lines(code).into_iter().map(indent).collect();
            let syn::Expr::Lit(parsed) = *syn::parse_str::<syn::ItemConst>(&text).unwrap().expr
            else {
                return false;
            };
            matches!(parsed.lit, syn::Lit::Str(it) if it.value() == value)
        }
        let mut runner =
            QuickCheck::new().rng(Gen::from_size_and_seed(30, 2)).tests(300).min_tests_passed(300);
        runner.quickcheck(property as fn(Vec<u8>) -> bool);
    }
}
