//! Finds the comments that give credit or state a licence, and ties each to its code.
//!
//! Tokens hold no comments. So one that belongs to an item becomes an attribute of it, and any
//! other becomes a macro call among the items, which stays for as long as its module does.

use std::ops::RangeInclusive;
use std::str::SplitWhitespace;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::comments::{Comment, comments};
use crate::items::{Attribute, CREDIT, Item};
use crate::tokens::{ident, regroup, trees};

/// Words that speak of rights. Such a comment may cover more than the item below it.
const TERMS: [&str; 7] =
    ["copyright", "©", "licence", "license", "licensing", "public domain", "rights reserved"];
/// Words that give credit wherever they stand.
const THANKS: [&str; 12] = [
    "author:",
    "authors:",
    "@author",
    "authored",
    "credit",
    "courtesy",
    "acknowledg",
    "adapted from",
    "ported from",
    "inspired by",
    "written by",
    "stolen from",
];
/// Words that give credit at the start of a line.
const LABELS: [&str; 4] = ["source:", "reference:", "references:", "ref:"];
/// Words that give credit if a name follows soon after.
const ORIGINS: [&str; 9] = [
    "based on",
    "borrowed from",
    "copied from",
    "derived from",
    "taken from",
    "thanks",
    "port of",
    "author",
    "originally",
];
/// Words that give credit if a name follows at once, and it is no abbreviation.
const LINKS: [&str; 3] = ["by ", "from ", "due to "];

fn has_terms(text: &str) -> bool {
    let text = text.to_lowercase();
    let has_year = |rest: &str| rest.trim_start().starts_with(|it: char| it.is_ascii_digit());
    TERMS.iter().any(|it| text.contains(it)) || text.split("(c)").skip(1).any(has_year)
}

fn gives_credit(text: &str) -> bool {
    let is_label = |line: &str| LABELS.iter().any(|it| line.trim().to_lowercase().starts_with(it));
    let has_label = text.lines().any(is_label);
    let text = text.split_whitespace().join(" ");
    let small = text.to_ascii_lowercase();
    let is_name =
        |word: &str| word.len() > 1 && word.starts_with(|it: char| it.is_uppercase() || it == '@');
    let after = |phrase: &'static str| {
        let whole =
            small.match_indices(phrase).filter(|it| !small[..it.0].ends_with(char::is_alphabetic));
        whole.map(|(at, phrase)| text[at + phrase.len()..].split_whitespace())
    };
    let names = |words: SplitWhitespace| {
        words.take_while_inclusive(|it| !it.ends_with('.')).take(6).any(is_name)
    };
    let is_person =
        |word: &str| is_name(word) && (word.contains(char::is_lowercase) || word.len() == 2);
    // An address in a Markdown link explains a word; a bare one says where the code is from.
    let is_bare =
        |(at, _): (usize, &str)| !["](", "]: "].iter().any(|it| small[..at].ends_with(it));
    has_label
        || has_terms(&text)
        || THANKS.iter().any(|it| after(it).next().is_some())
        || ORIGINS.iter().any(|it| after(it).any(names))
        || LINKS.iter().any(|it| after(it).any(|mut rest| rest.next().is_some_and(is_person)))
        || LINKS.iter().any(|it| small.starts_with(it) && !small.contains(['=', '<', '`']))
        || ["http://", "https://"].iter().any(|it| small.match_indices(it).any(is_bare))
}

/// The comments of a file that must stay.
pub(super) fn find(text: &str) -> Vec<Comment> {
    comments(text).into_iter().filter(|it| gives_credit(&it.text)).collect()
}

/// A comment that stands alone among items.
pub(super) fn standing(comment: &Comment) -> TokenStream {
    let (marker, text) = (ident(CREDIT), &comment.text);
    quote!(#marker!(#text);)
}

/// Puts the comments, which are in order, among the items of their file.
/// `macros_stay` says whether the file's `macro_rules!` will be printed.
pub(super) fn attach(
    code: TokenStream,
    mut comments: &[Comment],
    macros_stay: bool,
) -> TokenStream {
    if comments.is_empty() {
        return code;
    }
    let (mut head, mut out) = (TokenStream::new(), TokenStream::new());
    for mut item in Item::split(&trees(code)) {
        if item.inner_attribute().is_some() {
            item.to_tokens(&mut head);
            continue;
        }
        let span = lines(item.to_token_stream());
        let mut own;
        (own, comments) =
            comments.split_at(comments.partition_point(|it| it.lines.start() <= span.end()));
        if let Some(body) =
            item.members().filter(|_| item.attributes.iter().all(Attribute::is_built_in))
        {
            let inner;
            let opening = body.span().start().line;
            (own, inner) = own.split_at(own.partition_point(|it| *it.lines.start() <= opening));
            let body = regroup(body, attach(body.stream(), inner, macros_stay));
            item.code.splice(item.code.len() - 1.., [body]);
        }
        for comment in own {
            let is_above = comment.lines.end() < span.start();
            let is_wide = is_above
                && (comment.lines.end() + 1 < *span.start()
                    || *comment.lines.start() == 1
                    || has_terms(&comment.text));
            if is_wide
                || item.is("use")
                || item.is("crate")
                || (item.definition().is_some() && !macros_stay)
            {
                out.extend(standing(comment));
            } else {
                let (marker, text) = (ident(CREDIT), &comment.text);
                item.attributes.push(Attribute::new(quote!(#marker = #text)));
            }
        }
        item.to_tokens(&mut out);
    }
    head.into_iter().chain(out).chain(comments.iter().flat_map(standing)).collect()
}

fn lines(code: TokenStream) -> RangeInclusive<usize> {
    // The brackets of attributes are made anew, and have no place.
    let mut leaves = code
        .into_iter()
        .flat_map(|tree| match tree {
            TokenTree::Group(group) if group.span().start() == group.span().end() => {
                trees(group.stream())
            }
            other => vec![other],
        })
        .map(|it| it.span())
        .filter(|it| it.start() != it.end());
    let first = leaves.next();
    first.map_or(0, |it| it.start().line)..=leaves.last().or(first).map_or(0, |it| it.end().line)
}

#[cfg(test)]
mod tests {
    use super::gives_credit;

    #[test]
    fn credit_is_told_from_other_remarks() {
        for text in [
            "Copyright 2018 The developers",
            "SPDX-License-Identifier: CC0-1.0",
            "(c) 2020 somebody",
            "Author: somebody",
            "Adapted from the standard library.",
            "This is based on\nalgorithm D of Knuth.",
            "Taken from KACTL",
            "Source: a textbook",
            "Sieve by @somebody",
            "see https://example.org/fenwick",
        ] {
            assert!(gives_credit(text), "{text}");
        }
        for text in [
            "Picks a move based on the belief. Then it waits.",
            "The slice is borrowed from `self`.",
            "The branch is removed by LLVM.",
            "There are two kinds of source:",
            "Calls f(c) twice.",
            "Exported from the root.",
            "See [the rules](https://example.org).",
        ] {
            assert!(!gives_credit(text), "{text}");
        }
    }
}
