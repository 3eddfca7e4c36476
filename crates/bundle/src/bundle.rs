//! The whole job, from options to a file on disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cargo::Project;
use crate::program::Program;
use crate::rustc::Rustc;
use crate::{Edition, Error, Options, output, prune, source};

/// A package as one source file, which is known to compile.
#[derive(Clone, Debug)]
pub struct Bundle {
    source: String,
    editions: Vec<Edition>,
    notes: Vec<String>,
    default_path: PathBuf,
    inputs: BTreeSet<PathBuf>,
}

impl Bundle {
    /// Bundles a binary package. This runs the compiler a dozen times or so, and takes seconds.
    ///
    /// # Errors
    ///
    /// If the package does not build, reaches something that cannot be inlined, or is too large.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let project = Project::load(options)?;
        let rustc = Rustc::new(&project.root)?;
        let (crates, inputs) = source::load(&project);
        let program = Program::new(&project, crates);
        let pruned = prune::prune(&program, &rustc)?;
        let file = output::finish(&program, &pruned, &rustc, options.limit)?;
        Ok(Self {
            source: file.source,
            editions: file.editions,
            notes: pruned.note.into_iter().chain(file.notes).collect(),
            default_path: project.root.join("dist").join(format!("{}.rs", project.output_name)),
            inputs,
        })
    }

    /// The text of the file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The size in bytes with newlines counted twice, as a judge that stores CRLF sees it.
    pub fn size(&self) -> usize {
        output::size(&self.source)
    }

    /// The editions under which the file compiles: one or both, oldest first.
    pub fn editions(&self) -> &[Edition] {
        &self.editions
    }

    /// Sentences that the author should read before submitting. Usually there are none.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// `dist/PACKAGE.rs` in the workspace, or `dist/BINARY.rs` for one binary of several.
    pub fn default_path(&self) -> &Path {
        &self.default_path
    }

    /// Writes the file in one step, creating its directory if need be.
    ///
    /// # Errors
    ///
    /// If `path` cannot be written, or is one of the files that went into the bundle.
    /// What was there before is then untouched.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.replace(path).map_err(Error::file(path))
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if self.inputs.contains(&path) {
            return Err(io::Error::other("the bundle is made from this file; write it elsewhere"));
        }
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("this is not a regular file"));
        }
        let directory = path.parent().unwrap_or(&path);
        if directory.ancestors().any(Path::is_file) {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(directory)?;
        let mut file =
            tempfile::Builder::new().make_in(directory, |it| fs::File::create_new(it))?;
        file.write_all(self.source.as_bytes())?;
        file.persist(&path)?;
        Ok(())
    }
}
