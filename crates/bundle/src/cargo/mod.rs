//! Asks cargo which crates make up a package's binaries, and how each is configured.

mod build;
mod command;
mod graph;
mod krate;
mod select;
mod settings;

use std::collections::BTreeMap;
use std::path::PathBuf;

use cargo_metadata::Target;
use cargo_metadata::diagnostic::DiagnosticSpan;

use crate::edits::Edits;
use crate::rustc::Toolchain;
use crate::{Error, Options};
use command::Cargo;
pub(crate) use krate::{Crate, Library};
pub(crate) use select::Pick;
use settings::Settings;

/// Some binaries of one package, and every crate that they may use.
pub(crate) struct Project {
    /// The workspace's directory.
    pub root: PathBuf,
    /// Where to keep what is worth keeping between runs.
    pub cache: PathBuf,
    /// The compiler that cargo uses, with the crates that are left to the judge.
    pub toolchain: Toolchain,
    /// What the user's configuration or environment has cargo pass to the compiler.
    pub rustflags: Vec<String>,
    pub binaries: Vec<Binary>,
    /// The first stands for any of the binaries.
    pub crates: Vec<Crate>,
    /// For each source file of an older edition, the changes that keep its meaning in newer ones.
    pub migrations: BTreeMap<PathBuf, Edits>,
}

pub(crate) struct Binary {
    pub target: Target,
    /// Where its bundle goes unless the user says otherwise.
    pub default_path: PathBuf,
    /// See [`Crate::unused_imports`].
    unused_imports: Vec<Vec<DiagnosticSpan>>,
    /// Why it does not build, if so.
    pub failure: Option<String>,
}

impl Project {
    pub fn load(options: &Options, pick: Pick) -> Result<Self, Error> {
        let mut cargo = Cargo::new(options)?;
        let workspace = cargo.metadata(&["--no-deps"])?;
        let (package, targets) = select::binaries(&workspace, &cargo.manifest, options, pick)?;
        cargo.select(package, options);

        let root = PathBuf::from(&workspace.workspace_root);
        let cache = PathBuf::from(workspace.target_directory.join("bundle"));
        let settings = Settings::of(&cargo.directory, &cache.join("settings"))?;
        let mut crates = graph::crates(&cargo, package, targets[0], &settings.host)?;
        select::provided(&mut crates, &options.externs)?;

        let several = package.targets.iter().filter(|target| target.is_bin()).count() > 1;
        // As with cargo, "all" leaves out those whose features are off.
        let is_on = |it: &String| crates[0].features.contains(it) || it.contains('/');
        let wanted = |it: &&Target| pick == Pick::One || it.required_features.iter().all(is_on);
        let binaries = targets.into_iter().filter(wanted).map(|target| {
            let name = if several { &target.name } else { package.name.as_str() };
            let default_path = root.join("dist").join(format!("{name}.rs"));
            Binary {
                target: target.clone(),
                default_path,
                unused_imports: Vec::new(),
                failure: None,
            }
        });
        let binaries: Vec<_> = binaries.collect();
        if binaries.is_empty() {
            let name = &package.name;
            return Err(Error::Selection(format!("each binary of `{name}` needs more --features")));
        }
        let mut project = Self {
            toolchain: Toolchain::new(settings.rustc.into(), &cargo.directory),
            rustflags: settings.rustflags,
            migrations: BTreeMap::new(),
            binaries,
            crates,
            root,
            cache,
        };
        build::check(&cargo, &mut project)?;
        build::provided(&cargo, &mut project)?;
        Ok(project)
    }

    /// One binary, and then every crate that it may use.
    pub fn crates_of(&self, binary: &Binary) -> Vec<Crate> {
        let mut crates = self.crates.clone();
        crates[0].target = binary.target.clone();
        crates[0].unused_imports.clone_from(&binary.unused_imports);
        crates
    }
}
