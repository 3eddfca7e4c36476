//! `problem.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use crate::Error;
use crate::text::{self, Constants, Scalar, Words};

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];

/// The keys that bear on judging.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Problem {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Option<Words>,
    validation: Option<Words>,
    validator_flags: Option<Words>,
    pub(crate) limits: Option<Limits>,
    constants: Option<BTreeMap<String, Constant>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Limits {
    time_limit: Option<Seconds>,
    pub(crate) memory: Option<Megabytes>,
    pub(crate) validation_time: Option<Seconds>,
    pub(crate) validation_memory: Option<Megabytes>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number, a string, or a map of them")]
enum Constant {
    Plain(Scalar),
    Variants(BTreeMap<String, Scalar>),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Seconds(pub(crate) Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let time = (0.001..=86_400.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
        time.map(Self).ok_or("a time must be from 0.001 to 86400 seconds")
    }
}

/// A size that is given in megabytes, as bytes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Megabytes(pub(crate) u64);

impl TryFrom<f64> for Megabytes {
    type Error = &'static str;

    fn try_from(megabytes: f64) -> Result<Self, Self::Error> {
        let bytes = (1.0..=1e9).contains(&megabytes).then_some(megabytes * f64::from(1 << 20));
        bytes.map(|bytes| Self(bytes as u64)).ok_or("a size must be from 1 to 1000000000 MB")
    }
}

impl Problem {
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = &folder.join("problem.yaml");
        let problem: Self = text::yaml(path, &Constants::default())?
            .ok_or_else(|| Error::new(folder, "there is no problem.yaml, so this is no package"))?;
        let version = problem.problem_format_version.as_deref().unwrap_or("legacy");
        if !VERSIONS.contains(&version) {
            let what = format!("version `{version}`; it reads legacy, 2023-07-draft and 2025-09");
            return Err(Error::unsupported(path, &what));
        }
        let words: Vec<_> =
            problem.kind.iter().chain(&problem.validation).flat_map(Words::to_vec).collect();
        for word in &words {
            let what = match word.as_str() {
                "interactive" | "pass-fail" | "custom" | "default" => continue,
                "score" | "scoring" => "scoring problems".into(),
                "multi-pass" | "submit-answer" => format!("{word} problems"),
                _ => format!("problems of the type `{word}`"),
            };
            return Err(Error::unsupported(path, &what));
        }
        if !words.iter().any(|word| word == "interactive") {
            let what = "problems that are not interactive; it looks for `type: interactive` or \
                `validation: custom interactive`";
            return Err(Error::unsupported(path, what));
        }
        Ok(problem)
    }

    pub(crate) fn validator_flags(&self) -> Vec<String> {
        self.validator_flags.as_ref().map(Words::to_vec).unwrap_or_default()
    }

    /// The legacy format has no key for it, so its tools use files of their own.
    pub(crate) fn time_limit(&self, folder: &Path) -> Result<Option<Duration>, Error> {
        if let Some(Seconds(time)) = self.limits.and_then(|limits| limits.time_limit) {
            return Ok(Some(time));
        }
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let path = &folder.join(name);
            let text = text::read(path)?.unwrap_or_default();
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            let mut values =
                lines.filter_map(|(n, line)| Some((n, line.trim().strip_prefix(key)?)));
            if let Some((number, value)) = values.next() {
                let seconds = value.trim_matches([' ', '\t', '=', '\'', '"']).parse::<f64>();
                let time =
                    seconds.or(Err("expected a number of seconds")).and_then(Seconds::try_from);
                let time =
                    time.map_err(|reason| Error::new(path, format!("line {number}: {reason}")));
                return Ok(Some(time?.0));
            }
        }
        Ok(None)
    }

    pub(crate) fn constants(&self) -> Constants {
        let mut values = BTreeMap::new();
        for (name, constant) in self.constants.iter().flatten() {
            let variants = match constant {
                Constant::Plain(value) => vec![("value", value)],
                Constant::Variants(all) => all.iter().map(|(key, value)| (&**key, value)).collect(),
            };
            for (variant, value) in variants {
                values.insert(format!("{name}.{variant}"), value.to_text());
                values.extend((variant == "value").then(|| (name.clone(), value.to_text())));
            }
        }
        Constants(values)
    }
}
