//! Finds the grids of a text that has one row to a line, and the titles and sizes above each.

use itertools::Itertools;

use super::block::Block;
use super::entries::{Entry, classify};
use super::syntax::{Layout, Syntax};
use crate::input::{Blanks, Found, Line, MapError, Size, Tile, numbers};

/// A size takes at most this many lines: a count of mazes, then N, M and T.
const SIZE_LINES: usize = 4;

type Rows<'a> = &'a [Entry<'a>];

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    layout: Layout,
    found: &mut Found,
) -> Result<(), MapError> {
    let syntax = Syntax::new(layout, found.symbols);
    syntax.key.check()?;
    let (entries, last_gap) = classify(lines, syntax)?;
    if entries.iter().all(|entry| entry.is_title) {
        return Err(MapError::NoGrid);
    }
    let has_rows = entries.iter().any(|entry| entry.unknown * 2 < entry.filled);
    let outline = Outline { syntax, numbers_may_be_rows: syntax.key.knows_a_digit() || !has_rows };
    let (mut rest, mut is_sized) = (&entries[..], false);
    loop {
        if is_sized && is_terminator(rest) {
            return Ok(());
        }
        let (above, sizes) = outline.take_caption(&mut rest);
        let Some(first) = rest.first() else { return found.end_with(&above) };
        if !above.is_empty() {
            outline.check_is_no_row(&entries[entries.len() - rest.len() - 1], first)?;
        } else if is_sized {
            // Numbers ended the grid above, and are no size.
            found.end_with(&[first.line])?;
            return Err(first.line.fault("more rows than the size above gives"));
        }
        let rows = outline.take_rows(&mut rest, &sizes);
        is_sized = sizes.iter().any(|size| size.columns.is_some());
        // One empty line sets a title off from the grid before it, unless a size counts it.
        let gap_below =
            rest.first().map_or(last_gap, |next| next.gap.saturating_sub((!is_sized).into()));
        let grids = if is_sized { vec![rows] } else { outline.split_at_gaps(rows, found)? };
        for (index, &rows) in grids.iter().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == grids.len());
            let gaps =
                [if is_first { rows[0].gap } else { 0 }, if is_last { gap_below } else { 0 }];
            let map = Block { rows, gaps, sizes: &sizes, syntax }.fill(found.notation)?;
            found.push_under(if is_first { &above } else { &[] }, map)?;
        }
    }
}

/// Whether all that is left is the `0 0` or `0 0 0` that ends a judge's input.
fn is_terminator(rest: &[Entry]) -> bool {
    matches!(rest, [last] if matches!(numbers(last.line.text).as_deref(), Some([0, 0] | [0, 0, 0])))
}

struct Outline<'a> {
    syntax: Syntax<'a>,
    numbers_may_be_rows: bool,
}

