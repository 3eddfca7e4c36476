//! Small packages of both formats.

use std::fs;
use std::path::Path;
use std::time::Duration;

use fogboard_package::{Error, Package};

const NEW: &str = "problem_format_version: 2025-09\ntype: interactive\n";

/// Reads a smallest package with these files added or replaced.
fn read(files: &[(&str, &str)]) -> Result<Package, Error> {
    let folder = tempfile::tempdir().unwrap();
    let least = [("problem.yaml", NEW), ("output_validators/a/run", ""), ("data/secret/1.in", "")];
    for (name, text) in least.iter().chain(files) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Package::read(folder.path())
}

fn tests(package: &Package) -> Vec<String> {
    let words = package.tests.iter().map(|test| {
        [&[test.name.clone()][..], &test.validator_args, &test.args].concat().join(" ")
    });
    words.collect()
}

#[test]
fn a_legacy_package_adds_a_groups_flags_to_the_problems() {
    let package = read(&[
        ("problem.yaml", "validation: custom interactive\nvalidator_flags: a b\nlimits:\n"),
        ("domjudge-problem.ini", "color = red\r\ntimelimit = '2.5'\r\n"),
        ("data/testdata.yaml", "output_validator_flags: c"),
        ("data/sample/2.in", ""),
        ("data/sample/3.interaction", ""),
        ("data/secret/0/testdata.yaml", "output_validator_flags: {name: a, flags: d e}"),
        ("data/secret/0/deep/testdata.yaml", "# nothing"),
        ("data/secret/0/deep/9.in", ""),
        ("data/secret/1-big.in", ""),
        ("data/secret/._1.in", ""),
        ("data/invalid_input/1.in", ""),
    ]);
    let package = package.unwrap();
    assert_eq!(
        tests(&package),
        ["sample/2 a b c", "secret/0/deep/9 a b d e", "secret/1 a b c", "secret/1-big a b c"]
    );
    assert_eq!((package.time, package.memory), (Some(Duration::from_millis(2500)), None));
}

#[test]
fn a_new_package_has_limits_constants_and_settings_for_one_test() {
    let yaml = "\u{feff}problem_format_version: 2025-09\r\ntype: [pass-fail, interactive]\r\n\
        limits: {time_limit: 3, memory: 512}\r\nconstants: {n: 100, y: {value: 0.5, tex: half}}";
    let package = read(&[
        ("problem.yaml", yaml),
        ("output_validator/judge.py", "{{n}} {{y}} {{y.tex}} {{z}}"),
        ("data/secret/test_group.yaml", "output_validator_args: [--most, {{n}}, n, 010, 1e-6]"),
        ("data/secret/2.in", ""),
        ("data/secret/2.yaml", "output_validator_args: []\nargs: [easy]"),
    ]);
    let package = package.unwrap();
    assert_eq!(tests(&package), ["secret/1 --most 100 n 010 1e-6", "secret/2 easy"]);
    assert_eq!((package.time, package.memory), (Some(Duration::from_secs(3)), Some(512 << 20)));
    assert_eq!(package.validator[Path::new("judge.py")], b"100 0.5 half {{z}}");
}

#[test]
fn what_could_be_misjudged_is_refused_with_the_reason() {
    for (name, text, reason) in [
        ("problem.yaml", "", "not interactive"),
        ("problem.yaml", "type: [interactive, scoring]", "scoring problems"),
        ("problem.yaml", "validation: custom interactive score", "scoring problems"),
        ("problem.yaml", "type: interactive multi-pass", "multi-pass problems"),
        ("problem.yaml", "problem_format_version: 2031-01", "version `2031-01`"),
        ("problem.yaml", "type: interactive\nlimits:\n  memory: lots", "line 3"),
        ("problem.yaml", "type: interactive\nlimits:\n  time_limit: -1", "from 0.001"),
        ("problem.yaml", "type: interactive\nname: [", "line 2"),
        (".timelimit", "soon", "line 1: expected a number"),
        ("output_validators/b/run", "", "more than one output validator"),
        ("include/cpp/grader.cpp", "", "included with every solution"),
        ("data/secret/1.files/map", "", "files that a test gives"),
        ("data/testdata.yaml", "grading: custom", "custom graders"),
        ("data/testdata.yaml", "grader_flags: ignore_sample", "`ignore_sample`"),
    ] {
        let error = read(&[(name, text)]).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
