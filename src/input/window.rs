//! [`Window`]: decoded text that is read as it is needed, so that it need not be held whole.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{HEAD_BYTES, Line, MAX_BYTES, MapError};

pub(super) type Decoded<R> = Window<DecodeReaderBytes<R, Vec<u8>>>;
/// A window on any source.
pub(super) type Lines<'a> = Window<dyn Read + 'a>;

pub(super) struct Window<R: ?Sized> {
    /// What has arrived, and is not yet forgotten.
    pub text: String,
    /// The bytes of `text` that were handed out.
    pub taken: usize,
    /// The input has ended.
    pub is_all: bool,
    /// The number of the last line that was handed out.
    pub line: u64,
    scratch: Vec<u8>,
    source: R,
}

impl<R: Read> Decoded<R> {
    /// UTF-8, or what the byte-order mark says; or else each byte `as_it_is`, so that a mark is seen.
    pub fn new(source: R, as_it_is: bool) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(if as_it_is { encoding_rs::WINDOWS_1252 } else { encoding_rs::UTF_8 }))
            .bom_override(!as_it_is)
            .build_with_buffer(source, vec![0; HEAD_BYTES])
            .expect("the buffer holds a character");
        let scratch = vec![0; HEAD_BYTES];
        Self { text: String::new(), taken: 0, is_all: false, line: 0, scratch, source }
    }
}

impl<R: Read + ?Sized> Window<R> {
    /// The text that has arrived, and is not yet handed out.
    #[inline]
    pub fn ahead(&self) -> &str {
        &self.text[self.taken..]
    }

    /// Reads until `text` has more than `bytes`, or the input ends. It waits for no more than that.
    pub fn fill(&mut self, bytes: usize) -> io::Result<&str> {
        while self.text.len() <= bytes && !self.is_all {
            let length = match self.source.read(&mut self.scratch) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                outcome => outcome?,
            };
            self.text.push_str(str::from_utf8(&self.scratch[..length]).map_err(io::Error::other)?);
            self.is_all = length == 0;
        }
        Ok(&self.text)
    }

    /// Forgets the first `bytes`, which were handed out, and reads once more.
    pub fn slide(&mut self, bytes: usize) -> io::Result<()> {
        self.text.drain(..bytes);
        self.taken -= bytes;
        self.fill(self.text.len()).map(drop)
    }

    pub fn whole(&mut self) -> Result<String, MapError> {
        self.fill(MAX_BYTES)?;
        self.is_all.then(|| std::mem::take(&mut self.text)).ok_or_else(MapError::too_large)
    }

    /// Lines may end in LF, CRLF or CR.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, MapError> {
        let mut length = 0;
        let line_end = loop {
            let rest = &self.text.as_bytes()[self.taken + length..];
            let found = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            length += found;
            match rest[found..] {
                // A CR at the end of a read may be half of a CRLF.
                [] | [b'\r'] if !self.is_all && length <= MAX_BYTES => self.slide(self.taken)?,
                _ if length > MAX_BYTES => {
                    return Err(MapError::in_line(self.line + 1, "this line is too long"));
                }
                [] if length == 0 => return Ok(None),
                [] => break 0,
                [b'\r', b'\n', ..] => break 2,
                _ => break 1,
            }
        };
        let text = &self.text[self.taken..self.taken + length];
        (self.taken, self.line) = (self.taken + length + line_end, self.line + 1);
        Ok(Some(Line { number: self.line, text }))
    }

    /// Hands each line that is left to `take`, and gives a fault its line.
    pub fn each(
        &mut self,
        mut take: impl FnMut(Line) -> Result<(), String>,
    ) -> Result<(), MapError> {
        while let Some(line) = self.next_line()? {
            take(line).map_err(|why| line.fault(why))?;
        }
        Ok(())
    }
}
