//! Pins the macro fragments that newer editions widened, which `cargo fix` does only in part.

use cargo_metadata::Edition;
use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::tokens::{defined_macro, is_punct, regroup, trees, words};

/// Makes every `macro_rules!` of a crate of `edition` match the same code in any later one.
pub(super) fn pin(stream: TokenStream, edition: Edition) -> TokenStream {
    rewrite(stream, edition, false)
}

/// `picky` says that the tokens are in a macro with a rule for `_` or `const`, which from edition
/// 2024 on an earlier rule's `expr` would take.
fn rewrite(stream: TokenStream, edition: Edition, picky: bool) -> TokenStream {
    let input = trees(stream);
    let pinned = input.iter().enumerate().map(|(index, tree)| {
        let before = &input[..index];
        let is_fragment = matches!(before, [.., dollar, TokenTree::Ident(_), colon]
            if is_punct(Some(dollar), '$') && is_punct(Some(colon), ':'));
        match tree {
            TokenTree::Group(group) => {
                let picky = picky || (defined_macro(before).is_some() && is_picky(group.stream()));
                regroup(group, rewrite(group.stream(), edition, picky))
            }
            TokenTree::Ident(kind) if is_fragment && kind == "pat" && edition < Edition::E2021 => {
                Ident::new("pat_param", kind.span()).into()
            }
            TokenTree::Ident(kind)
                if is_fragment && kind == "expr" && picky && edition < Edition::E2024 =>
            {
                Ident::new("expr_2021", kind.span()).into()
            }
            _ => tree.clone(),
        }
    });
    pinned.collect()
}

fn is_picky(rules: TokenStream) -> bool {
    let rules = trees(rules);
    let later = rules.split(|it| is_punct(Some(it), ';')).skip(1).filter_map(|rule| rule.first());
    words(later.cloned().collect()).iter().any(|it| it == "_" || it == "const")
}
