//! Builds with the tools that every machine with these tests has: rustc and sh.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use fogboard_languages::{Builder, Program};
use tempfile::TempDir;

fn builder(cache: &TempDir) -> Builder<'static> {
    Builder::new(256 << 20).with_cache(cache.path().into())
}

fn output(program: &Program) -> String {
    String::from_utf8(program.command().output().unwrap().stdout).unwrap()
}

fn files(files: &[(&str, &str)]) -> BTreeMap<PathBuf, Vec<u8>> {
    files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn a_build_is_reused_until_the_source_or_an_included_file_changes() {
    let cache = TempDir::new().unwrap();
    let build = |word: &str| {
        let folder = TempDir::new().unwrap();
        let source = folder.path().join("-my solution.v2.rs");
        fs::write(&source, "fn main() { print!(include_str!(\"a word\")); }").unwrap();
        fs::write(folder.path().join("a word"), word).unwrap();
        // Some disks mark every file as executable.
        fs::set_permissions(&source, fs::Permissions::from_mode(0o755)).unwrap();
        let program = builder(&cache).program(source.as_os_str()).unwrap();
        assert_eq!(output(&program), word);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        (fs::metadata(&program.path).unwrap().modified().unwrap(), program)
    };
    let [first, other, again] = ["one", "two", "one"].map(build);
    assert_ne!(first.1, other.1);
    assert_eq!(first, again);
}

#[test]
fn a_compile_error_has_the_compilers_words_every_time() {
    let (cache, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let source = folder.path().join("bad.rs");
    fs::write(&source, "fn main() { unknown_name }").unwrap();
    for _ in 0..2 {
        let error = builder(&cache).program(source.as_os_str()).unwrap_err().to_string();
        assert!(error.starts_with("`rustc` failed") && error.contains("bad.rs:1:13"), "{error}");
    }
}

#[test]
fn commands_and_executable_scripts_stay_as_they_are() {
    let (cache, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let script = folder.path().join("script.py");
    fs::write(&script, "#!/bin/sh\n").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    for word in [script.as_os_str(), "cat".as_ref(), "missing.cpp".as_ref()] {
        assert_eq!(builder(&cache).program(word).unwrap(), Program::new(word));
    }
}

#[test]
fn a_build_script_runs_once_in_the_folder_that_its_program_stays_in() {
    let cache = TempDir::new().unwrap();
    let build = "echo built >>log; echo \"cat '$PWD/log' '$PWD/data/word'\" >run";
    let files = files(&[("build", build), ("data/word", "word")]);
    for _ in 0..2 {
        assert_eq!(output(&builder(&cache).folder(&files).unwrap()), "built\nword");
    }
}

#[test]
fn a_folder_that_makes_no_program_says_why() {
    let cache = TempDir::new().unwrap();
    for (given, reason) in [
        (&[("README", "")][..], "no source in a known language"),
        (&[("a.c", ""), ("b.py", "")], "both C and Python"),
        (&[("a.py", ""), ("b.py", "")], "none is __main__.py"),
        (&[("build", "true")], "no file named `run`"),
        (&[("build", "echo no cc >&2; exit 3")], "exit status: 3:\nno cc"),
    ] {
        let error = builder(&cache).folder(&files(given)).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
