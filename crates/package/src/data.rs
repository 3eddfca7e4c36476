//! The tests, and the settings that they inherit from their groups.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Error;
use crate::text::{self, Constants, Words};

/// Links can make folders endlessly deep.
const DEEPEST: usize = 16;

/// One test.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Its path under `data` without the ending, such as `secret/large/03`.
    pub name: String,
    /// Its `.in` file.
    pub input: PathBuf,
    /// Its `.ans` file, if it has one.
    pub answer: Option<PathBuf>,
    /// The validator's arguments after the usual three.
    pub validator_args: Vec<String>,
    /// The solution's arguments.
    pub args: Vec<String>,
}

/// The keys of a group or a test that bear on judging.
#[derive(Clone, Debug, Default, Deserialize)]
struct Settings {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    args: Option<Words>,
    grading: Option<String>,
    grader_flags: Option<Words>,
}

struct Reader<'a> {
    flags: &'a [String],
    constants: &'a Constants,
    tests: Vec<Test>,
}

/// Reads the samples and the secret tests. Every test's validator gets `flags` first.
pub(crate) fn read(
    data: &Path,
    flags: &[String],
    constants: &Constants,
) -> Result<Vec<Test>, Error> {
    let mut reader = Reader { flags, constants, tests: Vec::new() };
    let settings = reader.group_settings(data, &Settings::default())?;
    for name in ["sample", "secret"] {
        reader.group(&data.join(name), name, &settings)?;
    }
    if reader.tests.is_empty() {
        return Err(Error::new(data, "there is no .in file in sample or secret"));
    }
    Ok(reader.tests)
}

impl Reader<'_> {
    fn group(&mut self, folder: &Path, name: &str, outer: &Settings) -> Result<(), Error> {
        if name.split('/').count() > DEEPEST {
            return Err(Error::new(folder, format!("groups lie more than {DEEPEST} deep")));
        }
        let settings = self.group_settings(folder, outer)?;
        let mut members = Vec::new();
        for path in text::entries(folder)? {
            let has_ending = |ending| path.extension().is_some_and(|found| found == ending);
            let is_test = has_ending("in") && !path.is_dir();
            if has_ending("files") && path.with_extension("in").exists() {
                return Err(Error::unsupported(&path, "files that a test gives to the solution"));
            } else if is_test || path.is_dir() {
                let base = if is_test { path.file_stem() } else { path.file_name() };
                members.push((
                    format!("{name}/{}", base.unwrap_or_default().display()),
                    is_test,
                    path,
                ));
            }
        }
        members.sort();
        for (name, is_test, path) in members {
            if is_test {
                self.test(path, name, &settings)?;
            } else {
                self.group(&path, &name, &settings)?;
            }
        }
        Ok(())
    }

    fn test(&mut self, input: PathBuf, name: String, group: &Settings) -> Result<(), Error> {
        let settings = self.settings(&input.with_extension("yaml"), group)?;
        let words = |words: Option<Words>| words.as_ref().map(Words::to_vec).unwrap_or_default();
        self.tests.push(Test {
            name,
            answer: Some(input.with_extension("ans")).filter(|answer| answer.is_file()),
            input,
            validator_args: [self.flags, &words(settings.output_validator_args)].concat(),
            args: words(settings.args),
        });
        Ok(())
    }

    fn group_settings(&self, folder: &Path, outer: &Settings) -> Result<Settings, Error> {
        let legacy = self.settings(&folder.join("testdata.yaml"), outer)?;
        self.settings(&folder.join("test_group.yaml"), &legacy)
    }

    fn settings(&self, path: &Path, outer: &Settings) -> Result<Settings, Error> {
        let own: Settings = text::yaml(path, self.constants)?.unwrap_or_default();
        if own.grading.as_ref().is_some_and(|grading| grading != "default") {
            return Err(Error::unsupported(path, "custom graders"));
        }
        let forgiving = ["always_accept", "accept_if_any_accepted", "ignore_sample"];
        let mut flags = own.grader_flags.iter().flat_map(Words::to_vec);
        if let Some(flag) = flags.find(|flag| forgiving.contains(&flag.as_str())) {
            return Err(Error::unsupported(path, &format!("the grader flag `{flag}`")));
        }
        let outer = outer.clone();
        Ok(Settings {
            output_validator_args: own.output_validator_args.or(outer.output_validator_args),
            args: own.args.or(outer.args),
            ..own
        })
    }
}
