//! Finds the one binary that the options mean.

use std::path::Path;

use cargo_metadata::{Metadata, Package, Target};
use itertools::Itertools;

use crate::{Error, Options};

pub(super) fn binary<'a>(
    workspace: &'a Metadata,
    manifest: &Path,
    options: &Options,
) -> Result<(&'a Package, &'a Target), Error> {
    let package = package(workspace, manifest, options)?;
    let wanted = options.bin.as_ref().or(package.default_run.as_ref());
    let fitting = binaries(package).filter(|it| wanted.is_none_or(|name| it.name == *name));
    let binary = fitting.exactly_one().map_err(|_| {
        let name = &package.name;
        let choices = binaries(package).map(|it| &it.name).join(", ");
        Error::Selection(match wanted {
            _ if choices.is_empty() => format!("the package `{name}` has no binary to bundle"),
            Some(wanted) => format!("`{name}` has no binary `{wanted}`; it has: {choices}"),
            None => format!("`{name}` has several binaries; pick one with --bin: {choices}"),
        })
    })?;
    Ok((package, binary))
}

fn package<'a>(
    workspace: &'a Metadata,
    manifest: &Path,
    options: &Options,
) -> Result<&'a Package, Error> {
    let members = &workspace.packages;
    let with_binaries = || members.iter().filter(|it| binaries(it).next().is_some());
    let choices = with_binaries().map(|it| it.name.as_str()).sorted().join(", ");
    if choices.is_empty() {
        return Err(Error::Selection("the workspace has no binary to bundle".to_owned()));
    }
    if let Some(name) = &options.package {
        return members.iter().find(|it| it.name.as_str() == name).ok_or_else(|| {
            Error::Selection(format!("the workspace has no package {name:?}; try: {choices}"))
        });
    }
    let candidates = with_binaries()
        .filter(|it| binaries(it).any(|it| options.bin.as_ref().is_none_or(|bin| it.name == *bin)))
        .collect_vec();
    let manifest = manifest.canonicalize().ok();
    let current = with_binaries().find(|it| it.manifest_path.canonicalize().ok() == manifest);
    match (&candidates[..], current) {
        (&[only], _) | (_, Some(only)) => Ok(only),
        _ => Err(Error::Selection(format!("name the package to bundle: {choices}"))),
    }
}

fn binaries(package: &Package) -> impl Iterator<Item = &Target> {
    package.targets.iter().filter(|target| target.is_bin())
}
