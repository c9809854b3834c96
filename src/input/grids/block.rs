//! The rows of one grid, made into a map.

use itertools::Itertools;

use super::cells::Cells;
use super::entries::Entry;
use super::syntax::{Layout, Syntax};
use crate::input::{Map, MapError, Notation, Size};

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
        let widths = self.rows.iter().counts_by(|entry| match syntax.layout {
            Layout::Characters(1) => entry.width as u64,
            _ => syntax.cells(&entry.row[margin..]).count() as u64,
        });
        // Of ragged rows, the error blames those of a rare width.
        let (_, width) =
            widths.into_iter().map(|(width, count)| (count, width)).max().unwrap_or_default();
        let mut cells = Cells::new(self.rows[0].line.number, self.rows.len() as u64, width)?;
        for Entry { line, row, .. } in self.rows {
            cells.push_row(line.number, syntax.cells(&row[margin..]), |cell| syntax.tile(cell))?;
        }
        cells.into_map()
    }

    /// How many times `blank` stands at the front of every row that has something else too.
    pub fn common_indent(&self, blank: u8) -> usize {
        let rows = self.rows.iter().filter(|entry| entry.filled > 0);
        let indent = |entry: &Entry| entry.row.bytes().take_while(|&it| it == blank).count();
        rows.map(indent).min().unwrap_or(0)
    }
}
