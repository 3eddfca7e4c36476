//! Reads a crate item by item, and expands the macro calls that stand for items.
//!
//! In a crate from outside the workspace it expands all that it can, so that what they make is
//! pruned piece by piece. The workspace's own code stays as it was written wherever that works.

use std::collections::BTreeMap;
use std::rc::Rc;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::files::Place;
use super::scope::{Definition, Scope, plain_imports};
use super::settle::Settler;
use super::{Findings, Loader};
use crate::cargo::Crate;
use crate::cfg::Cfg;
use crate::declarative::{self, Macro};
use crate::items::{self, Attribute, Call, Item};
use crate::tokens::{name_of, regroup, trees, words};

/// Bounds on the expansion of one call, for macros that never end in code that is never compiled.
const MAX_NESTING: usize = 256;
const MAX_STEPS: usize = 20_000;

pub(super) struct Reader<'a> {
    pub loader: &'a Loader<'a>,
    pub krate: &'a Crate,
    pub scope: Scope,
    pub findings: Findings,
    /// Comments that give credit and have no item to go with.
    pub stray_credits: TokenStream,
    /// The crates under `#[macro_use] extern crate`.
    macro_crates: Vec<Ident>,
    steps: usize,
}

/// Where a list of items stands.
#[derive(Clone, Copy)]
struct Context<'a> {
    place: &'a Place,
    /// The crate that the module imports each name from.
    imports: &'a BTreeMap<Ident, Ident>,
    /// How many expansions deep.
    nesting: usize,
}

impl<'a> Reader<'a> {
    pub fn new(loader: &'a Loader<'a>, krate: &'a Crate) -> Self {
        let (scope, findings, stray_credits, macro_crates) = Default::default();
        Self { loader, krate, scope, findings, stray_credits, macro_crates, steps: 0 }
    }

    pub fn expands_all(&self) -> bool {
        self.krate.third_party && self.loader.is_thrifty
    }

    /// Code of any kind, with its `cfg`s settled and its modules and includes in place.
    pub fn code(&mut self, code: TokenStream, place: &Place) -> TokenStream {
        let settled = self.settler().settle(code);
        self.inline(settled, place)
    }

    /// The same for the content of a module. Only an opaque fragment of a macro can make this fail.
    pub fn module_content(&mut self, code: TokenStream, place: &Place) -> Option<TokenStream> {
        let items = Item::split(&declarative::unwrap_items(code));
        let imports = plain_imports(&items);
        self.items(items, Context { place, imports: &imports, nesting: 0 })
    }

