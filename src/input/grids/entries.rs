//! Tells the lines that are rows from those that are titles.
//!
//! To take a faulty row for a title would change the maze unseen. So a line that may well be a row
//! counts as one, and is then an error; only a line that is clearly something else is a title.

use itertools::{Either, Itertools};
use unicode_width::UnicodeWidthStr;

use super::syntax::{Layout, Syntax};
use crate::input::{FENCE, Line, MapError, graphemes, has_a_word, numbers, words};
use crate::maze::Maze;

/// A line that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub line: Line<'a>,
    /// The part of it that holds its cells.
    pub row: &'a str,
    /// The empty lines just above it.
    pub gap: u32,
    /// Its cells, if it is read as a row.
    pub width: u32,
    /// Its cells that are not blank, and those of them that are not known.
    pub filled: u32,
    pub unknown: u32,
    /// `3 4` is no row where cells stand side by side, whatever the digits mean.
    pub has_stray_blank: bool,
    /// Its unknown cells hold words.
    has_words: bool,
    pub is_title: bool,
}

impl<'a> Entry<'a> {
    fn new(line: Line<'a>, gap: u32, syntax: Syntax) -> Self {
        let row = syntax.row(line.text);
        let cells = match syntax.layout {
            Layout::Characters(_) => Either::Left(graphemes(row)),
            Layout::Fields if syntax.has_blank_cells => Either::Right(row.split('\t')),
            Layout::Fields => Either::Right(row.trim_start_matches('\t').split('\t')),
        };
        let is_filled = |cell: &&str| !matches!(*cell, "" | " ");
        let (mut width, mut filled, mut unknown) = (0, 0, 0);
        for cell in cells.clone() {
            width += 1;
            filled += u32::from(is_filled(&cell));
            unknown += u32::from(is_filled(&cell) && !syntax.key.knows(cell));
        }
        let strange = cells.filter(is_filled).filter(|cell| !syntax.key.knows(cell));
        // `None None None` is a row.
        let is_wordy = || has_a_word(strange.clone()) || is_a_name(row, unknown, filled);
        let has_words = unknown > 0
            && (is_wordy() || row.contains(" = "))
            && (unknown == 1 || !strange.clone().all_equal());
        let has_stray_blank =
            syntax.layout != Layout::Fields && !syntax.has_blank_cells && filled < width;
        Self { line, row, gap, width, filled, unknown, has_stray_blank, has_words, is_title: false }
    }

    pub fn is_strange(&self) -> bool {
        self.unknown > 0 || self.has_stray_blank
    }

    fn is_surely_a_row(&self) -> bool {
        self.unknown * 2 < self.filled && !self.has_words
    }

    /// A line of `-----` or the like.
    fn is_a_rule(&self) -> bool {
        let mut marks = self.line.text.trim().chars();
        self.unknown > 0 && marks.clone().all_equal() && marks.all(|it| "-=_~*─═".contains(it))
    }
}

/// `Dense` is a word, though some of its letters are cells.
fn is_a_name(row: &str, unknown: u32, filled: u32) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || it == ' ';
    unknown * 2 > filled
        && row.chars().all(is_plain)
        && row.contains(char::is_lowercase)
        && has_a_word(words(row))
}

/// The lines that hold something, and the number of empty ones at the end.
pub(super) fn classify<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    syntax: Syntax,
) -> Result<(Vec<Entry<'a>>, u32), MapError> {
    let (mut entries, mut gap, mut fences) = (Vec::new(), 0, 0);
    for line in lines {
        let is_empty = syntax.row(line.text).is_empty();
        let is_quote = is_empty && line.text.contains(['"', '\'']);
        if is_quote || line.text.trim_start().starts_with(FENCE) {
            // One that closes a block or a string and one that opens the next part two grids.
            fences += 1;
            gap = gap.max((fences > 1 && !entries.is_empty()).into());
        } else if is_empty {
            gap += 1;
        } else if entries.len() as u64 > Maze::MAX_CELLS {
            return Err(MapError::too_large());
        } else {
            entries.push(Entry::new(line, std::mem::take(&mut gap), syntax));
            fences = 0;
        }
    }
    if !entries.iter().any(Entry::is_surely_a_row) && !entries.iter().all(|it| it.unknown == 0) {
        mark_all_but_the_likeliest(&mut entries);
        return Ok((entries, gap));
    }
    mark_titles(&mut entries, syntax);
    if syntax.may_be_trimmed() {
        gap += drop_stray_blanks(&mut entries);
    }
    Ok((entries, gap))
}

