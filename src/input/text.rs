//! What all readers share: decoding, lines, separators and the names of characters.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use itertools::Itertools;

use crate::maze::Maze;

pub(super) const READ_BYTES: usize = 64 << 10;
/// The most that is held at once: room for the most cells, each with a separator and some blanks.
pub(super) const MAX_BYTES: usize = 8 * Maze::MAX_CELLS as usize;
/// Markdown puts this above and below a block of code.
pub(super) const FENCE: &str = "```";

/// Valid UTF-8 from any bytes, a read at a time.
pub(super) struct Decoded<R> {
    decoder: DecodeReaderBytes<Fused<R>, Vec<u8>>,
    scratch: Vec<u8>,
}

impl<R: Read> Decoded<R> {
    /// UTF-8, or what the byte-order mark says.
    pub fn text(source: R) -> Self {
        Self::new(source, encoding_rs::UTF_8, true)
    }

    /// One character for each byte, so that a byte-order mark can be seen.
    pub fn bytes(source: R) -> Self {
        Self::new(source, encoding_rs::WINDOWS_1252, false)
    }

    fn new(source: R, encoding: &'static encoding_rs::Encoding, obeys_marks: bool) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(obeys_marks)
            .build_with_buffer(Fused(Some(source)), vec![0; READ_BYTES])
            .expect("the buffer holds a character");
        Self { decoder, scratch: vec![0; READ_BYTES] }
    }
}

/// Reads no more once its source has ended. The decoder asks twice, and a terminal would then wait
/// for a second Ctrl-D.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        if length == 0 && !buffer.is_empty() {
            self.0 = None;
        }
        Ok(length)
    }
}

/// A source of text that waits for no more than has arrived.
pub(super) trait Pieces {
    /// Reads once. The text is empty only at the end of the input.
    fn next_piece(&mut self) -> io::Result<&str>;

    /// Appends to `text` until it is longer than `bytes`. True if the input ended first.
    fn fill(&mut self, text: &mut String, bytes: usize) -> io::Result<bool> {
        while text.len() <= bytes {
            match self.next_piece()? {
                "" => return Ok(true),
                piece => text.push_str(piece),
            }
        }
        Ok(false)
    }
}

impl<R: Read> Pieces for Decoded<R> {
    fn next_piece(&mut self) -> io::Result<&str> {
        let length = loop {
            match self.decoder.read(&mut self.scratch) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        str::from_utf8(&self.scratch[..length]).map_err(io::Error::other)
    }
}

/// Whether `character` takes no part in any text. A byte-order mark turns up inside joined files,
/// and Ctrl-Z ends old DOS ones.
#[inline]
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{1A}')
}

/// Whether `character` only separates.
#[inline]
pub(super) fn is_space(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';' | '，' | '；')
}

/// The pieces of `text` between separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Whether `pieces` hold three different letters, which a slip of the finger does not give.
pub(super) fn has_a_word<'a>(pieces: impl Iterator<Item = &'a str>) -> bool {
    let letters = pieces.flat_map(str::chars).filter(|character| character.is_alphabetic());
    letters.unique().nth(2).is_some()
}

/// A line without its end, and its number from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

/// Lines may end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts = text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, text })
}

/// The lines that hold more than separators, without those at their ends.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let trimmed = lines(text).map(|line| Line { text: line.text.trim_matches(is_space), ..line });
    trimmed.filter(|line| !line.text.is_empty())
}

/// The number of line ends in `text`.
pub(super) fn line_ends(text: &str) -> u64 {
    (text.matches(['\n', '\r']).count() - text.matches("\r\n").count()) as u64
}

/// A character as a message can show it.
pub(super) fn name(character: char) -> String {
    match character {
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8".into(),
        ' ' => "a blank".into(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ if character.escape_debug().len() == 1 => {
            format!("`{character}` (U+{:04X})", character as u32)
        }
        _ => format!("the character U+{:04X}", character as u32),
    }
}

/// A symbol or a name as a message can show it: the start of a long one, and no control character.
pub(super) fn quote(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match text.chars().exactly_one() {
        Ok(character) => name(character),
        Err(_) if text.is_empty() => "an empty cell".into(),
        Err(_) => {
            let shown = text.chars().take(SHOWN_CHARACTERS).map(|it| match it.is_control() {
                true => it.escape_debug().to_string(),
                false => it.to_string(),
            });
            format!("`{}`", shown.format(""))
        }
    }
}
