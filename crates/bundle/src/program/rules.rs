//! Works out, for each unit, what it needs and what makes it needed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::Set;
use super::mentions::{Mentions, Role};
use super::outline::Outline;
use super::resolve::{Link, Resolver};
use super::unit::{Id, Kind, ROOT, Tree};
use crate::tokens::{ends_with, find_obstacle, is_punct, is_word, trees, words};

#[derive(Default)]
pub(crate) struct Rule {
    /// What it refers to. Each entry is an item with the imports that lead to it.
    pub needs: Vec<Vec<Id>>,
    /// The methods and associated constants that it may use.
    pub members: BTreeSet<String>,
    /// Nothing refers to an impl, so it is needed once all of its header exists: in one of these
    /// lists, each entry must have a live unit.
    triggers: Vec<Vec<Vec<Id>>>,
    /// If set, being triggered is not enough: some live code must use a member of this name.
    pub called_as: Option<String>,
    /// Whether names alone say too little about it, so that the compiler should be asked.
    pub optional: bool,
    /// Whether a macro call implements this member of a trait, which therefore has to stay.
    pub pinned: bool,
    /// The members of the trait that this member of an impl implements.
    pub implements: Vec<Id>,
    /// What the compiler would call it if it were missing.
    pub subjects: BTreeSet<String>,
    /// What the compiler would say that it is missing from.
    pub owners: BTreeSet<String>,
}

impl Rule {
    pub fn is_triggered(&self, live: &Set) -> bool {
        let met = |choices: &Vec<Id>| choices.iter().any(|it| live.contains(it));
        self.triggers.iter().any(|trigger| trigger.iter().all(met))
    }
}

/// Attributes that make an item count though no code names it.
const ENTRY_POINTS: [&str; 5] =
    ["no_mangle", "export_name", "used", "global_allocator", "link_section"];

pub(super) fn rules(tree: &mut Tree) -> Vec<Rule> {
    // The names that macro calls define must be known before anything is looked up for good.
    let early = Analysis::new(tree, BTreeMap::new());
    let calls = (0..tree.units.len()).filter(|&id| tree.units[id].is_opaque());
    let outlines: BTreeMap<_, _> = calls.map(|id| (id, early.outline(id))).collect();
    for (&id, outline) in &outlines {
        let unit = &mut tree.units[id];
        if let Kind::Expansion { open } = &mut unit.kind {
            *open = outline.has_glob || find_obstacle(unit.tokens.clone()).is_some();
            unit.names = outline.names();
        }
    }
    let analysis = Analysis::new(tree, outlines);
    (0..tree.units.len()).map(|id| analysis.rule(id)).collect()
}

struct Analysis<'a> {
    tree: &'a Tree,
    resolver: Resolver<'a>,
    outlines: BTreeMap<Id, Outline>,
    /// For each module, the links that may lead to a trait.
    traits: RefCell<BTreeMap<Id, Vec<Link>>>,
}

impl<'a> Analysis<'a> {
    fn new(tree: &'a Tree, outlines: BTreeMap<Id, Outline>) -> Self {
        Self { tree, resolver: Resolver::new(tree), outlines, traits: RefCell::default() }
    }

    fn rule(&self, id: Id) -> Rule {
        let unit = &self.tree.units[id];
        let mut rule = Rule::default();
        let code = match unit.kind {
            Kind::Module if id == ROOT => quote!(main),
            // A macro's rules count where it is called.
            Kind::Module | Kind::Procedural | Kind::Import(_) | Kind::Macro { .. } => return rule,
            _ => unit.tokens.clone(),
        };
        let module = self.tree.module_of(id);
        let (mut links, mentions, sources) = self.references(module, Mentions::of(code));
        let members = mentions.names.into_iter().filter(|(_, role)| role.contains(Role::MEMBER));
        rule.members = members.map(|(name, _)| name).collect();
        links.extend(sources.iter().flat_map(|&it| self.traits_used(it, &rule.members)));
        rule.needs = BTreeSet::from_iter(links.iter().map(Link::units)).into_iter().collect();
        if let Some(parent) = unit.parent {
            self.classify(id, parent, &mut rule);
        }
        rule
    }

