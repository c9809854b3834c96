//! The rows of one grid, made into a map.

use itertools::Itertools;

use super::cells::Cells;
use super::entries::Entry;
use super::syntax::{Layout, Syntax};
use crate::input::found::Size;
use crate::input::{Map, MapError, Notation};

pub(super) struct Block<'a> {
    pub rows: &'a [Entry<'a>],
    /// The empty lines above the first row, and below the last.
    pub gaps: [u32; 2],
    /// The ways to read the size above it, if it has one.
    pub sizes: &'a [Size],
    pub syntax: Syntax<'a>,
}

impl Block<'_> {
    pub fn fill(&self, notation: &Notation) -> Result<Map, MapError> {
        if self.syntax.may_be_trimmed() {
            return self.fill_with_blanks(notation);
        }
        let syntax = self.syntax;
        // A sheet may begin with empty columns.
        let margin = match syntax.layout {
            Layout::Fields if !syntax.has_blank_cells => self.common_indent(b'\t'),
            _ => 0,
        };
        let cells_of =
            |entry: &Entry<'_>| syntax.cells(&syntax.row(entry.line.text)[margin..]).count();
        let widths = match syntax.layout {
            Layout::Characters(1) => self.rows.iter().map(|entry| entry.width as usize).counts(),
            _ => self.rows.iter().map(cells_of).counts(),
        };
        // Of ragged rows, the error blames those of a rare width.
        let width =
            widths.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |it| it.0);
        let mut cells = Cells::new(self.rows[0].line.number, self.rows.len() as u64, width as u64)?;
        for Entry { line, .. } in self.rows {
            let symbols = syntax.cells(&syntax.row(line.text)[margin..]);
            cells.push_row(line.number, symbols, |cell| syntax.tile(cell), None)?;
        }
        cells.into_map()
    }

    /// How many times `blank` stands at the front of every row that has something else too.
    pub fn common_indent(&self, blank: u8) -> usize {
        let rows = self.rows.iter().filter(|entry| entry.filled > 0);
        let indent = |entry: &Entry| {
            self.syntax.row(entry.line.text).bytes().take_while(|&it| it == blank).count()
        };
        rows.map(indent).min().unwrap_or(0)
    }
}
