//! Decides the `cfg`s that cargo would decide, and leaves those that depend on the judge.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::cfg::{Cfg, is_platform};
use crate::cargo::Crate;
use crate::program::is_std_macro;
use crate::tokens::{
    called_macro, is_attribute, is_punct, is_word, obstacle, pop_macro_name, regroup, split_commas,
    string_value, trees, words,
};

/// Rewrites every predicate, inside macros too. A decided one becomes `all()` or `any()`.
pub(super) fn settle(stream: TokenStream, krate: &Crate) -> TokenStream {
    let mut out = Vec::new();
    for tree in stream {
        let TokenTree::Group(group) = tree else {
            out.push(tree);
            continue;
        };
        if is_attribute(&out, &group) {
            let opener = out.split_off(out.len() - if is_punct(out.last(), '!') { 2 } else { 1 });
            for body in attribute(group.stream(), krate) {
                out.extend(opener.iter().cloned().chain([regroup(&group, body)]));
            }
        } else if called_macro(&out).is_some_and(|name| name == "cfg") {
            let predicate = reduce(group.stream(), krate);
            if let Some(value) = predicate.value() {
                pop_macro_name(&mut out);
                out.extend(quote!(#value));
            } else {
                out.push(regroup(&group, predicate.to_token_stream()));
            }
        } else if called_macro(&out).is_some_and(|name| !is_std_macro(name)) {
            out.push(regroup(&group, bare_features(settle(group.stream(), krate), krate)));
        } else {
            out.push(regroup(&group, settle(group.stream(), krate)));
        }
    }
    out.into_iter().collect()
}

/// The attributes that one attribute's body stands for.
fn attribute(body: TokenStream, krate: &Crate) -> Vec<TokenStream> {
    match &trees(body.clone())[..] {
        [TokenTree::Ident(name), TokenTree::Group(group)] if name == "cfg" => {
            let predicate = regroup(group, reduce(group.stream(), krate).to_token_stream());
            vec![quote!(#name #predicate)]
        }
        [TokenTree::Ident(name), TokenTree::Group(group)] if name == "cfg_attr" => {
            conditional_attribute(group, krate).unwrap_or_else(|| vec![body])
        }
        _ => vec![body],
    }
}

fn conditional_attribute(arguments: &Group, krate: &Crate) -> Option<Vec<TokenStream>> {
    let mut parts = split_commas(arguments.stream()).into_iter();
    let predicate = reduce(parts.next()?, krate);
    if arguments.stream().into_iter().any(|tree| is_punct(Some(&tree), '$')) {
        let rest = arguments.stream().into_iter().skip_while(|tree| !is_punct(Some(tree), ','));
        return Some(vec![quote!(cfg_attr(#predicate #(#rest)*))]);
    }
    let bodies = parts.flat_map(|body| attribute(body, krate));
    Some(match predicate.value() {
        Some(true) => bodies.collect(),
        Some(false) => Vec::new(),
        None => bodies.map(|body| quote!(cfg_attr(#predicate, #body))).collect(),
    })
}

fn reduce(predicate: TokenStream, krate: &Crate) -> Cfg {
    let reduced = Cfg::parse(predicate).reduce(&mut |name, value| decide(krate, name, value));
    let left = bare_features(reduced.to_token_stream(), krate);
    if words(left.clone()).iter().any(|word| word == "feature") {
        let reason =
            "a macro builds a `cfg(feature = ..)` from its arguments; spell the feature out";
        return Cfg::Opaque(obstacle(reason));
    }
    Cfg::parse(left)
}

/// Decides `feature = "name"` where it is handed to a macro, which will put it in a `cfg`.
fn bare_features(stream: TokenStream, krate: &Crate) -> TokenStream {
    let mut out = Vec::new();
    for tree in stream {
        if let TokenTree::Group(group) = &tree {
            out.push(regroup(group, bare_features(group.stream(), krate)));
        } else if let [.., key, equals] = &out[..]
            && is_word(Some(key), "feature")
            && is_punct(Some(equals), '=')
            && let Some(name) = string_value(&tree)
            && krate.package.features.contains_key(&name)
        {
            out.truncate(out.len() - 2);
            out.extend(Cfg::constant(krate.features.contains(&name)).to_token_stream());
        } else {
            out.push(tree);
        }
    }
    out.into_iter().collect()
}

fn decide(krate: &Crate, name: &str, value: Option<&str>) -> Option<bool> {
    let spelled = value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"));
    match (name, value) {
        _ if krate.script_cfgs.contains(&spelled) => Some(true),
        ("feature", Some(feature)) => Some(krate.features.contains(feature)),
        ("test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" | "rustfmt", None) => {
            Some(false)
        }
        // No such platform has the standard library.
        ("target_pointer_width", Some("16")) => Some(false),
        ("debug_assertions" | "panic" | "target_feature" | "ONLINE_JUDGE", _) => None,
        _ if is_platform(name) => None,
        // A judge may pass flags that the workspace knows of, but none that are private to a crate.
        _ => krate.third_party.then_some(false),
    }
}