/// With no known row, the most lines of one width are the grid, so that the error names a symbol.
fn mark_all_but_the_likeliest(entries: &mut [Entry]) {
    entries.iter_mut().for_each(|entry| entry.is_title = true);
    let runs = entries.chunk_by_mut(|one, next| one.width == next.width);
    let likeliest =
        runs.filter(|run| run.len() > 1 || !run[0].has_words).max_by_key(|run| run.len());
    likeliest.into_iter().flatten().for_each(|entry| entry.is_title = false);
}

fn mark_titles(entries: &mut [Entry], syntax: Syntax) {
    let (mut above, mut below) = (None, 0);
    for index in 0..entries.len() {
        let entry = entries[index];
        // A date may be mostly digits that are cells.
        let stands_alone = index == 0 || entry.gap > 0;
        let next = entries.get(index + 1).copied().filter(|next| next.gap == 0);
        if stands_alone && next.is_some_and(|it| it.is_a_rule()) && entry.unknown > 1 {
            entries[index].is_title = true;
            continue;
        }
        if entry.is_surely_a_row() {
            above = Some(entry.width);
        }
        if entry.is_surely_a_row() || entry.unknown == 0 || numbers(entry.line.text).is_some() {
            continue;
        }
        while entries.get(below).is_some_and(|it| below <= index || !it.is_surely_a_row()) {
            below += 1;
        }
        let widths = [above, entries.get(below).map(|it| it.width)];
        let fits = |width| entry.width == width || syntax.may_be_trimmed() && entry.width < width;
        let neighbours = [(!stands_alone).then(|| entries[index - 1]), next];
        // `a.b.c` beside a row is a row with symbols that are yet to be named.
        let is_mark = |it: char| !it.is_alphanumeric() && syntax.key.of_char(it).is_some();
        let goes_on = entry.line.text.contains(is_mark)
            && !entry.line.text.trim().contains(' ')
            && neighbours.iter().flatten().any(Entry::is_surely_a_row);
        let has_twin = |it: &Entry| it.width == entry.width && !it.is_a_rule();
        let is_odd_rule = entry.is_a_rule() && !widths.contains(&Some(entry.width));
        let is_title = match widths.into_iter().flatten().any(fits) {
            true if entry.has_words => entry.unknown * 2 > entry.filled && !goes_on,
            true => syntax.may_be_trimmed() && is_odd_rule,
            false if entry.has_words || entry.is_a_rule() => true,
            // Two lines of one width are a grid in symbols of its own.
            false => !neighbours.iter().flatten().any(has_twin),
        };
        let holds_a_row =
            |row: &Entry| row.is_surely_a_row() && holds_a_row(entry.line.text, row.width, syntax);
        entries[index].is_title = is_title && !neighbours.iter().flatten().any(holds_a_row);
    }
}

/// Whether a line of words holds a row, as `S.. <- start` and `maze = """S..` do.
fn holds_a_row(text: &str, width: u32, syntax: Syntax) -> bool {
    let (width, is_known) = (width as usize, |cell: &str| syntax.key.knows(cell));
    let is_row = |part: &str| graphemes(part).count() == width && graphemes(part).all(is_known);
    match syntax.layout {
        _ if width < 2 => false,
        Layout::Characters(_) => {
            let is_held = |it: &str| is_row(it.trim()) || is_row(it) && !it.trim().is_empty();
            text.split_whitespace().next().is_some_and(is_row)
                || text.split(['"', '\'', ':', '=']).skip(1).any(is_held)
        }
        Layout::Fields => {
            let known = text.split('\t').filter(|field| !field.is_empty()).map(is_known);
            known.clone().take_while(|&it| it).count() >= width
                || known.rev().take_while(|&it| it).count() >= width
        }
    }
}

/// A line of blanks is a row if it is as long as the row beside it, and is empty otherwise. Gives
/// the number of empty lines that this adds at the end.
fn drop_stray_blanks(entries: &mut Vec<Entry>) -> u32 {
    let filled = entries.iter().positions(|entry| entry.filled > 0).collect_vec();
    let is_kept = (0..entries.len()).map(|index| {
        let next = filled.partition_point(|&at| at < index);
        let beside = filled[next.saturating_sub(1)..].iter().take(2).map(|&at| &entries[at]);
        let is_as_long = |it: &Entry| !it.is_title && it.row.width() == entries[index].row.width();
        entries[index].filled > 0 || beside.into_iter().any(is_as_long)
    });
    let (mut is_kept, mut gap) = (is_kept.collect_vec().into_iter(), 0);
    entries.retain_mut(|entry| {
        entry.gap += gap;
        let is_kept = is_kept.next() == Some(true);
        gap = if is_kept { 0 } else { entry.gap + 1 };
        is_kept
    });
    gap
}
