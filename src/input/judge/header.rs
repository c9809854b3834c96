//! The header `N M T`: where the first one is, and how one is read.

use itertools::Itertools;

use super::error::{Cause, Position};
use crate::input::symbols::{Symbols, Tile};
use crate::input::text::{has_a_word, is_space, words};

/// What the first text of an input says about it.
pub(in crate::input) enum Beginning {
    /// It is judge input from this byte on.
    Header(usize),
    Other,
    /// More must be read.
    Undecided,
}

/// The signature of judge input: under any title, three numbers and then a cell.
/// `title` counts the bytes that are known to be a title, so that they are looked at only once.
pub(in crate::input) fn find_header(
    head: &str,
    title: &mut usize,
    is_all: bool,
    symbols: &Symbols,
) -> Beginning {
    for line in head[*title..].split_inclusive(['\n', '\r']) {
        if words(line).next().is_some() && words(line).take(2).all(is_integer) {
            return after_numbers(head, *title, is_all, symbols);
        }
        if line.ends_with(['\n', '\r']) {
            if may_be_a_row(line, symbols) {
                return Beginning::Other;
            }
            *title += line.len();
        }
    }
    match is_all {
        true if head.chars().all(is_space) => Beginning::Header(0),
        true => Beginning::Other,
        false => Beginning::Undecided,
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '−']);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where ends are marked, every maze has a row with a mark, so that none can pass for a title.
fn may_be_a_row(line: &str, symbols: &Symbols) -> bool {
    let tiles = line.chars().filter(|&it| !is_space(it)).map(|it| symbols.characters.of_char(it));
    let has_an_end = tiles.clone().any(|tile| matches!(tile, Some(Tile::Start | Tile::Door)));
    tiles.flatten().next().is_some()
        && (has_an_end || !symbols.needs_marks[0])
        && !has_a_word(line.matches(|it| symbols.characters.of_char(it).is_none()))
}

fn after_numbers(head: &str, offset: usize, is_all: bool, symbols: &Symbols) -> Beginning {
    let lines = head[offset..].split(['\n', '\r']).enumerate();
    let placed = lines.flat_map(|(line, text)| words(text).map(move |word| (line, word)));
    let first = placed.take(4).collect_vec();
    let is_terminator = first.len() >= 3 && first[..3].iter().all(|&(_, word)| word == "0");
    let is_judge = match first[..] {
        [(top, _), (middle, columns), (bottom, steps), (below, next)] => {
            // `N M` and `T` may have a line each, but a lone number above `N M` counts the mazes.
            let is_header =
                top == bottom || is_integer(steps) && middle != bottom && bottom != below;
            // pandas labels three columns so, and no maze has no rows.
            let are_labels = first[..3].iter().map(|&(_, word)| word).eq(["0", "1", "2"]);
            let is_cell = |it| it == '…' || symbols.characters.of_char(it).is_some();
            let is_text = |it: char| is_terminator && !it.is_ascii_digit();
            is_header
                && !are_labels
                && is_integer(columns)
                && next.starts_with(|it| is_cell(it) || is_text(it))
        }
        // Someone who types `0 0 0` expects an end, and not a wait.
        _ if is_terminator && head.ends_with(['\n', '\r']) => true,
        _ if !is_all => return Beginning::Undecided,
        // Numbers on several lines may be rows of digits.
        _ => first.iter().all(|&(line, word)| is_integer(word) && line == 0),
    };
    if is_judge { Beginning::Header(offset) } else { Beginning::Other }
}

/// `N M T`.
pub(super) struct Header {
    pub numbers: [u64; 3],
    /// The numbers that are complete.
    pub count: usize,
    pub in_number: bool,
    pub begins: Position,
}

impl Header {
    pub fn push(&mut self, character: char) -> Result<(), Cause> {
        let Some(digit) = character.to_digit(10) else {
            let is_minus = matches!(character, '-' | '−') && !self.in_number;
            return Err(if is_minus { Cause::Negative } else { Cause::NotANumber(character) });
        };
        let number = &mut self.numbers[self.count];
        let shifted = number.checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
        *number = shifted.ok_or(Cause::NumberTooLarge)?;
        self.in_number = true;
        Ok(())
    }
}
