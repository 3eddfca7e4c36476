//! Works out what makes a unit needed though no code names it.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::Set;
use super::mentions::Mentions;
use super::outline::Outline;
use super::references::Analysis;
use super::unit::{Id, Kind};
use crate::tokens::{ends_with, is_attribute, is_punct, is_word, trees, walk, words};

#[derive(Default)]
pub(crate) struct Rule {
    /// Nothing refers to an impl, so it is needed once all of its header exists. One will do.
    triggers: Vec<Trigger>,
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

/// Holds when each of its anchors is live.
#[derive(Clone)]
struct Trigger(Vec<Anchor>);

/// The units that one name may mean. It is live when any of them is.
#[derive(Clone)]
struct Anchor(Vec<Id>);

impl Trigger {
    /// The trigger that holds when one unit is live.
    fn with(id: Id) -> Self {
        Self(vec![Anchor(vec![id])])
    }

    /// Whether it waits for more than its crate.
    fn is_anchored(&self) -> bool {
        self.0.len() > 1
    }
}

impl Rule {
    pub fn has_triggers(&self) -> bool {
        !self.triggers.is_empty()
    }

    pub fn is_triggered(&self, is_live: impl Fn(Id) -> bool) -> bool {
        let is_met = |anchor: &Anchor| anchor.0.iter().any(|&it| is_live(it));
        self.triggers.iter().any(|trigger| trigger.0.iter().all(is_met))
    }

    /// Every unit that any of its triggers waits for.
    pub fn anchors(&self) -> impl Iterator<Item = Id> {
        self.triggers.iter().flat_map(|it| &it.0).flat_map(|it| it.0.iter().copied())
    }
}

/// Attributes that make an item count though no code names it.
const ENTRY_POINTS: [&str; 5] =
    ["no_mangle", "export_name", "used", "global_allocator", "link_section"];

impl Analysis<'_> {
    pub fn rule(&self, id: Id) -> Rule {
        let mut rule = Rule::default();
        if let Some(parent) = self.tree.units[id].parent {
            self.classify(id, parent, &mut rule);
        }
        // The macros of a crate that is left to the judge may call any of the workspace's methods.
        if !self.crates[self.tree.units[id].krate].third_party
            && self.crates.iter().any(|it| it.provided)
        {
            rule.called_as = None;
        }
        rule
    }

    fn classify(&self, id: Id, parent: Id, rule: &mut Rule) {
        let (unit, owner) = (&self.tree.units[id], &self.tree.units[parent]);
        let with = |id: Id| vec![Trigger::with(id)];
        rule.subjects.extend(unit.names.iter().cloned());
        rule.owners.extend(owner.names.iter().cloned());
        match (&unit.kind, &owner.kind) {
            (Kind::Comment, _) => rule.triggers = with(parent),
            (Kind::Value | Kind::Expansion { .. }, _) if is_entry_point(unit.tokens.clone()) => {
                rule.triggers = with(self.tree.roots[unit.krate]);
            }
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
                    rule.triggers[0].0.push(Anchor(rule.implements.clone()));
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
                rule.pinned =
                    self.outlines.values().any(|it| it.may_implement(owner.name(), unit.name()));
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
            (Kind::Value, _) => rule.triggers = self.inner_impls(id),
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
        let method = match self.tree.units[id].name() {
            "Clone" if self.companion(id).is_none() => "clone",
            "Debug" => "fmt",
            "Default" if !words(owner.tokens.clone()).iter().any(|it| it == "default") => "default",
            "Eq" => "",
            "Hash" => "hash",
            "Ord" => "cmp",
            "PartialEq" => "eq",
            "PartialOrd" => "partial_cmp",
            _ => return,
        };
        rule.optional = true;
        rule.subjects.insert(method.to_owned());
    }

    /// When a function or a constant matters though nothing names it: its body holds an impl for
    /// types from outside it.
    fn inner_impls(&self, id: Id) -> Vec<Trigger> {
        let code = trees(self.tree.units[id].tokens.clone());
        // An `impl Trait` among the parameters is a type.
        let is_body = |it: &TokenTree| matches!(it, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
        let mut outline = Outline::default();
        outline.scan(code.into_iter().filter(is_body).collect());
        let inner = outline.names();
        let is_outer =
            |header: &&TokenStream| !words((*header).clone()).iter().any(|it| inner.contains(it));
        let outer = outline.impls.iter().filter(is_outer);
        outer.map(|it| self.loose_header(id, it)).filter(Trigger::is_anchored).collect()
    }

    /// The trigger of an impl: its crate, and each of the program's types and traits in its header.
    fn header(&self, id: Id) -> Trigger {
        let Kind::Impl { of, self_type, parameters } = &self.tree.units[id].kind else {
            return Trigger(Vec::new());
        };
        // Inference can pick the arguments of the program's own trait, so no code need name them.
        let mut bare = of.clone();
        for segment in bare.iter_mut().flat_map(|it| &mut it.segments) {
            segment.arguments = syn::PathArguments::None;
        }
        let is_own = self.anchors(id, bare.to_token_stream(), &[], 0).is_anchored();
        let of = if is_own { &bare } else { of };
        self.anchors(id, quote!(#of for #self_type), parameters, 0)
    }

    /// The same for a header inside a macro, which may not parse.
    fn loose_header(&self, id: Id, header: &TokenStream) -> Trigger {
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

    fn anchors(&self, id: Id, types: TokenStream, parameters: &[String], depth: usize) -> Trigger {
        let mut mentions = Mentions::of(types);
        mentions.names.retain(|name, _| !parameters.contains(name));
        let links = self.references(self.tree.module_of(id), mentions).links;
        let mut anchors = Trigger::with(self.tree.roots[self.tree.units[id].krate]).0;
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for target in Set::from_iter(links.iter().filter_map(|it| it.target)) {
            let unit = &self.tree.units[target];
            match &unit.kind {
                Kind::Type { .. }
                | Kind::Trait
                | Kind::Expansion { open: false }
                | Kind::Unread => {
                    by_name.entry(unit.name()).or_default().push(target);
                }
                // An alias may go unused while the type behind it is in use.
                Kind::Alias { of }
                    if depth < 4 && !words(unit.tokens.clone()).iter().any(|it| it == "cfg") =>
                {
                    anchors.extend(self.anchors(target, of.clone(), &[], depth + 1).0);
                }
                _ => {}
            }
        }
        anchors.extend(by_name.into_values().map(Anchor));
        Trigger(anchors)
    }
}

fn is_entry_point(code: TokenStream) -> bool {
    let mut found = false;
    walk(code, &mut |before, tree| {
        if let TokenTree::Group(group) = tree
            && is_attribute(before, group)
        {
            let words = words(group.stream());
            found |= words.first().is_some_and(|it| it != "allow")
                && words.iter().any(|it| ENTRY_POINTS.contains(&it.as_str()));
        }
    });
    found
}
