//! Finds where a variable of a macro and one of its caller have the same name.
//!
//! The compiler keeps the two apart, and text would not. Only variables and labels are at stake.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenTree};

use super::fragment::{Kind, opaque};
use super::matcher::{Binding, Bindings};
use crate::tokens::{
    ends_with, format_arguments, is_attribute, is_keyword, is_punct, is_word, name_of,
    starts_with_colons, trees,
};

const PRIMITIVES: &str =
    "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

/// The words in some code that stand where a variable or a label could. `$name` counts as a word.
#[derive(Default)]
pub(crate) struct Variables {
    used: BTreeSet<String>,
    /// Those that stand where one is declared.
    declared: BTreeSet<String>,
}

pub(crate) fn variables(code: &[TokenTree]) -> Variables {
    let mut variables = Variables::default();
    variables.scan(code, false);
    variables
}

impl Variables {
    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    /// The words of both that may be a variable, by their spelling or by a declaration.
    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let is_small = |name: &str| {
            name.starts_with(|it: char| it == '_' || (it.is_alphabetic() && !it.is_uppercase()))
                && !PRIMITIVES.split(' ').any(|it| it == name)
        };
        let shared = self.used.intersection(&other.used).filter(|it| !it.starts_with('$'));
        shared
            .map(String::as_str)
            .filter(move |it| is_small(it) || self.declares(it) || other.declares(it))
    }

    fn scan(&mut self, code: &[TokenTree], in_parentheses: bool) {
        for (index, tree) in code.iter().enumerate() {
            let (before, after) = (&code[..index], &code[index + 1..]);
            match tree {
                TokenTree::Group(group) if is_attribute(before, group) => {}
                TokenTree::Group(group) => match opaque(tree) {
                    Some((Kind::Meta, _)) => {}
                    Some((_, content)) => self.scan(&content, in_parentheses),
                    None => self
                        .scan(&trees(group.stream()), group.delimiter() == Delimiter::Parenthesis),
                },
                TokenTree::Literal(_) => {
                    format_arguments(tree).into_iter().for_each(|name| self.add(name, false));
                }
                TokenTree::Ident(word) if is_punct(before.last(), '$') => {
                    self.word(format!("${word}"), &before[..index - 1], after, in_parentheses);
                }
                TokenTree::Ident(word) if is_punct(before.last(), '\'') => {
                    let starts_loop =
                        ["loop", "while", "for"].iter().any(|it| is_word(after.get(1), it))
                            || matches!(after.get(1), Some(TokenTree::Group(_)));
                    self.add(format!("'{word}"), is_punct(after.first(), ':') && starts_loop);
                }
                TokenTree::Ident(word) if !is_keyword(word) => {
                    self.word(name_of(word), before, after, in_parentheses);
                }
                _ => {}
            }
        }
    }

    fn word(
        &mut self,
        name: String,
        before: &[TokenTree],
        after: &[TokenTree],
        in_parentheses: bool,
    ) {
        let is_member = is_punct(before.last(), '.') && !ends_with(before, '.', '.');
        let is_item = ends_with(before, ':', ':')
            || starts_with_colons(after)
            || is_word(before.last(), "fn")
            || (is_punct(after.first(), '!') && matches!(after.get(1), Some(TokenTree::Group(_))));
        let is_declared = ["let", "ref"].iter().any(|it| is_word(before.last(), it))
            || (is_word(before.last(), "mut")
                && before.len() > 1
                && is_word(before.get(before.len() - 2), "let"))
            || is_word(after.first(), "in")
            || is_punct(before.last(), '|')
            || (in_parentheses && is_punct(after.first(), ':'));
        if !is_member && !is_item {
            self.add(name, is_declared);
        }
    }

    fn add(&mut self, name: String, is_declared: bool) {
        if is_declared {
            self.declared.insert(name.clone());
        }
        self.used.insert(name);
    }

    /// Whether these, the variables of a template, meet any of the arguments that go into it.
    pub(super) fn clash_with(&self, bindings: &Bindings) -> bool {
        let mut pending: Vec<_> =
            bindings.iter().map(|(name, it)| (format!("${name}"), it)).collect();
        let mut theirs = Self::default();
        while let Some((name, binding)) = pending.pop() {
            match binding {
                Binding::Repeated(list) => pending.extend(list.iter().map(|it| (name.clone(), it))),
                Binding::One(it) => match it.tokens() {
                    _ if matches!(it.kind, Kind::Meta | Kind::Type) => {}
                    // What a single word is depends on where the template puts it.
                    [TokenTree::Ident(_)] if !self.used.contains(&name) => {}
                    [TokenTree::Ident(word)] if !is_keyword(word) => {
                        theirs.add(name_of(word), self.declares(&name));
                    }
                    tokens => theirs.scan(tokens, false),
                },
            }
        }
        self.shared_with(&theirs).next().is_some()
    }
}
