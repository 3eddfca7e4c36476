//! Commands that can be pasted into a POSIX shell.

use std::ffi::OsString;
use std::path::Path;

use fogboard_protocol::printable;

/// The words, each quoted as far as it needs.
pub fn join<'a>(words: impl IntoIterator<Item = &'a OsString>) -> String {
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A path that cannot be taken for an option.
pub fn operand(path: &Path) -> OsString {
    let is_like_an_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if is_like_an_option { Path::new(".").join(path).into() } else { path.into() }
}

fn quote(word: &OsString) -> String {
    let harmless = word.to_str().filter(|&text| printable(text, usize::MAX) == text);
    match harmless.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        // Plain quotes would pass control characters on to the terminal.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_words_and_stay_on_one_line() {
        let words = ["./a.out", "", "my file", "$HOME;x", "it's\n\x1b"].map(OsString::from);
        assert_eq!(join(&words), r"./a.out '' 'my file' '$HOME;x' $'it\'s\n\x1b'");
    }
}
