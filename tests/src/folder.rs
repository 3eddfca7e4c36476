use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{Finished, fogboard_path};

/// A temporary folder in which `fogboard` runs.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(TempDir::new().expect("a temporary folder can be made"))
    }
}

impl Folder {
    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Puts a file in it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path().join(name), contents).expect("the folder is writable");
        self
    }

    /// The text of one of its files.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `fogboard` with the words of `args`, then `--` and the `solution` unless that is empty.
    pub fn command(&self, args: &str, solution: &[&str]) -> Command {
        let mut command = Command::new(fogboard_path());
        command.current_dir(self.path()).args(args.split_whitespace());
        command.env("XDG_CACHE_HOME", fogboard_path().with_file_name("test-cache"));
        command.args(solution.first().map(|_| "--")).args(solution);
        command
    }

    /// Runs that [`Folder::command`] with no input.
    pub fn run(&self, args: &str, solution: &[&str]) -> Finished {
        Finished::of(&mut self.command(args, solution), "")
    }
}