    fn settler(&mut self) -> Settler<'_> {
        Settler { krate: self.krate, judges: self.loader.judges, findings: &mut self.findings }
    }

    fn nested(&mut self, code: TokenStream, context: Context) -> Option<TokenStream> {
        self.items(Item::split(&declarative::unwrap_items(code)), context)
    }

    fn items(&mut self, items: Vec<Item>, context: Context) -> Option<TokenStream> {
        let (mut out, start, mut is_doubtful) = (TokenStream::new(), self.scope.mark(), false);
        for mut item in items {
            item.attributes = self.attributes(&item.attributes)?;
            let inner = item.inner_attribute();
            if inner.as_ref().is_some_and(|it| it.is("doc") && self.krate.third_party) {
                continue;
            }
            let inner = self.attributes(inner.as_slice())?;
            match (holds(&item.attributes), holds(&inner)) {
                (Some(false), _) => continue,
                (_, Some(false)) => return Some(quote!(#![cfg(any())])),
                (_, known) => is_doubtful |= known.is_none(),
            }
            let (mark, is_certain) = (self.scope.mark(), holds(&item.attributes).is_some());
            out.extend(self.item(item, context)?);
            if !is_certain {
                self.scope.doubt_since(mark);
            }
        }
        if is_doubtful {
            self.scope.doubt_since(start);
        }
        Some(out)
    }

    fn attributes(&mut self, attributes: &[Attribute]) -> Option<Vec<Attribute>> {
        // A procedural macro may read the documentation.
        let is_plain = self.krate.third_party
            && attributes.iter().all(|it| it.is_built_in() && !it.is("cfg_attr"));
        let mut out = Vec::new();
        for attribute in attributes.iter().filter(|it| !(is_plain && it.is("doc"))) {
            let body = self.flatten(attribute.0.clone())?;
            let bodies = self.settler().attribute(body);
            out.extend(bodies.into_iter().map(Attribute::new));
        }
        Some(out)
    }

    pub fn flatten(&self, code: Vec<TokenTree>) -> Option<TokenStream> {
        declarative::flatten(code, &|before| self.scope.callee(before))
    }

    fn item(&mut self, mut item: Item, context: Context) -> Option<TokenStream> {
        // A procedural macro must get its item as it was written.
        let is_plain = item.attributes.iter().all(Attribute::is_built_in);
        if let Some((name, rules)) = item.definition() {
            self.define(name, rules, &item);
        } else if item.is("crate") && item.has("macro_use") {
            let name = item.code.iter().skip_while(|it| it.to_string() != "crate").skip(1).cloned();
            self.macro_crates.extend(items::path(&name.collect::<Vec<_>>()).0);
        } else if let Some(call) = items::call(&item.code).filter(|_| is_plain) {
            let mark = self.scope.mark();
            if let Some(code) = self.call(&call, context) {
                item.attributes.retain(Attribute::is_inherited);
                return Some(items::decorate(code, &item.attributes));
            }
            self.scope.forget_since(mark);
        } else if item.is("mod") && is_plain {
            return self.module_item(item, context.place);
        } else if let Some(body) = item.members().filter(|_| is_plain) {
            let body = regroup(body, self.nested(body.stream(), context)?);
            item.code.pop();
            let header = self.flatten(item.code)?;
            let (attributes, header) = (item.attributes, self.code(header, context.place));
            return Some(quote!(#(#attributes)* #header #body));
        }
        item.code = trees(self.flatten(item.code)?);
        Some(self.code(item.into_token_stream(), context.place))
    }

    fn define(&mut self, name: &Ident, rules: &Group, item: &Item) {
        let export = item.attributes.iter().find(|it| it.is("macro_export"));
        let must_expand =
            self.scope.must_expand(rules.stream(), &|it| self.loader.is_procedural(it));
        // With `local_inner_macros`, its calls do not mean what they say.
        let is_plain = export.is_none_or(|it| it.arguments().is_empty());
        let rules = Macro::parse(rules.stream(), self.krate.is_2024()).filter(|_| is_plain);
        let known = rules.map(|rules| Rc::new(Definition { rules, must_expand }));
        self.scope.define(name, known, export.is_some());
    }

    /// The items that a call stands for, or nothing if it stays.
    fn call(&mut self, call: &Call, context: Context) -> Option<TokenStream> {
        let arguments = call.arguments.stream();
        if call.path.last()? == "include" && self.scope.get(call.path.last()?).is_none() {
            return Some(self.include_items(self.flatten(trees(arguments))?, context.place));
        }
        let (definition, home) = self.resolve(&call.path, context)?;
        let is_wanted = definition.must_expand
            || self.expands_all()
            || context.nesting > 0
            || words(arguments.clone()).iter().any(|it| it == "macro_export");
        self.steps = if context.nesting == 0 { 0 } else { self.steps + 1 };
        if !is_wanted || context.nesting == MAX_NESTING || self.steps > MAX_STEPS {
            return None;
        }
        let code = definition.rules.expand(arguments, &home)?;
        self.nested(code, Context { nesting: context.nesting + 1, ..context })
    }

    /// The macro at a path, and the path of its crate.
    fn resolve(&self, path: &[Ident], context: Context) -> Option<(Rc<Definition>, TokenStream)> {
        let exported = |krate: &Ident, name: &Ident| {
            let index = *self.krate.dependencies.get(&name_of(krate))?;
            let text = self.loader.library(index)?;
            Some((text.macros.get(&name_of(name))?.clone()?, quote!(::#krate)))
        };
        let own = |known: &Option<_>| Some((known.clone()?, quote!(crate)));
        match path {
            [name] => match (self.scope.get(name), context.imports.get(name)) {
                (Some(known), _) => own(known),
                (None, Some(krate)) => exported(krate, name),
                (None, None) => self.macro_crates.iter().rev().find_map(|it| exported(it, name)),
            },
            [krate, name] if krate == "crate" => own(self.scope.exported.get(&name_of(name))?),
            [krate, name] => exported(krate, name),
            _ => None,
        }
    }
}

/// Whether all the `cfg`s among the attributes hold, if that is known.
fn holds(attributes: &[Attribute]) -> Option<bool> {
    let conditions =
        attributes.iter().filter(|it| it.is("cfg")).map(|it| Cfg::parse(it.arguments()));
    Cfg::All(conditions.collect()).reduce(&mut |_, _| None).value()
}
