//! Symbols between blanks, such as `2 0 1`.

use super::blanks::check_floor_is_named;
use super::characters::shared_line;
use super::table::{self, Table};
use crate::input::MapError;
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{lines, words};

fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    words(line).map(|word| word.trim_matches(['"', '\'']))
}

pub(in crate::input) fn signature(head: &str, symbols: &Symbols) -> bool {
    symbols.characters.get(" ").is_none()
        && shared_line(head, symbols).is_none()
        && table::fits(head, symbols, |line| cells(line).collect())
}

pub(in crate::input) fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let mut table = Table::default();
    for line in lines(text) {
        cells(line.text).for_each(|cell| table.push(cell));
        table.end_line();
    }
    check_floor_is_named(lines(text), |row| row.contains(' '), found)?;
    table.read(found)
}
