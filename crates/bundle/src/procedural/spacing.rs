//! Takes out the spaces that the compiler puts between all the tokens of an expansion.
//!
//! A formatter mends them everywhere except in macros, which keep the layout that they come with.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::edits::Edits;
use crate::tokens::{
    called_macro, continues_path, defined_macro, ends_with, is_punct, token_length, trees,
};

/// The same tokens, spaced as people write them.
pub(super) fn tighten(text: &str) -> Option<TokenStream> {
    let mut edits = Edits::default();
    close_gaps(text.parse().ok()?, &mut edits);
    edits.apply(text).parse().ok()
}

fn close_gaps(code: TokenStream, edits: &mut Edits) {
    let (tokens, mut index) = (trees(code), 0);
    while let Some(tree) = tokens.get(index) {
        let (before, length) = (&tokens[..index], token_length(&tokens[index..]));
        if let (Some(last), Some(gap)) = (before.last(), gap(before, &tokens[index..][..length])) {
            let (start, end) = (last.span().byte_range().end, tree.span().byte_range().start);
            edits.replace(start..end, gap);
        }
        if let TokenTree::Group(group) = tree {
            close_gaps(group.stream(), edits);
        }
        index += length;
    }
}

/// What belongs between a token and those before it, unless the compiler's choice will do.
/// Two words never touch, and neither do two marks that could make an operator.
fn gap(before: &[TokenTree], token: &[TokenTree]) -> Option<&'static str> {
    let is_after = |mark| is_punct(before.last(), mark);
    match token {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => {
            (defined_macro(before).is_some() || ends_with(before, '=', '>')).then_some(" ")
        }
        [TokenTree::Group(_)] => (is_after('$') || called_macro(before).is_some()).then_some(""),
        [TokenTree::Ident(_)] => (is_after('$') || ends_with(before, ':', ':')).then_some(""),
        [mark, ..] if is_punct(Some(mark), ':') => {
            (continues_path(before) && !is_after('>')).then_some("")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_calls_and_fragments_close_up() {
        let code =
            super::tighten("{ ($ ($ a : tt) *) =>\n{ use :: std :: io; f! (n : u8, - > 1) } }");
        let text = code.unwrap().into_iter().next().unwrap().span().source_text().unwrap();
        assert_eq!(text, "{ ($($a: tt) *) => { use ::std::io; f!(n: u8, - > 1) } }");
    }
}
