//! Cells side by side, such as `S.#`: each a character, an emoji, or several characters wide.

use itertools::{Either, Itertools};

use super::blanks::check_floor_is_named;
use super::outline;
use super::syntax::Layout;
use crate::input::{
    Found, Line, MapError, Symbols, filled_lines, graphemes, has_a_word, is_space, lines, words,
};

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let shared = shared_line(text, found.symbols).filter(|_| found.symbols.cell_width == 1);
    let rows = lines(text).flat_map(|line| match shared {
        Some((number, ref rows)) if number == line.number => {
            Either::Left(rows.iter().map(move |text| Line { number, text }))
        }
        _ => Either::Right([line].into_iter()),
    });
    outline::read(rows.clone(), Layout::Characters(found.symbols.cell_width), found)?;
    check_floor_is_named(rows, |row| row.contains(' '), found)
}

/// The number of the one line that holds all the rows, as `S.. ..D` does, and those rows.
pub(super) fn shared_line(text: &str, symbols: &Symbols) -> Option<(u64, Vec<String>)> {
    let key = &symbols.characters;
    let is_mostly_known = |text: &str| {
        let vote = |cell| if key.knows(cell) { 1 } else { -1 };
        words(text).flat_map(graphemes).map(vote).sum::<i64>() > 0
            && !has_a_word(graphemes(text).filter(|cell| !key.knows(cell)))
    };
    let line = filled_lines(text).filter(|line| is_mostly_known(line.text)).exactly_one().ok()?;
    let is_separator = |it: &char| line.text.contains(*it) && key.of_char(*it).is_none();
    let separator = [';', ',', '\t', ' '].into_iter().find(is_separator)?;
    let rows = line.text.split(separator).filter(|row| !row.chars().all(is_space));
    // `S . .; . . D` has blanks between its cells too.
    let is_blank = |it: char| is_space(it) && key.of_char(it).is_none();
    let plain = rows.clone().map(|row| row.replace(is_blank, ""));
    rows.clone().all(|row| symbols.is_several(row.trim())).then(|| (line.number, plain.collect()))
}
