//! Folders, settings files and constants.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Error;

/// The most bytes in a settings file.
const MOST_SETTINGS: u64 = 1 << 20;

/// Whether the format says to treat a file as absent.
pub(crate) fn is_ignored(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes().first(), Some(b'.' | b'-'))
}

/// What a folder holds, in order. One that is absent holds nothing.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = match listed {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        listed => listed.map_err(|error| Error::new(folder, error))?,
    };
    entries.retain(|entry| !is_ignored(&entry.file_name()));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

/// The text of a settings file, if there is one.
pub(crate) fn read(path: &Path) -> Result<Option<String>, Error> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_SETTINGS + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::new(path, error))? as u64 > MOST_SETTINGS {
        return Err(Error::new(path, "it is larger than 1 MB"));
    }
    Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

/// A YAML file, if there is one. An empty one has the defaults.
pub(crate) fn yaml<T: DeserializeOwned + Default>(
    path: &Path,
    constants: &Constants,
) -> Result<Option<T>, Error> {
    let Some(text) = read(path)? else { return Ok(None) };
    let options = serde_saphyr::options! { strict_booleans: true };
    let parsed =
        serde_saphyr::from_str_with_options::<Option<T>>(&constants.fill_in(&text), options);
    Ok(Some(parsed.map_err(|error| Error::new(path, error))?.unwrap_or_default()))
}

/// A setting that is a list of words, one string of them, or a map with such a string as `flags`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(Vec<String>);

impl Words {
    fn split(text: &str) -> Self {
        Self(text.split_whitespace().map(Into::into).collect())
    }

    pub(crate) fn to_vec(&self) -> Vec<String> {
        self.0.clone()
    }
}

// A derived enum would take the `010` in a list for a number, and lose its spelling.
impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Words {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self::split(text))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self(vec![number.to_string()]))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self(vec![Scalar::Float(number).to_text()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, words: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(words)).map(Self)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        let map = BTreeMap::<String, String>::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Self::split(map.get("flags").map_or("", String::as_str)))
    }
}

/// A value that stands for its text, though YAML may take it for a number.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum Scalar {
    Text(String),
    Integer(i64),
    Large(u64),
    Float(f64),
    Truth(bool),
}

impl Scalar {
    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Integer(number) => number.to_string(),
            Self::Large(number) => number.to_string(),
            Self::Float(number) => format!("{number:?}"),
            Self::Truth(truth) => truth.to_string(),
        }
    }
}

/// The values that stand for `{{name}}` and `{{name.variant}}`.
#[derive(Debug, Default)]
pub(crate) struct Constants(pub(crate) BTreeMap<String, String>);

impl Constants {
    pub(crate) fn fill_in(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive("}}") {
            let sequence = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
            match sequence.and_then(|(before, name)| Some([before, self.0.get(name)?])) {
                Some(parts) => filled.extend(parts),
                None => filled.push_str(piece),
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    #[test]
    fn only_known_constants_are_filled_in() {
        fn property(picks: Vec<u8>) -> bool {
            let pieces = ["{", "}", "{{n}}", "{{other}}", "n", " "];
            let text: String = picks.iter().map(|&pick| pieces[usize::from(pick) % 6]).collect();
            let constants = Constants([("n".into(), "7".into())].into());
            constants.fill_in(&text) == text.replace("{{n}}", "7")
        }
        let quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(12, 1));
        quickcheck.tests(500).min_tests_passed(500).quickcheck(property as fn(_) -> _);
    }
}
