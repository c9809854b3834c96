//! A table with `|` between its cells, as Markdown has it, or with a frame of `+` and `-`.

use std::borrow::Cow;

use super::HEAD_LINES;
use super::blanks::check_floor_is_named;
use super::rooms::{Pen, is_bar, is_dash};
use super::table::{self, Table};
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{filled_lines, is_blank, lines};
use crate::input::{Blanks, MapError};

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
pub(in crate::input) fn signature(head: &str, symbols: &Symbols) -> bool {
    let head = &*in_ascii(head, symbols);
    let mut lines = filled_lines(head).take(HEAD_LINES).map(|line| line.text);
    if symbols.characters.get("|").is_some() {
        return false;
    }
    if !super::drawing::signature(head, symbols) {
        return lines.any(|line| line.contains('|') && is_rule(line))
            || table::fits(
                head,
                symbols,
                |line| if line.contains('|') { cells(line) } else { vec![] },
            );
    }
    let rows = lines.clone().filter(|line| line.starts_with('|') && !is_rule(line)).map(cells);
    let mut cells = rows.flatten();
    lines.all(|line| !line.starts_with(['+', 'o']) || is_rule(line))
        && cells.clone().all(|cell| !cell.is_empty() && !cell.contains(' '))
        && cells.any(|cell| symbols.words.get(cell).is_some_and(|tile| !tile.is_an_end()))
}

pub(in crate::input) fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let (mut table, text) = (Table::default(), in_ascii(text, found.symbols));
    let mut lines = lines(&text).peekable();
    while let Some(line) = lines.next() {
        let cells = cells(line.text);
        let is_header = line.text.contains('|')
            && lines.peek().is_some_and(|next| is_rule(next.text) && next.text.contains('|'));
        // Markdown has no table without a header, so people leave it empty.
        let is_empty_header = is_header && cells.iter().all(|cell| cell.is_empty());
        if is_empty_header
            && found.symbols.words.get("").is_some()
            && found.notation.blanks.is_none()
        {
            let cause =
                "this empty header is a row of floor (--blanks floor), or nothing (--blanks skip)";
            return Err(MapError::in_line(line.number, cause));
        }
        if is_rule(line.text) || is_empty_header && found.notation.blanks != Some(Blanks::Floor) {
            table.skip_line();
        } else {
            cells.into_iter().for_each(|cell| table.push(cell));
            table.end_line();
        }
    }
    check_floor_is_named(
        table.lines(),
        |row| row.contains('\t') && row.split('\t').any(str::is_empty),
        found,
    )?;
    table.read(found)
}
