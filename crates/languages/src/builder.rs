//! From a source file to a command.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::slice;
use std::time::Duration;

use fogboard_process::{Cancellation, Child, Event, Limits, java_flags};

use crate::cache::{Entry, digest};
use crate::table::Place;
use crate::{Error, Language, java};

/// What a compiler or a build script may use.
const LIMITS: Limits = Limits::new(Duration::from_secs(120), 4 << 30, Duration::from_secs(60));

/// The most bytes that are kept of what it prints.
const MOST_WORDS: usize = 16 << 10;

/// A program that is ready to start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The executable. No shell reads it.
    pub path: OsString,
    /// The arguments that come before any of the caller's.
    pub args: Vec<OsString>,
}

impl Program {
    /// An executable without arguments.
    pub fn new(path: impl Into<OsString>) -> Self {
        Self { path: path.into(), args: Vec::new() }
    }

    /// A command that starts it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        command
    }
}

/// Builds programs. A build may take 2 minutes of CPU time and 4 GB.
#[derive(Clone, Debug)]
pub struct Builder<'a> {
    cache: Option<PathBuf>,
    memory: u64,
    cancellation: Cancellation<'a>,
}

/// The sources of one program, and where it is built.
pub(crate) struct Job<'a> {
    pub(crate) language: &'static Language,
    /// The folder that holds them.
    pub(crate) home: &'a Path,
    /// Their names, the main one first.
    pub(crate) sources: &'a [PathBuf],
    pub(crate) out: &'a Path,
}

impl<'a> Builder<'a> {
    /// For programs that may use `memory` bytes, which bounds Java's heap. Builds are kept in
    /// `fogboard/builds` in the user's cache folder.
    pub fn new(memory: u64) -> Self {
        let cache = dirs::cache_dir().map(|folder| folder.join("fogboard/builds"));
        Self { cache, memory, cancellation: Cancellation::NEVER }
    }

    /// Keeps the builds in this folder instead.
    #[must_use]
    pub fn with_cache(self, folder: PathBuf) -> Self {
        Self { cache: Some(folder), ..self }
    }

    /// Gives up a build when this applies.
    #[must_use]
    pub fn with_cancellation(self, cancellation: Cancellation<'a>) -> Self {
        Self { cancellation, ..self }
    }

    /// The program that the first word of a command stands for. A source file is built, unless the
    /// cache has a build of the same text and the same included files. Anything else stays as it
    /// is, and so does an executable script with a `#!` line.
    ///
    /// # Errors
    /// If the compiler is missing or fails, or if the cache cannot be written.
    pub fn program(&self, word: &OsStr) -> Result<Program, Error> {
        let Some(language) = Language::of(word.as_ref()).filter(|_| Path::new(word).is_file())
        else {
            return Ok(Program::new(word));
        };
        let path = path::absolute(word).map_err(Error::at(word))?;
        if is_executable(&path) && starts_itself(&path) {
            return Ok(Program::new(path));
        }
        let text = fs::read(&path).map_err(Error::at(word))?;
        let (home, name) = (path.parent().unwrap_or(&path), path.file_name().unwrap_or(word));
        let entry = self.entry(Some(language), [name.as_encoded_bytes(), &text])?;
        let built = entry.note().map(|rules| entry.variant(home, &rules));
        let out = match built.filter(|out| out.is_dir()) {
            Some(out) => out,
            None => self.build_source(language, &entry, (home, name), &text)?,
        };
        self.runner(&Job { language, home, sources: &[name.into()], out: &out })
    }

    fn build_source(
        &self,
        language: &'static Language,
        entry: &Entry,
        (home, name): (&Path, &OsStr),
        text: &[u8],
    ) -> Result<PathBuf, Error> {
        let (out, mut name) = (entry.fresh("unfinished")?, PathBuf::from(name));
        if language.place == Place::AsClass
            && let Some(class) = java::names(&String::from_utf8_lossy(text)).public
        {
            name = format!("{class}.java").into();
        }
        let is_copied = language.place != Place::AtHome;
        if is_copied {
            // Editors on Windows write a byte order mark, which javac refuses.
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
            fs::write(out.join(&name), text).map_err(Error::at(&out))?;
        }
        let sources = slice::from_ref(&name);
        self.compile(&Job {
            language,
            home: if is_copied { &out } else { home },
            sources,
            out: &out,
        })?;
        if !is_copied && !fs::read(home.join(&name)).is_ok_and(|now| now == text) {
            return Err(Error::NoProgram("the file changed while it was built; try again".into()));
        }
        let rules = fs::read(out.join("inputs.d")).unwrap_or_default();
        let rules = String::from_utf8_lossy(&rules);
        let variant = entry.variant(home, &rules);
        if !variant.is_dir() {
            fs::rename(&out, &variant).map_err(Error::at(&variant))?;
        }
        entry.set_note(&rules)?;
        Ok(variant)
    }

