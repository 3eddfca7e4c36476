//! Builds the program of one binary, reading no more crates than it needs.
//!
//! Each round links what has been read. That shows which other crates have to be read, or else
//! which procedural macros have to be expanded, and either starts another round. A
//! library's derives wait until their module is reached, so that what they name need not be read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use proc_macro2::Ident;

use crate::cargo::{Crate, Project};
use crate::judges::Judges;
use crate::procedural::Form;
use crate::program::{Linked, Meaning, Part, Program};
use crate::source::{self, Findings, Loader, Site, Text};

/// How deep procedural macros may nest. The compiler's own limit is the same.
const MAX_EXPANSIONS: usize = 128;

/// Keeps what it learns of the libraries for the package's other binaries.
pub(crate) struct Assembler<'a> {
    loader: Loader<'a>,
    /// Each library as it was read, cut into units, under each choice of the modules' names.
    parts: HashMap<(usize, Modules), Rc<Part>>,
}

/// The module that each crate becomes.
type Modules = Vec<Option<Ident>>;

/// A crate that has been read.
struct Entry {
    text: Text,
    /// How many times procedural macros in it have been expanded.
    expansions: usize,
    /// Whether it is known to use no more of them.
    is_plain: bool,
    /// The modules whose macros are waiting, and those that the program is known to reach.
    waiting: BTreeSet<ModulePath>,
    reached: BTreeSet<ModulePath>,
    part: Option<(Modules, Rc<Part>)>,
}

/// The names of a module and of those around it, from its crate's root inwards.
type ModulePath = Vec<String>;

impl Entry {
    fn new(text: Text) -> Self {
        let (waiting, reached) = Default::default();
        Self { text, expansions: 0, is_plain: false, waiting, reached, part: None }
    }

    /// Notes the modules that are reached, and tells whether any of them was waiting.
    fn reach(&mut self, modules: BTreeSet<ModulePath>) -> bool {
        let is_due = !self.waiting.is_disjoint(&modules);
        self.waiting.retain(|it| !modules.contains(it));
        self.is_plain &= !is_due;
        self.reached.extend(modules);
        is_due
    }
}

impl<'a> Assembler<'a> {
    pub fn new(project: &'a Project, judges: &'a Judges, is_thrifty: bool) -> Self {
        Self { loader: Loader::new(project, judges, is_thrifty), parts: HashMap::new() }
    }

    /// The program of the binary that is first among `crates`, and the findings in each crate.
    pub fn assemble<'c>(
        &mut self,
        crates: &'c [Crate],
    ) -> (Program<'c>, BTreeMap<usize, Findings>) {
        let mut read = BTreeMap::from([(0, Entry::new(self.loader.read(&crates[0])))]);
        loop {
            let linked = self.link(crates, &mut read);
            let Some(mut wanted) = self.expand(crates, &linked, &mut read) else { continue };
            if wanted.is_empty() {
                let program = linked.into_program();
                wanted = program.unread();
                let due = read.iter_mut().map(|(&index, it)| it.reach(program.modules(index)));
                if due.filter(|&it| it).count() == 0 && wanted.is_empty() {
                    return (
                        program,
                        read.into_iter().map(|(index, it)| (index, it.text.findings)).collect(),
                    );
                }
            }
            for index in wanted {
                read.extend(self.loader.library(index).map(|it| (index, Entry::new(it.clone()))));
            }
        }
    }

    fn link<'c>(&mut self, crates: &'c [Crate], read: &mut BTreeMap<usize, Entry>) -> Linked<'c> {
        let texts: Vec<_> = (0..crates.len()).map(|it| read.get(&it).map(|it| &it.text)).collect();
        let modules = source::modules(crates, &texts);
        let part = |(index, krate): (usize, &Crate)| {
            let module = modules[index].as_ref();
            if krate.provided {
                return None;
            } else if krate.target.is_proc_macro() {
                let exports = self.loader.procedural.iter().filter(|it| it.krate == index);
                return Some(Rc::new(Part::procedural(krate, module, exports.cloned().collect())));
            }
            let Some(entry) = read.get_mut(&index) else {
                return Some(Rc::new(Part::unread(krate, module)));
            };
            if entry.part.as_ref().is_none_or(|it| it.0 != modules) {
                let cut = || {
                    Rc::new(Part::new(krate, module, entry.text.relocate(crates, index, &modules)))
                };
                let part = match index != 0 && entry.expansions == 0 {
                    true => self.parts.entry((index, modules.clone())).or_insert_with(cut).clone(),
                    false => cut(),
                };
                entry.part = Some((modules.clone(), part));
            }
            entry.part.as_ref().map(|it| it.1.clone())
        };
        Linked::new(crates, &crates.iter().enumerate().map(part).collect::<Vec<_>>())
    }

    /// Expands procedural macros, and gives nothing if there were any.
    /// Otherwise it gives the crates that must be read before all macros and names can be told apart.
    fn expand(
        &self,
        crates: &[Crate],
        linked: &Linked,
        read: &mut BTreeMap<usize, Entry>,
    ) -> Option<BTreeSet<usize>> {
        let names = linked.names();
        let mut wanted = names.imported_whole();
        if !wanted.is_empty() {
            return Some(wanted);
        }
        // An attribute or a call among items may define anything, so it cannot wait.
        let may_wait = |index: usize, site: &Site| {
            index != 0 && self.loader.is_thrifty && (site.is_local || site.form == Form::Derive)
        };
        let mut users = Vec::new();
        for (&index, entry) in read.iter_mut().filter(|it| !it.1.is_plain) {
            let mut is_open = false;
            let requests =
                entry.text.requests(&mut |site: &Site| match names.meaning(index, site) {
                    Meaning::Other => None,
                    _ if may_wait(index, site) && !entry.reached.contains(site.module) => {
                        entry.waiting.insert(site.module.to_vec());
                        None
                    }
                    Meaning::Procedural(export) => Some(export),
                    Meaning::Unread(krate) => {
                        is_open = true;
                        wanted.extend((!site.is_local).then_some(krate));
                        None
                    }
                });
            entry.is_plain = requests.is_empty() && !is_open;
            if !requests.is_empty() && entry.expansions < MAX_EXPANSIONS {
                users.push((index, entry));
            }
        }
        if users.is_empty() || !wanted.is_empty() {
            return Some(wanted);
        }
        for (index, entry) in users {
            let mut resolve = |site: &Site| match names.meaning(index, site) {
                _ if may_wait(index, site) && !entry.reached.contains(site.module) => None,
                Meaning::Procedural(export) => Some(export),
                _ => None,
            };
            entry.text = self.loader.expand(&crates[index], &entry.text, &mut resolve);
            entry.expansions += 1;
            entry.part = None;
        }
        None
    }
}