impl Outline<'_> {
    /// Takes the lines above a grid, and gives each way to read a size from them.
    fn take_caption<'a>(&self, rest: &mut &[Entry<'a>]) -> (Vec<Line<'a>>, Vec<Size>) {
        let (mut above, mut sizes) = (Vec::new(), Vec::new());
        while let Some(first) = rest.first() {
            let count = if first.is_title { 1 } else { self.count_size_lines(rest, &sizes) };
            if count == 0 {
                break;
            }
            for entry in rest.split_off(..count).unwrap_or_default() {
                above.push(entry.line);
                sizes.extend(numbers(entry.line.text).filter(|_| sizes.len() <= SIZE_LINES));
            }
        }
        (above, if sizes.is_empty() { Vec::new() } else { Size::readings(&sizes) })
    }

    /// How many lines at the front of `rest` give a size, and are no rows of numbers.
    fn count_size_lines(&self, rest: &[Entry], earlier: &[Vec<u64>]) -> usize {
        let lines =
            rest.iter().take(SIZE_LINES).map_while(|entry| numbers(entry.line.text)).collect_vec();
        if lines.is_empty() || !self.numbers_may_be_rows {
            return lines.len().min(1);
        }
        let most = lines.iter().flatten().copied().max().unwrap_or(0);
        let gives_size = |&count: &usize| {
            let (last, below) = (&rest[count - 1], &rest[count..]);
            let Some(width) = below.first().map(|row| row.width) else { return false };
            let alike = below.iter().take_while(|row| row.width == width && !row.is_title);
            let rows = alike.take(most.min(u32::MAX.into()) as usize + 1).count() as u64;
            let fits = |size: Size| match (size.rows, size.columns) {
                (Some(stated), Some(_)) if last.width != width || last.is_strange() => {
                    size.fits(stated, width.into()) && (stated <= rows || last.width != width)
                }
                (Some(stated), Some(_)) => {
                    let ends_there = |next: &Entry| next.gap > 0 || next.unknown > 0;
                    size.fits(stated, width.into())
                        && (stated == rows || stated < rows && ends_there(&below[stated as usize]))
                        && !self.holds_the_only_end(last, &below[..stated as usize])
                }
                _ => count == 1 && last.width != width && size.rows == Some(rows),
            };
            Size::readings(&lines[..count]).into_iter().any(fits)
        };
        let stands_out =
            rest.get(1).is_none_or(|next| next.width != rest[0].width || next.is_title);
        let is_caption = earlier.is_empty().then(|| (1..=lines.len()).find(gives_size)).flatten();
        is_caption.unwrap_or(usize::from(stands_out && rest[0].is_strange()))
    }

    /// Refuses a size that would do as the first row too. One that marks a second start would not.
    fn check_is_no_row(&self, size: &Entry, row: &Entry) -> Result<(), MapError> {
        let is_a_row = !size.is_title && !size.is_strange() && size.width == row.width;
        let stands_alone = row.gap > 0 && self.holds(size, Tile::Door);
        if is_a_row && (stands_alone || !self.holds(size, Tile::Start)) {
            let cause = "this line is the size of the grid (remove it, and give any T with --steps), \
                         or a row (put the size above it)";
            return Err(size.line.fault(cause));
        }
        Ok(())
    }

    fn holds(&self, entry: &Entry, end: Tile) -> bool {
        self.syntax.cells(entry.row).any(|it| self.syntax.tile(it) == Some(end))
    }

    /// A line that reads both as the size and as a row is the row, if the maze needs its marks.
    fn holds_the_only_end(&self, line: &Entry, below: &[Entry]) -> bool {
        let is_only = |end| self.holds(line, end) && !below.iter().any(|row| self.holds(row, end));
        is_only(Tile::Start) || is_only(Tile::Door)
    }

    /// Takes the rows up to the next title or size.
    fn take_rows<'a>(&self, rest: &mut Rows<'a>, sizes: &[Size]) -> Rows<'a> {
        let width = rest[0].width;
        let stated =
            sizes.iter().find(|size| size.columns == Some(width.into())).and_then(|size| size.rows);
        let ends_grid = |&index: &usize| {
            let (entry, is_full) = (&rest[index], stated == Some(index as u64));
            let may_end = !self.numbers_may_be_rows
                || entry.has_stray_blank
                || entry.width != width && (is_full || entry.unknown > 0)
                || is_full && (entry.unknown > 0 || is_terminator(&rest[index..]))
                || (is_full || entry.gap > 0) && self.count_size_lines(&rest[index..], &[]) > 0;
            entry.is_title || may_end && numbers(entry.line.text).is_some()
        };
        let end = (1..rest.len()).find(ends_grid).unwrap_or(rest.len());
        rest.split_off(..end).unwrap_or_default()
    }

    /// Rows with empty lines among them, as one grid or as several.
    fn split_at_gaps<'a>(&self, rows: Rows<'a>, found: &Found) -> Result<Vec<Rows<'a>>, MapError> {
        let split = |most| rows.chunk_by(|_, next| next.gap <= most).collect_vec();
        // Some editors put an empty line after every line.
        let may_be_spaced = rows.len() > 2 && !self.syntax.may_be_trimmed();
        let spacing = rows[1..].iter().map(|row| row.gap).min().filter(|_| may_be_spaced);
        let (finest, parts) = (split(0), split(spacing.unwrap_or(0)));
        match found.notation.blanks {
            _ if finest.len() == 1 => return Ok(finest),
            // The error is to name the symbol.
            _ if rows.iter().any(|row| row.unknown > 0) && found.symbols.cell_width == 1 => {
                return Ok(vec![rows]);
            }
            Some(Blanks::Split) => return Ok(if parts.len() > 1 { parts } else { finest }),
            Some(Blanks::Floor) if !self.syntax.may_be_trimmed() => {}
            Some(Blanks::Skip | Blanks::Floor) => return Ok(vec![rows]),
            None => {}
        }
        let has = |part: &[Entry], end| part.iter().any(|row| self.holds(row, end));
        // No number stands twice in one level of Zip or Numbrix.
        let cells = rows.iter().flat_map(|row| self.syntax.cells(row.row));
        let mut numbers_seen = cells
            .filter(|it| self.syntax.tile(it) == Some(Tile::Marked) && it.parse::<u32>().is_ok());
        if found.notation.numbers.is_some() && !numbers_seen.all_unique() {
            return Ok(parts);
        }
        let needs_door = found.symbols.needs_marks[1];
        let is_maze = |it: &Rows| has(it, Tile::Start) && (!needs_door || has(it, Tile::Door));
        if finest.iter().all(is_maze) {
            return Ok(finest);
        }
        // Two lines of two numbers below a grid may be its ends.
        let is_pair = |row: &Entry| numbers(row.line.text).is_some_and(|it| it.len() == 2);
        let may_be_ends = |part: &Rows| part.len() <= 2 && is_pair(&part[0]);
        let are_unequal = !parts.iter().map(|part| part[0].width).all_equal()
            && !self.syntax.may_be_trimmed()
            && !parts.last().is_some_and(may_be_ends);
        if parts.len() == 1 || parts.iter().all(is_maze) || are_unequal {
            return Ok(parts);
        }
        let row_of_floor = match self.syntax.may_be_trimmed() {
            true => "a row of floor whose blanks were trimmed (--blanks floor)",
            false => "a row of floor (put its separators back)",
        };
        let only_one_has = |end| parts.iter().filter(|part| has(part, end)).count() == 1;
        let is_one =
            [Tile::Start, Tile::Door].into_iter().any(only_one_has) && !parts.iter().any(is_maze);
        let cause = match (parts.len(), rows.len()) {
            _ if self.syntax.has_blank_cells => format!(
                "this empty line is {row_of_floor}, or it ends a maze (--blanks split), or it is \
                 nothing (--blanks skip)"
            ),
            _ if is_one => return Ok(vec![rows]),
            (mazes, rows) => format!(
                "with this empty line, the rows are {mazes} mazes (--blanks split) or one of \
                 {rows} rows (--blanks skip)"
            ),
        };
        Err(MapError::in_line(parts[1][0].line.number - 1, cause))
    }
}
