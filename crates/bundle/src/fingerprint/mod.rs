//! Tells whether two programs compile to the same code.
//!
//! The compiler's unoptimised LLVM code holds exactly the functions that `main` can call: each
//! generic one for the types in use, and each call with its target resolved. Code that is not
//! understood has no fingerprint, and so is equal to nothing.

mod llvm;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use llvm::{Module, Piece, Symbol};

/// The functions and data of a program, less all that changes when unused code is removed.
#[derive(Debug, PartialEq)]
pub(crate) struct Fingerprint {
    /// In order.
    parts: Vec<Part>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    hash: u64,
    /// The line on which it starts, if it is a function of the file.
    line: Option<usize>,
}

/// How the paths of the compiler's own destructors start: `drop_in_place`, `drop_glue`.
const DESTRUCTOR: &str = "core::ptr::drop_";
/// How the paths of the standard types start whose `Drop` only frees memory.
const CONTAINERS: [&str; 5] =
    ["<alloc::", "<core::array::", "<hashbrown::", "<std::collections::", "<std::io::error::"];

impl Fingerprint {
    pub fn of(code: &str) -> Option<Self> {
        Self::new(&Module::parse(code)?, Some)
    }

    /// A coarser one, which knows of each function only what it drops between which of its calls,
    /// for as long as nothing panics. Destructors that only free memory are left out.
    pub fn of_drops(code: &str) -> Option<Self> {
        let module = Module::parse(code)?;
        let is_destructor = |name: &str| path(name).starts_with(DESTRUCTOR);
        let destructors = module.symbols.values().filter(|it| is_destructor(it.name));
        // If destructors go by another name, any call may be one.
        let unknown = destructors.clone().next().is_none();
        let has_effect = |symbol: &&Symbol| {
            let path = path(symbol.name);
            path.contains("::Drop>::drop") && !CONTAINERS.iter().any(|it| path.starts_with(it))
        };
        let idle =
            destructors.filter(|&it| !module.reachable_from(vec![it]).iter().any(has_effect));
        let idle: HashSet<_> = idle.map(|it| it.name).collect();
        Self::new(&module, |line| {
            let is_call = line.contains("call ") || line.contains("invoke ");
            let is_cold = line.split([' ', ',']).any(|word| module.cold.contains(&word));
            let call = &line[line.find('@').filter(|_| is_call && !is_cold)?..];
            let callee = llvm::names(call).next();
            let callee = callee.filter(|it| !it.starts_with("llvm.") && !idle.contains(it))?;
            // Values of one type are dropped by one function, so there the argument counts too.
            if unknown || is_destructor(callee) { call.split(')').next() } else { Some("call") }
        })
    }

    /// `essence` picks the part of an instruction that counts.
    fn new<'a>(module: &Module<'a>, essence: impl Fn(&'a str) -> Option<&'a str>) -> Option<Self> {
        let mut hashes = Hashes { module, known: HashMap::new() };
        let named = module.reachable().into_iter().filter(|it| !it.is_nameless());
        let part = |symbol: &Symbol<'a>| {
            let mut hasher = DefaultHasher::new();
            hashes.reference(symbol.name).hash(&mut hasher);
            let body = symbol.body.iter().flatten().filter_map(|line| essence(line));
            for line in [symbol.head].into_iter().chain(body) {
                hashes.feed(line, &mut hasher);
            }
            Part { hash: hasher.finish(), line: module.start(symbol) }
        };
        let mut parts: Vec<_> = named.map(part).collect();
        parts.sort_unstable();
        // Every program has at least its own `main`.
        parts.iter().any(|it| it.line.is_some()).then_some(Self { parts })
    }

    /// The lines, counted from 0, on which the file's compiled functions start.
    pub fn lines(&self) -> BTreeSet<usize> {
        self.parts.iter().filter_map(|it| it.line).collect()
    }

    /// The lines of the functions that `other` lacks or compiles differently.
    pub fn lines_unlike(&self, other: &Self) -> BTreeSet<usize> {
        let own = self.parts.iter().filter(|it| other.parts.binary_search(it).is_err());
        own.filter_map(|it| it.line).collect()
    }
}

/// A symbol as a path, which does not count impls. One that is not understood stays whole.
fn path(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

/// Hashes code with each symbol as its path or, if it has none, as its content.
struct Hashes<'m, 'a> {
    module: &'m Module<'a>,
    known: HashMap<&'a str, u64>,
}

impl<'a> Hashes<'_, 'a> {
    fn feed(&mut self, line: &'a str, hasher: &mut DefaultHasher) {
        for piece in llvm::pieces(line) {
            match piece {
                Piece::Text(text) => text.hash(hasher),
                Piece::Symbol(name) => self.reference(name).hash(hasher),
            }
        }
    }

    fn reference(&mut self, name: &'a str) -> u64 {
        if let Some(&hash) = self.known.get(name) {
            return hash;
        }
        let mut hasher = DefaultHasher::new();
        match self.module.symbols.get(name).filter(|it| it.is_nameless()) {
            Some(symbol) => {
                // This ends the descent if the content leads back here.
                self.known.insert(name, 0);
                symbol.lines().for_each(|line| self.feed(line, &mut hasher));
            }
            None => path(name).hash(&mut hasher),
        }
        self.known.insert(name, hasher.finish());
        hasher.finish()
    }
}