    /// All that the mentions may refer to, the mentions with those of the macros they call, and
    /// the modules whose names are in scope.
    fn references(&self, module: Id, mut mentions: Mentions) -> (Vec<Link>, Mentions, Set) {
        let (mut qualifiers, mut expanded) = (Set::new(), Set::new());
        loop {
            let mut sources = if mentions.glob { qualifiers.clone() } else { Set::new() };
            sources.insert(module);
            let known = (qualifiers.len(), expanded.len());
            let mut links = Vec::new();
            for (name, role) in mentions.names.clone() {
                let heads = sources.iter().filter(|_| role.contains(Role::HEAD));
                let tails = qualifiers.iter().filter(|_| role.contains(Role::TAIL));
                let mut found: Vec<_> =
                    heads.chain(tails).flat_map(|&it| self.find(it, &name)).collect();
                if role.contains(Role::HEAD | Role::MACRO) {
                    found.extend(self.resolver.textual(module, &name));
                }
                for link in found {
                    let (wanted, qualifies, expands) = match self.resolver.kind(&link) {
                        Some(Kind::Module) => (Role::MODULE, true, false),
                        Some(Kind::Procedural) => (Role::INVOKED, true, false),
                        Some(Kind::Macro { .. }) => (Role::MACRO, false, true),
                        Some(Kind::Expansion { .. }) => (Role::all(), false, true),
                        Some(_) => (Role::ITEM, false, false),
                        None => (Role::all(), false, false),
                    };
                    qualifiers
                        .extend(link.target.filter(|_| qualifies && role.contains(Role::MODULE)));
                    if let Some(id) = link.target
                        && expands
                        && role.contains(Role::MACRO)
                        && expanded.insert(id)
                    {
                        mentions.merge(Mentions::of(self.tree.units[id].tokens.clone()));
                    }
                    links.extend(role.intersects(wanted).then_some(link));
                }
            }
            if known == (qualifiers.len(), expanded.len()) {
                return (links, mentions, sources);
            }
        }
    }

    fn find(&self, scope: Id, name: &str) -> Vec<Link> {
        match self.tree.units[scope].kind {
            Kind::Procedural => vec![Link::to(scope)],
            _ => self.resolver.lookup(scope, name),
        }
    }

    /// The traits in scope in a module that may provide one of the members.
    fn traits_used(&self, module: Id, members: &BTreeSet<String>) -> Vec<Link> {
        let may_be_trait = |link: &Link| match link.target {
            Some(id) => {
                matches!(self.tree.units[id].kind, Kind::Trait)
                    || self.outlines.get(&id).is_some_and(|it| it.has_trait)
            }
            None => link.trail.iter().filter_map(|&it| self.tree.units[it].import()).any(|it| {
                let name = it.path.last().map(ToString::to_string).unwrap_or_default();
                it.alias.is_none() || name.starts_with(char::is_uppercase)
            }),
        };
        let mut cache = self.traits.borrow_mut();
        let traits = cache.entry(module).or_insert_with(|| {
            self.resolver.in_scope(module).into_iter().filter(may_be_trait).collect()
        });
        let provides = |link: &&Link| match link.target.map(|id| &self.tree.units[id]) {
            Some(unit) if matches!(unit.kind, Kind::Trait) => {
                let mut names = unit.children.iter().map(|&it| self.tree.units[it].name());
                names.any(|name| name.is_empty() || members.contains(name))
            }
            _ => !members.is_empty(),
        };
        traits.iter().filter(provides).cloned().collect()
    }

    fn outline(&self, id: Id) -> Outline {
        let code = &self.tree.units[id].tokens;
        let (links, ..) = self.references(self.tree.module_of(id), Mentions::of(code.clone()));
        let mut outline = Outline::default();
        outline.scan(code.clone());
        for called in Set::from_iter(links.iter().filter_map(|it| it.target)) {
            if let Kind::Macro { .. } = self.tree.units[called].kind
                && let Some(TokenTree::Group(rules)) = trees(self.tree.units[called].tokens.clone())
                    .into_iter()
                    .rfind(|it| matches!(it, TokenTree::Group(_)))
            {
                outline.scan(rules.stream());
            }
        }
        outline
    }

