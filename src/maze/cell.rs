//! A place in a maze, and a step from it.

/// A position in a maze, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{row},{column}")]
pub struct Cell {
    /// Rows count downwards.
    pub row: u32,
    /// Columns count to the right.
    pub column: u32,
}

impl Cell {
    /// The cell at `row,column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The fewest moves to `other` if there were no walls.
    pub(crate) fn manhattan(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.column.abs_diff(other.column))
    }

    /// The checkerboard colour, 0 or 1. Every move changes it.
    pub(crate) fn colour(self) -> usize {
        ((self.row ^ self.column) & 1) as usize
    }

    /// No walk from here to `end` that keeps to `cells` has more moves, because it alternates between
    /// the colours of a checkerboard. There must be such a walk.
    pub(crate) fn colour_bound(self, end: Self, cells: impl Iterator<Item = Self>) -> u32 {
        let mut counts = [0u32; 2];
        cells.for_each(|cell| counts[cell.colour() ^ self.colour()] += 1);
        let ([like, unlike], is_odd) = (counts, u32::from(self.colour() != end.colour()));
        2 * unlike.min(like + is_odd - 1) - is_odd
    }
}

/// One second of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To the row above, `U`.
    Up,
    /// To the row below, `D`.
    Down,
    /// To the column before, `L`.
    Left,
    /// To the column after, `R`.
    Right,
}

impl Move {
    /// The arrow that points this way: `^`, `v`, `<` or `>`.
    pub(crate) fn arrow(self) -> char {
        ['^', 'v', '<', '>'][self as usize]
    }

    pub(crate) fn of_arrow(arrow: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.arrow() == arrow)
    }

    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The cell this move leads to. Off the top or left edge it wraps, to a cell outside any maze.
    pub(crate) fn from(self, cell: Cell) -> Cell {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize];
        Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
    }

    /// The move that takes this one back.
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The move from one cell to the other, if they are side by side.
    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.from(from) == to)
    }

    /// The move that has this [`letter`](Self::letter).
    ///
    /// ```
    /// assert_eq!(tempter::Move::from_letter('L'), Some(tempter::Move::Left));
    /// ```
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter)
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}
