//! The files of the output validator.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;
use crate::text::{self, Constants};

const MOST_BYTES: u64 = 256 << 20;

pub(crate) fn read(
    package: &Path,
    constants: &Constants,
) -> Result<BTreeMap<PathBuf, Vec<u8>>, Error> {
    let program = &find(package)?;
    let top = if program.is_dir() { program } else { program.parent().unwrap_or(program) };
    let walk = WalkDir::new(program).follow_links(true).into_iter();
    let (mut files, mut total) = (BTreeMap::new(), 0);
    for entry in walk.filter_entry(|entry| !text::is_ignored(entry.file_name())) {
        let entry = entry.map_err(|error| Error::new(program, error))?;
        let path = entry.path();
        if entry.file_type().is_file() {
            total += entry.metadata().map_or(0, |file| file.len());
            if total > MOST_BYTES {
                return Err(Error::new(program, "it is larger than 256 MB"));
            }
            let bytes = fs::read(path).map_err(|error| Error::new(path, error))?;
            let filled = bytes.utf8_chunks().flat_map(|chunk| {
                [constants.fill_in(chunk.valid()).into_bytes(), chunk.invalid().to_vec()].concat()
            });
            files.insert(path.strip_prefix(top).unwrap_or(path).into(), filled.collect());
        }
    }
    Ok(files)
}

/// The file or folder of the one validator.
fn find(package: &Path) -> Result<PathBuf, Error> {
    let (new, legacy) = (package.join("output_validator"), package.join("output_validators"));
    match (&text::entries(&new)?[..], &text::entries(&legacy)?[..]) {
        // The drafts kept the legacy format's inner folder.
        ([inner], _) if inner.is_dir() => Ok(inner.clone()),
        ([_, ..], _) => Ok(new),
        ([], [only]) => Ok(only.clone()),
        ([], []) => Err(Error::new(package, "there is no program in output_validator(s)")),
        ([], _) => Err(Error::unsupported(&legacy, "more than one output validator")),
    }
}
