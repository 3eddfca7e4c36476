//! Removes switched-off code, and attributes that mean nothing in a finished program.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{AttrStyle, Attribute, Meta};

use crate::cfg::Cfg;
use crate::tokens::{split_commas, words};

/// Attributes that only guide a library's users, tools or lints. Within one crate, the compiler
/// inlines without a plain `#[inline]`.
const IDLE: [&str; 13] = [
    "automatically_derived",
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
    Tidy { trims: true, saw_disabled: false }.visit_file_mut(file);
}

/// A type as a derive gets it: without the parts that are switched off.
pub(super) fn configured(item: TokenStream) -> TokenStream {
    let Ok(mut parsed) = syn::parse2(item.clone()) else { return item };
    Tidy { trims: false, saw_disabled: false }.visit_item_mut(&mut parsed);
    parsed.into_token_stream()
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

/// Trims an attribute, and says whether anything is left of it.
fn trim(attribute: &mut Attribute) -> bool {
    let name = attribute.path().segments.first().map(|it| it.ident.to_string()).unwrap_or_default();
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
        ("cfg_attr", Meta::List(list)) => {
            let added = split_commas(list.tokens.clone()).into_iter().skip(1);
            let mut added = added.map(|it| Attribute::parse_outer.parse2(quote!(#[#it])));
            added.any(|it| it.map_or(true, |mut it| it.iter_mut().any(trim)))
        }
        ("doc", Meta::NameValue(doc)) => matches!(doc.value, syn::Expr::Lit(_)),
        ("doc", _) | ("inline", Meta::Path(_)) => false,
        _ => !IDLE.contains(&name.as_str()),
    }
}

struct Tidy {
    /// Whether idle attributes go too.
    trims: bool,
    /// Whether the node that was just visited holds a `cfg` that is false.
    saw_disabled: bool,
}

impl Tidy {
    /// Visits each node, and keeps those that are switched on.
    fn sift<T: ToTokens>(&mut self, nodes: &mut Vec<T>, visit: fn(&mut Self, &mut T)) {
        let saw_disabled = self.saw_disabled;
        nodes.retain_mut(|node| {
            self.saw_disabled = false;
            visit(self, node);
            !self.saw_disabled || enabled(node)
        });
        self.saw_disabled = saw_disabled;
    }

    fn sift_list<T: ToTokens, P: Default>(
        &mut self,
        list: &mut Punctuated<T, P>,
        visit: fn(&mut Self, &mut T),
    ) {
        let trailing = list.trailing_punct();
        let mut nodes = std::mem::take(list).into_iter().collect();
        self.sift(&mut nodes, visit);
        list.extend(nodes);
        if trailing && !list.is_empty() {
            list.push_punct(P::default());
        }
    }

    fn items(&mut self, items: &mut Vec<syn::Item>) {
        let test = |it: &Attribute| it.path().is_ident("test") || it.path().is_ident("bench");
        items.retain(|item| !matches!(item, syn::Item::Fn(it) if it.attrs.iter().any(test)));
        self.sift(items, Self::visit_item_mut);
    }
}

impl VisitMut for Tidy {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        self.saw_disabled |= attributes.iter().any(|it| decided(it) == Some(false));
        attributes.retain_mut(|it| decided(it) != Some(true) && (!self.trims || trim(it)));
    }

    fn visit_file_mut(&mut self, node: &mut syn::File) {
        self.visit_attributes_mut(&mut node.attrs);
        self.items(&mut node.items);
    }

    fn visit_item_mod_mut(&mut self, node: &mut syn::ItemMod) {
        // Written outside, a module's attributes are all in one place.
        node.attrs.iter_mut().for_each(|it| it.style = AttrStyle::Outer);
        self.visit_attributes_mut(&mut node.attrs);
        node.content.iter_mut().for_each(|(_, items)| self.items(items));
    }

    fn visit_item_impl_mut(&mut self, node: &mut syn::ItemImpl) {
        self.visit_attributes_mut(&mut node.attrs);
        self.sift(&mut node.items, Self::visit_impl_item_mut);
    }

    fn visit_item_trait_mut(&mut self, node: &mut syn::ItemTrait) {
        self.visit_attributes_mut(&mut node.attrs);
        self.sift(&mut node.items, Self::visit_trait_item_mut);
    }

    fn visit_item_enum_mut(&mut self, node: &mut syn::ItemEnum) {
        self.visit_attributes_mut(&mut node.attrs);
        self.sift_list(&mut node.variants, Self::visit_variant_mut);
    }

    fn visit_fields_named_mut(&mut self, node: &mut syn::FieldsNamed) {
        self.sift_list(&mut node.named, Self::visit_field_mut);
    }

    fn visit_fields_unnamed_mut(&mut self, node: &mut syn::FieldsUnnamed) {
        self.sift_list(&mut node.unnamed, Self::visit_field_mut);
    }

    fn visit_expr_struct_mut(&mut self, node: &mut syn::ExprStruct) {
        self.visit_attributes_mut(&mut node.attrs);
        self.sift_list(&mut node.fields, Self::visit_field_value_mut);
        node.rest.iter_mut().for_each(|it| self.visit_expr_mut(it));
    }

    fn visit_expr_match_mut(&mut self, node: &mut syn::ExprMatch) {
        self.visit_attributes_mut(&mut node.attrs);
        self.visit_expr_mut(&mut node.expr);
        self.sift(&mut node.arms, Self::visit_arm_mut);
    }

    fn visit_block_mut(&mut self, node: &mut syn::Block) {
        self.sift(&mut node.stmts, Self::visit_stmt_mut);
    }
}
