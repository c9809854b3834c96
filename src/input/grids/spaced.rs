//! Symbols between blanks, such as `2 0 1`.

use super::blanks::check_floor_is_named;
use super::characters::shared_line;
use super::table::{self, Table};
use crate::input::{Found, MapError, Symbols, lines, words};

fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    words(line).map(|word| word.trim_matches(['"', '\'']))
}

pub fn signature(head: &str, symbols: &Symbols) -> bool {
    !symbols.characters.knows(" ")
        && shared_line(head, symbols).is_none()
        && table::fits(head, symbols, |line| cells(line).collect())
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let mut table = Table::default();
    lines(text).for_each(|line| table.push_line(cells(line.text)));
    check_floor_is_named(lines(text), |row| row.contains(' '), found)?;
    table.read(found)
}
