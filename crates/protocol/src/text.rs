//! Text that people type, and text that is shown to them.

/// Marks that people put around and between the numbers of a cell.
pub(crate) const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ';'];

/// The lines of a file that are not blank, trimmed and numbered from 1, whatever ends them.
pub fn typed_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let trimmed = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// The words of a typed line, so that `(2, 1)` and `2,1` read as `2 1`.
pub fn typed_words(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| c.is_whitespace() || PUNCTUATION.contains(&c));
    words.filter(|word| !word.is_empty()).collect()
}

/// A typed setup as the judge sends it: `7x6` and `7,6` are `7 6`, and any other text is itself.
pub fn typed_setup(text: &str) -> String {
    let sides = Vec::from_iter(text.split(['x', 'X', '×', ',']));
    let is_size = sides.iter().all(|side| side.trim().parse::<i128>().is_ok());
    if is_size { sides.join(" ") } else { text.into() }
}

/// A number and its noun, given for one and for several.
///
/// ```
/// assert_eq!(fogboard_protocol::counted(2, ["query", "queries"]), "2 queries");
/// ```
pub fn counted(count: impl std::fmt::Display, [one, several]: [&str; 2]) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { several })
}

/// Somebody's text as one line that is safe on a terminal: control and invisible characters are
/// escaped, and what follows the first `limit` characters becomes `...`.
///
/// ```
/// assert_eq!(fogboard_protocol::printable("\x1b[2Jgone\n", 6), "\\u{1b}[2Jgo...");
/// ```
pub fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == limit => return shown + "...",
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}
