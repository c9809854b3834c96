//! The rows of one case, filled cell by cell.
//!
//! Cells are never reflowed: a row never continues on the next line, and a run (cells with no
//! blank between them) never crosses a row's end. So that `S . .` is not taken for a row and a
//! half, rows share a line only if each is one run, or the header is on that line too.

use super::error::Cause;
use crate::input::{Key, LINE_ENDS, Symbols, Tile, is_space};
use crate::maze::{Cell, Maze};

pub(super) struct Rows {
    maze: Maze,
    /// The start and the door.
    pub ends: [Option<Cell>; 2],
    /// Where the next cell goes. Its column is M while a full row's line goes on.
    next: Cell,
    on_header_line: bool,
    /// The current row began on the line of the row before.
    shares_line: bool,
    /// The current row has a blank between two of its cells.
    is_spaced: bool,
    after_blank: bool,
}

impl Rows {
    pub fn new(maze: Maze) -> Self {
        let (ends, next, on_header_line) = ([None; 2], Cell::new(0, 0), true);
        let (shares_line, is_spaced, after_blank) = Default::default();
        Self { maze, ends, next, on_header_line, shares_line, is_spaced, after_blank }
    }

    /// Takes the next character, and tells whether the case ends before it.
    #[inline]
    pub fn push(&mut self, character: char, key: &Key) -> Result<bool, Cause> {
        match key.of_char(character) {
            _ if LINE_ENDS.contains(&character) => return self.line_end(),
            _ if is_space(character) => {
                self.after_blank = true;
                // Input on one line has no line end to wait for.
                return Ok(self.is_full() && self.on_header_line && !self.is_spaced);
            }
            Some(tile) => self.push_tile(tile)?,
            None if character == '…' => (0..3).try_for_each(|_| self.push_tile(Tile::Floor))?,
            None if !character.is_ascii_digit() => return Err(Cause::NotACell(character)),
            None if !self.is_full() => return Err(self.stray_digit(character)),
            None => return Ok(true),
        }
        Ok(false)
    }

    fn row_is_full(&self) -> bool {
        self.next.column == self.maze.columns
    }

    fn full_rows(&self) -> u32 {
        self.next.row + u32::from(self.row_is_full())
    }

    fn is_full(&self) -> bool {
        self.full_rows() == self.maze.rows
    }

    fn push_tile(&mut self, tile: Tile) -> Result<(), Cause> {
        if self.row_is_full() {
            self.begin_row_on_same_line()?;
        } else if self.after_blank && self.next.column > 0 {
            if self.shares_line && !self.on_header_line {
                return Err(self.too_short());
            }
            self.is_spaced = true;
        }
        self.after_blank = false;
        let (end, symbol) = if tile == Tile::Start { (0, 'S') } else { (1, 'D') };
        if tile.is_an_end()
            && let Some(first) = self.ends[end].replace(self.next)
        {
            return Err(Cause::SecondEnd { symbol, first });
        }
        let bit = self.maze.bit(self.next);
        self.maze.floor[bit / 64] |= u64::from(tile != Tile::Wall) << (bit % 64);
        self.next.column += 1;
        Ok(())
    }

    /// Takes the `.` and `X` at the front of `bytes` that go on with a run, and counts them.
    pub fn push_plain(&mut self, bytes: &[u8]) -> usize {
        if self.after_blank || self.next.column == 0 {
            return 0;
        }
        let (first, room) = (self.maze.bit(self.next), self.maze.columns - self.next.column);
        let run = bytes.iter().take(room as usize).take_while(|byte| matches!(byte, b'.' | b'X'));
        let (floor, mut bit) = (self.maze.floor.as_mut_slice(), first);
        for &byte in run {
            floor[bit / 64] |= u64::from(byte == b'.') << (bit % 64);
            bit += 1;
        }
        self.next.column += (bit - first) as u32;
        bit - first
    }

    fn begin_row_on_same_line(&mut self) -> Result<(), Cause> {
        let Maze { rows, columns, .. } = self.maze;
        // With one column, a spaced row cannot be told from several rows.
        let may_share = self.on_header_line || !self.is_spaced && columns > 1;
        if !self.after_blank || !may_share || self.is_full() {
            return Err(Cause::RowTooLong { rows, columns, is_first: self.next.row == 0 });
        }
        self.begin_row(true);
        Ok(())
    }

    fn begin_row(&mut self, shares_line: bool) {
        self.next = Cell::new(self.next.row + 1, 0);
        (self.shares_line, self.is_spaced) = (shares_line, false);
    }

    /// Takes a line end, and tells whether it ends the case.
    fn line_end(&mut self) -> Result<bool, Cause> {
        self.on_header_line = false;
        if self.is_full() {
            return Ok(true);
        }
        if self.row_is_full() {
            self.begin_row(false);
        } else if self.next.column > 0 {
            return Err(self.too_short());
        }
        Ok(false)
    }

    fn too_short(&self) -> Cause {
        let Maze { rows, columns, .. } = self.maze;
        Cause::RowTooShort { found: self.next.column, rows, columns }
    }

    /// What is wrong with a digit before the maze is full.
    fn stray_digit(&self, digit: char) -> Cause {
        match self.next.column {
            0 if self.on_header_line => Cause::FourthNumber,
            _ if self.next.column == 0 || self.row_is_full() && self.after_blank => {
                Cause::RowsMissing { found: self.full_rows(), rows: self.maze.rows }
            }
            _ if self.after_blank => self.too_short(),
            _ => Cause::NotACell(digit),
        }
    }

    /// An end that needs no mark is left at 0,0, for the caller to replace.
    pub fn into_maze(mut self, symbols: &Symbols) -> Result<Maze, Cause> {
        if !self.is_full() {
            return Err(Cause::EndsInRows { found: self.full_rows(), rows: self.maze.rows });
        }
        let ([start, door], [needs_start, needs_door]) = (self.ends, symbols.needs_marks);
        let spare = |is_needed: bool| (!is_needed).then_some(Cell::new(0, 0));
        let start = start.or(spare(needs_start && !symbols.start_is_optional));
        self.maze.start = start.ok_or(Cause::NoStart)?;
        self.maze.door = door.or(spare(needs_door)).ok_or(Cause::NoDoor)?;
        Ok(self.maze)
    }
}
