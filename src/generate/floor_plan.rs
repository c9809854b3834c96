//! A floor plan: a maze that is being built, and has no start or door yet.
//!
//! The searches here are the generator's own. If they were a solver's, tuning that solver would
//! change what a seed gives.

use std::str::FromStr;

use itertools::iproduct;
use smallvec::SmallVec;

use super::Dice;
use crate::maze::{Cell, Maze, Move};

/// Rows and columns that a maze may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{rows}x{columns}")]
pub(crate) struct Size {
    pub rows: u32,
    pub columns: u32,
}

impl Size {
    /// The largest that the judge's statement allows.
    pub const JUDGE: Self = Self::square(6);

    pub const fn square(side: u32) -> Self {
        Self { rows: side, columns: side }
    }

    pub(super) fn halved(self) -> Self {
        Self { rows: self.rows / 2, columns: self.columns / 2 }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        iproduct!(0..self.rows, 0..self.columns).map(|(row, column)| Cell::new(row, column))
    }
}

/// Reads `20x30`, or `20` for a square.
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Ok(rows), Ok(columns)) = (rows.trim().parse(), columns.trim().parse()) else {
            return Err("a size is ROWSxCOLUMNS, such as 20x30".into());
        };
        Maze::check_size(rows, columns).map_err(|error| error.to_string())?;
        Ok(Self { rows: rows as u32, columns: columns as u32 })
    }
}

#[derive(Clone)]
pub(super) struct FloorPlan {
    size: Size,
    floor: Vec<bool>,
}

impl FloorPlan {
    pub fn new(size: Size, is_floor: impl FnMut(Cell) -> bool) -> Self {
        Self { size, floor: size.cells().map(is_floor).collect() }
    }

    pub fn finish(&self, [start, door]: [Cell; 2]) -> Maze {
        Maze::new(self.size.rows, self.size.columns, start, door, |cell| self.is_floor(cell))
            .expect("the size was checked, and the ends are two of its cells")
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let Size { rows, columns } = self.size;
        (cell.row < rows && cell.column < columns)
            .then(|| (cell.row * columns + cell.column) as usize)
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.floor[index])
    }

    /// Makes `cell` floor or wall, and says whether that changed it.
    pub fn set(&mut self, cell: Cell, floor: bool) -> bool {
        self.index(cell)
            .is_some_and(|index| std::mem::replace(&mut self.floor[index], floor) != floor)
    }

    /// Walls up all that `from` reaches, and returns those cells, nearest first.
    fn flood(&mut self, from: Cell) -> Vec<Cell> {
        let (mut reached, mut done) = (Vec::from_iter(self.set(from, false).then_some(from)), 0);
        while let Some(&cell) = reached.get(done) {
            let around = Move::ALL.into_iter().map(|step| step.from(cell));
            reached.extend(around.filter(|&next| self.set(next, false)));
            done += 1;
        }
        reached
    }

    /// The largest set of floor cells that reach each other.
    pub fn largest_region(&self) -> Vec<Cell> {
        let mut left = self.clone();
        let regions = self.size.cells().map(|cell| left.flood(cell));
        regions.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Searches depth first from `from` in random order, walling up each cell that it enters.
    /// `enter` is given the trail from `from` to that cell.
    pub fn wander(mut self, from: Cell, dice: &mut Dice, mut enter: impl FnMut(&[Cell])) {
        self.set(from, false);
        let mut trail = vec![from];
        while let Some(&here) = trail.last() {
            let around = Move::ALL.into_iter().map(|step| step.from(here));
            let open: SmallVec<[Cell; 4]> = around.filter(|&next| self.is_floor(next)).collect();
            if let Some(next) = dice.pick(&open) {
                self.set(next, false);
                trail.push(next);
                enter(&trail);
            } else {
                trail.pop();
            }
        }
    }

    /// A cycle through all that `from` reaches, in this plan at twice the scale. It runs clockwise
    /// round a random spanning tree.
    pub fn tour(self, from: Cell, dice: &mut Dice) -> Vec<Cell> {
        let doubled = Size { rows: 2 * self.size.rows, columns: 2 * self.size.columns };
        let mut branches = Self::new(doubled, |_| false);
        self.wander(from, dice, |trail| {
            if let [.., parent, child] = *trail {
                branches.set(between(parent, child), true);
            }
        });
        let first = between(from, from);
        let after = |&cell: &Cell| {
            let (outwards, onwards) = match (cell.row % 2, cell.column % 2) {
                (0, 0) => (Move::Up, Move::Right),
                (0, _) => (Move::Right, Move::Down),
                (_, 0) => (Move::Left, Move::Up),
                _ => (Move::Down, Move::Left),
            };
            let has_branch =
                branches.is_floor(outwards.from(Cell::new(cell.row & !1, cell.column & !1)));
            Some(if has_branch { outwards } else { onwards }.from(cell))
                .filter(|&next| next != first)
        };
        std::iter::successors(Some(first), after).collect()
    }
}

/// The cell halfway between two cells, once their rows and columns are doubled.
pub(super) fn between(one: Cell, other: Cell) -> Cell {
    Cell::new(one.row + other.row, one.column + other.column)
}
