//! The names in a piece of code, and what each may refer to, judging by its neighbours.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::tokens::{
    called_macro, ends_with, format_arguments, is_attribute, is_punct, is_std_macro, is_word,
    name_of, starts_with_colons, trees,
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Role: u8 {
        /// Starts a path.
        const HEAD = 1;
        /// Comes after `::`.
        const TAIL = 1 << 1;
        /// May be a method or an associated constant.
        const MEMBER = 1 << 2;
        /// May be a type, a trait or a value.
        const ITEM = 1 << 3;
        const MODULE = 1 << 4;
        const MACRO = 1 << 5;
        /// Is called as a macro, or stands in an attribute.
        const INVOKED = 1 << 6;
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Mentions {
    pub names: BTreeMap<String, Role>,
    /// Whether the code has a glob import of its own.
    pub glob: bool,
}

impl Mentions {
    pub fn of(code: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(code, Role::empty(), false);
        mentions
    }

    pub fn add(&mut self, name: String, role: Role) {
        *self.names.entry(name).or_default() |= role;
    }

    pub fn merge(&mut self, other: Self) {
        self.glob |= other.glob;
        other.names.into_iter().for_each(|(name, role)| self.add(name, role));
    }

    /// Every name gets the `extra` roles, beside those of its position.
    fn scan(&mut self, code: TokenStream, extra: Role, in_use: bool) {
        let anything = Role::all() - Role::INVOKED;
        let trees = trees(code);
        let mut importing = in_use;
        for (index, tree) in trees.iter().enumerate() {
            let (before, after) = (&trees[..index], &trees[index + 1..]);
            importing |= is_word(Some(tree), "use") && !is_punct(after.first(), '<');
            importing &= !is_punct(Some(tree), ';');
            let extra = if importing { extra | anything } else { extra };
            match tree {
                TokenTree::Group(group) if is_attribute(before, group) => {
                    let body = group.stream().into_iter().next();
                    if !["allow", "cfg", "doc"].iter().any(|it| is_word(body.as_ref(), it)) {
                        let role = Role::HEAD | Role::INVOKED;
                        self.scan(group.stream(), role, false);
                    }
                }
                TokenTree::Group(group) => {
                    // A macro may put an argument in any position.
                    let custom = called_macro(before).is_some_and(|name| !is_std_macro(name));
                    self.scan(group.stream(), if custom { anything } else { extra }, importing);
                }
                TokenTree::Ident(word) => self.word(word, before, after, extra),
                TokenTree::Punct(punct) => self.glob |= importing && punct.as_char() == '*',
                TokenTree::Literal(_) => {
                    format_arguments(tree)
                        .into_iter()
                        .for_each(|it| self.add(it, Role::HEAD | Role::ITEM));
                }
            }
        }
    }

    fn word(&mut self, word: &Ident, before: &[TokenTree], after: &[TokenTree], extra: Role) {
        let previous = before.last();
        if is_punct(previous, '\'') || (is_punct(previous, '$') && word != "crate") {
            return;
        }
        if word == "mod" {
            // Within a nested module, `super::name` is a name of the unit's own module.
            self.add("self".to_owned(), Role::HEAD | Role::MODULE);
        }
        let is_call =
            is_punct(after.first(), '!') && matches!(after.get(1), Some(TokenTree::Group(_)));
        if word == "write" || word == "writeln" {
            // These macros call whichever method of this name their first argument has.
            self.add("write_fmt".to_owned(), Role::MEMBER);
        }
        let kind = match is_call {
            true => Role::MACRO | Role::INVOKED,
            false if starts_with_colons(after) => Role::ITEM | Role::MODULE,
            false => Role::ITEM,
        };
        let role = if ends_with(before, ':', ':') {
            kind | Role::TAIL | Role::MEMBER
        } else if is_punct(previous, '.') && !ends_with(before, '.', '.') {
            Role::MEMBER
        } else if is_word(previous, "fn") || is_word(previous, "const") {
            // A nested impl needs its trait to declare the member. `*const T` and `&raw const X` name items.
            let marker = before.len().checked_sub(2).map(|it| &before[it]);
            let is_pointer = is_punct(marker, '*') || is_word(marker, "raw");
            if is_pointer { kind | Role::HEAD } else { Role::MEMBER }
        } else {
            kind | Role::HEAD
        };
        self.add(name_of(word), role | extra);
    }
}
