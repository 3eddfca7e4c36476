//! One `cargo check` of the package as it stands.
//!
//! It reports the author's own mistakes in their own files, runs the build scripts, and collects
//! the fixes that `cargo fix --edition` would make. Those are applied in memory only.

use std::path::Path;

use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel};
use itertools::Itertools;

use super::{Cargo, Project};
use crate::{Error, rustc};

/// The lints whose fixes make older code mean the same in every later edition.
const MIGRATIONS: [&str; 16] = [
    "absolute_paths_not_starting_with_crate",
    "anonymous_parameters",
    "keyword_idents",
    "array_into_iter",
    "bare_trait_objects",
    "ellipsis_inclusive_range_patterns",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_prelude_collisions",
    "boxed_slice_into_iter",
    "deprecated_safe_2024",
    "if_let_rescope",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "rust_2024_incompatible_pat",
    "unsafe_attr_outside_unsafe",
];

pub(super) fn run(
    cargo: &Cargo,
    selection: &[String],
    target_directory: &Path,
    project: &mut Project,
) -> Result<(), Error> {
    let flags = MIGRATIONS.iter().map(|lint| format!("\x1f--force-warn={lint}")).join("");
    let mut command = cargo.command("check");
    // Less verbose, cargo repeats a registry crate's warnings only when it rebuilds the crate.
    command.arg("-vv");
    command.args(selection).args([
        "--message-format=json",
        "--bin",
        &project.crates[0].target.name,
    ]);
    command.arg("--target-dir").arg(target_directory).env("CARGO_INCREMENTAL", "0");
    command.env("CARGO_ENCODED_RUSTFLAGS", format!("--cap-lints=allow{flags}"));
    let output = rustc::run(&mut command)?;

    let mut complaints = String::new();
    for message in Message::parse_stream(&output.stdout[..]).flatten() {
        match message {
            Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                complaints.extend(it.message.rendered);
            }
            Message::CompilerMessage(it) => record_migration(&it.message, project),
            Message::BuildScriptExecuted(script) => {
                for krate in
                    project.crates.iter_mut().filter(|it| it.package.id == script.package_id)
                {
                    krate.script_cfgs.clone_from(&script.cfgs);
                    krate.script_env = script.env.iter().cloned().collect();
                }
            }
            _ => {}
        }
    }
    if output.status.success() {
        return Ok(());
    }
    if complaints.is_empty() {
        let log = String::from_utf8_lossy(&output.stderr);
        complaints = log.lines().skip_while(|line| !line.starts_with("error")).join("\n");
    }
    let name = &project.crates[0].package.name;
    Err(Error::Toolchain(format!("`{name}` does not build:\n\n{}", complaints.trim_end())))
}

fn record_migration(warning: &Diagnostic, project: &mut Project) {
    let certain = |help: &&Diagnostic| {
        let mut trust = help.spans.iter().map(|span| &span.suggestion_applicability);
        trust.all(|it| *it == Some(Applicability::MachineApplicable))
            && help.spans.iter().map(|span| &span.file_name).all_equal_value().is_ok()
    };
    if let Some(help) = warning.children.iter().find(certain)
        && let Ok(file) = project.root.join(&help.spans[0].file_name).canonicalize()
    {
        project.migrations.entry(file).or_default().suggest(&help.spans);
    }
}
