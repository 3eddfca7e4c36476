//! Says whose code each inlined crate is, and on what terms.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::cargo::Crate;

/// Licences up to this long (MIT, BSD, ISC, Zlib) ask to be copied; longer ones are named.
const SHORT_LICENCE: usize = 2_000;
const WIDTH: usize = 96;

/// Remembers the terms already printed, so that each set stands in the file once.
#[derive(Default)]
pub(super) struct Notices {
    printed: Vec<(String, String)>,
}

impl Notices {
    /// The lines of the comment above a crate.
    pub fn of(&mut self, krate: &Crate) -> Vec<String> {
        let package = &krate.package;
        let licence =
            package.license.as_ref().map(|it| format!(", licence {it}")).unwrap_or_default();
        let mut lines = vec![format!("Crate {} {}{licence}", package.name, package.version)];
        if krate.third_party {
            lines.extend(package.repository.clone());
            lines.extend(self.terms(krate));
        }
        lines.into_iter().map(|line| line.replace(char::is_control, " ")).collect()
    }

    fn terms(&mut self, krate: &Crate) -> Vec<String> {
        let texts = licence_texts(krate);
        // "Copyright [yyyy]" is the Apache licence's blank form, and "Copyright and" is prose.
        let is_claim = |line: &&str| {
            let rest = line.trim_start().strip_prefix("Copyright ");
            rest.is_some_and(|it| !it.contains("yyyy") && !it.starts_with("and "))
        };
        let claims = texts.iter().flat_map(|text| text.lines().filter(is_claim));
        let mut lines = claims.map(|line| line.trim().to_owned()).unique().collect_vec();
        if !krate.package.authors.is_empty() {
            lines.push(format!("By {}", krate.package.authors.join(", ")));
        }
        let short = texts.iter().filter(|text| text.len() <= SHORT_LICENCE);
        let Some(text) = short.max_by_key(|text| text.len()) else { return lines };
        // A first line such as "MIT License" only repeats the crate's heading.
        let is_title = |line: &&str| line.split_whitespace().count() <= 5 && !line.ends_with('.');
        let body = text.lines().filter(|line| !is_claim(line)).skip_while(is_title);
        let terms = body.flat_map(str::split_whitespace).join(" ");
        if terms.is_empty() {
            return lines;
        }
        if let Some((_, name)) = self.printed.iter().find(|(earlier, _)| *earlier == terms) {
            lines.push(format!("The permission notice of {name}, above, applies here too."));
        } else {
            lines.extend(wrap(&terms));
            self.printed.push((terms, krate.package.name.to_string()));
        }
        lines
    }
}

/// The licence files beside a crate's manifest or, failing that, above it in its git repository.
fn licence_texts(krate: &Crate) -> Vec<String> {
    let package = &krate.package;
    let directories = package.manifest_path.as_std_path().ancestors().skip(1).collect_vec();
    let from_git = package.source.as_ref().is_some_and(|it| it.repr.starts_with("git+"));
    let top = directories.iter().position(|it| from_git && it.join(".git").exists());
    let mut found = directories.iter().take(top.unwrap_or(0) + 1).map(|it| licence_files(it));
    let named = found.find(|files| !files.is_empty()).unwrap_or_default();
    let files = named.into_iter().chain(package.license_file().map(Into::into)).sorted().dedup();
    files.filter_map(|file| fs::read_to_string(file).ok()).collect()
}

fn licence_files(directory: &Path) -> Vec<PathBuf> {
    let named = fs::read_dir(directory).into_iter().flatten().flatten().filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    });
    named.map(|entry| entry.path()).collect()
}

pub(crate) fn wrap(text: &str) -> Vec<String> {
    let words = text.split_whitespace().map(str::to_owned);
    let join = |line: String, word: String| {
        if line.len() + word.len() < WIDTH {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    words.coalesce(join).collect()
}
