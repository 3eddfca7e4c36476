//! `fogboard hunt` on solutions whose exact worst case is known, beside other hunters.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::measure::{build, heading, row, time};

const ASSIUT: &str = "assiut-chess";

/// What a hunt reports.
#[derive(Deserialize)]
struct Found {
    result: String,
    games: u64,
    worst_case: usize,
}

/// Runs a hunt. Gives the report and the seconds that it took.
fn hunt(fogboard: &Path, args: &str, solution: &[&OsStr]) -> Result<(Found, f64)> {
    let (folder, start) = (tempfile::tempdir()?, Instant::now());
    let mut command = Command::new(std::path::absolute(fogboard)?);
    command.arg("hunt").args(args.split(' ')).args(["--json", "--seed=1", "--"]).args(solution);
    let output = command.current_dir(&folder).stderr(Stdio::inherit()).output()?;
    let found =
        serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} failed"))?;
    Ok((found, start.elapsed().as_secs_f64()))
}

/// The longest game that a learner finds in the same time on one core, or `refuted`.
fn learn(learner: &Path, solution: &[&OsStr]) -> Result<String> {
    let mut command = Command::new("taskset");
    command.args(["-c", "0"]).arg(learner).args(["10", "1"]).args(solution);
    let (_, printed) = time(command.stdout(Stdio::piped()))?;
    let word = printed.split_whitespace().nth(usize::from(!printed.starts_with("refuted")));
    Ok(word.context("the learner printed no result")?.to_owned())
}

pub fn run(learner: Option<&Path>, earlier: Option<&Path>) -> Result<()> {
    let (ours, contestant) = (build("fogboard")?, build("contestant")?);
    let hunters = [("This hunt", Some(&*ours)), ("Earlier hunt", earlier)];
    let hunters = hunters.into_iter().filter_map(|(name, path)| Some((name, path?)));

    let (submission, entropy) = (build("assiut-chess")?, build("entropy")?);
    let bulls = build("bulls-and-cows")?;
    heading(&["Solution", "Result", "Worst case", "Games", "Time"])?;
    let timed = |name: &str, fogboard: &Path, args: &str, solution: &[&OsStr]| {
        let (Found { result, games, worst_case }, seconds) = hunt(fogboard, args, solution)?;
        row(&[
            name,
            &result,
            &worst_case.to_string(),
            &games.to_string(),
            &format!("{seconds:.1} s"),
        ])
    };
    for (name, fogboard) in hunters.clone() {
        timed(&format!("{name}, our submission"), fogboard, ASSIUT, &[submission.as_ref()])?;
    }
    for problem in ["li-hua-and-chess", "find-a-mine", "treasure-hunt"] {
        let args = format!("{problem} --board 7x6");
        timed(&args, &ours, &args, &[ours.as_ref(), "run".as_ref(), problem.as_ref()])?;
    }
    timed("bulls-and-cows by entropy", &bulls, "bulls-and-cows --budget 60s", &[entropy.as_ref()])?;

    let mut columns = vec!["Solution", "Kind", "Half", "Exact"];
    columns.extend(hunters.clone().map(|(name, _)| name).chain(learner.map(|_| "Baseline")));
    heading(&columns)?;
    let (_, list) = time(Command::new(&contestant).arg("--list").stdout(Stdio::piped()))?;
    for line in list.lines() {
        let mut cells: Vec<_> = line.split('\t').map(str::to_owned).collect();
        let name = cells[0].clone();
        let solution = [contestant.as_os_str(), name.as_ref()];
        for (_, fogboard) in hunters.clone() {
            let (Found { result, worst_case, .. }, _) = hunt(fogboard, ASSIUT, &solution)?;
            cells.push(if result == "refuted" { result } else { worst_case.to_string() });
        }
        cells.extend(learner.map(|learner| learn(learner, &solution)).transpose()?);
        row(&cells.iter().map(String::as_str).collect::<Vec<_>>())?;
    }
    Ok(())
}
