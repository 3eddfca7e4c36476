//! Reads a certificate line by line, within the limits, and sums what it has read.

use std::io::{BufRead, Read};

use crc32fast::Hasher;

use crate::{CheckError, MAX_BYTES};

/// The longest line that a proof needs lists 256 facts, in about 2,300 bytes.
const MAX_LINE: u64 = 4096;

pub(crate) struct Lines<R> {
    input: R,
    bytes: u64,
    number: usize,
    line: Vec<u8>,
    sum: Hasher,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: 0, number: 0, line: Vec::new(), sum: Hasher::new() }
    }

    /// An error on the line that was read last.
    pub fn invalid(&self, reason: &'static str) -> CheckError {
        CheckError::Invalid { line: self.number, reason }
    }

    /// The CRC-32 of the lines so far, each with single spaces and a line feed.
    pub fn sum(&self) -> u32 {
        self.sum.clone().finalize()
    }

    /// The next line that is not blank, with single spaces; `None` at the end of the input.
    pub fn next(&mut self) -> Result<Option<String>, CheckError> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.line);
            let read = read.map_err(CheckError::Io)? as u64;
            self.bytes += read;
            match read {
                0 => return Ok(None),
                MAX_LINE if !self.line.ends_with(b"\n") => {
                    return Err(self.invalid("there is no line feed in 4096 bytes"));
                }
                _ if self.bytes > MAX_BYTES => return Err(CheckError::TooLarge),
                _ => {}
            }
            let text = str::from_utf8(&self.line).map_err(|_| self.invalid("this is not UTF-8"))?;
            let words = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
            let text = words.collect::<Vec<_>>().join(" ");
            if !text.is_empty() {
                self.sum.update(text.as_bytes());
                self.sum.update(b"\n");
                return Ok(Some(text));
            }
        }
    }

    /// Gives the words of the next line to `take`, and puts the line's number on its error.
    pub fn parse<T>(
        &mut self,
        take: impl FnOnce(&[&str]) -> Result<T, &'static str>,
    ) -> Result<T, CheckError> {
        let text = self.next()?.ok_or_else(|| self.invalid("the certificate is cut short"))?;
        take(&text.split(' ').collect::<Vec<_>>()).map_err(|reason| self.invalid(reason))
    }
}
