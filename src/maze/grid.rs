//! [`Maze`] and [`Case`], and how they are written as judge input.

use std::{fmt, mem};

use smallvec::{SmallVec, smallvec};
use tempter_engine::breadth_first;

use super::{Cell, Move};

/// Why a grid is not a maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// Fewer than two cells, or more than [`Maze::MAX_CELLS`].
    #[error("a maze has from 2 to {} cells, and {rows}x{columns} does not", Maze::MAX_CELLS)]
    Size {
        /// The rows asked for.
        rows: u64,
        /// The columns asked for.
        columns: u64,
    },
    /// The start or the door is off the grid.
    #[error("cell {0} is outside the maze")]
    Outside(Cell),
    /// The start and the door are one cell.
    #[error("the start and the door are both at {0}")]
    SameEnds(Cell),
}

/// One bit per cell, inline for judge-size mazes so that reading them allocates nothing.
pub(crate) type FloorBits = SmallVec<[u64; 2]>;

/// A grid of floor and walls, with a start and a door on two different floor cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    pub(crate) start: Cell,
    pub(crate) door: Cell,
    /// Laid out by [`Maze::bit`].
    pub(crate) floor: FloorBits,
}

impl Maze {
    /// The most cells, walls included, that a maze may have.
    pub const MAX_CELLS: u64 = 1 << 24;

    /// Builds a maze, asking `is_floor` about each cell in reading order. The start and the door
    /// are floor whatever it says.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or the two ends are not different cells of the grid.
    pub fn new(
        rows: u32,
        columns: u32,
        start: Cell,
        door: Cell,
        mut is_floor: impl FnMut(Cell) -> bool,
    ) -> Result<Self, MazeError> {
        Self::check_size(rows.into(), columns.into())?;
        if let Some(&end) =
            [start, door].iter().find(|end| end.row >= rows || end.column >= columns)
        {
            return Err(MazeError::Outside(end));
        }
        if start == door {
            return Err(MazeError::SameEnds(start));
        }
        let is_floor = |cell| is_floor(cell) || cell == start || cell == door;
        Ok(Self { start, door, ..Self::without_ends(rows, columns, is_floor)? })
    }

    /// The floor alone: the caller sets both ends, or never reads them.
    pub(super) fn without_ends(
        rows: u32,
        columns: u32,
        mut is_floor: impl FnMut(Cell) -> bool,
    ) -> Result<Self, MazeError> {
        let mut maze = Self::all_walls(rows.into(), columns.into())?;
        for cell in maze.cells() {
            if is_floor(cell) {
                let bit = maze.bit(cell);
                maze.floor[bit / 64] |= 1 << (bit % 64);
            }
        }
        Ok(maze)
    }

    /// Refuses a size out of range, without allocating.
    pub(crate) fn check_size(rows: u64, columns: u64) -> Result<(), MazeError> {
        match rows.checked_mul(columns) {
            Some(2..=Self::MAX_CELLS) => Ok(()),
            _ => Err(MazeError::Size { rows, columns }),
        }
    }

    /// A blank to be filled in: the caller sets the floor and both ends.
    #[inline]
    pub(crate) fn all_walls(rows: u64, columns: u64) -> Result<Self, MazeError> {
        Self::check_size(rows, columns)?;
        Ok(Self {
            rows: rows as u32,
            columns: columns as u32,
            start: Cell::new(0, 0),
            door: Cell::new(0, 0),
            floor: smallvec![0; (rows * (columns + 1)).div_ceil(64) as usize],
        })
    }

    /// The number of rows, N.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns, M.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Where a walk begins, S.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where a walk ends, D.
    pub fn door(&self) -> Cell {
        self.door
    }

    /// Whether a walk may stand on `cell`. False outside the grid.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.contains(cell) && {
            let bit = self.bit(cell);
            self.floor[bit / 64] >> (bit % 64) & 1 == 1
        }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Rows times columns.
    pub(crate) fn area(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// Every cell, walls too, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// The number of floor cells, the start and the door included.
    ///
    /// ```
    /// assert_eq!("S.X ..D".parse::<tempter::Maze>()?.floor_count(), 5);
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn floor_count(&self) -> u64 {
        self.floor.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The moves of a shortest walk, or `None` if walls cut the start off from the door.
    ///
    /// ```
    /// assert_eq!("SXD ...".parse::<tempter::Maze>()?.shortest_length(), Some(4));
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn shortest_length(&self) -> Option<u64> {
        self.flood().find(|&(cell, _)| cell == self.door).map(|(_, moves)| moves.into())
    }

    /// Each cell that can be reached from the start, with the moves that takes, the nearest first.
    pub(crate) fn flood(&self) -> impl Iterator<Item = (Cell, u32)> {
        let mut is_seen = self.table();
        let enter = move |cell, _| !mem::replace(&mut is_seen[self.bit(cell)], true);
        breadth_first(self.start, |here| self.neighbours(here), enter)
    }

    /// The [colour bound](Cell::colour_bound) of all the floor. The maze must have a walk.
    pub(crate) fn colour_bound(&self) -> u32 {
        self.start.colour_bound(self.door, self.cells().filter(|&cell| self.is_floor(cell)))
    }

    /// The floor cells one move from `cell`.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Move::ALL.into_iter().map(move |step| step.from(cell)).filter(|&next| self.is_floor(next))
    }

    /// The bits from one row to the next. Each row ends in a guard bit that is never floor, so
    /// shifting a bitboard by one cannot wrap around.
    pub(crate) fn stride(&self) -> usize {
        self.columns as usize + 1
    }

    /// Where `cell` stands in [`Maze::floor_words`].
    pub(crate) fn bit(&self, cell: Cell) -> usize {
        cell.row as usize * self.stride() + cell.column as usize
    }

    /// A table of zeros to index by [`Maze::bit`]. Its pages cost nothing until they are used.
    pub(crate) fn table<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.rows as usize * self.stride()]
    }

    /// This maze with a wall on each cell whose [`Maze::bit`] fails `is_kept`.
    pub(crate) fn filtered(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut maze = self.clone();
        for (first, word) in (0..).step_by(64).zip(&mut maze.floor) {
            let kept = (0..64).filter(|&bit| *word >> bit & 1 == 1 && is_kept(first + bit));
            *word = kept.map(|bit| 1 << bit).sum();
        }
        maze
    }

    /// The floor as a bitboard, lowest word first.
    pub(crate) fn floor_words(&self) -> &[u64] {
        &self.floor
    }

    /// The character that judge input has for `cell`.
    pub(crate) fn symbol(&self, cell: Cell) -> char {
        match cell {
            _ if cell == self.start => 'S',
            _ if cell == self.door => 'D',
            _ if self.is_floor(cell) => '.',
            _ => 'X',
        }
    }
}

/// The rows as judge input has them, each ending in a newline.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in 0..self.rows {
            line.clear();
            line.extend((0..self.columns).map(|column| self.symbol(Cell::new(row, column))));
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

/// One question: does this maze have a walk of exactly this many moves? It displays as judge input,
/// without the closing `0 0 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{} {} {steps}\n{maze}", maze.rows, maze.columns)]
pub struct Case {
    /// The maze to cross.
    pub maze: Maze,
    /// The number of moves, T.
    pub steps: u64,
}

impl Case {
    /// The line that ends judge input.
    ///
    /// ```
    /// let case: tempter::Case = "1 2 1 SD".parse()?;
    /// assert_eq!(format!("{case}{}", tempter::Case::TERMINATOR), "1 2 1\nSD\n0 0 0\n");
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub const TERMINATOR: &str = "0 0 0\n";
}
