//! The predicates of conditional compilation.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::tokens::{ident, is_punct, split_commas, string_value, trees};

#[derive(Clone, Debug)]
pub(crate) enum Cfg {
    /// `name` or `name = "value"`.
    Atom(String, Option<String>),
    Not(Box<Cfg>),
    All(Vec<Cfg>),
    Any(Vec<Cfg>),
    /// Tokens that a macro has yet to complete.
    Opaque(TokenStream),
}

impl Cfg {
    pub fn constant(value: bool) -> Self {
        if value { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    pub fn parse(stream: TokenStream) -> Self {
        let mut trees = trees(stream.clone());
        trees.pop_if(|last| is_punct(Some(last), ','));
        let parsed = match &trees[..] {
            [TokenTree::Ident(word)] if word == "true" || word == "false" => {
                Some(Self::constant(word == "true"))
            }
            [TokenTree::Ident(name)] => Some(Self::Atom(name.to_string(), None)),
            [TokenTree::Ident(name), equals, value] if is_punct(Some(equals), '=') => {
                string_value(value).map(|value| Self::Atom(name.to_string(), Some(value)))
            }
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                Self::combine(&operator.to_string(), operands)
            }
            _ => None,
        };
        parsed.unwrap_or(Self::Opaque(stream))
    }

    fn combine(operator: &str, operands: &Group) -> Option<Self> {
        // A repetition such as `$($item),*` must not be split at its comma.
        if operands.stream().into_iter().any(|tree| is_punct(Some(&tree), '$')) {
            return None;
        }
        let list = || split_commas(operands.stream()).into_iter().map(Self::parse).collect();
        match operator {
            "not" => Some(Self::Not(Box::new(Self::parse(operands.stream())))),
            "all" => Some(Self::All(list())),
            "any" => Some(Self::Any(list())),
            _ => None,
        }
    }

    /// The value, if nothing is left to decide.
    pub fn value(&self) -> Option<bool> {
        match self {
            Self::All(list) if list.is_empty() => Some(true),
            Self::Any(list) if list.is_empty() => Some(false),
            _ => None,
        }
    }

    /// A spelling by which equal predicates can be matched.
    pub fn key(&self) -> String {
        self.to_token_stream().to_string()
    }

    /// What is left once the atoms that `known` can decide are decided.
    pub fn reduce(&self, known: &mut impl FnMut(&str, Option<&str>) -> Option<bool>) -> Self {
        let (list, neutral) = match self {
            Self::Opaque(_) => return self.clone(),
            Self::Atom(name, value) => {
                return known(name, value.as_deref()).map_or_else(|| self.clone(), Self::constant);
            }
            Self::Not(inner) => {
                let inner = inner.reduce(known);
                return inner.value().map_or(Self::Not(Box::new(inner)), |it| Self::constant(!it));
            }
            Self::All(list) => (list, true),
            Self::Any(list) => (list, false),
        };
        let mut open: Vec<_> = list.iter().map(|it| it.reduce(known)).collect();
        open.retain(|it| it.value() != Some(neutral));
        let is_denied = |it: &Self| {
            open.iter().any(|other| matches!(other, Self::Not(inner) if inner.key() == it.key()))
        };
        if open.iter().any(|it| it.value().is_some() || is_denied(it)) {
            Self::constant(!neutral)
        } else if open.len() == 1 {
            open.remove(0)
        } else if neutral {
            Self::All(open)
        } else {
            Self::Any(open)
        }
    }

    /// The attribute that makes an item depend on this, or nothing if it always holds.
    pub fn attribute(&self) -> TokenStream {
        let simplest = self.reduce(&mut |_, _| None);
        if simplest.value() == Some(true) { TokenStream::new() } else { quote!(#[cfg(#simplest)]) }
    }
}

impl ToTokens for Cfg {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Atom(name, value) => {
                let (name, value) = (ident(name), value.iter());
                quote!(#name #(= #value)*)
            }
            Self::Not(inner) => quote!(not(#inner)),
            Self::All(list) => quote!(all(#(#list),*)),
            Self::Any(list) => quote!(any(#(#list),*)),
            Self::Opaque(stream) => stream.clone(),
        });
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Arbitrary, Gen, QuickCheck};

    use super::*;

    impl Arbitrary for Cfg {
        fn arbitrary(g: &mut Gen) -> Self {
            fn nested(g: &mut Gen, depth: u8) -> Cfg {
                let list =
                    |g: &mut Gen| (0..u8::arbitrary(g) % 4).map(|_| nested(g, depth + 1)).collect();
                match u8::arbitrary(g) % if depth < 3 { 4 } else { 1 } {
                    0 => Cfg::Atom("bit".to_owned(), Some((u8::arbitrary(g) % 4).to_string())),
                    1 => Cfg::Not(Box::new(nested(g, depth + 1))),
                    2 => Cfg::All(list(g)),
                    _ => Cfg::Any(list(g)),
                }
            }
            nested(g, 0)
        }

        fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
            Box::new(match self {
                Self::Not(inner) => vec![(**inner).clone()].into_iter(),
                Self::All(list) | Self::Any(list) => list.clone().into_iter(),
                _ => Vec::new().into_iter(),
            })
        }
    }

    fn bit(bits: u8, index: Option<&str>) -> bool {
        bits >> index.unwrap().parse::<u8>().unwrap() & 1 == 1
    }

    fn naive(cfg: &Cfg, bits: u8) -> bool {
        match cfg {
            Cfg::Atom(_, index) => bit(bits, index.as_deref()),
            Cfg::Not(inner) => !naive(inner, bits),
            Cfg::All(list) => list.iter().all(|it| naive(it, bits)),
            Cfg::Any(list) => list.iter().any(|it| naive(it, bits)),
            Cfg::Opaque(_) => panic!("every generated predicate parses"),
        }
    }

    #[test]
    fn deciding_some_atoms_now_and_the_rest_later_keeps_the_value() {
        fn property(cfg: Cfg, bits: u8, early: u8) -> bool {
            let rest = cfg.reduce(&mut |_, index| bit(early, index).then(|| bit(bits, index)));
            let rest = Cfg::parse(rest.to_token_stream());
            rest.reduce(&mut |_, index| Some(bit(bits, index))).value() == Some(naive(&cfg, bits))
        }
        let mut runner =
            QuickCheck::new().rng(Gen::from_size_and_seed(8, 1)).tests(500).min_tests_passed(500);
        runner.quickcheck(property as fn(Cfg, u8, u8) -> bool);
    }
}
