//! The configurations that a judge may compile under, acted out on this machine.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use proc_macro2::TokenTree;

use crate::Error;
use crate::edits::Edits;
use crate::rustc::Rustc;
use crate::source::cfg::{Cfg, is_platform};
use crate::tokens::{called_macro, is_punct, is_word, trees, walk};

const PLATFORMS: [&str; 5] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "i686-pc-windows-msvc",
    "aarch64-apple-darwin",
    "aarch64-unknown-linux-gnu",
];

/// Each world multiplies the work.
const MAX_WORLDS: usize = 8;

/// A value for every predicate in the program. The default is this machine with no flags.
#[derive(Default)]
pub(crate) struct World {
    name: String,
    values: BTreeMap<String, bool>,
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl World {
    /// The source with this world's value in place of each predicate. No token moves.
    pub fn impose(&self, source: &str) -> String {
        if self.values.is_empty() {
            return source.to_owned();
        }
        let mut edits = Edits::default();
        for Predicate { cfg, range, .. } in predicates(source) {
            if let Some(&value) = self.values.get(&cfg.key()) {
                let newlines = "\n".repeat(source[range.clone()].matches('\n').count());
                let constant = if value { "all()" } else { "any()" };
                edits.add(vec![(range.start, range.end, format!("{constant}{newlines}"))]);
            }
        }
        edits.apply(source)
    }
}

struct Predicate {
    cfg: Cfg,
    range: Range<usize>,
    /// `cfg!(..)` guards code on both of its sides.
    two_sided: bool,
}

fn predicates(source: &str) -> Vec<Predicate> {
    let mut found = Vec::new();
    walk(source.parse().unwrap_or_default(), &mut |before, tree| {
        let TokenTree::Group(group) = tree else { return };
        let two_sided = called_macro(before).is_some_and(|name| name == "cfg");
        let in_attribute = matches!(before, [name] if is_word(Some(name), "cfg") || is_word(Some(name), "cfg_attr"));
        if !two_sided && !in_attribute {
            return;
        }
        let inside = trees(group.stream());
        let predicate = inside.iter().take_while(|it| !is_punct(Some(it), ',')).collect_vec();
        if let (Some(first), Some(last)) = (predicate.first(), predicate.last()) {
            let range = first.span().byte_range().start..last.span().byte_range().end;
            let cfg = Cfg::parse(predicate.into_iter().cloned().collect());
            found.extend(cfg.value().is_none().then_some(Predicate { cfg, range, two_sided }));
        }
    });
    found
}

fn spelled(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"))
}

/// One world for each way in which the source's predicates can come out, this machine's first.
/// Or, if those worlds would leave some code unseen, the reason.
pub(super) fn distinct(source: &str, rustc: &Rustc) -> Result<Result<Vec<World>, String>, Error> {
    let mut opaque = None;
    walk(source.parse().unwrap_or_default(), &mut |before, _| {
        let name = called_macro(before).filter(|it| *it == "option_env" || *it == "cfg_select");
        opaque = opaque.take().or(name.map(|name| format!("the program uses `{name}!`")));
    });
    let predicates = predicates(source);
    let (mut flags, mut by_platform) = (BTreeSet::new(), false);
    for predicate in &predicates {
        predicate.cfg.reduce(&mut |name, value| {
            by_platform |= is_platform(name);
            flags.extend((!is_platform(name)).then(|| spelled(name, value)));
            None
        });
    }
    let too_many = || Ok(Err("the program's `cfg`s combine in too many ways".to_owned()));
    match opaque {
        Some(reason) => return Ok(Err(reason)),
        None if predicates.is_empty() => return Ok(Ok(vec![World::default()])),
        None if flags.len() > MAX_WORLDS => return too_many(),
        None => {}
    }

    let mut worlds: Vec<World> = Vec::new();
    let others = PLATFORMS.map(Some).into_iter().filter(|_| by_platform);
    for platform in [None].into_iter().chain(others) {
        let defaults = rustc.print_cfg(platform)?;
        for flipped in flags.iter().powerset() {
            let mut holds = |name: &str, value: Option<&str>| {
                let atom = spelled(name, value);
                Some(defaults.lines().any(|it| it == atom) != flipped.contains(&&atom))
            };
            let values = predicates
                .iter()
                .map(|it| Some((it.cfg.key(), it.cfg.reduce(&mut holds).value()?)));
            let Some(values) = values.collect::<Option<BTreeMap<_, _>>>() else {
                return Ok(Err("a macro builds a `cfg` from its arguments".to_owned()));
            };
            if worlds.iter().all(|it| it.values != values) {
                let flipped = flipped.iter().map(|it| it.as_str());
                worlds.push(World {
                    name: platform.into_iter().chain(flipped).join(" and "),
                    values,
                });
            }
        }
    }
    if worlds.len() > MAX_WORLDS {
        return too_many();
    }
    for predicate in &predicates {
        let key = predicate.cfg.key();
        let seen = |value| worlds.iter().any(|it| it.values[&key] == value);
        if !seen(true) || (predicate.two_sided && !seen(false)) {
            let spelling = source[predicate.range.clone()].split_whitespace().join(" ");
            return Ok(Err(format!("`cfg({spelling})` guards code for a rare platform")));
        }
    }
    Ok(Ok(worlds))
}