    /// The cache's folder for these contents, built by today's compiler with today's flags.
    pub(crate) fn entry<'b>(
        &self,
        language: Option<&'static Language>,
        contents: impl IntoIterator<Item = &'b [u8]>,
    ) -> Result<Entry, Error> {
        let cache = path::absolute(self.cache.as_ref().ok_or(Error::NoCache)?);
        let mut how = String::new();
        if let Some(language) = language {
            let tool = find(language, language.build[0])?;
            let changed = fs::metadata(&tool).and_then(|tool| tool.modified()).ok();
            how = format!("{tool:?} {changed:?} {:?}", language.build);
        }
        Entry::open(&cache.map_err(|_| Error::NoCache)?, &digest([how, digest(contents)]))
    }

    pub(crate) fn compile(&self, job: &Job<'_>) -> Result<(), Error> {
        // The compiler sees names without their folder, so that a build holds for a copy too.
        let words = self.expand(job.language.build, job, Path::new("."))?;
        let mut command = Command::new(&words[0]);
        self.run_tool(job.language.build[0], command.args(&words[1..]).current_dir(job.home))
            .map(drop)
    }

    pub(crate) fn runner(&self, job: &Job<'_>) -> Result<Program, Error> {
        let mut args = self.expand(job.language.run, job, job.home)?;
        let mut path = args.remove(0);
        if !job.language.locate.is_empty() {
            let mut command = Command::new(&path);
            let printed = self.run_tool(job.language.run[0], command.args(job.language.locate))?;
            let real = printed.lines().next_back().filter(|real| Path::new(real).is_file());
            path = real.map_or(path, Into::into);
        }
        Ok(Program { path, args })
    }

    fn expand(&self, words: &[&str], job: &Job<'_>, home: &Path) -> Result<Vec<OsString>, Error> {
        let mut sources = job.sources.iter().map(|source| home.join(source).into_os_string());
        let exe = job.out.join(format!("main{EXE_SUFFIX}"));
        let mut expanded = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let around = |mark, path: &Path| {
                let (before, after) = word.split_once(mark)?;
                Some([before.as_ref(), path.as_os_str(), after.as_ref()].join(OsStr::new("")))
            };
            match word {
                "{main}" => expanded.extend(sources.next()),
                "{sources}" => expanded.extend(&mut sources),
                "{heap}" => expanded.extend(java_flags(self.memory).map(OsString::from)),
                "{class}" => expanded.push(main_class(job)?.into()),
                _ => expanded.push(match around("{out}", job.out).or(around("{exe}", &exe)) {
                    Some(word) => word,
                    None if index == 0 => find(job.language, word)?.into(),
                    None => word.into(),
                }),
            }
        }
        Ok(expanded)
    }

    /// Runs a tool to its successful end, and gives the start of what it printed.
    pub(crate) fn run_tool(&self, name: &str, command: &mut Command) -> Result<String, Error> {
        let mut words = Vec::new();
        let mut child = Child::start(command, LIMITS).map_err(Error::at(name))?;
        let finished = child.finish(self.cancellation, |event| {
            if let Event::Stdout(bytes) | Event::Stderr(bytes) = event {
                words.extend(bytes.iter().take(MOST_WORDS - words.len()));
            }
            true
        });
        let words = String::from_utf8_lossy(words.trim_ascii_end()).into_owned();
        match finished.map_err(Error::at(name))? {
            Ok(()) => Ok(words),
            Err(failure) => Err(Error::Failed { tool: name.to_owned(), failure, words }),
        }
    }
}

fn find(language: &Language, tool: &str) -> Result<PathBuf, Error> {
    which::which(tool).map_err(|_| Error::Missing { language: language.name, tool: tool.into() })
}

fn main_class(job: &Job<'_>) -> Result<String, Error> {
    let texts = job.sources.iter().flat_map(|source| fs::read(job.home.join(source)));
    let mut classes = texts.filter_map(|text| java::names(&String::from_utf8_lossy(&text)).main);
    classes.next().ok_or_else(|| Error::NoProgram("no class has a `main` method".into()))
}

/// Whether the system can start the file, given the right. Some disks give every file that right.
pub(crate) fn starts_itself(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && (start.starts_with(b"#!") || start == *b"\x7fELF")
}

fn is_executable(path: &Path) -> bool {
    cfg!(unix) && which::which(path).is_ok()
}
