//! What all readers share: lines, separators and the names of characters.

use std::fmt::Display;
use std::ops::RangeTo;

use itertools::Itertools;

use super::MapError;
use crate::maze::Maze;

/// So much is read at once, and a signature is looked for in as much.
pub(super) const HEAD_BYTES: usize = 64 << 10;
/// The most that is held at once: room for the most cells, each with a separator and some blanks.
pub(super) const MAX_BYTES: usize = 8 * Maze::MAX_CELLS as usize;
/// Markdown puts this above and below a block of code.
pub(super) const FENCE: &str = "```";
pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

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
pub(super) fn has_a_word<'a>(pieces: impl IntoIterator<Item = &'a str>) -> bool {
    let letters = pieces.into_iter().flat_map(str::chars).filter(|it| it.is_alphabetic());
    letters.unique().nth(2).is_some()
}

/// A line without its end, and its number from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn fault(self, cause: impl Display) -> MapError {
        MapError::in_line(self.number, cause)
    }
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

/// The number of line ends in the `front` of `text`. A CRLF counts where its LF is.
pub(super) fn line_ends(text: &str, front: RangeTo<usize>) -> u64 {
    let found = |byte| memchr::memchr_iter(byte, &text.as_bytes()[front]);
    let lone_returns = found(b'\r').filter(|at| text.as_bytes().get(at + 1) != Some(&b'\n'));
    (found(b'\n').count() + lone_returns.count()) as u64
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
