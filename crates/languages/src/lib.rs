//! Builds a source file as contest judges do, and caches the build by its content.
//!
//! [`LANGUAGES`] is the one table of languages. Nothing is written beside a source.
//!
//! ```
//! use fogboard_languages::Builder;
//!
//! # let folder = tempfile::tempdir()?;
//! let source = folder.path().join("hello.rs");
//! std::fs::write(&source, "fn main() { print!(\"hello\"); }")?;
//! let builder = Builder::new(256 << 20).with_cache(folder.path().join("cache"));
//! let program = builder.program(source.as_os_str())?;
//! assert_eq!(program.command().output()?.stdout, b"hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod cache;
mod error;
mod folder;
mod java;
mod table;

pub use builder::{Builder, Program};
pub use error::Error;
pub use table::{LANGUAGES, Language, is_crash_report};
