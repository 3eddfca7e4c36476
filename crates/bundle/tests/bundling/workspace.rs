//! A fixture as a real cargo workspace in a temporary directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fogboard_bundle::{Bundle, Edition, Error, Options};
use tempfile::TempDir;

pub struct Workspace(TempDir);

impl Workspace {
    /// Unpacks a fixture, in which each file starts with a line `//- PATH`. A file marked
    /// `//- PATH windows` is saved with a byte-order mark, CRLF and no final newline.
    pub fn new(fixture: &str) -> Self {
        let workspace = Self(tempfile::Builder::new().prefix("a räum ").tempdir().unwrap());
        for file in fixture.replace("\r\n", "\n").split("//- ").skip(1) {
            let (header, text) = file.split_once('\n').unwrap();
            match header.strip_suffix(" windows") {
                Some(path) => workspace
                    .write(path, &format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))),
                None => workspace.write(header, text),
            }
        }
        // Registry crates come from the cache that building these tests has filled.
        workspace.write(".cargo/config.toml", "net.offline = true");
        workspace
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, text: &str) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    /// Makes a directory a git repository, and gives its URL.
    pub fn commit(&self, relative: &str) -> String {
        let directory = self.path(relative);
        let settings = ["user.name=test", "user.email=test@localhost", "commit.gpgsign=false"];
        for arguments in [&["init"][..], &["add", "."], &["commit", "--message=Start"]] {
            let mut git = Command::new("git");
            git.args(settings.iter().flat_map(|it| ["-c", it])).args(arguments);
            // A git hook that runs the tests sets these, and they would point at its repository.
            succeed(git.current_dir(&directory).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE"));
        }
        // Offline, cargo clones nothing, not even from this machine.
        self.write(".cargo/config.toml", "");
        let path = directory.to_str().unwrap().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn options(&self, package: &str) -> Options {
        Options::default().manifest_path(self.path("Cargo.toml")).package(package)
    }

    pub fn bundle(&self, package: &str) -> Bundle {
        Bundle::new(&self.options(package)).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn error(&self, options: &Options) -> Error {
        Bundle::new(options).map(|it| it.size()).expect_err("bundling fails")
    }

    /// What the package prints when cargo builds it with these compiler flags.
    pub fn cargo_output(&self, package: &str, flags: &[&str]) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--target-dir=target", "--package", package]);
        cargo
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env("CARGO_PROFILE_DEV_DEBUG", "0");
        let output = succeed(cargo.current_dir(self.0.path())).0;
        assert!(!output.is_empty(), "the fixture prints something");
        output
    }

    /// Bundles a package, and checks that under both editions the bundle compiles without a
    /// warning and prints what cargo's build prints.
    pub fn bundle_and_compare(&self, package: &str) -> Bundle {
        let (bundle, expected) = (self.bundle(package), self.cargo_output(package, &[]));
        assert_eq!(
            bundle.editions(),
            [Edition::Rust2021, Edition::Rust2024],
            "{:?}",
            bundle.notes()
        );
        for &edition in bundle.editions() {
            assert_eq!(output(bundle.source(), edition, &[]), expected, "{}", bundle.source());
        }
        let directory = self.0.path().file_name().unwrap().to_str().unwrap();
        assert!(!bundle.source().contains(directory), "a local path is in the bundle");
        bundle
    }
}

/// What a single file prints when a bare rustc builds it, far from any workspace.
pub fn output(source: &str, edition: Edition, flags: &[&str]) -> String {
    let directory = tempfile::tempdir().unwrap();
    let (file, program) = (directory.path().join("main.rs"), directory.path().join("main.exe"));
    fs::write(&file, source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.arg(format!("--edition={edition}")).args(flags).arg(file).arg("-o").arg(&program);
    assert_eq!(succeed(&mut rustc).1, "", "rustc warns about:\n{source}");
    succeed(&mut Command::new(Path::new(&program))).0
}

fn succeed(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{command:?} failed:\n{stderr}");
    (String::from_utf8(output.stdout).unwrap(), stderr)
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} should not be in:\n{text}");
    }
}
