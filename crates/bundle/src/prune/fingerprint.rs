//! Reads the compiler's unoptimised LLVM code, which holds exactly the functions that `main`
//! can call: each generic one for the types in use, and each call with its target resolved.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::rustc::FILE_NAME;

/// The functions and data of a program, less all that changes when unused code is removed.
#[derive(PartialEq)]
pub(super) struct Fingerprint(Vec<u64>);

impl Fingerprint {
    pub fn of(code: &str) -> Self {
        // Constants and vtables are numbered as they come, so they go by their content instead.
        let globals = code.lines().filter_map(|line| line.strip_prefix('@')?.split_once(" = "));
        let nameless = globals.clone().filter(|(name, _)| !name.starts_with("_R"));
        let contents = nameless
            .map(|(name, value)| (name, hash(&normalise(value, &HashMap::new()))))
            .collect();

        let mut parts: Vec<_> =
            globals.map(|(_, value)| hash(&normalise(value, &contents))).collect();
        let mut lines = code.lines();
        while let Some(signature) = lines.find(|line| line.starts_with("define ")) {
            let body = lines
                .by_ref()
                .take_while(|&line| line != "}")
                .filter(|line| !line.starts_with(';'));
            let function: Vec<_> =
                [signature].into_iter().chain(body).map(|it| normalise(it, &contents)).collect();
            parts.push(hash(&function));
        }
        parts.sort_unstable();
        Self(parts)
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A line without its serial numbers, and with symbols as paths, which do not count impls.
fn normalise(line: &str, contents: &HashMap<&str, u64>) -> String {
    let mut out = String::new();
    let mut rest = line;
    while let Some(at) = rest.find(['"', '@', '!', '#']) {
        let (sigil, tail) = (rest.as_bytes()[at], &rest[at + 1..]);
        out += &rest[..=at];
        let end = match sigil {
            b'"' => tail.find('"').map(|it| it + 1),
            b'@' => tail.find(|it: char| !it.is_ascii_alphanumeric() && !"_.$".contains(it)),
            _ => tail.find(|it: char| !it.is_ascii_digit()),
        };
        let word;
        (word, rest) = tail.split_at(end.unwrap_or(tail.len()));
        match (sigil, rustc_demangle::try_demangle(word)) {
            (b'"', _) => out += word,
            (b'@', Ok(path)) => out += &format!("{path:#}"),
            (b'@', _) => out.extend(contents.get(word).map(u64::to_string)),
            _ => {}
        }
    }
    out + rest
}

/// The lines, counted from 0, on which the program's own compiled functions start.
pub(super) fn compiled_lines(code: &str) -> BTreeSet<usize> {
    fn field<'a>(record: &'a str, key: &str) -> Option<&'a str> {
        record.rsplit_once(key)?.1.split([',', ')']).next()
    }
    let records = || {
        code.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = "))
    };
    let files: Vec<_> = records()
        .filter(|(_, it)| it.starts_with("!DIFile(") && it.contains(FILE_NAME))
        .map(|(id, _)| id)
        .collect();
    records()
        .filter(|(_, it)| it.contains("!DISubprogram("))
        .filter(|(_, it)| field(it, ", file: ").is_some_and(|file| files.contains(&file)))
        .filter_map(|(_, it)| field(it, ", line: ")?.parse::<usize>().ok()?.checked_sub(1))
        .collect()
}
