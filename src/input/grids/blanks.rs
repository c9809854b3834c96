//! Grids in which a blank is floor. An indent then looks like floor, and floor gets trimmed.

use std::iter;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::Block;
use super::cells::Cells;
use super::entries::Entry;
use super::syntax::{Layout, Syntax};
use crate::input::found::Found;
use crate::input::symbols::{Tile, graphemes};
use crate::input::text::{Line, words};
use crate::input::{Blanks, Map, MapError, Notation};

/// Which of the blanks around and among the rows are cells.
#[derive(Clone, Copy)]
struct Frame {
    /// The blanks at the front of each row that are no cells.
    indent: usize,
    columns: u64,
    has_inner_gaps: bool,
    /// The rows of floor above the first row, and below the last.
    outer_rows: [u32; 2],
}

impl<'a> Block<'a> {
    pub fn fill_with_blanks(&self, notation: &Notation) -> Result<Map, MapError> {
        let frame = match self.stated_frame()? {
            Some(frame) => frame,
            None => self.frame(notation)?,
        };
        if notation.blanks.is_none() && self.sizes.is_empty() {
            self.check_cell_width(frame.indent)?;
        }
        let (first, syntax) = (self.rows[0].line.number, self.syntax);
        let mut cells = Cells::new(first, self.row_count(frame), frame.columns)?;
        let empty = |count| iter::repeat_n(Line { number: first, text: "" }, count as usize);
        let rows = self.rows.iter().enumerate().flat_map(|(index, entry)| {
            let gap = if index > 0 && frame.has_inner_gaps { entry.gap } else { 0 };
            empty(gap).chain([Line { text: self.text(entry, frame.indent), ..entry.line }])
        });
        for row in empty(frame.outer_rows[0]).chain(rows).chain(empty(frame.outer_rows[1])) {
            cells.push_row(
                row.number,
                syntax.cells(row.text),
                |cell| syntax.tile(cell),
                syntax.key.get(" "),
            )?;
        }
        cells.into_map()
    }

