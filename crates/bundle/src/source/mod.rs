//! Reads each crate into one syntax tree that is fit to become a module of the bundle.

pub(crate) mod cfg;
mod files;
mod fragments;
mod includes;
mod paths;
mod settle;
mod tidy;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use crate::Error;
use crate::cargo::Project;
use crate::tokens::{ident, is_word, obstacle_item, trees, words};
use files::Reader;

pub(crate) struct Source {
    /// The module that the crate becomes. The binary stays at the top of the file.
    pub module: Option<Ident>,
    /// The path in the bundle of each name that this crate may start a path with.
    pub externs: BTreeMap<String, TokenStream>,
    pub file: syn::File,
}

/// The source of each of the project's crates, and the files that were read.
pub(crate) fn load(project: &Project) -> Result<(Vec<Source>, BTreeSet<PathBuf>), Error> {
    let mut inputs = BTreeSet::from_iter(project.root.join("Cargo.toml").canonicalize());
    let mut streams = vec![None; project.crates.len()];
    let mut queue = vec![0];
    while let Some(index) = queue.pop() {
        let krate = &project.crates[index];
        if streams[index].is_some() || krate.target.is_proc_macro() {
            continue;
        }
        inputs.extend(krate.package.manifest_path.canonicalize());
        let stream = Reader { project, krate, inputs: &mut inputs }.read_crate();
        let stream = fragments::pin(stream, krate.target.edition);
        // A dependency that is never named need not even be read.
        let words = BTreeSet::from_iter(words(stream.clone()));
        queue.extend(krate.dependencies.iter().filter(|it| words.contains(it.0)).map(|it| *it.1));
        streams[index] = Some(stream);
    }
    let streams: Vec<_> = streams.into_iter().map(Option::unwrap_or_default).collect();
    let modules = module_names(project, &streams[0]);

    let mut sources = Vec::new();
    for ((krate, stream), module) in project.crates.iter().zip(streams).zip(&modules) {
        let dependencies = krate.dependencies.iter().map(|(name, &index)| {
            let module = &modules[index];
            (name.clone(), quote!(crate::#module))
        });
        let (stream, externs) = paths::relocate(stream, module.as_ref(), dependencies.collect());
        let mut file = match syn::parse2(stream) {
            Ok(file) => file,
            Err(cause) => {
                syn::parse2(obstacle_item(&format!("its source cannot be parsed: {cause}")))
                    .map_err(|cause| Error::Broken(cause.to_string()))?
            }
        };
        tidy::tidy(&mut file);
        sources.push(Source { module: module.clone(), externs, file });
    }
    Ok((sources, inputs))
}

/// A module name for each library, which clashes with no other and with no item of the binary.
fn module_names(project: &Project, binary: &TokenStream) -> Vec<Option<Ident>> {
    let mut taken = BTreeSet::from(["std", "core", "alloc"].map(str::to_owned));
    let keywords = ["mod", "fn", "struct", "enum", "trait", "type", "const", "static", "as"];
    for pair in trees(binary.clone()).windows(2) {
        if let TokenTree::Ident(name) = &pair[1]
            && keywords.iter().any(|keyword| is_word(pair.first(), keyword))
        {
            taken.insert(name.to_string());
        }
    }
    // The binary's own dependencies come first in the project, and get the names it knows them by.
    let libraries = project.crates.iter().enumerate().skip(1).map(|(index, krate)| {
        let known = project.crates[0].dependencies.iter().find(|it| *it.1 == index);
        let name = known.map_or_else(|| krate.target.name.replace('-', "_"), |it| it.0.clone());
        let mut unique = name.clone();
        for suffix in 2.. {
            if syn::parse_str::<Ident>(&unique).is_ok() && taken.insert(unique.clone()) {
                break;
            }
            unique = format!("{name}_{suffix}");
        }
        Some(ident(&unique))
    });
    std::iter::once(None).chain(libraries).collect()
}
