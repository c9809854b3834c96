//! Tells the lines that are rows from those that are titles.
//!
//! To take a faulty row for a title would change the maze unseen. So a line that may well be a row
//! counts as one, and is then an error; only a line that is clearly something else is a title.

use itertools::{Either, Itertools};
use unicode_width::UnicodeWidthStr;

use super::syntax::{Layout, Syntax};
use crate::input::MapError;
use crate::input::found::numbers;
use crate::input::symbols::graphemes;
use crate::input::text::{FENCE, Line, has_a_word, words};
use crate::maze::Maze;

/// A line that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub line: Line<'a>,
    /// The empty lines just above it.
    pub gap: u32,
    /// Its cells, if it is read as a row.
    pub width: u32,
    /// Its cells that are not blank, and those of them that are not known.
    pub filled: u32,
    pub unknown: u32,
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
            unknown += u32::from(is_filled(&cell) && syntax.key.get(cell).is_none());
        }
        let strange = cells.filter(is_filled).filter(|cell| syntax.key.get(cell).is_none());
        // `None None None` is a row.
        let has_words = unknown > 0
            && (has_a_word(strange.clone())
                || is_a_name(row, unknown, filled)
                || row.contains(" = "))
            && (unknown == 1 || !strange.clone().all_equal());
        Self { line, gap, width, filled, unknown, has_words, is_title: false }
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
        if line.text.trim_start().starts_with(FENCE) || is_empty && line.text.contains(['"', '\''])
        {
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
        gap += drop_stray_blanks(&mut entries, syntax);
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
        let is_underlined =
            entries.get(index + 1).is_some_and(|next| next.gap == 0 && next.is_a_rule());
        if stands_alone && is_underlined && entry.unknown > 1 {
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
        let neighbours = [
            index.checked_sub(1).filter(|_| entry.gap == 0).map(|at| entries[at]),
            entries.get(index + 1).copied().filter(|next| next.gap == 0),
        ];
        // `a.b.c` beside a row is a row with symbols that are yet to be named.
        let is_mark = |it: char| !it.is_alphanumeric() && syntax.key.of_char(it).is_some();
        let goes_on = entry.line.text.contains(is_mark)
            && !entry.line.text.trim().contains(' ')
            && neighbours.iter().flatten().any(Entry::is_surely_a_row);
        let is_title = match widths.into_iter().flatten().any(fits) {
            true if entry.has_words => entry.unknown * 2 > entry.filled && !goes_on,
            true => {
                syntax.may_be_trimmed() && entry.is_a_rule() && !widths.contains(&Some(entry.width))
            }
            false if entry.has_words || entry.is_a_rule() => true,
            // Two lines of one width are a grid in symbols of its own.
            false => {
                !neighbours.iter().flatten().any(|it| it.width == entry.width && !it.is_a_rule())
            }
        };
        let holds_a_row =
            |row: &Entry| row.is_surely_a_row() && holds_a_row(entry.line.text, row.width, syntax);
        entries[index].is_title = is_title && !neighbours.iter().flatten().any(holds_a_row);
    }
}

/// Whether a line of words holds a row, as `S.. <- start` and `maze = """S..` do.
fn holds_a_row(text: &str, width: u32, syntax: Syntax) -> bool {
    let is_known = |cell| syntax.key.get(cell).is_some();
    let is_row = |part: &str| {
        let cells = graphemes(part);
        cells.clone().count() == width as usize
            && cells.into_iter().all(|it| syntax.key.get(it).is_some())
    };
    width > 1
        && match syntax.layout {
            Layout::Characters(_) => {
                let first = text.split_whitespace().next().unwrap_or_default();
                let mut others = text.split(['"', '\'', ':', '=']).skip(1);
                is_row(first)
                    || others
                        .any(|part| is_row(part.trim()) || is_row(part) && !part.trim().is_empty())
            }
            Layout::Fields => {
                let fields = text.split('\t').filter(|field| !field.is_empty());
                fields.clone().take_while(|&it| is_known(it)).count() >= width as usize
                    || fields.rev().take_while(|&it| is_known(it)).count() >= width as usize
            }
        }
}

/// A line of blanks is a row if it is as long as the row beside it, and is empty otherwise. Gives
/// the number of empty lines that this adds at the end.
fn drop_stray_blanks(entries: &mut Vec<Entry>, syntax: Syntax) -> u32 {
    let length = |entry: &Entry| syntax.row(entry.line.text).width();
    let filled = entries.iter().positions(|entry| entry.filled > 0).collect_vec();
    let is_kept = (0..entries.len()).map(|index| {
        let next = filled.partition_point(|&at| at < index);
        let beside = filled[next.saturating_sub(1)..].iter().take(2).map(|&at| &entries[at]);
        let is_as_long = |row: &Entry| !row.is_title && length(row) == length(&entries[index]);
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
