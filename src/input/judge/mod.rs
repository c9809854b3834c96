//! The streaming reader of judge input.
//!
//! [`Stream`] holds a window of decoded text: one read, after a short tail of the one before.
//! `parser` takes it a character at a time and can stop anywhere, so no line is ever buffered
//! whole. `clean` is a shortcut past the parser for a small, tidy case.

mod clean;
mod error;
mod header;
mod parser;
mod rows;
mod strict;

use std::io::Read;

use super::ReadError;
use super::symbols::Symbols;
use super::text::{Decoded, Pieces, filled_lines, is_space, line_ends};
use crate::maze::Case;
pub use error::Malformed;
use error::{Fault, Note};
pub(super) use header::{Beginning, find_header};
use parser::Parser;

/// Kept from the read before, so that an error can show the start of its line.
const TAIL_BYTES: usize = 512;

/// The cases of judge input, in constant memory.
pub(super) struct Stream<R> {
    source: Decoded<R>,
    window: String,
    /// The bytes of `window` that were parsed.
    parsed: usize,
    parser: Parser,
    /// `window` holds the last of the input. A terminal would wait if it were read again.
    is_all: bool,
    finished: bool,
}

impl<R: Read> Stream<R> {
    /// `head` was read from `source` already, and has a title up to the byte `header`.
    pub fn new(
        source: Decoded<R>,
        head: String,
        is_all: bool,
        header: usize,
        symbols: Symbols,
    ) -> Self {
        let title = &head[..header];
        let mut parser = Parser::new(false, symbols, line_ends(title) + 1);
        parser.notes.extend(filled_lines(title).next().map(|line| Note::Title(line.number)));
        Self { source, window: head, parsed: header, parser, is_all, finished: false }
    }

    pub fn strict(source: Decoded<R>, symbols: Symbols) -> Self {
        let parser = Parser::new(true, symbols, 1);
        Self { source, window: String::new(), parsed: 0, parser, is_all: false, finished: false }
    }

    /// The next case, if it can be had without waiting for input.
    #[inline]
    pub fn next_at_hand(&mut self) -> Option<Result<Case, ReadError>> {
        if self.finished {
            return None;
        }
        if let Some((case, bytes)) = self.parser.take_clean_case(&self.window[self.parsed..]) {
            self.parsed += bytes;
            return Some(Ok(case));
        }
        self.parse_window().map_err(|fault| self.fail(fault)).transpose()
    }

    #[inline]
    pub fn next(&mut self) -> Option<Result<Case, ReadError>> {
        loop {
            let item = self.next_at_hand();
            if item.is_some() || self.finished {
                return item;
            }
            if self.is_all {
                return self.finish();
            }
            if let Err(error) = self.refill() {
                self.finished = true;
                return Some(Err(error));
            }
        }
    }

    pub fn lacks_start(&self) -> bool {
        self.parser.lacks_start
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.parser.notes.drain(..).map(|note| note.to_string()).collect()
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

    fn refill(&mut self) -> Result<(), ReadError> {
        let text = self.source.next_piece()?;
        let tail = (self.window.len().saturating_sub(TAIL_BYTES)..)
            .find(|&at| self.window.is_char_boundary(at));
        self.window.drain(..tail.unwrap_or_default());
        self.parsed = self.window.len();
        self.window.push_str(text);
        self.is_all = text.is_empty();
        Ok(())
    }

    fn finish(&mut self) -> Option<Result<Case, ReadError>> {
        self.finished = true;
        // A fault is shown just after the last text, not on a blank line below it.
        self.parsed = self.window.trim_end_matches(is_space).len();
        self.parser.finish().map_err(|fault| self.fail(fault)).transpose()
    }

    fn fail(&mut self, fault: Fault) -> ReadError {
        self.finished = true;
        Malformed::new(fault, self.window.split_at(self.parsed)).into()
    }
}
