//! What to bundle.

use std::path::PathBuf;

/// What to bundle. The default is the package of the current directory, within 65,535 bytes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) package: Option<String>,
    pub(crate) manifest_path: Option<PathBuf>,
    pub(crate) bin: Option<String>,
    pub(crate) features: Vec<String>,
    pub(crate) default_features: bool,
    pub(crate) externs: Vec<String>,
    pub(crate) limit: usize,
}

/// What Codeforces accepts.
pub(crate) const DEFAULT_LIMIT: usize = 65_535;

impl Default for Options {
    fn default() -> Self {
        Self {
            package: None,
            manifest_path: None,
            bin: None,
            features: Vec::new(),
            default_features: true,
            externs: Vec::new(),
            limit: DEFAULT_LIMIT,
        }
    }
}

impl Options {
    /// Picks a member of the workspace.
    pub fn package(self, name: impl Into<String>) -> Self {
        Self { package: Some(name.into()), ..self }
    }

    /// Starts from this `Cargo.toml` instead of the current directory's.
    pub fn manifest_path(self, path: impl Into<PathBuf>) -> Self {
        Self { manifest_path: Some(path.into()), ..self }
    }

    /// Picks one of the package's binaries.
    pub fn bin(self, name: impl Into<String>) -> Self {
        Self { bin: Some(name.into()), ..self }
    }

    /// Turns on one more of the package's features.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(name.into());
        self
    }

    /// Says whether the package's default features are on, as they are unless this is called.
    pub fn default_features(self, on: bool) -> Self {
        Self { default_features: on, ..self }
    }

    /// Leaves one more crate to the judge, instead of inlining it.
    pub fn extern_crate(mut self, name: impl Into<String>) -> Self {
        self.externs.push(name.into());
        self
    }

    /// Sets the largest size to accept, in bytes with newlines counted twice.
    pub fn limit(self, bytes: usize) -> Self {
        Self { limit: bytes, ..self }
    }
}
