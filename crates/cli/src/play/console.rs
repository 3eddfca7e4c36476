//! The player's terminal, or the pipes that stand in for it.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use fogboard_protocol::printable;

/// The bytes of a line that are kept. No move is nearly as long.
const LINE_LIMIT: u64 = 1024;

/// Unlike the other commands, a game must notice a closed pipe: its input may never end.
#[derive(Debug)]
pub struct Console {
    /// Whether to repeat the input, because no terminal shows it among the output.
    echo: bool,
}

impl Console {
    pub fn new() -> Self {
        Self { echo: !(io::stdin().is_terminal() && io::stdout().is_terminal()) }
    }

    /// Prints a line. Colours reach only a terminal, and respect `NO_COLOR`.
    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        self.print(&format!("{text}\n"))
    }

    /// The player's next line, trimmed, or `None` at the end of the input.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.print(&format!("{prompt}> "))?;
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        if stdin.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut bytes)? == 0 {
            return self.say("").map(|()| None);
        }
        if bytes.len() as u64 == LINE_LIMIT && !bytes.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            // What was cut off must not leave a move behind.
            bytes.extend(b"...");
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if self.echo {
            self.say(printable(&line, 40))?;
        }
        Ok(Some(line))
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        let mut stdout = anstream::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        stdout.flush()
    }
}
