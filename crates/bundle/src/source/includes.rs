//! Evaluates the macros that read the author's machine: `include!`, `env!` and their kin.

use std::path::PathBuf;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use super::files::Place;
use super::reader::Reader;
use crate::tokens::{called_macro, obstacle, obstacle_item, split_commas, trees};

/// What replaces a macro call.
pub(super) struct Inlined {
    pub tokens: TokenStream,
    /// Items take the place of the call's semicolon too.
    pub is_items: bool,
}

/// Variables that hold a path on the author's machine.
const LOCAL_PATHS: [&str; 3] = ["CARGO_MANIFEST_DIR", "CARGO_MANIFEST_PATH", "OUT_DIR"];

impl Reader<'_> {
    /// What `name!(arguments)` stands for, or nothing if the judge's compiler can work it out.
    pub fn include(
        &mut self,
        name: &str,
        arguments: TokenStream,
        place: &Place,
    ) -> Option<Inlined> {
        let tokens = match name {
            "include" | "include_str" | "include_bytes" => {
                self.include_file(name, arguments, place)
            }
            "env" | "option_env" => self.include_variable(name, arguments)?,
            _ => return None,
        };
        let tokens = tokens.unwrap_or_else(|reason| obstacle(&reason));
        Some(match syn::parse2(tokens.clone()) {
            Ok(syn::Expr::Lit(_) | syn::Expr::Macro(_) | syn::Expr::Array(_)) => {
                Inlined { tokens, is_items: false }
            }
            Ok(_) => Inlined { tokens: quote!((#tokens)), is_items: false },
            Err(_) => Inlined { tokens, is_items: true },
        })
    }

    /// What an `include!` among items stands for.
    pub fn include_items(&mut self, arguments: TokenStream, place: &Place) -> TokenStream {
        match self.locate("include", arguments, place) {
            Ok(file) => self.read_items(&file, None, place.depth + 1),
            Err(reason) => obstacle_item(&reason),
        }
    }

    fn locate(&self, name: &str, arguments: TokenStream, place: &Place) -> Result<PathBuf, String> {
        let path = split_commas(arguments).pop().and_then(|it| self.evaluate(it));
        let unknown =
            || format!("the path in an `{name}!` cannot be worked out; write it as a literal");
        Ok(place.includes.join(path.ok_or_else(unknown)?))
    }

    fn include_file(
        &mut self,
        name: &str,
        arguments: TokenStream,
        place: &Place,
    ) -> Result<TokenStream, String> {
        let file = self.locate(name, arguments, place)?;
        let literal = match name {
            "include" => return self.read_code(&file, place.depth + 1),
            "include_str" => Literal::string(&self.read_text(&file)?),
            _ => Literal::byte_string(&self.read_bytes(&file)?),
        };
        Ok(quote!(#literal))
    }

    fn include_variable(
        &self,
        name: &str,
        arguments: TokenStream,
    ) -> Option<Result<TokenStream, String>> {
        let key = self.evaluate(split_commas(arguments).into_iter().next()?)?;
        if LOCAL_PATHS.contains(&key.as_str()) {
            return Some(Err(format!(
                "`{name}!({key:?})` is a path that the judge does not have; use `include_str!`"
            )));
        }
        match (name, self.krate.environment().get(&key)) {
            ("env", Some(value)) => Some(Ok(quote!(#value))),
            (_, Some(value)) => Some(Ok(quote!(Some(#value)))),
            ("env", None) => Some(Err(format!(
                "`env!({key:?})` reads a variable that the judge does not have; use a constant"
            ))),
            (_, None) => None,
        }
    }

    /// The text of a literal, or of `concat!` and `env!` over literals.
    fn evaluate(&self, expression: TokenStream) -> Option<String> {
        let trees = trees(expression.clone());
        let (TokenTree::Group(arguments), before) = trees.split_last()? else {
            return match syn::parse2(expression).ok()? {
                syn::Lit::Str(text) => Some(text.value()),
                syn::Lit::Int(number) => Some(number.base10_digits().to_owned()),
                _ => None,
            };
        };
        let mut parts = split_commas(arguments.stream()).into_iter().map(|it| self.evaluate(it));
        match called_macro(before)?.to_string().as_str() {
            "concat" => parts.collect(),
            "env" => self.krate.environment().remove(&parts.next()??),
            _ => None,
        }
    }
}
