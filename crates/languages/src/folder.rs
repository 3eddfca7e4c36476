//! A program made of several files, as an ICPC package has them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::builder::{Job, starts_itself};
use crate::{Builder, Error, Language, Program};

impl Builder<'_> {
    /// Builds a program from the contents of its files, by their relative paths.
    ///
    /// If they have a script named `build` or `run`, the first is run in a copy of them, and the
    /// second is the program. Otherwise the sources at the top must be in one language.
    ///
    /// # Errors
    /// If the files make no program, if the build fails, or if the cache cannot be written.
    pub fn folder(&self, files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<Program, Error> {
        let has = |name: &str| files.contains_key(Path::new(name));
        let sources = if has("build") || has("run") { None } else { Some(sources(files)?) };
        let contents =
            files.iter().flat_map(|(name, bytes)| [name.as_os_str().as_encoded_bytes(), bytes]);
        let entry = self.entry(sources.as_ref().map(|(language, _)| *language), contents)?;
        let home = &entry.folder.join("files");
        let job =
            sources.as_ref().map(|(language, sources)| Job { language, home, sources, out: home });
        if entry.note().is_none() {
            entry.fresh("files")?;
            for (name, bytes) in files {
                let path = home.join(name);
                let made = fs::create_dir_all(path.parent().unwrap_or(home));
                made.and_then(|()| fs::write(&path, bytes)).map_err(Error::at(&path))?;
                allow_running(&path)?;
            }
            if let Some(job) = &job {
                self.compile(job)?;
            } else if has("build") {
                self.run_tool("build", script(home.join("build")).command().current_dir(home))?;
            }
            entry.set_note("")?;
        }
        match job {
            Some(job) => self.runner(&job),
            None if home.join("run").is_file() => Ok(script(home.join("run"))),
            None => Err(Error::NoProgram("the `build` script made no file named `run`".into())),
        }
    }
}

/// The language, and its sources with the main one first.
fn sources(files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<(&'static Language, Vec<PathBuf>), Error> {
    let at_top = files.keys().filter(|name| name.components().count() == 1);
    let (languages, mut sources): (Vec<_>, Vec<_>) =
        at_top.filter_map(|name| Some((Language::of(name)?, name.clone()))).unzip();
    let no_program = |reason: String| Err(Error::NoProgram(reason));
    let Some(&language) = languages.first() else {
        return no_program("it has no `run` script, and no source in a known language".into());
    };
    if let Some(other) = languages.iter().find(|other| other.name != language.name) {
        return no_program(format!("it has sources in both {} and {}", language.name, other.name));
    }
    let rank = |name: &PathBuf| match name.file_stem() {
        _ if name.as_os_str() == language.entry => 0,
        Some(stem) if stem.eq_ignore_ascii_case("main") => 1,
        _ => 2,
    };
    sources.sort_by_key(rank);
    if sources.len() > 1 && rank(&sources[0]) == 2 && language.build.contains(&"{main}") {
        return no_program(format!("it has several sources, and none is {}", language.entry));
    }
    Ok((language, sources))
}

fn script(path: PathBuf) -> Program {
    if starts_itself(&path) {
        Program::new(path)
    } else {
        Program { path: "sh".into(), args: vec![path.into()] }
    }
}

/// Archives lose the right to run a file, so every copy gets it.
#[cfg(unix)]
fn allow_running(path: &Path) -> Result<(), Error> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(0o700)).map_err(Error::at(path))
}

#[cfg(not(unix))]
fn allow_running(_: &Path) -> Result<(), Error> {
    Ok(())
}
