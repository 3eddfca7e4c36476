//! Why a package was not bundled.

use std::io;
use std::path::PathBuf;

/// Why a package was not bundled. Each message names the cause and, where there is one, the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `cargo` or `rustc` could not be started, or rejected the package as it stands.
    #[error("{0}")]
    Toolchain(String),
    /// The options do not name exactly one binary.
    #[error("{0}")]
    Selection(String),
    /// The program reaches something that one source file cannot hold.
    #[error("cannot bundle the crate `{name}`: {reason}")]
    #[non_exhaustive]
    Unsupported {
        /// The package that stands in the way.
        name: String,
        /// What it does, and what to do instead.
        reason: String,
    },
    /// The package builds, but not as one file.
    #[error(
        "the package builds, but as one file it fails in the crate `{name}`; change the code \
         shown below, or do without what uses it:\n\n{messages}"
    )]
    #[non_exhaustive]
    Broken {
        /// The package that holds the first error.
        name: String,
        /// The compiler's messages about the bundle.
        messages: String,
    },
    /// The bundle is over the limit.
    #[error("the bundle takes {size} bytes, and the limit is {limit} (newlines count twice)\n{}", table(.parts))]
    #[non_exhaustive]
    TooLarge {
        /// The bundle's size, with newlines counted twice.
        size: usize,
        /// The limit that was asked for.
        limit: usize,
        /// Each crate's share of the size, largest first.
        parts: Vec<(String, usize)>,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause }
    }
}

fn table(parts: &[(String, usize)]) -> String {
    let rows = parts.iter().map(|(name, bytes)| format!("\n{bytes:>9}  {name}"));
    format!("\n{:>9}  crate{}", "bytes", rows.collect::<String>())
}
