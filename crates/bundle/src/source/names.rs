//! Names the module that each library becomes, among the binary's own names at the top of the file.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::cargo::Project;
use crate::tokens::{ident, is_punct, is_word, name_of, trees, walk, words};

/// For each crate's tokens, a name that neither clashes with nor hides another. The binary has none.
pub(super) fn modules(project: &Project, streams: &[TokenStream]) -> Vec<Option<Ident>> {
    let mentioned = BTreeSet::from_iter(words(streams[0].clone()));
    let mut taken = bound_at_top(&streams[0]);
    taken.extend(["std", "core", "alloc"].map(str::to_owned));
    // The binary's own dependencies come first in the project, and get the names it knows them by.
    let libraries = project.crates.iter().enumerate().skip(1).map(|(index, krate)| {
        let known = project.crates[0].dependencies.iter().find(|it| *it.1 == index);
        let name = known.map_or_else(|| krate.target.name.replace('-', "_"), |it| it.0.clone());
        // A glob may bring in something else of that name.
        let mut others = streams.iter().enumerate().filter(|it| it.0 != index);
        let hides = mentioned.contains(&name)
            && (known.is_none() || others.any(|(_, stream)| declares(stream, &name)));
        let mut unique = name.clone();
        for suffix in 2.. {
            let is_free = !(hides && unique == name) && syn::parse_str::<Ident>(&unique).is_ok();
            if is_free && taken.insert(unique.clone()) {
                break;
            }
            unique = format!("{name}_{suffix}");
        }
        Some(ident(&unique))
    });
    std::iter::once(None).chain(libraries).collect()
}

/// The names that a crate's root defines, and any that it may import.
fn bound_at_top(stream: &TokenStream) -> BTreeSet<String> {
    let keywords = ["mod", "fn", "struct", "enum", "trait", "type", "const", "static", "as"];
    let top = trees(stream.clone());
    let mut names = BTreeSet::new();
    for (index, keyword) in top.iter().enumerate() {
        let rest = &top[index + 1..];
        if is_word(Some(keyword), "use") {
            let path = rest.iter().take_while(|it| !is_punct(Some(it), ';'));
            let path = words(path.cloned().collect());
            // `use smallvec::smallvec` names a macro, which leaves the crate's name free.
            names.extend(path.iter().filter(|it| **it != path[0]).cloned());
        } else if let Some(TokenTree::Ident(name)) = rest.first()
            && keywords.iter().any(|it| is_word(Some(keyword), it))
        {
            names.insert(name_of(name));
        }
    }
    names
}

/// Whether the tokens have a `mod name` or an `as name`.
pub(super) fn declares(stream: &TokenStream, name: &str) -> bool {
    let mut found = false;
    walk(stream.clone(), &mut |before, tree| {
        found |=
            is_word(Some(tree), name) && ["mod", "as"].iter().any(|it| is_word(before.last(), it));
    });
    found
}
