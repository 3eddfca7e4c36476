//! The crates that have been read so far, joined into one tree.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::references::Analysis;
use super::resolve::{Link, Resolver};
use super::unit::{Id, Kind, Tree};
use super::{Part, Program, link, reach, split};
use crate::cargo::Crate;
use crate::procedural::{Export, Form};
use crate::source::Site;
use crate::tokens::{find_obstacle, name_of};

pub(crate) struct Linked<'a> {
    crates: &'a [Crate],
    tree: Tree,
}

/// What the path of a macro leads to.
pub(crate) enum Meaning {
    Procedural(Rc<Export>),
    /// Something in the crate with this index, which has to be read to tell.
    Unread(usize),
    Other,
}

/// Answers questions about the names of a [`Linked`].
pub(crate) struct Names<'a>(Resolver<'a>);

impl<'a> Linked<'a> {
    /// `parts` has one for each crate that is not left to the judge.
    pub fn new(crates: &'a [Crate], parts: &[Option<Rc<Part>>]) -> Self {
        let mut tree = split::join(crates, parts);
        let externs: Vec<_> = parts.iter().map(|it| it.as_ref().map(|it| &it.externs)).collect();
        link::link(&mut tree, &externs);
        Self { crates, tree }
    }

    pub fn names(&self) -> Names<'_> {
        Names(Resolver::new(&self.tree))
    }

    /// Finds what `main` may reach. Only that much of the program is looked at closely.
    pub fn into_program(self) -> Program<'a> {
        let Self { crates, mut tree } = self;
        // The names that macro calls define must be known before anything is looked up for good.
        let early = Analysis::new(crates, &tree, BTreeMap::new());
        let calls = (0..tree.units.len()).filter(|&id| tree.units[id].is_opaque());
        let outlines: BTreeMap<_, _> = calls.map(|id| (id, early.outline(id))).collect();
        for (&id, outline) in &outlines {
            let unit = &mut tree.units[id];
            if let Kind::Expansion { open } = &mut unit.kind {
                *open = outline.has_glob || find_obstacle(unit.tokens.clone()).is_some();
                unit.names = outline.names();
            }
        }
        let analysis = Analysis::new(crates, &tree, outlines);
        let mut known =
            Vec::from_iter(tree.units.iter().map(|_| (OnceCell::new(), OnceCell::new())));
        let baseline = reach::reach(
            &tree.units,
            |id| known[id].0.get_or_init(|| analysis.uses(id)),
            |id| known[id].1.get_or_init(|| analysis.rule(id)),
            |_| true,
        );
        let facts = baseline.iter().map(|&id| {
            let (uses, rule) = (known[id].0.take(), known[id].1.take());
            (id, (uses.unwrap_or_default(), rule.unwrap_or_else(|| analysis.rule(id))))
        });
        let facts = facts.collect();
        Program { crates, units: tree.units, baseline, facts }
    }
}

impl Names<'_> {
    /// The unread crates whose names a glob or a `#[macro_use]` brings in. They may hide others.
    pub fn imported_whole(&self) -> BTreeSet<usize> {
        let tree = self.0.tree;
        let wide = (0..tree.units.len()).filter(|&id| {
            tree.units[id].import().is_some_and(|it| it.alias.is_none() || it.macro_use)
        });
        wide.flat_map(|id| self.0.leads(id)).filter_map(|link| self.unread(link)).collect()
    }

    /// The crate, if a link leads to one that is unread, or into it.
    fn unread(&self, link: &Link) -> Option<usize> {
        let tree = self.0.tree;
        link.target.filter(|&it| tree.is_unread(it)).map(|it| tree.units[it].krate)
    }

    /// What a macro's path means where the crate with index `krate` uses it.
    pub fn meaning(&self, krate: usize, site: &Site) -> Meaning {
        let tree = self.0.tree;
        let child = |outer: Id, name: &String| {
            let is_meant = |&it: &Id| {
                matches!(tree.units[it].kind, Kind::Module) && tree.units[it].name() == name
            };
            tree.units[outer].children.iter().copied().filter(is_meant).collect::<Vec<_>>()
        };
        // Under different `cfg`s, several modules may have one name.
        let modules = site.module.iter().fold(vec![tree.roots[krate]], |outer, name| {
            outer.into_iter().flat_map(|it| child(it, name)).collect()
        });
        let links: Vec<_> = match site.path {
            [head, tail @ ..] if head == "crate" => self.0.path(tree.roots[krate], tail),
            path => modules.iter().flat_map(|&it| self.0.path(it, path)).collect(),
        };
        let textual = match site.path {
            [name] => self.0.textual(tree.roots[krate], &name_of(name)),
            _ => Vec::new(),
        };
        let mut meaning = Meaning::Other;
        for link in links.iter().chain(&textual) {
            match self.0.kind(link) {
                Some(Kind::Unread) => {
                    return self.unread(link).map_or(Meaning::Other, Meaning::Unread);
                }
                Some(Kind::Macro { .. }) if site.form == Form::Call => return Meaning::Other,
                Some(Kind::Procedural(export)) if export.form == site.form => {
                    meaning = Meaning::Procedural(export.clone());
                }
                _ => {}
            }
        }
        meaning
    }
}
