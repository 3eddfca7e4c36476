//! Reads an interactive problem in the ICPC package format: legacy, 2023-07-draft or 2025-09.
//!
//! It only reads. A package that needs more than one pass-or-fail dialogue a test is refused with
//! the reason, so that nothing is misjudged.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! for (name, text) in [
//!     ("problem.yaml", "validation: custom interactive\nlimits: {memory: 256}"),
//!     ("output_validators/judge/judge.py", "exit(42)"),
//!     ("data/secret/1.in", "7"),
//! ] {
//!     std::fs::create_dir_all(folder.join(name).parent().unwrap())?;
//!     std::fs::write(folder.join(name), text)?;
//! }
//! let package = fogboard_package::Package::read(folder)?;
//! assert_eq!((package.memory, &*package.tests[0].name), (Some(256 << 20), "secret/1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod error;
mod problem;
mod text;
mod validator;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use data::Test;
pub use error::Error;
use problem::Problem;

/// What it takes to judge a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Package {
    /// A solution's CPU time for a test. Many packages leave it to the contest system.
    pub time: Option<Duration>,
    /// A solution's memory, in bytes.
    pub memory: Option<u64>,
    /// The validator's CPU time for a test.
    pub validation_time: Option<Duration>,
    /// The validator's memory, in bytes.
    pub validation_memory: Option<u64>,
    /// The files of the output validator by their relative paths, with the constants filled in.
    pub validator: BTreeMap<PathBuf, Vec<u8>>,
    /// The samples and then the secret tests, in order. There is at least one.
    pub tests: Vec<Test>,
}

impl Package {
    /// Reads the package in `folder`. A settings file may have 1 MB, and the validator 256 MB.
    ///
    /// # Errors
    /// If it cannot be read, is not valid, or needs what is not supported.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let problem = Problem::read(folder)?;
        let included = text::entries(&folder.join("include"))?;
        if let Some(path) = included.first() {
            return Err(Error::unsupported(path, "code that is included with every solution"));
        }
        let limits = problem.limits.unwrap_or_default();
        let constants = problem.constants();
        Ok(Self {
            time: problem.time_limit(folder)?,
            memory: limits.memory.map(|size| size.0),
            validation_time: limits.validation_time.map(|time| time.0),
            validation_memory: limits.validation_memory.map(|size| size.0),
            validator: validator::read(folder, &constants)?,
            tests: data::read(&folder.join("data"), &problem.validator_flags(), &constants)?,
        })
    }
}
