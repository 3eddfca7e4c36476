//! Keeps a procedural macro's private variables apart from its caller's, once both are mere text.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::quote;

use crate::declarative::variables;
use crate::procedural::Expansion;
use crate::tokens::{
    ends_with, format_arguments, ident, is_keyword, is_punct, name_of, regroup, trees, walk, words,
};

/// The expansion as code that means the same when it stands in `around`, or why there is none.
pub(super) fn separate(expansion: Expansion, around: TokenStream) -> Result<TokenStream, String> {
    let Expansion { code, private } = expansion;
    if !private.contains(&true) {
        return Ok(code);
    }
    let mut leaves = 0;
    walk(code.clone(), &mut |_, it| leaves += usize::from(is_leaf(it)));
    if leaves != private.len() {
        return Err("what it gives does not read back as the same tokens".to_owned());
    }
    let only = |wanted: bool| {
        replace(code.clone(), &mut private.iter(), &|_, leaf, is_private| match leaf {
            _ if is_private == wanted => None,
            TokenTree::Ident(word) if is_keyword(word) => None,
            TokenTree::Ident(_) => Some(ident("Self").into()),
            _ => Some(Literal::u8_unsuffixed(0).into()),
        })
    };
    let (own, public) = (only(true), only(false));
    let (ours, theirs) =
        (variables(&trees(own.clone())), variables(&trees(quote!(#around #public))));

    // A name that is also spelled out in a string cannot be changed.
    let mut spelled = Vec::new();
    walk(own, &mut |_, it| spelled.extend(format_arguments(it)));
    let taken = words(quote!(#around #code));
    let mut renamed = BTreeMap::new();
    for name in ours.shared_with(&theirs) {
        if ours.declares(name)
            && !spelled.iter().any(|it| it == name)
            && !taken.iter().any(|it| it == "stringify")
        {
            let bare = name.trim_start_matches('\'');
            let fresh = (2..).map(|it| format!("{bare}_{it}")).find(|it| !taken.contains(it));
            renamed.insert(bare, fresh.unwrap_or_default());
        } else {
            return Err(format!("its `{name}` and the caller's may become one variable"));
        }
    }
    Ok(replace(code, &mut private.iter(), &|before, leaf, is_private| {
        let is_member = (is_punct(before.last(), '.') && !ends_with(before, '.', '.'))
            || ends_with(before, ':', ':');
        let TokenTree::Ident(word) = leaf else { return None };
        let name = renamed.get(name_of(word).as_str()).filter(|_| is_private && !is_member)?;
        Some(Ident::new(name, word.span()).into())
    }))
}

fn is_leaf(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Ident(_) | TokenTree::Literal(_))
}

/// Given the tokens before a word or a literal, itself, and whether it is private: what replaces it.
type Change<'a> = &'a dyn Fn(&[TokenTree], &TokenTree, bool) -> Option<TokenTree>;

fn replace(code: TokenStream, private: &mut std::slice::Iter<bool>, change: Change) -> TokenStream {
    let mut out = Vec::new();
    for tree in code {
        let new = match &tree {
            TokenTree::Group(group) => {
                Some(regroup(group, replace(group.stream(), private, change)))
            }
            TokenTree::Punct(_) => None,
            leaf => change(&out, leaf, private.next() == Some(&true)),
        };
        out.push(new.unwrap_or(tree));
    }
    out.into_iter().collect()
}