    /// A row without its indent, and without the blanks at its end.
    fn text(&self, entry: &Entry<'a>, indent: usize) -> &'a str {
        self.syntax.row(entry.line.text).trim_end_matches(' ').get(indent..).unwrap_or_default()
    }

    fn columns(&self, indent: usize) -> u64 {
        let widths =
            self.rows.iter().map(|entry| self.syntax.cells(self.text(entry, indent)).count());
        widths.max().unwrap_or(0) as u64
    }

    /// The columns if no blank is dropped.
    fn all_columns(&self) -> u64 {
        let widths = self
            .rows
            .iter()
            .map(|entry| self.syntax.cells(self.syntax.row(entry.line.text)).count());
        widths.max().unwrap_or(0) as u64
    }

    fn row_count(&self, frame: Frame) -> u64 {
        let gaps = self.rows[1..].iter().map(|entry| entry.gap).filter(|_| frame.has_inner_gaps);
        self.rows.len() as u64 + gaps.chain(frame.outer_rows).map(u64::from).sum::<u64>()
    }

    /// The frame that gives the size above the grid.
    fn stated_frame(&self) -> Result<Option<Frame>, MapError> {
        let (indent, [above, below]) = (self.common_indent(b' '), self.gaps);
        let (widest, inner) = (self.columns(0), self.columns(indent));
        for size in self.sizes {
            let Some((rows, columns)) = size.rows.zip(size.columns) else { continue };
            let indent = match columns {
                _ if columns >= widest => 0,
                _ if columns == inner => indent,
                _ => continue,
            };
            let frames = [
                (false, [0, 0]),
                (true, [0, 0]),
                (true, [above, below]),
                (true, [above, 0]),
                (true, [0, below]),
            ]
            .map(|(has_inner_gaps, outer_rows)| Frame {
                indent,
                columns,
                has_inner_gaps,
                outer_rows,
            });
            if let Some(frame) = frames.into_iter().find(|&frame| self.row_count(frame) == rows) {
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }

    fn frame(&self, notation: &Notation) -> Result<Frame, MapError> {
        let blanks = notation.blanks;
        if blanks == Some(Blanks::Floor) {
            return Ok(Frame {
                indent: 0,
                columns: self.all_columns(),
                has_inner_gaps: true,
                outer_rows: self.gaps,
            });
        }
        let indent = self.common_indent(b' ');
        let columns = self.columns(indent);
        if blanks.is_none() {
            self.check_margins(indent, columns, notation.needs_marks() == [true; 2])?;
        }
        Ok(Frame { indent, columns, has_inner_gaps: false, outer_rows: [0, 0] })
    }

    /// Floor along a side would only be a dead end, unless that side has two openings.
    /// Columns of it would also move any end that is not marked.
    fn check_margins(&self, indent: usize, columns: u64, has_marks: bool) -> Result<(), MapError> {
        let cells = |entry| self.syntax.cells(self.text(entry, indent));
        let is_open =
            |cell: Option<&str>| cell.is_none_or(|it| self.syntax.tile(it) != Some(Tile::Wall));
        let column_is_open = |at: u64| {
            self.rows.iter().filter(|row| is_open(cells(row).nth(at as usize))).count()
                > has_marks.into()
        };
        let row_is_open =
            |row| columns - cells(row).filter(|&it| !is_open(Some(it))).count() as u64 > 1;
        let (first, last) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        let (line, margin) = match () {
            () if indent > 0 && column_is_open(0) => {
                (first.line.number, "the blanks before every row")
            }
            () if self.all_columns() > self.columns(0)
                && column_is_open(columns.saturating_sub(1)) =>
            {
                (first.line.number, "the blanks after the rows")
            }
            () if self.gaps[0] > 0 && row_is_open(first) => {
                (first.line.number, "the empty lines above the grid")
            }
            () if self.gaps[1] > 0 && row_is_open(last) => {
                (last.line.number, "the empty lines below the grid")
            }
            () => return Ok(()),
        };
        let cause = format!("{margin} are floor (--blanks floor), or a margin (--blanks skip)");
        Err(MapError::in_line(line, cause))
    }

    /// Walls drawn as `██` or as `# # #` would give another maze if each blank were a cell.
    fn check_cell_width(&self, indent: usize) -> Result<(), MapError> {
        let wide = Syntax { layout: Layout::Characters(2), ..self.syntax };
        let tiles = |entry| wide.cells(self.text(entry, indent)).map(|cell| wide.tile(cell));
        let top = tiles(&self.rows[0]).collect_vec();
        let walls = top.iter().filter(|&&tile| tile == Some(Tile::Wall)).count();
        let has_emoji = self
            .rows
            .iter()
            .any(|row| graphemes(row.line.text).any(|it| it.len() > 1 && it.width() == 2));
        let is_mixed = |cell: &str| {
            graphemes(cell).filter(|&it| it != " ").count() > 1 && !graphemes(cell).all_equal()
        };
        let has_blanks = self.rows.iter().any(|row| self.text(row, indent).contains(' '));
        if self.syntax.layout == Layout::Characters(1)
            && has_blanks
            && (has_emoji || self.rows.len() >= 3 && walls >= 3 && walls * 2 > top.len())
            && self.rows.iter().all(|row| tiles(row).all(|tile| tile.is_some()))
            && !self.rows.iter().any(|row| wide.cells(self.text(row, indent)).any(is_mixed))
        {
            let cause = "the cells are two characters wide (--floor '  '), or each blank is one \
                         (--blanks floor)";
            return Err(MapError::in_line(self.rows[0].line.number, cause));
        }
        Ok(())
    }
}

/// Refuses blanks that would be dropped from a text with no other symbol for floor.
pub(super) fn check_floor_is_named<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    has_blanks: impl Fn(&str) -> bool,
    found: &Found,
) -> Result<(), MapError> {
    if !found.notation.floor.is_empty() || found.notation.blanks.is_some() {
        return Ok(());
    }
    let is_known = |cell: &str| found.symbols.characters.get(cell).is_some();
    let is_row = |line: &Line| {
        words(line.text).flat_map(|word| graphemes(word.trim_matches('"'))).all(is_known)
    };
    let mut rows = lines.filter(is_row);
    if rows.clone().any(|row| row.text.contains('.')) {
        return Ok(());
    }
    rows.find(|row| has_blanks(row.text)).map_or(Ok(()), |row| {
        let cause = "no cell is `.`, so the blanks or empty cells here are floor (--blanks floor), \
                     or they are nothing (--blanks skip)";
        Err(MapError::in_line(row.number, cause))
    })
}
