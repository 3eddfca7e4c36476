//! Reads each crate into one syntax tree that is fit to become a module of the bundle.

pub(crate) mod cfg;
mod editions;
mod files;
mod includes;
mod names;
mod paths;
mod settle;
mod tidy;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::cargo::Project;
use crate::tokens::{obstacle_item, words};
use files::Reader;

pub(crate) struct Source {
    /// The module that the crate becomes. The binary stays at the top of the file.
    pub module: Option<Ident>,
    /// The path in the bundle of each name that this crate may start a path with.
    pub externs: BTreeMap<String, TokenStream>,
    pub file: syn::File,
}

/// The source of each of the project's crates, and the files that were read.
pub(crate) fn load(project: &Project) -> (Vec<Source>, BTreeSet<PathBuf>) {
    let workspace = ["Cargo.toml", "Cargo.lock"].map(|it| project.root.join(it).canonicalize());
    let mut inputs = BTreeSet::from_iter(workspace.into_iter().flatten());
    let mut streams = vec![None; project.crates.len()];
    let mut queue = vec![0];
    while let Some(index) = queue.pop() {
        let krate = &project.crates[index];
        if streams[index].is_some() || krate.target.is_proc_macro() {
            continue;
        }
        inputs.extend(krate.package.manifest_path.canonicalize());
        let stream = Reader { project, krate, inputs: &mut inputs }.read_crate();
        let stream = editions::pin(stream, krate.target.edition);
        // A dependency that is never named need not even be read.
        let words = BTreeSet::from_iter(words(stream.clone()));
        queue.extend(krate.dependencies.iter().filter(|it| words.contains(it.0)).map(|it| *it.1));
        streams[index] = Some(stream);
    }
    let streams: Vec<_> = streams.into_iter().map(Option::unwrap_or_default).collect();
    let modules = names::modules(project, &streams);

    let mut sources = Vec::new();
    for ((krate, stream), module) in project.crates.iter().zip(streams).zip(&modules) {
        let dependencies = krate.dependencies.iter().map(|(name, &index)| {
            let module = &modules[index];
            (name.clone(), quote!(crate::#module))
        });
        let (stream, externs) = paths::relocate(stream, module.as_ref(), dependencies.collect());
        let mut file = syn::parse2(stream).unwrap_or_else(|cause| {
            let obstacle = obstacle_item(&format!("its source cannot be parsed: {cause}"));
            syn::parse_quote!(#obstacle)
        });
        tidy::tidy(&mut file);
        sources.push(Source { module: module.clone(), externs, file });
    }
    (sources, inputs)
}
