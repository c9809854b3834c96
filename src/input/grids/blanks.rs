//! Grids in which a blank is floor. An indent then looks like floor, and floor gets trimmed.

use std::iter;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::Block;
use super::cells::Cells;
use super::entries::Entry;
use super::syntax::{Layout, Syntax};
use crate::input::{Blanks, Found, Line, Map, MapError, Notation, Tile, graphemes, numbers, words};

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
        let frame = self.stated_frame().map_or_else(|| self.frame(notation), Ok)?;
        if notation.blanks.is_none() && self.sizes.is_empty() {
            self.check_cell_width(frame.indent)?;
        }
        let (first, syntax) = (self.rows[0].line.number, self.syntax);
        let mut cells = Cells::new(first, self.row_count(frame), frame.columns)?;
        cells.padding = syntax.key.get(" ");
        let empty = |count| iter::repeat_n(Line { number: first, text: "" }, count as usize);
        let rows = self.rows.iter().enumerate().flat_map(|(index, entry)| {
            let gap = if index > 0 && frame.has_inner_gaps { entry.gap } else { 0 };
            empty(gap).chain([Line { text: trimmed(entry, frame.indent), ..entry.line }])
        });
        for row in empty(frame.outer_rows[0]).chain(rows).chain(empty(frame.outer_rows[1])) {
            cells.push_row(row.number, syntax.cells(row.text), |cell| syntax.tile(cell))?;
        }
        cells.into_map()
    }

    fn widest(&self, text: impl Fn(&Entry<'a>) -> &'a str) -> u64 {
        self.rows.iter().map(|row| self.syntax.cells(text(row)).count() as u64).max().unwrap_or(0)
    }

    fn columns(&self, indent: usize) -> u64 {
        self.widest(|row| trimmed(row, indent))
    }

    fn row_count(&self, frame: Frame) -> u64 {
        let gaps = self.rows[1..].iter().map(|entry| entry.gap).filter(|_| frame.has_inner_gaps);
        self.rows.len() as u64 + gaps.chain(frame.outer_rows).map(u64::from).sum::<u64>()
    }

    /// The frame that gives the size above the grid.
    fn stated_frame(&self) -> Option<Frame> {
        let (indent, [above, below]) = (self.common_indent(b' '), self.gaps);
        let (widest, inner) = (self.columns(0), self.columns(indent));
        self.sizes.iter().find_map(|size| {
            let (rows, columns) = size.rows.zip(size.columns)?;
            let indent = match columns {
                _ if columns >= widest => 0,
                _ if columns == inner => indent,
                _ => return None,
            };
            let frame = Frame { indent, columns, has_inner_gaps: false, outer_rows: [0, 0] };
            if self.row_count(frame) == rows {
                return Some(frame);
            }
            let frame = Frame { has_inner_gaps: true, ..frame };
            let missing = u32::try_from(rows.checked_sub(self.row_count(frame))?).ok()?;
            let first = if missing == 0 { 0 } else { above };
            let last = missing.checked_sub(first).filter(|&last| last <= below)?;
            Some(Frame { outer_rows: [first, last], ..frame })
        })
    }

    fn frame(&self, notation: &Notation) -> Result<Frame, MapError> {
        if notation.blanks == Some(Blanks::Floor) {
            let (columns, outer_rows) = (self.widest(|it| it.row), self.gaps);
            return Ok(Frame { indent: 0, columns, has_inner_gaps: true, outer_rows });
        }
        let indent = self.common_indent(b' ');
        let columns = self.columns(indent);
        if notation.blanks.is_none() {
            self.check_margins(indent, columns, notation.needs_marks() == [true; 2])?;
        }
        Ok(Frame { indent, columns, has_inner_gaps: false, outer_rows: [0, 0] })
    }

    /// Floor around a maze with an outer wall would only be a dead end, so there it is a margin.
    /// Beside an opening, a column of it would still move an end that is not marked.
    fn check_margins(&self, indent: usize, columns: u64, has_marks: bool) -> Result<(), MapError> {
        let cells = |entry| self.syntax.cells(trimmed(entry, indent));
        let is_wall = |cell: &&str| self.syntax.tile(cell) == Some(Tile::Wall);
        let (first, last) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        let [top, bottom] =
            [first, last].map(|row| columns as usize - cells(row).filter(is_wall).count());
        let ends = [0, columns.saturating_sub(1) as usize];
        let [left, right] = ends.map(|at| {
            self.rows.iter().filter(|row| cells(row).nth(at).filter(is_wall).is_none()).count()
        });
        let has_corners = |row| ends.iter().all(|&at| cells(row).nth(at).filter(is_wall).is_some());
        let is_walled = self.rows.len().min(columns as usize) > 2
            && [first, last].into_iter().all(has_corners)
            && top.max(bottom).max(left).max(right) <= 1;
        let matters = |openings| !is_walled || openings > 0 && !has_marks;
        let is_padded = self.widest(|it| it.row) > self.columns(0);
        let margins = [
            (indent > 0 && matters(left), first, "the blanks before every row"),
            (is_padded && matters(right), first, "the blanks after the rows"),
            (self.gaps[0] > 0 && !is_walled, first, "the empty lines above the grid"),
            (self.gaps[1] > 0 && !is_walled, last, "the empty lines below the grid"),
        ];
        margins.iter().find(|margin| margin.0).map_or(Ok(()), |(_, row, margin)| {
            let cause = format!("{margin} are floor (--blanks floor), or a margin (--blanks skip)");
            Err(row.line.fault(cause))
        })
    }

    /// Walls drawn as `██` or as `# # #` would give another maze if each blank were a cell.
    fn check_cell_width(&self, indent: usize) -> Result<(), MapError> {
        let wide = Syntax { layout: Layout::Characters(2), ..self.syntax };
        let tiles = |entry| wide.cells(trimmed(entry, indent)).map(|cell| wide.tile(cell));
        let top = tiles(&self.rows[0]).collect_vec();
        let walls = top.iter().filter(|&&tile| tile == Some(Tile::Wall)).count();
        let is_emoji = |part: &str| part.len() > 1 && part.width() == 2;
        let has_emoji = self.rows.iter().any(|row| graphemes(row.line.text).any(is_emoji));
        let is_mixed = |cell: &str| {
            graphemes(cell).filter(|&it| it != " ").count() > 1 && !graphemes(cell).all_equal()
        };
        let has_blanks = self.rows.iter().any(|row| trimmed(row, indent).contains(' '));
        if self.syntax.layout == Layout::Characters(1)
            && has_blanks
            && (has_emoji || self.rows.len() >= 3 && walls >= 3 && walls * 2 > top.len())
            && self.rows.iter().all(|row| tiles(row).all(|tile| tile.is_some()))
            && !self.rows.iter().any(|row| wide.cells(trimmed(row, indent)).any(is_mixed))
        {
            let cause = "the cells are two characters wide (--floor '  '), or each blank is one \
                         (--blanks floor)";
            return Err(self.rows[0].line.fault(cause));
        }
        Ok(())
    }
}

/// A row without its indent, and without the blanks at its end.
fn trimmed<'a>(entry: &Entry<'a>, indent: usize) -> &'a str {
    entry.row.trim_end_matches(' ').get(indent..).unwrap_or_default()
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
    let is_known = |cell: &str| found.symbols.characters.knows(cell);
    let is_row = |line: &Line| {
        // A row may begin with its label.
        let cells = words(line.text).map(|word| word.trim_matches(['"', '\'']));
        cells.skip_while(|word| word.parse::<u32>().is_ok()).flat_map(graphemes).all(is_known)
    };
    let mut rows = lines.filter(|line| numbers(line.text).is_none() && is_row(line));
    let has_zero = |row: &Line| found.notation.numbers.is_some() && words(row.text).contains(&"0");
    if rows.clone().any(|row| row.text.contains('.') || has_zero(&row)) {
        return Ok(());
    }
    rows.find(|row| has_blanks(row.text)).map_or(Ok(()), |row| {
        let cause = "no cell is `.`, so the blanks or empty cells here are floor (--blanks floor), \
                     or they are nothing (--blanks skip)";
        Err(row.fault(cause))
    })
}
