//! Small pieces of English.

/// The widest line of text, in characters, that a list is wrapped to.
const WIDTH: usize = 78;

/// `1 move`, `2 moves`.
pub(crate) fn moves(count: usize) -> String {
    counted(count, "move", "moves")
}

/// A number and its noun.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `start`, then the items with commas between them. No item is split between lines.
pub(crate) fn wrapped(start: &str, items: impl IntoIterator<Item = String>) -> String {
    let (mut text, mut width) = (start.to_owned(), start.len());
    let mut items = items.into_iter().peekable();
    while let Some(mut item) = items.next() {
        item.extend(items.peek().map(|_| ','));
        if width + 1 + item.len() > WIDTH {
            text += "\n   ";
            width = 3;
        }
        text += &format!(" {item}");
        width += 1 + item.len();
    }
    text + "\n"
}
