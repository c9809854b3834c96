//! What the formats share whose cells stand apart: a signature, and one form for their rows.

use itertools::Itertools;

use super::syntax::Layout;
use super::{HEAD_LINES, labels, outline};
use crate::input::{
    FENCE, Found, Line, MapError, Symbols, graphemes, has_a_word, is_space, lines, numbers,
};
use crate::maze::Maze;

/// Whether `split` finds more rows in `head` than there are with cells side by side.
pub(super) fn fits(head: &str, symbols: &Symbols, split: impl Fn(&str) -> Vec<&str>) -> bool {
    let (mut apart, mut side_by_side) = (0, 0);
    for line in lines(head).filter(|line| !line.text.chars().all(is_space)).take(HEAD_LINES) {
        let cells = split(line.text);
        let filled = cells.iter().filter(|cell| !cell.is_empty());
        // Any number counts, so that an error can name the one that is not known.
        let is_cell = |cell: &&&str| {
            symbols.words.knows(cell) || cell.len() < 3 && cell.parse::<i8>().is_ok()
        };
        let is_known = |part: &str| symbols.characters.knows(part);
        let is_run = |cell: &&str| symbols.is_several(cell) && graphemes(cell).all(is_known);
        let text = line.text.trim_matches(|it| is_space(it) || matches!(it, '"' | '\''));
        if is_run(&text)
            || filled.clone().any(is_run)
                && !filled.clone().all(|it| it.parse::<u8>().is_ok() && it.len() < 3)
        {
            let strange = graphemes(text).filter(|part| !symbols.characters.knows(part));
            side_by_side += if has_a_word(strange) { 0 } else { text.len() };
        } else if cells.len() > 1 && filled.clone().filter(is_cell).count() * 2 > filled.count() {
            let is_size = numbers(text).is_some() && cells.len() <= 3;
            apart += if is_size { 1 } else { text.len() };
        }
    }
    apart > side_by_side
}

/// A text with the same lines as the input, and a tab between the cells of each.
#[derive(Default)]
pub(super) struct Table {
    pub text: String,
}

impl Table {
    pub fn push(&mut self, cell: &str) {
        let plain = |it| if matches!(it, '\t' | '\n' | '\r') { ' ' } else { it };
        self.text.extend(cell.trim_matches(' ').chars().map(plain).chain(['\t']));
    }

    /// Ends a line with these cells, after any that were pushed.
    pub fn push_line(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) {
        cells.into_iter().for_each(|cell| self.push(cell.as_ref()));
        self.text.truncate(self.text.strip_suffix('\t').unwrap_or(&self.text).len());
        self.text.push('\n');
    }

    pub fn read(&self, found: &mut Found) -> Result<(), MapError> {
        let key = &found.symbols.words;
        // A sheet pads each row to its longest.
        let padding: &[char] = if key.knows("") { &[] } else { &['\t'] };
        let all = lines(&self.text);
        let trimmed = all.clone().map(|it| Line { text: it.text.trim_end_matches(padding), ..it });
        let filled = trimmed.filter(|line| !line.text.is_empty() && line.text != FENCE);
        let mut rows = filled.take(Maze::MAX_CELLS as usize + 2).collect_vec();
        if labels::strip(&mut rows, key) {
            found.note("the labels of the rows or columns were skipped");
        }
        let mut rows = rows.into_iter().peekable();
        let lines = all.map(|line| rows.next_if(|row| row.number == line.number).unwrap_or(line));
        outline::read(lines, Layout::Fields, found)
    }
}
