//! Removes switched-off code, and attributes that mean nothing in a finished program.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{AttrStyle, Attribute, Meta};

use super::cfg::Cfg;
use crate::tokens::{split_commas, words};

/// Attributes that only guide a library's users, tools or lints. Within one crate, the compiler
/// inlines without a plain `#[inline]`.
const IDLE: [&str; 12] = [
    "clippy",
    "deny",
    "deprecated",
    "diagnostic",
    "forbid",
    "must_use",
    "no_std",
    "non_exhaustive",
    "rustfmt",
    "warn",
    "crate_name",
    "crate_type",
];

/// Lints that are off unless a workspace turns them on.
const QUIET: [&str; 5] =
    ["clippy", "rustdoc", "missing_docs", "missing_debug_implementations", "unsafe_code"];

pub(super) fn tidy(file: &mut syn::File) {
    if file.attrs.iter().any(|it| decided(it) == Some(false)) {
        file.items.clear();
    }
    Tidy.visit_file_mut(file);
}

fn decided(attribute: &Attribute) -> Option<bool> {
    let list = attribute.meta.require_list().ok().filter(|it| it.path.is_ident("cfg"))?;
    Cfg::parse(list.tokens.clone()).value()
}

/// Whether no `cfg` in front of the node is known to be false.
fn enabled(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = leading.parse2(node.to_token_stream()).unwrap_or_default();
    !attributes.iter().any(|it| decided(it) == Some(false))
}

fn retain_enabled<T: ToTokens, P: Default>(list: &mut Punctuated<T, P>) {
    if !list.iter().all(enabled) {
        *list = std::mem::take(list).into_iter().filter(enabled).collect();
    }
}

/// Trims an attribute, and says whether anything is left of it.
fn trim(attribute: &mut Attribute) -> bool {
    let name = attribute.path().segments.first().map(|it| it.ident.to_string()).unwrap_or_default();
    if decided(attribute) == Some(true) {
        return false;
    }
    match (name.as_str(), &mut attribute.meta) {
        ("allow" | "expect", Meta::List(list)) => {
            let mut lints = split_commas(list.tokens.clone());
            lints.retain(|lint| {
                words(lint.clone())
                    .first()
                    .is_some_and(|it| it != "reason" && !QUIET.contains(&&**it))
            });
            list.path = syn::parse_quote!(allow);
            list.tokens = quote!(#(#lints),*);
            !lints.is_empty()
        }
        ("doc", Meta::NameValue(doc)) => matches!(doc.value, syn::Expr::Lit(_)),
        ("doc", _) | ("inline", Meta::Path(_)) => false,
        _ => !IDLE.contains(&name.as_str()),
    }
}

struct Tidy;

impl Tidy {
    fn items(items: &mut Vec<syn::Item>) {
        items.retain_mut(|item| {
            // Written outside, a module's attributes are all in one place.
            if let syn::Item::Mod(module) = item {
                module.attrs.iter_mut().for_each(|it| it.style = AttrStyle::Outer);
                return !module.attrs.iter().any(|it| decided(it) == Some(false));
            }
            let test = |it: &Attribute| it.path().is_ident("test") || it.path().is_ident("bench");
            enabled(item) && !matches!(item, syn::Item::Fn(it) if it.attrs.iter().any(test))
        });
    }
}

impl VisitMut for Tidy {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain_mut(trim);
    }

    fn visit_file_mut(&mut self, node: &mut syn::File) {
        Self::items(&mut node.items);
        visit_mut::visit_file_mut(self, node);
    }

    fn visit_item_mod_mut(&mut self, node: &mut syn::ItemMod) {
        node.content.iter_mut().for_each(|(_, items)| Self::items(items));
        visit_mut::visit_item_mod_mut(self, node);
    }

    fn visit_item_impl_mut(&mut self, node: &mut syn::ItemImpl) {
        node.items.retain(enabled);
        visit_mut::visit_item_impl_mut(self, node);
    }

    fn visit_item_trait_mut(&mut self, node: &mut syn::ItemTrait) {
        node.items.retain(enabled);
        visit_mut::visit_item_trait_mut(self, node);
    }

    fn visit_item_enum_mut(&mut self, node: &mut syn::ItemEnum) {
        retain_enabled(&mut node.variants);
        visit_mut::visit_item_enum_mut(self, node);
    }

    fn visit_fields_named_mut(&mut self, node: &mut syn::FieldsNamed) {
        retain_enabled(&mut node.named);
        visit_mut::visit_fields_named_mut(self, node);
    }

    fn visit_expr_struct_mut(&mut self, node: &mut syn::ExprStruct) {
        retain_enabled(&mut node.fields);
        if node.dot2_token.is_some() && !node.fields.empty_or_trailing() {
            node.fields.push_punct(Default::default());
        }
        visit_mut::visit_expr_struct_mut(self, node);
    }

    fn visit_expr_match_mut(&mut self, node: &mut syn::ExprMatch) {
        node.arms.retain(enabled);
        visit_mut::visit_expr_match_mut(self, node);
    }

    fn visit_block_mut(&mut self, node: &mut syn::Block) {
        node.stmts.retain(enabled);
        visit_mut::visit_block_mut(self, node);
    }
}
