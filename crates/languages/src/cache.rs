//! Folders named after what was built in them.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::Error;

/// A name that changes with any of the parts.
pub(crate) fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut sum = Sha256::new();
    for part in parts {
        sum.update((part.as_ref().len() as u64).to_le_bytes());
        sum.update(part);
    }
    format!("{:.32x}", sum.finalize())
}

/// One folder of the cache, which no other process builds in while this lives.
pub(crate) struct Entry {
    pub(crate) folder: PathBuf,
    _lock: File,
}

impl Entry {
    pub(crate) fn open(cache: &Path, name: &str) -> Result<Self, Error> {
        let folder = cache.join(name);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(Error::at(&folder))?;
        Ok(Self { folder, _lock: lock })
    }

    /// An empty folder in it, without what an interrupted build may have left.
    pub(crate) fn fresh(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.folder.join(name);
        match fs::remove_dir_all(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => fs::create_dir(&path),
        }
        .map_err(Error::at(&path))?;
        Ok(path)
    }

    /// What the last whole build noted, if there was one.
    pub(crate) fn note(&self) -> Option<String> {
        fs::read_to_string(self.folder.join("built")).ok()
    }

    pub(crate) fn set_note(&self, note: &str) -> Result<(), Error> {
        fogboard_files::write(&self.folder.join("built"), note).map_err(Error::at(&self.folder))
    }

    /// Where the build belongs that read the files in `rules`, as those files are now.
    pub(crate) fn variant(&self, home: &Path, rules: &str) -> PathBuf {
        let sum = |path: &String| fs::read(home.join(path)).map(|bytes| digest([bytes]));
        let sums =
            inputs(rules).into_iter().flat_map(|path| [sum(&path).unwrap_or_default(), path]);
        self.folder.join(digest(sums))
    }
}

/// The files that the first rule of a makefile depends on.
fn inputs(rules: &str) -> Vec<String> {
    let rules = rules.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
    let first = rules.lines().next().and_then(|rule| rule.split_once(": "));
    let words = first.unwrap_or_default().1.split_ascii_whitespace();
    words.map(|word| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_gives_its_files_unescaped() {
        let rules = "/a\\ b/main: sol.cpp my\\ lib.h \\\n ../c\\#$$.h\n\nsol.cpp:\n";
        assert_eq!(inputs(rules), ["sol.cpp", "my lib.h", "../c#$.h"]);
    }

    #[test]
    fn parts_do_not_run_together() {
        assert_ne!(digest(["ab", "c"]), digest(["a", "bc"]));
    }
}
