//! Reads each crate into one syntax tree that is fit to become a module of the bundle.

mod comments;
mod credits;
mod editions;
mod files;
mod includes;
mod invocations;
mod names;
mod paths;
mod privacy;
mod reader;
mod scope;
mod settle;
mod tidy;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use itertools::Itertools;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::cargo::{Crate, Project};
use crate::judges::Judges;
use crate::procedural::{self, Export, Request};
use crate::tokens::{ident, obstacle_item};
pub(crate) use invocations::{Resolve, Site};
pub(crate) use names::modules;
use reader::Reader;

/// Reads crates when they are first asked for. The binaries of a package share one.
pub(crate) struct Loader<'a> {
    pub project: &'a Project,
    judges: &'a Judges,
    /// Whether to save bytes and time in ways that may leave code that does not compile: expand all
    /// the `macro_rules!` calls of crates from outside, and only the derives that are reached.
    pub is_thrifty: bool,
    libraries: Vec<OnceCell<Text>>,
    /// The procedural macros of all crates.
    pub procedural: Vec<Rc<Export>>,
}

/// A whole crate as tokens, with its `cfg`s settled and its modules and includes in place.
#[derive(Clone)]
pub(crate) struct Text {
    tokens: TokenStream,
    /// Its `#[macro_export]` macros.
    macros: BTreeMap<String, scope::Known>,
    /// The names that it gives to a module or an import.
    declared: BTreeSet<String>,
    pub findings: Findings,
}

/// What came to light while a crate was read.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    /// Every file that was read.
    pub inputs: BTreeSet<PathBuf>,
    /// What was taken for granted of the platform: the value of each name with its argument.
    pub assumptions: BTreeMap<(String, Option<String>), bool>,
    /// The `--cfg`s of the user's rustflags that made a difference.
    pub user_flags: BTreeSet<String>,
    /// The `cfg`s that those flags change through the compiler's options, which no file can set.
    pub judges_flags: BTreeSet<String>,
}

impl Findings {
    /// Those of several crates together.
    pub fn of<'a>(crates: impl Iterator<Item = &'a Self>) -> Self {
        crates.cloned().fold(Self::default(), |mut all, one| {
            all.inputs.extend(one.inputs);
            all.assumptions.extend(one.assumptions);
            all.user_flags.extend(one.user_flags);
            all.judges_flags.extend(one.judges_flags);
            all
        })
    }

    /// What the author should know of the effect of their rustflags.
    pub fn notes(&self) -> Vec<String> {
        let taken = self.user_flags.iter().map(|it| format!("`--cfg {it}`")).join(", ");
        let left = self.judges_flags.iter().map(|it| format!("`cfg({it})`")).join(", ");
        let taken =
            (!taken.is_empty()).then(|| format!("built as with {taken}, from your rustflags"));
        let left = (!left.is_empty())
            .then(|| format!("your rustflags change {left}, but the judge's options decide that"));
        taken.into_iter().chain(left).collect()
    }
}

/// A crate as a module of the bundle.
pub(crate) struct Source {
    /// The path in the bundle of each name that this crate may start a path with.
    pub externs: BTreeMap<String, TokenStream>,
    pub file: syn::File,
}

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project, judges: &'a Judges, is_thrifty: bool) -> Self {
        let crates = project.crates.iter().enumerate();
        let macros = crates.filter(|(_, it)| it.target.is_proc_macro() && !it.provided);
        let procedural = macros.flat_map(|(index, it)| procedural::exports(it, index));
        let libraries = vec![OnceCell::new(); project.crates.len()];
        Self {
            project,
            judges,
            is_thrifty,
            libraries,
            procedural: procedural.map(Rc::new).collect(),
        }
    }

    pub fn read(&self, krate: &Crate) -> Text {
        let mut reader = Reader::new(self, krate);
        let tokens = reader.read_crate();
        reader.findings.inputs.extend(krate.package.manifest_path.canonicalize());
        let declared = names::declared(tokens.clone());
        Text { tokens, macros: reader.scope.exported, declared, findings: reader.findings }
    }

    /// The crate with this index in the project, unless it is of a kind that is not inlined.
    pub fn library(&self, index: usize) -> Option<&Text> {
        let krate = &self.project.crates[index];
        let is_inlined = !krate.provided && !krate.target.is_proc_macro();
        is_inlined.then(|| self.libraries[index].get_or_init(|| self.read(krate)))
    }

    fn is_procedural(&self, name: &str) -> bool {
        self.procedural.iter().any(|it| it.name == name)
    }

    /// The crate with the outermost uses of procedural macros expanded.
    pub fn expand(&self, krate: &Crate, text: &Text, resolve: Resolve) -> Text {
        let requests = text.requests(resolve);
        let mut answers = procedural::expand(self.project, krate, &requests).into_iter();
        let mut reader = Reader::new(self, krate);
        reader.findings = text.findings.clone();
        let tokens = invocations::rewrite(text.tokens.clone(), resolve, &mut |_, around| {
            let expansion = answers.next().unwrap_or_else(|| Err("it was not run".to_owned()))?;
            Ok(reader.generated(privacy::separate(expansion, around.to_token_stream())?))
        });
        let declared = names::declared(tokens.clone());
        Text { tokens, macros: text.macros.clone(), declared, findings: reader.findings }
    }
}

impl Text {
    /// The outermost uses of procedural macros.
    pub fn requests(&self, resolve: Resolve) -> Vec<Request> {
        let mut requests = Vec::new();
        invocations::rewrite(self.tokens.clone(), resolve, &mut |request, _| {
            requests.push(request);
            Ok(TokenStream::new())
        });
        requests
    }

    /// The crate with this index, when each of the `crates` is the module of the same place in `modules`.
    pub fn relocate(&self, crates: &[Crate], index: usize, modules: &[Option<Ident>]) -> Source {
        let dependencies = crates[index].dependencies.iter().filter_map(|(name, &used)| {
            let (module, real) = (&modules[used], ident(&crates[used].name()));
            match crates[used].provided {
                true => (real != name).then(|| (name.clone(), quote!(::#real))),
                false => Some((name.clone(), quote!(crate::#module))),
            }
        });
        let (stream, externs) =
            paths::relocate(self, modules[index].as_ref(), dependencies.collect());
        let mut file = syn::parse2(stream).unwrap_or_else(|cause| {
            let obstacle = obstacle_item(&format!("its source cannot be parsed: {cause}"));
            syn::parse_quote!(#obstacle)
        });
        tidy::tidy(&mut file);
        Source { externs, file }
    }
}
