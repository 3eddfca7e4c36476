//! Reads LLVM code as symbols that refer to each other. Text of an unknown form is refused.

use std::collections::{HashMap, HashSet};

use crate::rustc::FILE_NAME;

/// A function or a piece of data.
pub(super) struct Symbol<'a> {
    pub name: &'a str,
    /// A function's signature, or the type and value of data.
    pub head: &'a str,
    /// A function's instructions and labels.
    pub body: Option<Vec<&'a str>>,
}

pub(super) struct Module<'a> {
    pub symbols: HashMap<&'a str, Symbol<'a>>,
    /// The attribute groups, such as `#3`, of calls that are made only on the way to a panic.
    pub cold: Vec<&'a str>,
    /// The first line of each of the file's functions, by the number of its debug record.
    starts: HashMap<&'a str, usize>,
}

/// A stretch of a line.
pub(super) enum Piece<'a> {
    Text(&'a str),
    Symbol(&'a str),
}

/// How the lines start that describe the module and hold no behaviour of their own.
const IDLE: [&str; 6] = [";", "%", "$", "declare ", "source_filename ", "target "];

impl<'a> Module<'a> {
    pub fn parse(code: &'a str) -> Option<Self> {
        let (mut symbols, mut cold, mut records) = (HashMap::new(), Vec::new(), Vec::new());
        let mut lines = code.lines().filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let mut body = Vec::new();
                loop {
                    match lines.next()? {
                        "}" => break,
                        comment if comment.starts_with(';') => {}
                        instruction => body.push(instruction),
                    }
                }
                let name = names(line).next()?;
                symbols.insert(name, Symbol { name, head: line, body: Some(body) });
            } else if line.starts_with('@') {
                let (name, head) = (names(line).next()?, line.split_once(" = ")?.1);
                symbols.insert(name, Symbol { name, head, body: None });
            } else if line.starts_with("module asm ") {
                // Assembly may name any symbol, in a form that is not read here.
                return None;
            } else if let Some(group) = line.strip_prefix("attributes ") {
                let (number, attributes) = group.split_once(" = ")?;
                cold.extend(attributes.contains(" cold ").then_some(number));
            } else if line.starts_with('!') {
                records.push(line.split_once(" = ")?);
            } else if !IDLE.iter().any(|it| line.starts_with(it)) {
                return None;
            }
        }
        Some(Self { symbols, cold, starts: function_starts(&records) })
    }

    /// The symbols that the outside world can see, and all that those refer to.
    pub fn reachable(&self) -> Vec<&Symbol<'a>> {
        self.reachable_from(self.symbols.values().filter(|it| !it.is_local()).collect())
    }

    /// The symbols that were `found`, and all that those refer to.
    pub fn reachable_from<'m>(&'m self, mut found: Vec<&'m Symbol<'a>>) -> Vec<&'m Symbol<'a>> {
        let mut seen: HashSet<_> = found.iter().map(|it| it.name).collect();
        let mut next = 0;
        while let Some(&symbol) = found.get(next) {
            let used = symbol.lines().flat_map(names).filter(|name| seen.insert(name));
            found.extend(used.filter_map(|name| self.symbols.get(name)));
            next += 1;
        }
        found
    }

    /// The line, counted from 0, on which a function of the compiled file starts.
    pub fn start(&self, symbol: &Symbol) -> Option<usize> {
        self.starts.get(field(symbol.head, " !dbg ")?).copied()
    }
}

impl<'a> Symbol<'a> {
    pub fn lines(&self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.head).chain(self.body.iter().flatten().copied())
    }

    /// Whether it is a constant or a vtable whose name is only a number or a hash.
    pub fn is_nameless(&self) -> bool {
        self.head.starts_with("private ")
    }

    fn is_local(&self) -> bool {
        let linkage = self.head.strip_prefix("define ").unwrap_or(self.head);
        (self.is_nameless() || linkage.starts_with("internal ")) && !self.head.contains(" section ")
    }
}

/// Cuts a line at its symbols, and leaves out the serial numbers of attributes and metadata.
pub(super) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    let quoted = |text: &str| text[1..].find('"').map_or(text.len(), |it| it + 2);
    std::iter::from_fn(move || {
        let (sigil, tail) = (rest.chars().next()?, rest.get(1..).unwrap_or_default());
        let run = |fits: fn(char) -> bool| 1 + tail.find(|it| !fits(it)).unwrap_or(tail.len());
        let length = match sigil {
            '"' => quoted(rest),
            '@' if tail.starts_with('"') => 1 + quoted(tail),
            '@' => run(|it| it.is_ascii_alphanumeric() || "_.$-".contains(it)),
            '!' | '#' => run(|it| it.is_ascii_digit()),
            _ => rest.find(['"', '@', '!', '#']).unwrap_or(rest.len()),
        };
        let text;
        (text, rest) = rest.split_at(length);
        Some(match sigil {
            '@' => Piece::Symbol(text[1..].trim_matches('"')),
            '!' | '#' => Piece::Text(&text[..1]),
            _ => Piece::Text(text),
        })
    })
}

/// The symbols that a line names.
pub(super) fn names(line: &str) -> impl Iterator<Item = &str> {
    pieces(line).filter_map(|it| if let Piece::Symbol(name) = it { Some(name) } else { None })
}

fn field<'a>(record: &'a str, key: &str) -> Option<&'a str> {
    record.rsplit_once(key)?.1.split([',', ')', ' ']).next()
}

fn function_starts<'a>(records: &[(&'a str, &'a str)]) -> HashMap<&'a str, usize> {
    let files =
        records.iter().filter(|it| it.1.starts_with("!DIFile(") && it.1.contains(FILE_NAME));
    let files: Vec<_> = files.map(|it| it.0).collect();
    records
        .iter()
        .filter(|(_, it)| it.trim_start_matches("distinct ").starts_with("!DISubprogram("))
        .filter(|(_, it)| field(it, ", file: ").is_some_and(|file| files.contains(&file)))
        .filter_map(|&(number, it)| {
            Some((number, field(it, ", line: ")?.parse::<usize>().ok()?.checked_sub(1)?))
        })
        .collect()
}
