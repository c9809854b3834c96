//! The streaming reader of judge input.
//!
//! [`Reader`] holds a window of decoded text: one read, after a short tail of the one before.
//! `parser` takes it a character at a time and can stop anywhere, so no line is ever buffered
//! whole. `clean` is a shortcut past the parser for a small, tidy case.

mod clean;
mod error;
mod parser;
mod rows;
mod strict;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Case;
pub(crate) use error::Note;
use error::{Cause, Fault};
pub use error::{Malformed, ReadError};
use parser::Parser;

const READ_BYTES: usize = 64 << 10;
/// Kept from the read before, so that an error can show the start of its line.
const TAIL_BYTES: usize = 512;

type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Turns bytes into valid UTF-8, going by the byte-order mark if there is one.
pub(crate) fn decode_text<R: Read>(source: R) -> Decoded<R> {
    decode(source, encoding_rs::UTF_8, true)
}

fn decode<R: Read>(source: R, encoding: &'static encoding_rs::Encoding, marks: bool) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(marks)
        .build_with_buffer(source, vec![0; READ_BYTES])
        .expect("the buffer holds a character")
}

/// Reads judge input as an iterator of cases, in constant memory.
///
/// A case is yielded as soon as its last row has arrived. The iterator ends at `0 0 0`, at the end
/// of the input, or after an error.
///
/// ```
/// let input = "1 2 1\nSD\n2 2 2\nS.\n.D\n0 0 0\n";
/// let cases = tempter::Reader::new(input.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(cases[1].steps, 2);
/// # Ok::<(), tempter::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Decoded<R>,
    scratch: Vec<u8>,
    window: String,
    /// The bytes of `window` that were parsed.
    parsed: usize,
    parser: Parser,
    finished: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that takes input as people really save or type it: any line ends and blanks,
    /// UTF-16, lower case, a title, no closing `0 0 0`.
    pub fn new(source: R) -> Self {
        Self::with(decode_text(source), Parser::new(false))
    }

    /// A reader that refuses all that the judge's statement does not allow, its limits included.
    pub fn strict(source: R) -> Self {
        // One character for each byte, so that a byte-order mark is seen and refused.
        Self::with(decode(source, encoding_rs::WINDOWS_1252, false), Parser::new(true))
    }

    fn with(source: Decoded<R>, parser: Parser) -> Self {
        let scratch = vec![0; READ_BYTES];
        Self { source, scratch, window: String::new(), parsed: 0, parser, finished: false }
    }

    /// The next case, if it can be had without waiting for input.
    #[inline]
    pub(crate) fn next_at_hand(&mut self) -> Option<Result<Case, ReadError>> {
        if self.finished {
            return None;
        }
        if let Some((case, bytes)) = self.parser.take_clean_case(&self.window[self.parsed..]) {
            self.parsed += bytes;
            return Some(Ok(case));
        }
        self.parse_window().map_err(|fault| self.fail(fault)).transpose()
    }

    /// What the user should know of the text that was skipped since the last call.
    pub(crate) fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.parser.notes)
    }

    fn parse_window(&mut self) -> Result<Option<Case>, Fault> {
        while let Some(character) = self.window[self.parsed..].chars().next() {
            let case = self.parser.push(character)?;
            self.parsed += character.len_utf8();
            if case.is_some() {
                return Ok(case);
            }
            self.parsed += self.parser.take_plain_cells(&self.window[self.parsed..]);
        }
        self.finished = self.parser.wants_no_more();
        Ok(None)
    }

    /// Reads once. False at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
        let length = loop {
            match self.source.read(&mut self.scratch) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        let text = str::from_utf8(&self.scratch[..length]).map_err(io::Error::other)?;
        let tail = (self.window.len().saturating_sub(TAIL_BYTES)..)
            .find(|&at| self.window.is_char_boundary(at));
        self.window.drain(..tail.unwrap_or_default());
        self.parsed = self.window.len();
        self.window.push_str(text);
        Ok(length > 0)
    }

    fn finish(&mut self) -> Option<Result<Case, ReadError>> {
        self.finished = true;
        let fault = match self.parser.finish() {
            Ok(case) => return case.map(Ok),
            Err(fault) => fault,
        };
        // Such a fault is shown just after the last text, not on a blank line below it.
        self.parsed = self.window.trim_end_matches(parser::is_space).len();
        Some(Err(self.fail(fault)))
    }

    fn fail(&mut self, fault: Fault) -> ReadError {
        self.finished = true;
        Malformed::new(fault, self.window.split_at(self.parsed)).into()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let item = self.next_at_hand();
            if item.is_some() || self.finished {
                return item;
            }
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return self.finish(),
                Err(error) => {
                    self.finished = true;
                    return Some(Err(error.into()));
                }
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("finished", &self.finished).finish_non_exhaustive()
    }
}

/// Parses judge input that holds exactly one case, such as `"2 2 2 S. .D"`.
impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let cause = match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(case), None) => return Ok(case),
            (Some(_), Some(_)) => Cause::SecondCase,
            (None, _) => Cause::NoMaze,
        };
        Err(Malformed::new(reader.parser.fault_in_last_case(cause), ("", "")).into())
    }
}
