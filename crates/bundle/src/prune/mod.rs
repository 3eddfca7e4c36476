//! Decides which units stay.
//!
//! Names give a first answer that is safe but generous, the *baseline*. The compiler then narrows
//! it, under one condition: in every [world](worlds), the program must compile to the same
//! unoptimised code as the baseline does. So the search is free to guess.

mod blame;
mod search;
mod worlds;

use cargo_metadata::diagnostic::Diagnostic;

use crate::output::{Listing, Printer};
use crate::program::{Kind, Program, Set};
use crate::rustc::{Goal, Rustc};
use crate::tokens::find_obstacle;
use crate::{Edition, Error};
pub(crate) use worlds::World;

pub(crate) struct Pruned {
    pub live: Set,
    /// An edition under which the program compiles.
    pub edition: Edition,
    /// The worlds in which it was compiled, this machine's first.
    pub worlds: Vec<World>,
    /// Why only names could be used, if so.
    pub note: Option<String>,
}

pub(crate) fn prune(program: &Program, rustc: &Rustc) -> Result<Pruned, Error> {
    let baseline = program.reach(|_| true);
    refuse_obstacles(program, &baseline)?;
    let printer = Printer::new(program);
    let listing = printer.probe(&baseline, &baseline);

    let newest = baseline.iter().any(|&id| program.crate_of(id).is_2024());
    let mut editions = [Edition::Rust2021, Edition::Rust2024];
    editions.rotate_left(usize::from(newest));
    let (mut edition, mut outcome) =
        (editions[0], rustc.compile(&listing.text, editions[0], Goal::Inspect)?);
    if !outcome.errors.is_empty() {
        let other = rustc.compile(&listing.text, editions[1], Goal::Inspect)?;
        if !other.errors.is_empty() {
            return Err(failure(program, rustc, &listing, &outcome.errors));
        }
        (edition, outcome) = (editions[1], other);
    }

    let by_names = |reason: &str| {
        let note = format!("pruned by names alone, which keeps more, because {reason}");
        Ok(Pruned {
            live: baseline.clone(),
            edition,
            worlds: vec![World::default()],
            note: Some(note),
        })
    };
    let worlds = match worlds::distinct(&listing.text, rustc)? {
        Ok(worlds) => worlds,
        Err(reason) => return by_names(&reason),
    };
    let mut outcomes = vec![outcome];
    for world in &worlds[1..] {
        let outcome = rustc.compile(&world.impose(&listing.text), edition, Goal::Inspect)?;
        if !outcome.errors.is_empty() {
            return by_names(&format!("the code for {world} does not compile on this machine"));
        }
        outcomes.push(outcome);
    }
    let bench = search::Bench {
        program,
        printer: &printer,
        rustc,
        baseline: &baseline,
        edition,
        worlds: &worlds,
    };
    let live = search::narrow(bench, &listing, &outcomes)?;
    Ok(Pruned { live, edition, worlds, note: None })
}

fn procedural(name: &str) -> Error {
    let reason = "it is a procedural macro, which runs inside the compiler; write out the code \
                  that it generates (`cargo expand` shows it), or use `macro_rules!`";
    Error::Unsupported { name: name.to_owned(), reason: reason.to_owned() }
}

fn refuse_obstacles(program: &Program, live: &Set) -> Result<(), Error> {
    for &id in live {
        let name = &program.crate_of(id).package.name;
        if let Kind::Procedural = program.units[id].kind {
            return Err(procedural(name));
        }
        if let Some(reason) = find_obstacle(program.units[id].tokens.clone()) {
            return Err(Error::Unsupported { name: name.to_string(), reason });
        }
    }
    Ok(())
}

/// The error for a baseline that does not compile.
fn failure(program: &Program, rustc: &Rustc, listing: &Listing, errors: &[Diagnostic]) -> Error {
    // `#[macro_use]` brings in procedural macros whose names only the compiler knows.
    let missing = ["cannot find macro", "cannot find derive macro", "cannot find attribute"];
    let culprit =
        errors.iter().filter(|it| missing.iter().any(|start| it.message.starts_with(start)));
    let users = culprit.flat_map(|it| &it.spans).filter_map(|span| listing.unit_at(span));
    let used = users.flat_map(|id| program.crate_of(id).dependencies.values());
    let mut crates =
        used.flat_map(|it| std::iter::once(it).chain(program.crates[*it].dependencies.values()));
    match crates.find(|&&it| program.crates[it].target.is_proc_macro()) {
        Some(&index) => procedural(&program.crates[index].package.name),
        None => listing.broken(program, rustc, errors),
    }
}
