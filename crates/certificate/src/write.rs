//! Writes the format. Verifies nothing.

use std::fmt::Write as _;
use std::io::{self, Write};

use crc32fast::Hasher;
use fogboard_geometry::{Board, Square, SquareSet};

use crate::{CheckError, MAGIC, MAX_BYTES, MAX_FACTS, VERSION};

/// A fact that has been written, for later ones to rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FactId(usize);

/// Streams a certificate, with one write a line. Every method fails if the output does, or
/// if the certificate outgrows the checker's limits.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    facts: usize,
    bytes: u64,
    sum: Hasher,
}

impl<W: Write> Writer<W> {
    /// Starts the proof that the value of `board` is `moves`.
    pub fn new(output: W, board: Board, moves: usize) -> io::Result<Self> {
        let mut writer = Self { output, facts: 0, bytes: 0, sum: Hasher::new() };
        writer.line(format!("{MAGIC} {VERSION}"), &[])?;
        writer.line(format!("assiut-chess {board} {moves}"), &[])?;
        Ok(writer)
    }

    /// States that the queen, having just arrived, beats `kings` within `moves` more moves.
    /// `traps` has one fact for each direction in which one of the kings can step.
    pub fn trap<const WORDS: usize>(
        &mut self,
        moves: usize,
        queen: Square,
        kings: SquareSet<WORDS>,
        traps: &[FactId],
    ) -> io::Result<FactId> {
        self.fact(format!("trap {moves} {} {}", queen.index(), hex(kings)), traps)
    }

    /// States that the queen, who is to move, cannot beat `kings` within `moves` moves.
    /// `escapes` has one fact for each of her moves, or none if `moves` is 0.
    pub fn escape<const WORDS: usize>(
        &mut self,
        moves: usize,
        queen: Square,
        kings: SquareSet<WORDS>,
        escapes: &[FactId],
    ) -> io::Result<FactId> {
        self.fact(format!("escape {moves} {} {}", queen.index(), hex(kings)), escapes)
    }

    /// Ends and flushes the proof: `upper` is the trap of the best placement, and `lower` has an
    /// escape for each square of the board, or none if the value is 0.
    pub fn finish(mut self, upper: FactId, lower: &[FactId]) -> io::Result<()> {
        self.line("upper".to_owned(), &[upper])?;
        self.line("lower".to_owned(), lower)?;
        self.line(format!("end {:08x}", self.sum.clone().finalize()), &[])?;
        self.output.flush()
    }

    fn fact(&mut self, head: String, ids: &[FactId]) -> io::Result<FactId> {
        self.line(head, ids)?;
        self.facts += 1;
        Ok(FactId(self.facts - 1))
    }

    fn line(&mut self, mut text: String, ids: &[FactId]) -> io::Result<()> {
        for FactId(id) in ids {
            write!(text, " {id}").map_err(io::Error::other)?;
        }
        text.push('\n');
        self.bytes += text.len() as u64;
        if self.bytes > MAX_BYTES || self.facts > MAX_FACTS {
            return Err(io::Error::other(CheckError::TooLarge));
        }
        self.sum.update(text.as_bytes());
        self.output.write_all(text.as_bytes())
    }
}

fn hex<const WORDS: usize>(set: SquareSet<WORDS>) -> String {
    let digits: String = set.words().iter().rev().map(|word| format!("{word:016x}")).collect();
    format!("{:0>1}", digits.trim_start_matches('0'))
}
