//! Reads the compiler's unoptimised LLVM code, which holds exactly the functions that `main`
//! can call: each generic one for the types in use, and each call with its target resolved.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::rustc::FILE_NAME;

/// The functions and data of a program, less all that changes when unused code is removed.
#[derive(PartialEq)]
pub(crate) struct Fingerprint {
    /// A hash of each, in order, with the line on which it starts if it is a function of the file.
    parts: Vec<(u64, Option<usize>)>,
}

impl Fingerprint {
    pub fn of(code: &str) -> Self {
        Self::new(code, |line| (!line.starts_with(';')).then_some(line))
    }

    /// A coarser one, which knows of each function only what it calls and in which order,
    /// for as long as nothing panics.
    pub fn of_calls(code: &str) -> Self {
        let attributes =
            code.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "));
        let cold: Vec<_> = attributes.filter(|it| it.1.contains(" cold ")).map(|it| it.0).collect();
        Self::new(code, |line| {
            let is_call =
                !line.starts_with(';') && (line.contains("call ") || line.contains("invoke "));
            let is_cold = line.split([' ', ',']).any(|word| cold.contains(&word));
            let call = &line[line.find('@').filter(|_| is_call && !is_cold)?..];
            // Values of one type are dropped by one function, so there the argument counts too.
            let callee = call.split(if call.contains("drop_in_place") { ')' } else { '(' }).next();
            callee.filter(|it| !it.starts_with("@llvm."))
        })
    }

    fn new(code: &str, essence: impl Fn(&str) -> Option<&str>) -> Self {
        // Constants and vtables are numbered as they come, so they go by their content instead.
        let globals = code.lines().filter_map(|line| line.strip_prefix('@')?.split_once(" = "));
        let nameless = globals.clone().filter(|(name, _)| !name.starts_with("_R"));
        let contents = nameless
            .map(|(name, value)| (name, hash(&normalise(value, &HashMap::new()))))
            .collect();

        let mut parts: Vec<_> =
            globals.map(|(_, value)| (hash(&normalise(value, &contents)), None)).collect();
        let starts = function_starts(code);
        let mut lines = code.lines();
        while let Some(signature) = lines.find(|line| line.starts_with("define ")) {
            let body = lines.by_ref().take_while(|&line| line != "}").filter_map(&essence);
            let function: Vec<_> =
                [signature].into_iter().chain(body).map(|it| normalise(it, &contents)).collect();
            parts.push((
                hash(&function),
                field(signature, " !dbg ").and_then(|it| starts.get(it)).copied(),
            ));
        }
        parts.sort_unstable();
        Self { parts }
    }

    /// The lines, counted from 0, on which the file's compiled functions start.
    pub fn lines(&self) -> BTreeSet<usize> {
        self.parts.iter().filter_map(|it| it.1).collect()
    }

    /// The lines of the functions that `other` lacks or compiles differently.
    pub fn lines_unlike(&self, other: &Self) -> BTreeSet<usize> {
        let own = self.parts.iter().filter(|it| other.parts.binary_search(it).is_err());
        own.filter_map(|it| it.1).collect()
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

fn field<'a>(record: &'a str, key: &str) -> Option<&'a str> {
    record.rsplit_once(key)?.1.split([',', ')', ' ']).next()
}

/// The first line of each of the file's functions, by the number of its debug record.
fn function_starts(code: &str) -> HashMap<&str, usize> {
    let records =
        code.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = "));
    let files =
        records.clone().filter(|(_, it)| it.starts_with("!DIFile(") && it.contains(FILE_NAME));
    let files: Vec<_> = files.map(|(number, _)| number).collect();
    records
        .filter(|(_, it)| it.contains("!DISubprogram("))
        .filter(|(_, it)| field(it, ", file: ").is_some_and(|file| files.contains(&file)))
        .filter_map(|(number, it)| {
            Some((number, field(it, ", line: ")?.parse::<usize>().ok()?.checked_sub(1)?))
        })
        .collect()
}
