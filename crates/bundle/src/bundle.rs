//! The whole job, from options to a file on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::assemble::Assembler;
use crate::cargo::{Binary, Crate, Pick, Project};
use crate::judges::Judges;
use crate::program::{Kind, Program};
use crate::rustc::Rustc;
use crate::source::Findings;
use crate::tokens::has_condition;
use crate::{Edition, Error, Options, finish, prune};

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
        let project = Project::load(options, Pick::One)?;
        let judges = Judges::new(&project.toolchain, &project.rustflags)?;
        Job::new(&project, &judges, options)?.bundle(&project.binaries[0])
    }

    /// Bundles every binary of a package, which is quicker than one at a time and gives the same
    /// bytes. Each has its own result, under its name.
    ///
    /// # Errors
    ///
    /// If the package has no binary, or fails for a reason that all of them share.
    pub fn each(options: &Options) -> Result<BTreeMap<String, Result<Self, Error>>, Error> {
        let project = Project::load(options, Pick::All)?;
        let judges = Judges::new(&project.toolchain, &project.rustflags)?;
        let mut job = Job::new(&project, &judges, options)?;
        Ok(project.binaries.iter().map(|it| (it.target.name.clone(), job.bundle(it))).collect())
    }

    /// The text of the file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The size in bytes with newlines counted twice, as a judge that stores CRLF sees it.
    pub fn size(&self) -> usize {
        finish::size(&self.source)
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
        std::fs::create_dir_all(directory)?;
        fogboard_files::write(&path, &self.source)
    }
}

/// What the binaries of a package share.
struct Job<'a> {
    project: &'a Project,
    judges: &'a Judges,
    rustc: Rustc,
    limit: usize,
    /// A thrifty one, and a plain one for when that fails.
    assemblers: [Assembler<'a>; 2],
}

impl<'a> Job<'a> {
    fn new(project: &'a Project, judges: &'a Judges, options: &Options) -> Result<Self, Error> {
        let rustc = Rustc::new(project.toolchain.clone())?;
        let assemblers = [true, false].map(|expands| Assembler::new(project, judges, expands));
        Ok(Self { project, judges, rustc, limit: options.limit, assemblers })
    }

    fn bundle(&mut self, binary: &Binary) -> Result<Bundle, Error> {
        if let Some(failure) = &binary.failure {
            return Err(Error::Toolchain(failure.clone()));
        }
        let crates = self.project.crates_of(binary);
        // Not all that a macro makes can be written out, such as a generic path in an expression.
        match self.attempt(binary, &crates, 0) {
            Err(Error::Broken { .. }) => self.attempt(binary, &crates, 1),
            Err(refusal @ Error::Unsupported { .. }) => match self.attempt(binary, &crates, 1) {
                Err(Error::Broken { .. } | Error::Unsupported { .. }) => Err(refusal),
                result => result,
            },
            result => result,
        }
    }

    fn attempt(
        &mut self,
        binary: &Binary,
        crates: &[Crate],
        assembler: usize,
    ) -> Result<Bundle, Error> {
        let (program, findings) = self.assemblers[assembler].assemble(crates);
        // An import that this machine does not use may serve code that only a judge compiles.
        let lacks_imports = !crates[0].unused_imports.is_empty();
        if lacks_imports && has_conditional_macro(&program) {
            return self.attempt(binary, &with_all_imports(crates), assembler);
        }
        let pruned = prune::prune(&program, self.judges, &self.rustc)?;
        if lacks_imports && pruned.note.is_some() {
            return self.attempt(binary, &with_all_imports(crates), assembler);
        }
        let used: BTreeSet<_> = pruned.live.iter().map(|&id| program.units[id].krate).collect();
        let relevant = Findings::of(used.iter().filter_map(|it| findings.get(it)));
        let file = finish::finish(&program, &pruned, &self.rustc, &relevant, self.limit)?;

        let workspace = ["Cargo.toml", "Cargo.lock"].map(|it| self.project.root.join(it));
        // The sources of crates and binaries that were not read are the user's files too.
        let packages = crates.iter().map(|it| &it.package);
        let roots = packages
            .flat_map(|it| it.targets.iter().map(|it| &it.src_path).chain([&it.manifest_path]));
        let unread =
            roots.map(PathBuf::from).chain(workspace).filter_map(|it| it.canonicalize().ok());
        Ok(Bundle {
            source: file.source,
            editions: file.editions,
            notes: relevant.notes().into_iter().chain(pruned.note).chain(file.notes).collect(),
            default_path: binary.default_path.clone(),
            inputs: Findings::of(findings.values()).inputs.into_iter().chain(unread).collect(),
        })
    }
}

/// The same crates, but the binary keeps the imports that are unused on this machine.
fn with_all_imports(crates: &[Crate]) -> Vec<Crate> {
    let mut crates = crates.to_vec();
    crates[0].unused_imports.clear();
    crates
}

/// Whether a macro may put a `cfg` into the binary's own code, or has done so.
fn has_conditional_macro(program: &Program) -> bool {
    let units = program.baseline.iter().map(|&id| &program.units[id]);
    let mut units = units.filter(|it| it.krate == 0 || matches!(it.kind, Kind::Macro { .. }));
    units.any(|it| has_condition(it.tokens.clone()))
}
