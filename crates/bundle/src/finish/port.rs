//! Rewrites code of edition 2024 so that it compiles, and means the same, under 2021 too.

use std::ops::Range;

use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::edits::Edits;
use crate::print::Listing;
use crate::program::Program;
use crate::rustc::{self, Goal, Outcome, Rustc, TAIL_LINT};
use crate::tokens::{is_punct, is_word, walk};
use crate::{Edition, Error};

/// An `impl Trait` that borrows without saying so.
const HIDDEN_BORROW: &str = "E0700";
/// A temporary at the end of a block that outlives a local.
const LATE_TEMPORARY: &str = "E0597";
/// Mending one error can bring the next to light.
const MAX_ROUNDS: usize = 8;

/// The mended text, and its last compilation as edition 2021, which may still have failed.
pub(super) fn port(
    program: &Program,
    listing: &Listing,
    rustc: &Rustc,
) -> Result<(String, Outcome), Error> {
    let mut text = listing.text.clone();
    let mut rounds = 0;
    loop {
        let outcome = rustc.compile(&text, Edition::Rust2021, Goal::Inspect)?;
        let mut edits = Edits::default();
        for error in &outcome.errors {
            let mut helps = error.children.iter().map(|it| &it.spans);
            let help =
                helps.rfind(|spans| spans.iter().any(|it| it.suggested_replacement.is_some()));
            match (rustc::code(error), help) {
                (HIDDEN_BORROW | LATE_TEMPORARY, Some(spans)) => edits.suggest(spans),
                (HIDDEN_BORROW, None) => edits.add(capture_all(&text, error).unwrap_or_default()),
                _ => {}
            }
        }
        let late = outcome
            .warnings
            .iter()
            .filter(|it| rustc::code(it) == TAIL_LINT)
            .flat_map(|it| &it.spans);
        let is_new =
            |span: &&_| listing.unit_at(span).is_some_and(|id| program.crate_of(id).is_2024());
        for span in late.filter(|it| it.is_primary).filter(is_new) {
            edits.add(return_early(&text, span.byte_start as usize).unwrap_or_default());
        }
        if edits.is_empty() || rounds == MAX_ROUNDS {
            return Ok((text, outcome));
        }
        text = edits.apply(&text);
        rounds += 1;
    }
}

/// Turns the expression that ends a function, if it holds `offset`, into a `return` statement.
/// Its temporaries then go before the locals in any edition.
fn return_early(text: &str, offset: usize) -> Option<Vec<(usize, usize, String)>> {
    let mut tail = Tail { offset, found: None };
    tail.visit_file(&syn::parse_file(text).ok()?);
    let Range { start, end } = tail.found?;
    Some(vec![(start, start, "return ".to_owned()), (end, end, ";".to_owned())])
}

struct Tail {
    offset: usize,
    found: Option<Range<usize>>,
}

impl Visit<'_> for Tail {
    // This does not descend, so the only blocks that it meets are the bodies of functions.
    fn visit_block(&mut self, body: &syn::Block) {
        if let Some(syn::Stmt::Expr(last, None)) = body.stmts.last()
            && last.span().byte_range().contains(&self.offset)
        {
            self.found = Some(last.span().byte_range());
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}

/// Adds the `use<..>` that edition 2024 implies, for which the compiler has not always a fix.
fn capture_all(text: &str, error: &Diagnostic) -> Option<Vec<(usize, usize, String)>> {
    let span =
        error.spans.iter().find(|it| it.label.as_ref().is_some_and(|it| it.contains("opaque")))?;
    let opaque = span.byte_start as usize..span.byte_end as usize;
    let mut scope = Scope { opaque: opaque.clone(), parameters: Vec::new(), elided: false };
    scope.visit_file(&syn::parse_file(text).ok()?);
    let elided = scope.elided.then(|| "'_".to_owned());
    let list = elided
        .into_iter()
        .chain(scope.parameters)
        .sorted_by_key(|it| !it.starts_with('\''))
        .join(", ");
    (!text.get(opaque.clone())?.contains("use<"))
        .then(|| vec![(opaque.end, opaque.end, format!(" + use<{list}>"))])
}

/// The generic parameters in scope at a return type.
struct Scope {
    opaque: Range<usize>,
    parameters: Vec<String>,
    /// Whether an argument has a lifetime without a name.
    elided: bool,
}

impl Scope {
    fn enter(&mut self, node: &impl Spanned, generics: &syn::Generics) -> bool {
        let inside = node.span().byte_range().contains(&self.opaque.start);
        self.parameters.extend(generics.params.iter().filter(|_| inside).map(|it| match it {
            syn::GenericParam::Lifetime(it) => it.lifetime.to_string(),
            syn::GenericParam::Type(it) => it.ident.to_string(),
            syn::GenericParam::Const(it) => it.ident.to_string(),
        }));
        inside
    }
}

impl Visit<'_> for Scope {
    fn visit_item_impl(&mut self, node: &syn::ItemImpl) {
        if self.enter(node, &node.generics) {
            visit::visit_item_impl(self, node);
        }
    }

    fn visit_signature(&mut self, node: &syn::Signature) {
        if self.enter(node, &node.generics) {
            walk(node.inputs.to_token_stream(), &mut |before, tree| {
                let after = |mark| is_punct(before.last(), mark);
                self.elided |= (after('&') && !is_punct(Some(tree), '\''))
                    || (after('\'') && is_word(Some(tree), "_"));
            });
        }
    }
}
