//! Symbols between commas, semicolons or tabs, as spreadsheets and pandas save them.

use super::blanks::check_floor_is_named;
use super::table::{self, Table};
use crate::input::{Fields, Found, MapError, Symbols, filled_lines, is_blank, lines};

/// Where a semicolon divides, a comma may be a decimal mark.
const DELIMITERS: [char; 3] = [';', '\t', ','];

fn delimiter(text: &str, symbols: &Symbols) -> Option<char> {
    let is_free = |&it: &char| symbols.characters.of_char(it).is_none();
    DELIMITERS.into_iter().filter(is_free).find(|&delimiter| {
        let top = || filled_lines(text).take(super::HEAD_LINES);
        // A row may end in `;` or begin with a tab, though its cells stand between commas.
        let is_outer = delimiter != ','
            && top().all(|line| !line.text.contains(delimiter))
            && top().any(|line| line.text.contains([',', ' ']));
        !is_outer
            && table::fits(text, symbols, |line| line.split(delimiter).map(unquoted).collect())
    })
}

/// Code has `'S', '.'`, with other quotes than CSV and a blank before them.
fn unquoted(field: &str) -> &str {
    field.trim_matches(is_blank).trim_matches(['"', '\'']).trim_matches(' ')
}

pub fn signature(head: &str, symbols: &Symbols) -> bool {
    delimiter(head, symbols).is_some()
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let are_cells = ["0", "1"].iter().all(|it| found.symbols.words.knows(it));
    let may_be_header = lines(text).take(1).any(|line| line.text == "0,1");
    if are_cells && may_be_header && found.notation.format.is_none() {
        let cause = "`0,1` is the header of pandas (remove it), or a row (--from csv)";
        return Err(MapError::in_line(1, cause));
    }
    let by_count = || DELIMITERS.into_iter().max_by_key(|&it| text.matches(it).count());
    let delimiter = delimiter(text, found.symbols).or_else(by_count).unwrap_or(',');
    let (mut fields, mut table) = (Fields::new(delimiter as u8), Table::default());
    for line in lines(text) {
        fields.split(line.text, |field| table.push(unquoted(field)));
        table.push_line(None::<&str>);
    }
    let has_empty_cell =
        |row: &str| row.contains(delimiter) && row.split(delimiter).any(|it| it.trim().is_empty());
    check_floor_is_named(lines(text), has_empty_cell, found)?;
    table.read(found)
}
