//! Types as text, compared loosely: the compiler prints them in forms that no parser takes.

/// A type or a trait without its modules and lifetimes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape {
    /// The last word of its path, or `&`, `&mut`, `(` or `[`. It is [`ANY`] if that is unknown.
    pub name: String,
    pub arguments: Vec<Shape>,
}

const ANY: &str = "_";

impl Shape {
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let new = |name: &str, inner: &str| {
            let is_type = |it: &&str| !it.trim().is_empty() && !it.trim().starts_with('\'');
            let parts = split(inner, ",").into_iter().flat_map(|it| split(it, ";"));
            let types = parts.filter(is_type).filter(|it| split(it, " = ").len() == 1);
            Self { name: name.to_owned(), arguments: types.map(Self::parse).collect() }
        };
        if let Some(mut rest) = text.strip_prefix('&').map(str::trim_start) {
            if rest.starts_with('\'') {
                rest = rest.split_once(' ').map_or("", |it| it.1);
            }
            return rest.strip_prefix("mut ").map_or_else(|| new("&", rest), |it| new("&mut", it));
        }
        match opening(text) {
            // Unless something else decides, these are the types of literals.
            _ if text == "{integer}" => new("i32", ""),
            _ if text == "{float}" => new("f64", ""),
            Some(0) if text.starts_with(['(', '[']) => new(&text[..1], &text[1..text.len() - 1]),
            _ if text.starts_with(['<', '{']) || text.starts_with("impl ") => new(ANY, ""),
            Some(at) => new(last_word(&text[..at]), &text[at + 1..text.len() - 1]),
            None => new(last_word(text), ""),
        }
    }

    /// The same with each name that `replace` knows replaced.
    pub fn map(&self, replace: &impl Fn(&str) -> Option<Self>) -> Self {
        replace(&self.name).unwrap_or_else(|| Self {
            name: self.name.clone(),
            arguments: self.arguments.iter().map(|it| it.map(replace)).collect(),
        })
    }

    pub fn any() -> Self {
        Self::parse(ANY)
    }

    /// How many names the two share, or nothing if they cannot be one type.
    pub fn likeness(&self, other: &Self) -> Option<usize> {
        if self.name == ANY || other.name == ANY {
            return Some(0);
        }
        // Arguments with a default may be missing, but no part of a tuple.
        let fits = self.name == other.name
            && (self.name != "(" || self.arguments.len() == other.arguments.len());
        let inner = self.arguments.iter().zip(&other.arguments).map(|(a, b)| a.likeness(b));
        fits.then(|| inner.chain([Some(1)]).sum())?
    }
}

pub(super) fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn last_word(text: &str) -> &str {
    text.trim_end_matches([':', ' ']).rsplit(|it| !is_word_part(it)).next().unwrap_or_default()
}

/// By how much the byte at `index` changes the depth of brackets.
fn step(text: &str, index: usize) -> i32 {
    match text.as_bytes()[..=index] {
        [.., b'-', b'>'] => 0,
        [.., b'<' | b'(' | b'[' | b'{'] => 1,
        [.., b'>' | b')' | b']' | b'}'] => -1,
        _ => 0,
    }
}

/// Where the bracket opens that the text's last character closes.
pub(super) fn opening(text: &str) -> Option<usize> {
    let mut depth = 0;
    let start = (0..text.len()).rev().find(|&index| {
        depth += step(text, index);
        depth >= 0
    });
    start.filter(|it| it + 1 < text.len())
}

/// Cuts the text at each `separator` that is outside all brackets.
pub(super) fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for index in 0..text.len() {
        depth += step(text, index);
        let is_cut = text.as_bytes()[index..].starts_with(separator.as_bytes());
        if depth == 0 && index >= start && is_cut {
            parts.push(&text[start..index]);
            start = index + separator.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::Shape;

    #[test]
    fn source_and_messages_spell_a_type_alike() {
        for (written, printed, likeness) in [
            ("& 'a mut raw :: Table < 'a , _ >", "&mut Table<'_, u8>", Some(2)),
            ("Add < & u32 >", "std::ops::Add<&u32>", Some(3)),
            ("Add < u32 >", "Add<&u32>", None),
            ("(_ , _)", "(u8, u8, u8)", None),
            ("[u8 ; _]", "[u8; 3]", Some(2)),
            ("Map < _ , _ >", "Map<fn(u8) -> u8, {closure@a.rs:1:2: 3:4}>", Some(1)),
            ("Iterator", "Iterator<Item = u8>", Some(1)),
            ("i32", "{integer}", Some(1)),
            ("u8", "<T as Iterator>::Item", Some(0)),
        ] {
            let found = Shape::parse(written).likeness(&Shape::parse(printed));
            assert_eq!(found, likeness, "{written} and {printed}");
        }
    }

    #[test]
    fn any_text_has_a_shape_that_is_like_itself() {
        fn property(picks: Vec<u8>) -> bool {
            let pieces =
                ["<", ">", "(", ")", "[", "]", "{", "}", "&", "'", "-", ",", " ", "é", "::"];
            let text: String =
                picks.iter().map(|&it| pieces[usize::from(it) % pieces.len()]).collect();
            Shape::parse(&text).likeness(&Shape::parse(&text)).is_some()
        }
        let runner = QuickCheck::new().rng(Gen::from_size_and_seed(8, 3));
        runner.tests(5000).min_tests_passed(5000).quickcheck(property as fn(_) -> _);
    }
}
