//! Starts cargo.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

use cargo_metadata::{Metadata, Package};

use crate::rustc::{stdout, tool};
use crate::{Error, Options};

/// Cargo, pointed at one manifest.
pub(super) struct Cargo {
    pub manifest: PathBuf,
    /// Where it starts, which decides its configuration files and its toolchain.
    pub directory: PathBuf,
    /// The arguments that pick the package and its features.
    pub selection: Vec<String>,
}

impl Cargo {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let (manifest, directory) = match &options.manifest_path {
            Some(path) if path.is_file() => {
                let manifest = std::path::absolute(path).map_err(Error::file(path))?;
                let directory = manifest.parent().unwrap_or(&manifest).to_owned();
                (manifest, directory)
            }
            Some(path) => {
                let cause = io::Error::other("this is not a file; give the path of a Cargo.toml");
                return Err(Error::file(path)(cause));
            }
            None => {
                let here = env::current_dir().map_err(Error::file("."))?;
                let locate = ["locate-project", "--message-format=plain", "--color=never"];
                (stdout(tool("cargo", &here).args(locate))?.trim_end().into(), here)
            }
        };
        Ok(Self { manifest, directory, selection: Vec::new() })
    }

    pub fn select(&mut self, package: &Package, options: &Options) {
        let features = options.features.iter().map(|name| format!("--features={name}"));
        let bare = (!options.default_features).then(|| "--no-default-features".to_owned());
        self.selection =
            [format!("--package={}", package.id)].into_iter().chain(features).chain(bare).collect();
    }

    pub fn command(&self, name: &str) -> Command {
        let mut command = tool("cargo", &self.directory);
        command.args([name, "--color=never", "--manifest-path"]).arg(&self.manifest);
        command
    }

    pub fn metadata(&self, arguments: &[&str]) -> Result<Metadata, Error> {
        let json = stdout(
            self.command("metadata").args(["--quiet", "--format-version=1"]).args(arguments),
        )?;
        serde_json::from_str(&json)
            .map_err(|cause| Error::Toolchain(format!("cannot read cargo's metadata: {cause}")))
    }
}
