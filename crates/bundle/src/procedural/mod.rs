//! Runs procedural macros on a stable compiler, which has no way to show what they expand to.
//!
//! The macro's crate is built once more, with a recorder around each macro. The compiler then runs
//! it on a file that holds nothing but the calls.

mod plugin;
mod root;
mod spacing;

use std::fmt::Write;
use std::fs;
use std::rc::Rc;

use proc_macro2::TokenStream;

use crate::cargo::{Crate, Project};
use crate::rustc::run;
pub(crate) use root::{Export, Form, exports};

/// One use of a macro.
pub(crate) struct Request {
    pub export: Rc<Export>,
    /// What stands between the brackets of an attribute or a call.
    pub arguments: TokenStream,
    /// The item under an attribute or a derive.
    pub item: TokenStream,
}

/// What a macro gave.
pub(crate) struct Expansion {
    pub code: TokenStream,
    /// For each word and literal in turn, whether hygiene hides it from the caller's variables.
    pub private: Vec<bool>,
}

/// For each request, its expansion or why there is none.
pub(crate) type Answers = Vec<Result<Expansion, String>>;

/// Runs the macros that `caller` uses, in the order of the requests.
pub(crate) fn expand(project: &Project, caller: &Crate, requests: &[Request]) -> Answers {
    let mut answers: Answers = requests.iter().map(|_| Err(String::new())).collect();
    for (index, krate) in project.crates.iter().enumerate() {
        let own = requests.iter().enumerate().filter(|it| it.1.export.krate == index);
        let (places, own): (Vec<_>, Vec<_>) = own.unzip();
        if own.is_empty() {
            continue;
        }
        let results = record(project, krate, caller, &own)
            .unwrap_or_else(|reason| own.iter().map(|_| Err(reason.clone())).collect());
        places.into_iter().zip(results).for_each(|(place, result)| answers[place] = result);
    }
    answers
}

fn record(
    project: &Project,
    krate: &Crate,
    caller: &Crate,
    requests: &[&Request],
) -> Result<Answers, String> {
    let plugin = plugin::build(project, krate)?;
    let scratch = tempfile::tempdir().map_err(|it| it.to_string())?;
    // Each is run a second time, to see whether its input alone decides what it gives.
    let mut calls = String::new();
    for (number, Request { export, arguments, item }) in requests.iter().chain(requests).enumerate()
    {
        let _ = writeln!(
            calls,
            "::plugin::{}! {{ {number} ({arguments}) ({item}) }}",
            export.recorder()
        );
    }
    let file = scratch.path().join("calls.rs");
    fs::write(&file, format!("extern crate plugin;\n{calls}")).map_err(|it| it.to_string())?;

    let mut toolchain = project.toolchain.bare();
    toolchain.add_library(Some("plugin"), &plugin);
    let mut command = toolchain.command();
    command.arg(&file).arg("--out-dir").arg(scratch.path());
    command.args(["--crate-type=lib", "--emit=metadata", "--cap-lints=allow"]);
    command.arg(format!("--edition={}", caller.target.edition)).current_dir(&project.root);
    command.envs(caller.environment()).env("FOGBOARD_RECORDS", scratch.path());
    let log = run(&mut command).map_err(|it| it.to_string())?.stderr;

    let read = |number: usize| {
        fs::read_to_string(scratch.path().join(number.to_string())).map_err(|_| {
            let log = String::from_utf8_lossy(&log);
            let message = log.lines().find_map(|it| Some(it.split_once("message: ")?.1));
            format!(
                "it fails when run alone: {}",
                message.or(log.lines().next()).unwrap_or_default()
            )
        })
    };
    let answer = |number: usize| {
        let text = read(number)?;
        if text != read(number + requests.len())? {
            return Err("it gives other code each time that it runs".to_owned());
        }
        let (marks, code) = text.split_once('\n').unwrap_or_default();
        let code = spacing::tighten(code).ok_or("what it gives cannot be written as text")?;
        Ok(Expansion { code, private: marks.chars().map(|it| it == 'p').collect() })
    };
    Ok((0..requests.len()).map(answer).collect())
}
