//! Fills in the right side of a rule.

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};

use super::matcher::{Binding, Bindings};
use crate::tokens::{is_punct, is_word, regroup, token_length, trees};

/// No call in a real program makes so many tokens in a row.
const MAX_TOKENS: usize = 1 << 20;

/// `$( body ) separator operator`, on either side of a rule.
pub(super) struct Repetition<'a> {
    pub body: TokenStream,
    pub separator: &'a [TokenTree],
    pub operator: char,
    /// How many tokens it takes.
    pub length: usize,
}

impl<'a> Repetition<'a> {
    pub fn at(tokens: &'a [TokenTree]) -> Option<Self> {
        let [dollar, TokenTree::Group(body), rest @ ..] = tokens else { return None };
        if !is_punct(Some(dollar), '$') || body.delimiter() != Delimiter::Parenthesis {
            return None;
        }
        let operator = |at: usize| {
            let is_single = token_length(rest.get(at..)?) == 1;
            "*+?".chars().find(|&it| is_single && is_punct(rest.get(at), it))
        };
        let end = if operator(0).is_some() { 0 } else { token_length(rest) };
        let operator = operator(end)?;
        Some(Self { body: body.stream(), separator: &rest[..end], operator, length: end + 3 })
    }
}

pub(super) struct Template(Vec<Part>);

enum Part {
    Text(Vec<TokenTree>),
    Group(Group, Template),
    /// `$name`, and its tokens in case it belongs to a macro that this one defines.
    Variable(Rc<str>, Vec<TokenTree>),
    /// `$crate`.
    Home,
    Repeat {
        body: Template,
        separator: Vec<TokenTree>,
        names: Vec<Rc<str>>,
    },
}

impl Template {
    pub fn parse(body: TokenStream) -> Self {
        Self::parse_within(body, false)
    }

    /// In the rules of another macro, `$crate` stays.
    fn parse_within(body: TokenStream, in_rules: bool) -> Self {
        let (tokens, mut parts, mut index) = (trees(body), Vec::new(), 0);
        while let Some(first) = tokens.get(index) {
            let rest = &tokens[index..];
            let (part, length) = match (Repetition::at(rest), first, rest.get(1)) {
                (Some(it), ..) => {
                    let body = Self::parse_within(it.body, in_rules);
                    let (separator, names) = (detached(it.separator), body.names());
                    (Part::Repeat { body, separator, names }, it.length)
                }
                (_, TokenTree::Group(group), _) => {
                    let header = &tokens[index.saturating_sub(4)..index];
                    let in_rules =
                        in_rules || header.iter().any(|it| is_word(Some(it), "macro_rules"));
                    (Part::Group(group.clone(), Self::parse_within(group.stream(), in_rules)), 1)
                }
                (_, _, Some(TokenTree::Ident(name))) if is_punct(Some(first), '$') => {
                    let variable = Part::Variable(name.to_string().into(), rest[..2].to_vec());
                    (if name == "crate" && !in_rules { Part::Home } else { variable }, 2)
                }
                _ => (Part::Text(detached(&rest[..token_length(rest)])), token_length(rest)),
            };
            parts.push(part);
            index += length;
        }
        Self(parts)
    }

    fn names(&self) -> Vec<Rc<str>> {
        let names = |part: &Part| match part {
            Part::Variable(name, _) => vec![name.clone()],
            Part::Group(_, inner) => inner.names(),
            Part::Repeat { names, .. } => names.clone(),
            Part::Text(_) | Part::Home => Vec::new(),
        };
        self.0.iter().flat_map(names).collect()
    }

    pub fn fill(&self, bindings: &Bindings, home: &TokenStream) -> Option<TokenStream> {
        let mut out = Vec::new();
        Filler { bindings, home, turns: Vec::new() }.fill(self, &mut out)?;
        Some(out.into_iter().collect())
    }
}

struct Filler<'a> {
    bindings: &'a Bindings,
    home: &'a TokenStream,
    /// How far each repetition around the current part has come.
    turns: Vec<usize>,
}

impl<'a> Filler<'a> {
    fn current(&self, name: &str) -> Option<&'a Binding> {
        self.turns.iter().try_fold(self.bindings.get(name)?, |binding, &turn| match binding {
            Binding::Repeated(list) => list.get(turn),
            Binding::One(_) => Some(binding),
        })
    }

    fn fill(&mut self, template: &Template, out: &mut Vec<TokenTree>) -> Option<()> {
        for part in &template.0 {
            match part {
                Part::Text(tokens) => out.extend_from_slice(tokens),
                Part::Home => out.extend(self.home.clone()),
                Part::Group(group, inner) => {
                    let mut content = Vec::new();
                    self.fill(inner, &mut content)?;
                    out.push(regroup(group, content.into_iter().collect()));
                }
                Part::Variable(name, tokens) => match self.current(name) {
                    Some(Binding::One(it)) => out.extend(it.kind.wrap(detached(it.tokens()))),
                    Some(Binding::Repeated(_)) => return None,
                    None => out.extend_from_slice(tokens),
                },
                Part::Repeat { body, separator, names } => {
                    let count = names.iter().find_map(|name| match self.current(name)? {
                        Binding::Repeated(list) => Some(list.len()),
                        Binding::One(_) => None,
                    })?;
                    for turn in 0..count {
                        out.extend_from_slice(if turn > 0 { separator } else { &[] });
                        self.turns.push(turn);
                        self.fill(body, out)?;
                        self.turns.pop();
                    }
                }
            }
        }
        (out.len() < MAX_TOKENS).then_some(())
    }
}

/// The tokens, with a last one that will not fuse with its new neighbour.
fn detached(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut tokens = tokens.to_vec();
    if let Some(TokenTree::Punct(last)) = tokens.last_mut() {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
    tokens
}