    fn classify(&self, id: Id, parent: Id, rule: &mut Rule) {
        let (unit, owner) = (&self.tree.units[id], &self.tree.units[parent]);
        let with = |id: Id| vec![vec![vec![id]]];
        rule.subjects.extend(unit.names.iter().cloned());
        rule.owners.extend(owner.names.iter().cloned());
        match (&unit.kind, &owner.kind) {
            (Kind::Impl { of: Some(path), self_type, parameters }, _) => {
                let name = path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
                rule.triggers = vec![self.header(id)];
                // A promise about safety, or an empty blanket impl, is short and nearly always needed.
                let head = words(unit.tokens.clone());
                let is_blanket =
                    unit.children.is_empty() && parameters.contains(&self_type.to_string());
                rule.optional =
                    name != "Drop" && !is_blanket && !head.iter().any(|it| it == "unsafe");
                let members = unit
                    .children
                    .iter()
                    .copied()
                    .chain(self.declared(id, path).unwrap_or_default());
                rule.subjects.extend(members.flat_map(|it| self.tree.units[it].names.clone()));
                rule.subjects.insert(name);
                let arguments = path.segments.iter().map(|it| &it.arguments);
                rule.owners = words(quote!(#self_type #(#arguments)*)).into_iter().collect();
            }
            (_, Kind::Impl { of: Some(path), .. }) => {
                // An override stays for as long as its trait has the member.
                rule.implements = self.declared(id, path).unwrap_or_default();
                rule.implements
                    .retain(|&it| !unit.is_macro_call() && self.tree.units[it].names == unit.names);
                rule.triggers = with(parent);
                if !rule.implements.is_empty() {
                    rule.triggers[0].push(rule.implements.clone());
                }
            }
            (Kind::Member { is_const }, Kind::Impl { self_type, .. }) => {
                rule.triggers = vec![self.header(parent)];
                rule.called_as = unit.names.first().cloned();
                // Constants leave no trace in compiled code, so their names have to do.
                rule.optional = !is_const && !unit.names.is_empty();
                rule.owners = words(self_type.clone()).into_iter().collect();
            }
            (Kind::Member { is_const }, _) => {
                rule.triggers = with(parent);
                rule.called_as = unit.names.first().cloned();
                rule.pinned = self.outlines.values().any(|outline| {
                    let names_trait = |header: &TokenStream| {
                        words(header.clone()).iter().any(|it| it == owner.name())
                    };
                    outline.methods.contains(unit.name()) && outline.impls.iter().any(names_trait)
                });
                rule.optional = !is_const && !unit.names.is_empty() && !rule.pinned;
            }
            (Kind::AssociatedType, _) => rule.triggers = with(parent),
            (Kind::Derive, _) => {
                rule.triggers = with(parent);
                self.classify_derive(id, parent, rule);
            }
            _ if unit.is_opaque() => {
                let outline = &self.outlines[&id];
                let open = matches!(unit.kind, Kind::Expansion { open: true });
                if open || (unit.names.is_empty() && outline.impls.is_empty()) {
                    rule.triggers = with(parent);
                    return;
                }
                rule.triggers = outline.impls.iter().map(|it| self.loose_header(id, it)).collect();
                rule.optional = true;
                rule.owners = words(unit.tokens.clone()).into_iter().collect();
                rule.owners.extend(outline.impls.iter().cloned().flat_map(words));
                // Any capitalised word may be the trait.
                let capitalised =
                    rule.owners.iter().filter(|it| it.starts_with(char::is_uppercase));
                rule.subjects.extend(outline.methods.iter().chain(capitalised).cloned());
            }
            (Kind::Value, _) => rule.triggers = self.hidden_effects(id),
            _ => {}
        }
    }

    /// The members of the trait that an impl names, unless it may be one of the standard library's.
    fn declared(&self, id: Id, of: &syn::Path) -> Option<Vec<Id>> {
        let path: Vec<_> = of.segments.iter().map(|it| it.ident.clone()).collect();
        let traits = self.resolver.path(self.tree.module_of(id), &path);
        let members = traits.iter().map(|it| Some(self.tree.units[it.target?].children.clone()));
        Some(members.collect::<Option<Vec<_>>>()?.concat())
    }

    fn classify_derive(&self, id: Id, parent: Id, rule: &mut Rule) {
        let owner = &self.tree.units[parent];
        let sibling = |name: &str| {
            owner.children.iter().copied().find(|&it| self.tree.units[it].name() == name)
        };
        // What a derive generates may depend on which others stand beside it.
        let (method, companion) = match self.tree.units[id].name() {
            "Clone" => ("clone", "Copy"),
            "Debug" => ("fmt", ""),
            "Default" if !words(owner.tokens.clone()).iter().any(|it| it == "default") => {
                ("default", "")
            }
            "Eq" => ("", "PartialEq"),
            "Hash" => ("hash", ""),
            "Ord" => ("cmp", "PartialOrd"),
            "PartialEq" => ("eq", "Eq"),
            "PartialOrd" => ("partial_cmp", "Ord"),
            "Copy" => return rule.needs.extend(sibling("Clone").map(|it| vec![it])),
            _ => return,
        };
        rule.optional = companion != "Copy" || sibling(companion).is_none();
        rule.subjects.insert(method.to_owned());
        rule.needs.extend(sibling(companion).map(|it| vec![it]));
    }

    /// When a function or a constant matters though nothing names it: it is an entry point, or it
    /// holds an impl for types from outside it.
    fn hidden_effects(&self, id: Id) -> Vec<Vec<Vec<Id>>> {
        let unit = &self.tree.units[id];
        let code = trees(unit.tokens.clone());
        let attributes = code.chunks(2).take_while(|it| is_punct(it.first(), '#')).flatten();
        if words(attributes.cloned().collect()).iter().any(|it| ENTRY_POINTS.contains(&it.as_str()))
        {
            return vec![vec![vec![self.tree.roots[unit.krate]]]];
        }
        let mut outline = Outline::default();
        outline.scan(code.into_iter().filter(|it| matches!(it, TokenTree::Group(_))).collect());
        let inner = outline.names();
        let outer = outline
            .impls
            .iter()
            .filter(|it| !words((*it).clone()).iter().any(|it| inner.contains(it)));
        // One that names nothing of the program is an `impl Trait` in a signature.
        outer.map(|it| self.loose_header(id, it)).filter(|it| it.len() > 1).collect()
    }

    /// The trigger of an impl: its crate, and each of the program's types and traits in its header.
    fn header(&self, id: Id) -> Vec<Vec<Id>> {
        let Kind::Impl { of, self_type, parameters } = &self.tree.units[id].kind else {
            return Vec::new();
        };
        // Inference can pick the arguments of the program's own trait, so no code need name them.
        let mut bare = of.clone();
        for segment in bare.iter_mut().flat_map(|it| &mut it.segments) {
            segment.arguments = syn::PathArguments::None;
        }
        let is_own = self.anchors(id, bare.to_token_stream(), &[], 0).len() > 1;
        let of = if is_own { &bare } else { of };
        self.anchors(id, quote!(#of for #self_type), parameters, 0)
    }

    /// The same for a header inside a macro, which may not parse.
    fn loose_header(&self, id: Id, header: &TokenStream) -> Vec<Vec<Id>> {
        let header = trees(header.clone());
        let mut depth = 0;
        let generics = header.iter().enumerate().take_while(|&(index, it)| {
            let inside = depth > 0 || (index == 0 && is_punct(Some(it), '<'));
            depth += i32::from(is_punct(Some(it), '<'));
            depth -= i32::from(is_punct(Some(it), '>') && !ends_with(&header[..=index], '-', '>'));
            inside
        });
        let (generics, rest) = header.split_at(generics.count());
        let rest = rest.iter().take_while(|it| !is_word(Some(it), "where"));
        self.anchors(id, rest.cloned().collect(), &words(generics.iter().cloned().collect()), 0)
    }

    fn anchors(
        &self,
        id: Id,
        types: TokenStream,
        parameters: &[String],
        depth: usize,
    ) -> Vec<Vec<Id>> {
        let mut mentions = Mentions::of(types);
        mentions.names.retain(|name, _| !parameters.contains(name));
        let (links, ..) = self.references(self.tree.module_of(id), mentions);
        let mut anchors = vec![vec![self.tree.roots[self.tree.units[id].krate]]];
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for target in Set::from_iter(links.iter().filter_map(|it| it.target)) {
            let unit = &self.tree.units[target];
            match &unit.kind {
                Kind::Type { .. } | Kind::Trait | Kind::Expansion { open: false } => {
                    by_name.entry(unit.name()).or_default().push(target);
                }
                // An alias may go unused while the type behind it is in use.
                Kind::Alias { of }
                    if depth < 4 && !words(unit.tokens.clone()).iter().any(|it| it == "cfg") =>
                {
                    anchors.extend(self.anchors(target, of.clone(), &[], depth + 1));
                }
                _ => {}
            }
        }
        anchors.extend(by_name.into_values());
        anchors
    }
}
