//! The lines of a run as text: on a terminal, and in the file of an outside problem.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use fogboard_protocol::{counted, printable};
use fogboard_runner::{Dialogue, Stream};

use crate::support::output;

/// The problem that the file of a dialogue with an outside interactor names.
pub const OUTSIDE: &str = "outside";

/// The start of the note that stands where such a file is not whole.
const GAP: &str = "# left out:";

/// How many lines of the dialogue explain a failure.
const ENDING: usize = 10;

/// A line with its mark, safe on a terminal, and cut after `limit` characters.
pub fn line(stream: Stream, bytes: &[u8], limit: usize) -> String {
    let mark = match stream {
        Stream::Judge => "<",
        Stream::Solution => ">",
        Stream::Stderr => "  |",
    };
    format!("{mark} {}\n", printable(&String::from_utf8_lossy(bytes).replace('\t', "    "), limit))
}

/// A paragraph with the last lines.
pub fn ending(dialogue: &Dialogue) -> String {
    let heading = match dialogue.length() {
        0 => "Neither side printed anything.".into(),
        1..=ENDING => "The dialogue (< interactor, > solution):".into(),
        length => format!("The end of the dialogue's {length} lines (< interactor, > solution):"),
    };
    let last: Vec<_> = dialogue.spoken().rev().take(ENDING).collect();
    let lines = last.iter().rev().map(|said| format!("  {}", line(said.stream, &said.bytes, 200)));
    format!("{heading}\n{}", lines.collect::<String>())
}

/// An `.interaction` file that has each line as it was sent.
pub fn file(dialogue: &Dialogue) -> Vec<u8> {
    let mut file = format!("# problem: {OUTSIDE}\n").into_bytes();
    for (index, said) in dialogue.spoken().enumerate() {
        if let Some((_, lines)) = dialogue.gap().filter(|&(after, _)| after == index) {
            let lines = counted(lines, ["line", "lines"]);
            file.extend(format!("{GAP} {lines}, and the ends of very long ones\n").bytes());
        }
        file.push(if said.stream == Stream::Judge { b'<' } else { b'>' });
        file.extend(said.bytes.iter().map(|&byte| if byte == b'\r' { b' ' } else { byte }));
        file.push(b'\n');
    }
    file
}

/// Prints the judge's lines of such a file, up to its gap. They are escaped only on a terminal.
pub fn print_replies(text: &str) -> Result<()> {
    let (whole, gap) = text.split_at(text.find(&format!("\n{GAP}")).unwrap_or(text.len()));
    let lines = whole.split(['\r', '\n']).filter_map(|line| line.trim_start().strip_prefix('<'));
    let is_terminal = io::stdout().is_terminal();
    let shown = |line| if is_terminal { printable(line, usize::MAX) } else { line.to_owned() };
    output::print(lines.map(|line| shown(line) + "\n").collect::<String>())?;
    if !gap.is_empty() {
        bail!("the dialogue was too long to be saved whole, so these are only its first replies");
    }
    Ok(())
}
