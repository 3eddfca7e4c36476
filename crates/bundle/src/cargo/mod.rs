//! Asks cargo which crates make up a binary, and how each is configured.

mod check;
mod graph;
mod select;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

use cargo_metadata::{Edition, Metadata, Package, Target};

use crate::edits::Edits;
use crate::rustc::{stdout, tool};
use crate::{Error, Options};

/// A binary and every crate that it may use.
pub(crate) struct Project {
    /// The workspace's directory.
    pub root: PathBuf,
    pub output_name: String,
    /// The binary comes first.
    pub crates: Vec<Crate>,
    /// For each source file of an older edition, the changes that keep its meaning in newer ones.
    pub migrations: BTreeMap<PathBuf, Edits>,
}

pub(crate) struct Crate {
    pub package: Package,
    pub target: Target,
    pub features: BTreeSet<String>,
    /// The name that this crate uses for each dependency, and its index in the project.
    pub dependencies: BTreeMap<String, usize>,
    /// Whether it comes from outside the workspace.
    pub third_party: bool,
    /// For a crate that this platform does not build: the predicate of those that do.
    pub platforms: Option<String>,
    /// What its build script passes to `--cfg`.
    pub script_cfgs: Vec<String>,
    /// What its build script adds to the compiler's environment.
    pub script_env: BTreeMap<String, String>,
}

impl Crate {
    pub fn is_2024(&self) -> bool {
        self.target.edition >= Edition::E2024
    }
}

impl Project {
    pub fn load(options: &Options) -> Result<Self, Error> {
        let cargo = Cargo::new(options)?;
        let workspace = cargo.metadata(&["--no-deps"])?;
        let (package, binary) = select::binary(&workspace, &cargo.manifest, options)?;
        let mut selection = vec![format!("--package={}", package.id)];
        selection.extend(options.features.iter().map(|name| format!("--features={name}")));
        selection.extend((!options.default_features).then(|| "--no-default-features".to_owned()));

        let several = package.targets.iter().filter(|target| target.is_bin()).count() > 1;
        let mut project = Self {
            root: workspace.workspace_root.clone().into(),
            output_name: if several { binary.name.clone() } else { package.name.to_string() },
            crates: graph::crates(&cargo, package, binary, &selection)?,
            migrations: BTreeMap::new(),
        };
        let target_directory = workspace.target_directory.join("bundle");
        check::run(&cargo, &selection, target_directory.as_std_path(), &mut project)?;
        Ok(project)
    }
}

/// Cargo, pointed at one manifest.
struct Cargo {
    manifest: PathBuf,
}

impl Cargo {
    fn new(options: &Options) -> Result<Self, Error> {
        let manifest = match &options.manifest_path {
            Some(path) if path.is_file() => std::path::absolute(path).map_err(Error::file(path))?,
            Some(path) => {
                let cause = io::Error::other("this is not a file; give the path of a Cargo.toml");
                return Err(Error::file(path)(cause));
            }
            None => {
                let here = env::current_dir().map_err(Error::file("."))?;
                let locate = ["locate-project", "--message-format=plain", "--color=never"];
                stdout(tool("cargo", &here).args(locate))?.trim_end().into()
            }
        };
        Ok(Self { manifest })
    }

    fn command(&self, name: &str) -> Command {
        let mut command = tool("cargo", self.manifest.parent().unwrap_or(&self.manifest));
        command.args([name, "--color=never", "--manifest-path"]).arg(&self.manifest);
        command
    }

    fn metadata(&self, arguments: &[&str]) -> Result<Metadata, Error> {
        let json = stdout(
            self.command("metadata").args(["--quiet", "--format-version=1"]).args(arguments),
        )?;
        serde_json::from_str(&json)
            .map_err(|cause| Error::Toolchain(format!("cannot read cargo's metadata: {cause}")))
    }
}
