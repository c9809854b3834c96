//! A table with `|` between its cells, as Markdown has it, or with a frame of `+` and `-`.

use std::borrow::Cow;

use super::HEAD_LINES;
use super::blanks::check_floor_is_named;
use super::rooms::{Pen, is_bar, is_dash};
use super::table::{self, Table};
use crate::input::{Blanks, FENCE, Found, MapError, Symbols, filled_lines, is_blank, lines};

/// The line under a table's header, or a line of its frame.
fn is_rule(line: &str) -> bool {
    let mut parts = line.trim_matches(is_blank).trim_matches(['|', '+']).split(['|', '+']);
    let is_dashes = |part: &str| {
        let dashes = part.trim().trim_matches(':');
        !dashes.is_empty() && dashes.chars().all(|it| matches!(it, '-' | '='))
    };
    line.contains(['|', '+']) && parts.all(is_dashes)
}

/// The cells of a line, without the marks for code, bold type and escapes.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_matches(is_blank);
    if !line.contains('|') {
        return vec![line];
    }
    let line = line.strip_prefix('|').unwrap_or(line);
    let cells = line.strip_suffix('|').unwrap_or(line).split('|').map(|cell| {
        let cell = cell.trim_matches(is_blank);
        let inner = |mark| cell.strip_prefix(mark)?.strip_suffix(mark);
        let escaped = || cell.strip_prefix('\\').filter(|rest| !rest.is_empty());
        inner("`").or_else(|| inner("**")).or_else(escaped).unwrap_or(cell)
    });
    cells.collect()
}

/// `text` with `+`, `-` and `|` in the place of a frame of box-drawing characters.
fn in_ascii<'a>(text: &'a str, symbols: &Symbols) -> Cow<'a, str> {
    if text.is_ascii() || !super::drawing::signature(text, symbols) {
        return text.into();
    }
    let plain = |it| match it {
        _ if is_bar(it) => '|',
        _ if is_dash(it) => '-',
        _ if Pen::BoxDrawing.is_post(it) => '+',
        _ => it,
    };
    text.chars().map(plain).collect()
}

/// In a frame, each cell is walled in, so it takes a symbol for floor or a wall to tell a table
/// from a drawing of closed rooms.
pub fn signature(head: &str, symbols: &Symbols) -> bool {
    let head = &*in_ascii(head, symbols);
    let mut lines = filled_lines(head).take(HEAD_LINES).map(|line| line.text);
    if symbols.characters.knows("|") {
        return false;
    }
    if !super::drawing::signature(head, symbols) {
        let has_rule = lines.any(|line| line.contains('|') && is_rule(line));
        // A line with no bar is one cell, which makes no row of a table.
        return has_rule || table::fits(head, symbols, cells);
    }
    let rows = lines.clone().filter(|line| line.starts_with('|') && !is_rule(line)).map(cells);
    let mut cells = rows.flatten();
    lines.all(|line| !line.starts_with(['+', 'o']) || is_rule(line))
        && cells.clone().all(|cell| !cell.is_empty() && !cell.contains(' '))
        && cells.any(|cell| symbols.words.get(cell).is_some_and(|tile| !tile.is_an_end()))
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let (mut table, text) = (Table::default(), in_ascii(text, found.symbols));
    let mut rest = lines(&text).peekable();
    while let Some(line) = rest.next() {
        let cells = cells(line.text);
        let is_header = line.text.contains('|')
            && rest.peek().is_some_and(|next| is_rule(next.text) && next.text.contains('|'));
        // Markdown has no table without a header, so people leave it empty.
        let is_empty_header = is_header && cells.iter().all(|cell| cell.is_empty());
        if is_empty_header && found.symbols.words.knows("") && found.notation.blanks.is_none() {
            let cause =
                "this empty header is a row of floor (--blanks floor), or nothing (--blanks skip)";
            return Err(line.fault(cause));
        }
        let is_floor = found.notation.blanks == Some(Blanks::Floor);
        // A fence is neither a row nor a gap between rows.
        let is_skipped = is_rule(line.text) || is_empty_header && !is_floor;
        table.push_line(if is_skipped { &[FENCE] } else { &cells[..] });
    }
    let has_empty_cell = |row: &str| row.contains('\t') && row.split('\t').any(str::is_empty);
    check_floor_is_named(lines(&table.text), has_empty_cell, found)?;
    table.read(found)
}
