//! The CPU time of `fogboard bundle` after an edit, against that of `cargo build`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::measure::{heading, median, row, time};
use super::submissions::compile;
use crate::workspace;

const ROUNDS: usize = 3;
/// What AtCoder accepts, so that every program gets a size.
const LIMIT: &str = "--limit=524288";

pub fn run(fogboard: &Path) -> Result<()> {
    let (original, copy) =
        (workspace::path("xtask/contest"), workspace::path("target/bench/contest"));
    fs::create_dir_all(copy.join("src/bin"))?;
    fs::copy(original.join("Cargo.toml"), copy.join("Cargo.toml"))?;
    fs::write(copy.join("input"), "3 4\n")?;
    let mut files = Vec::new();
    for entry in fs::read_dir(original.join("src/bin"))? {
        files.push(entry?.path());
    }
    files.sort();

    heading(&["Program", "Bytes", "`fogboard bundle`", "`cargo build`", "Ratio"])?;
    for file in files {
        let name = file.file_stem().and_then(|it| it.to_str()).context("a binary has a name")?;
        let source = fs::read_to_string(&file)?;
        let (mut bundle, mut build) = (Command::new(fogboard), Command::new(env!("CARGO")));
        bundle.args(["bundle", "--output=bundle.rs", LIMIT]).stdout(Stdio::null());
        build.args(["build", "--quiet"]);
        let mut commands = [bundle, build];
        for command in &mut commands {
            command.args(["--bin", name]).current_dir(&copy).env("CARGO_TARGET_DIR", "target");
        }
        let mut times = [const { Vec::new() }; 2];
        for round in 0..=ROUNDS {
            let edit = format!("fn main() {{\n    std::hint::black_box({round});");
            fs::write(
                copy.join(format!("src/bin/{name}.rs")),
                source.replace("fn main() {", &edit),
            )?;
            for (command, times) in commands.iter_mut().zip(&mut times) {
                times.push(cpu_time(command)?);
            }
        }
        // The first round builds the dependencies.
        let [ours, theirs] = times.map(|it| median(it[1..].to_vec()));

        let text = fs::read_to_string(copy.join("bundle.rs"))?;
        let printed = |program: &Path| {
            let input = File::open(copy.join("input"))?;
            anyhow::Ok(time(Command::new(program).stdin(input).stdout(Stdio::piped()))?.1)
        };
        let (bundled, built) =
            (compile(&copy.join("bundle"), &text, "0")?, copy.join("target/debug"));
        ensure!(printed(&bundled)? == printed(&built.join(name))?, "the bundle of {name} differs");
        row(&[
            name,
            &(text.len() + text.lines().count()).to_string(),
            &format!("{ours:.1?}"),
            &format!("{theirs:.1?}"),
            &format!("{:.0}", ours.div_duration_f64(theirs)),
        ])?;
    }
    Ok(())
}

/// The user and system time of a command and of all that it starts.
fn cpu_time(command: &mut Command) -> Result<Duration> {
    let so_far = || {
        let status = fs::read_to_string("/proc/self/stat").context("this part needs Linux")?;
        let fields = status.rsplit(") ").next().unwrap_or_default().split(' ');
        // The times of the children that have ended, in hundredths of a second.
        let ticks: Result<u64, _> = fields.skip(13).take(2).map(str::parse::<u64>).sum();
        anyhow::Ok(Duration::from_millis(10 * ticks?))
    };
    let before = so_far()?;
    time(command)?;
    Ok(so_far()? - before)
}
