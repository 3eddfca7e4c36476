//! Cuts each crate's syntax tree into units.

use std::mem::take;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, ImplItem, Item, TraitItem, UseTree};

use super::unit::{Id, Import, Kind, ROOT, Tree, Unit, Visibility};
use crate::cargo::Crate;
use crate::source::Source;
use crate::source::cfg::Cfg;
use crate::tokens::{name_of, split_commas, string_value, trees};

pub(super) fn split(crates: &[Crate], sources: &[Source]) -> Tree {
    let root = Unit {
        krate: 0,
        parent: None,
        children: Vec::new(),
        kind: Kind::Module,
        names: Vec::new(),
        visibility: Visibility::Public,
        summary: Vec::new(),
        tokens: TokenStream::new(),
    };
    let mut tree = Tree { units: vec![root], roots: vec![ROOT; crates.len()] };
    // Each crate comes after those it uses. So no library sees the binary's macros.
    let mut order = Vec::new();
    dependencies_first(crates, 0, &mut order);
    for index in order {
        let (krate, source) = (&crates[index], &sources[index]);
        let mut attributes = source.file.attrs.clone();
        let summary = take_summary(&mut attributes);
        let id = if let Some(name) = &source.module {
            let kind = if krate.target.is_proc_macro() { Kind::Procedural } else { Kind::Module };
            let id = tree.add(ROOT, kind, vec![name_of(name)]);
            attributes.retain(|it| it.path().is_ident("allow") || it.path().is_ident("cfg"));
            let bodies = attributes.iter().map(|it| &it.meta);
            let platforms = krate.platforms.iter().flat_map(|it| it.parse());
            let platforms = Cfg::All(platforms.map(Cfg::parse).collect()).attribute();
            tree.units[id].tokens = quote!(#platforms #(#[#bodies])* mod #name {});
            id
        } else {
            // The file is one crate, so it needs the highest limit that any of them has set.
            attributes.retain(|it| recursion_limit(it).is_none());
            let all = sources.iter().flat_map(|it| &it.file.attrs);
            let limit = all.filter_map(recursion_limit).max().map(|it| it.to_string()).into_iter();
            tree.units[ROOT].tokens = quote!(#(#attributes)* #(#![recursion_limit = #limit])*);
            ROOT
        };
        tree.units[id].krate = index;
        tree.units[id].summary = summary;
        tree.roots[index] = id;
        for item in &source.file.items {
            tree.item(id, item.clone());
        }
    }
    tree
}

fn recursion_limit(attribute: &Attribute) -> Option<usize> {
    let value = string_value(trees(attribute.meta.to_token_stream()).last()?)?;
    value.parse().ok().filter(|_| attribute.path().is_ident("recursion_limit"))
}

fn dependencies_first(crates: &[Crate], index: usize, order: &mut Vec<usize>) {
    if !order.contains(&index) {
        crates[index].dependencies.values().for_each(|&it| dependencies_first(crates, it, order));
        order.push(index);
    }
}

/// Removes the documentation, and returns its first paragraph.
fn take_summary(attributes: &mut Vec<Attribute>) -> Vec<String> {
    let docs = attributes.extract_if(.., |it| it.path().is_ident("doc"));
    let texts = docs.filter_map(|it| string_value(trees(it.meta.to_token_stream()).last()?));
    let text = texts.collect::<Vec<_>>().join("\n");
    let lines = text.lines().map(|line| line.trim().replace(char::is_control, " "));
    lines.take_while(|line| !line.is_empty() && !line.starts_with("```")).collect()
}

/// Strips a node of all documentation, and keeps the summary of the node itself.
#[derive(Default)]
struct Undocument(Option<Vec<String>>);

impl VisitMut for Undocument {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let summary = take_summary(attributes);
        self.0.get_or_insert(summary);
    }
}

fn visibility(item: &Item) -> Visibility {
    let written = match item {
        Item::Const(it) => &it.vis,
        Item::Enum(it) => &it.vis,
        Item::Fn(it) => &it.vis,
        Item::Mod(it) => &it.vis,
        Item::Static(it) => &it.vis,
        Item::Struct(it) => &it.vis,
        Item::Trait(it) => &it.vis,
        Item::Type(it) => &it.vis,
        Item::Union(it) => &it.vis,
        Item::Use(it) => &it.vis,
        _ => return Visibility::Public,
    };
    match written {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Restricted(_) => Visibility::Crate,
        syn::Visibility::Inherited => Visibility::Private,
    }
}

/// An exported macro out of a call that holds nothing else, and so can only be adding documentation.
/// Within one crate, no path may lead to an exported macro that another macro has produced.
fn wrapped_export(item: &Item) -> Option<Item> {
    let Item::Macro(call @ syn::ItemMacro { ident: None, .. }) = item else { return None };
    let mut definition: syn::ItemMacro = call.mac.parse_body().ok()?;
    definition.attrs.retain(|it| it.path().is_ident("macro_export") || it.path().is_ident("cfg"));
    let exported = definition.attrs.iter().any(|it| it.path().is_ident("macro_export"));
    definition.attrs.extend(call.attrs.clone());
    exported.then_some(Item::Macro(definition))
}

impl Tree {
    fn item(&mut self, parent: Id, mut item: Item) {
        if let Some(definition) = wrapped_export(&item) {
            item = definition;
        }
        let visibility = visibility(&item);
        if let Item::Use(declaration) = item {
            return self.imports(parent, declaration, visibility);
        }
        let id = self.add(parent, Kind::Value, Vec::new());
        let (kind, names) = self.take_apart(id, &mut item);
        let mut docs = Undocument::default();
        docs.visit_item_mut(&mut item);
        let unit = &mut self.units[id];
        unit.kind = kind;
        unit.names = names.iter().map(name_of).collect();
        unit.visibility = visibility;
        unit.summary = docs.0.unwrap_or_default();
        unit.tokens = item.into_token_stream();
    }

    /// Moves an item's parts into children of `id`, and tells its kind and names.
    fn take_apart(&mut self, id: Id, item: &mut Item) -> (Kind, Vec<Ident>) {
        let (kind, name) = match item {
            Item::Mod(it) => {
                for inner in it.content.iter_mut().flat_map(|(_, items)| take(items)) {
                    self.item(id, inner);
                }
                (Kind::Module, &it.ident)
            }
            Item::Struct(syn::ItemStruct { attrs, ident, .. })
            | Item::Union(syn::ItemUnion { attrs, ident, .. }) => {
                self.derives(id, attrs);
                (Kind::Type { variants: Vec::new() }, &*ident)
            }
            Item::Enum(it) => {
                self.derives(id, &mut it.attrs);
                let variants = it.variants.iter().map(|it| name_of(&it.ident)).collect();
                (Kind::Type { variants }, &it.ident)
            }
            Item::Trait(it) => {
                take(&mut it.items).into_iter().for_each(|member| self.trait_member(id, member));
                (Kind::Trait, &it.ident)
            }
            Item::Impl(it) => {
                take(&mut it.items).into_iter().for_each(|member| self.impl_member(id, member));
                let kind = Kind::Impl {
                    of: it.trait_.as_ref().map(|(path, _)| path.clone()),
                    self_type: it.self_ty.to_token_stream(),
                    parameters: it.generics.type_params().map(|it| name_of(&it.ident)).collect(),
                };
                return (kind, Vec::new());
            }
            Item::Type(it) => (Kind::Alias { of: it.ty.to_token_stream() }, &it.ident),
            Item::Fn(it) => (Kind::Value, &it.sig.ident),
            Item::Const(it) => (Kind::Value, &it.ident),
            Item::Static(it) => (Kind::Value, &it.ident),
            Item::ForeignMod(it) => {
                let names = it.items.iter().filter_map(|item| match item {
                    syn::ForeignItem::Fn(it) => Some(it.sig.ident.clone()),
                    syn::ForeignItem::Static(it) => Some(it.ident.clone()),
                    _ => None,
                });
                return (Kind::Value, names.collect());
            }
            Item::Macro(syn::ItemMacro { attrs, ident: Some(name), .. }) => {
                let export = attrs.iter_mut().find(|it| it.path().is_ident("macro_export"));
                let exported = export.is_some().then(|| name_of(name));
                if let Some(export) = export {
                    export.meta = export.path().clone().into();
                    // All exported macros land at the top of the file, so each gets its crate's name.
                    let krate = &self.units[self.roots[self.units[id].krate]];
                    if let Some(prefix) = krate.names.first() {
                        *name = Ident::new(&format!("{prefix}_{}", name_of(name)), name.span());
                    }
                }
                (Kind::Macro { exported }, &*name)
            }
            _ => return (Kind::Expansion { open: false }, Vec::new()),
        };
        (kind, vec![name.clone()])
    }

    fn derives(&mut self, owner: Id, attributes: &mut Vec<Attribute>) {
        for attribute in attributes.extract_if(.., |it| it.path().is_ident("derive")) {
            let syn::Meta::List(list) = attribute.meta else { continue };
            for path in split_commas(list.tokens) {
                let name = trees(path.clone()).last().map(ToString::to_string);
                let id = self.add(owner, Kind::Derive, Vec::from_iter(name));
                self.units[id].tokens = quote!(#[derive(#path)]);
            }
        }
    }

    fn trait_member(&mut self, owner: Id, mut member: TraitItem) {
        let mut docs = Undocument::default();
        docs.visit_trait_item_mut(&mut member);
        let (kind, name) = match &member {
            TraitItem::Fn(it) => (Kind::Member { is_const: false }, Some(&it.sig.ident)),
            TraitItem::Const(it) => (Kind::Member { is_const: true }, Some(&it.ident)),
            TraitItem::Type(it) => (Kind::AssociatedType, Some(&it.ident)),
            _ => (Kind::Member { is_const: false }, None),
        };
        self.member(owner, kind, name, docs, &member);
    }

    fn impl_member(&mut self, owner: Id, mut member: ImplItem) {
        let mut docs = Undocument::default();
        docs.visit_impl_item_mut(&mut member);
        let (kind, name) = match &member {
            ImplItem::Fn(it) => {
                (Kind::Member { is_const: it.sig.constness.is_some() }, Some(&it.sig.ident))
            }
            ImplItem::Const(it) => (Kind::Member { is_const: true }, Some(&it.ident)),
            ImplItem::Type(it) => (Kind::AssociatedType, Some(&it.ident)),
            _ => (Kind::Member { is_const: false }, None),
        };
        self.member(owner, kind, name, docs, &member);
    }

    fn member(
        &mut self,
        owner: Id,
        kind: Kind,
        name: Option<&Ident>,
        docs: Undocument,
        code: &impl ToTokens,
    ) {
        let id = self.add(owner, kind, name.into_iter().map(name_of).collect());
        self.units[id].summary = docs.0.unwrap_or_default();
        self.units[id].tokens = code.to_token_stream();
    }

    fn imports(&mut self, module: Id, declaration: syn::ItemUse, visibility: Visibility) {
        let syn::ItemUse { mut attrs, vis, leading_colon, tree, .. } = declaration;
        let macro_use = attrs.iter().any(|it| it.path().is_ident("macro_use"));
        attrs.retain(|it| it.path().is_ident("cfg"));
        let mut pending = vec![(Vec::new(), tree)];
        while let Some((mut path, tree)) = pending.pop() {
            let (name, alias) = match tree {
                UseTree::Path(it) => {
                    path.push(it.ident);
                    pending.push((path, *it.tree));
                    continue;
                }
                UseTree::Group(it) => {
                    pending.extend(it.items.into_iter().rev().map(|tree| (path.clone(), tree)));
                    continue;
                }
                UseTree::Name(it) => (Some(it.ident), None),
                UseTree::Rename(it) => (Some(it.ident), Some(it.rename)),
                UseTree::Glob(_) => (None, None),
            };
            let is_glob = name.is_none();
            let only_module = name.as_ref().is_some_and(|it| it == "self") && !path.is_empty();
            path.extend(name.filter(|_| !only_module));
            let alias = alias.or_else(|| path.last().filter(|_| !is_glob).cloned());
            let import =
                Import { global: leading_colon.is_some(), path, alias, only_module, macro_use };
            let names = import.names();
            let id = self.add(module, Kind::Import(import), names);
            self.units[id].visibility = visibility;
            self.units[id].tokens = quote!(#(#attrs)* #vis);
        }
    }
}
