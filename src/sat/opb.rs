//! [`Opb`]: the plain pseudo-Boolean model of a maze, which proofs for `auto` rest on.
//!
//! A proof is worth what its model is worth, so nothing is pruned. With e(v, w) for each pair of
//! neighbours, u(v) for each floor cell, and a flow f(v, w) in binary, the rows are, in order:
//!
//! ```text
//! degree    Σ e(v, w) − 2 u(v) = 0                for each cell; Σ e(v, w) = 1 at S and D
//! end       u(v) ≥ 1                              for S, then D
//! capacity  M e(v, w) − f(v, w) ≥ 0               for each arc; M is the greatest value of an f
//! balance   Σ f(w, v) − Σ f(v, w) − u(v) ≥ 0      for each cell but S
//! length    Σ e(v, w) = T                         or the objective, min −Σ e(v, w)
//! ```
//!
//! The degrees allow one path from S to D, and stray cycles. No flow enters a stray cycle, so the
//! balances of its cells add up to a contradiction. A walk satisfies them if each of its arcs
//! carries the number of cells still to come, which is less than M.

use std::fmt;
use std::io::{self, Write};

use super::legend::{self, Comments, Goal};
use crate::maze::{Cell, Maze, Move};

/// A variable, which displays as `x1`, `x2`, ...: the edges, then the cells, then the flows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable(pub u64);

/// The number that VeriPB gives an inequality, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConstraintId(pub u64);

/// VeriPB reads an equation as two inequalities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Equation {
    pub at_least: ConstraintId,
    pub at_most: ConstraintId,
}

/// The model of one maze. It holds no row: its methods work out the numbers of variables and
/// rows. Their cells must be floor, and a pair of cells must be neighbours.
pub(crate) struct Opb {
    maze: Maze,
    goal: Goal,
    /// For each cell in reading order, the floor cells before it and their edges.
    before: Vec<(u32, u32)>,
    cell_count: u64,
    edge_count: u64,
}

impl Opb {
    pub fn new(maze: &Maze, goal: Goal) -> Self {
        let (mut cells, mut edges) = (0, 0);
        let before = maze.cells().map(|cell| {
            let counts = (cells, edges);
            if maze.is_floor(cell) {
                (cells, edges) = (cells + 1, edges + later_neighbours(maze, cell).count() as u32);
            }
            counts
        });
        let before = before.collect();
        Self {
            maze: maze.clone(),
            goal,
            before,
            cell_count: cells.into(),
            edge_count: edges.into(),
        }
    }

    /// The floor, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.maze.cells().filter(|&cell| self.maze.is_floor(cell))
    }

    /// Each pair of neighbours once, in the order of their variables.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells().flat_map(|a| later_neighbours(&self.maze, a).map(move |b| (a, b)))
    }

    /// e(a, b), which is also e(b, a).
    pub fn edge(&self, a: Cell, b: Cell) -> Variable {
        Variable(1 + self.edge_index(a, b))
    }

    /// u(cell).
    pub fn used(&self, cell: Cell) -> Variable {
        Variable(1 + self.edge_count + self.cell_index(cell))
    }

    /// The bits of f(from, to), each with its weight, lowest first.
    pub fn flow(&self, from: Cell, to: Cell) -> impl Iterator<Item = (i64, Variable)> + use<> {
        let first = 1 + self.edge_count + self.cell_count + self.arc_index(from, to) * self.bits();
        (0..self.bits()).map(move |bit| (1 << bit, Variable(first + bit)))
    }

    /// M, which is at least the number of floor cells.
    pub fn max_flow(&self) -> i64 {
        (1 << self.bits()) - 1
    }

    pub fn variables(&self) -> u64 {
        self.edge_count + self.cell_count + 2 * self.edge_count * self.bits()
    }

    pub fn degree(&self, cell: Cell) -> Equation {
        Equation::after(2 * self.cell_index(cell))
    }

    pub fn capacity(&self, from: Cell, to: Cell) -> ConstraintId {
        ConstraintId(2 * self.cell_count + 3 + self.arc_index(from, to))
    }

    /// The row of any cell but S.
    pub fn balance(&self, cell: Cell) -> ConstraintId {
        let place = self.cell_index(cell) - u64::from(cell > self.maze.start());
        ConstraintId(2 * self.cell_count + 3 + 2 * self.edge_count + place)
    }

    /// `None` for the longest walk.
    pub fn length(&self) -> Option<Equation> {
        (self.goal != Goal::Longest).then(|| Equation::after(self.inequalities() - 2))
    }

    /// The last [`ConstraintId`] of the model.
    pub fn inequalities(&self) -> u64 {
        self.rows() + self.cell_count + u64::from(self.goal != Goal::Longest)
    }

    /// The rows of the file, where an equation is one.
    pub fn rows(&self) -> u64 {
        2 * self.cell_count + 1 + 2 * self.edge_count + u64::from(self.goal != Goal::Longest)
    }

    pub fn write(&self, out: &mut impl Write, comments: Comments) -> io::Result<()> {
        let (variables, rows) = (self.variables(), self.rows());
        let (equations, bits) = (self.inequalities() - rows, self.heaviest_row().ilog2() + 1);
        writeln!(
            out,
            "* #variable= {variables} #constraint= {rows} #equal= {equations} intsize= {bits}"
        )?;
        if comments == Comments::Legend {
            writeln!(out, "* tempter-opb {}", legend::VERSION)?;
            legend::write_case(out, '*', &self.maze, self.goal)?;
            for (a, b) in self.edges() {
                writeln!(out, "* edge {} {a} {b}", self.edge(a, b).0)?;
            }
        }
        let moves = |weight| (1..=self.edge_count).map(move |edge| (weight, Variable(edge)));
        if self.goal == Goal::Longest {
            out.write_all(b"min: ")?;
            write_row(out, moves(-1), "")?;
        }
        self.write_degrees(out)?;
        self.write_flows(out)?;
        match self.goal {
            Goal::Steps(steps) => write_row(out, moves(1), &format!("= {steps} ")),
            Goal::Longest => Ok(()),
        }
    }

    fn write_degrees(&self, out: &mut impl Write) -> io::Result<()> {
        let ends = [self.maze.start(), self.maze.door()];
        for cell in self.cells() {
            let edges = self.maze.neighbours(cell).map(|next| (1, self.edge(cell, next)));
            if ends.contains(&cell) {
                write_row(out, edges, "= 1 ")?;
            } else {
                write_row(out, edges.chain([(-2, self.used(cell))]), "= 0 ")?;
            }
        }
        ends.into_iter().try_for_each(|end| write_row(out, [(1, self.used(end))], ">= 1 "))
    }

    fn write_flows(&self, out: &mut impl Write) -> io::Result<()> {
        let minus = |from, to| self.flow(from, to).map(|(weight, bit)| (-weight, bit));
        for (from, to) in self.edges().flat_map(|(a, b)| [(a, b), (b, a)]) {
            let room = std::iter::once((self.max_flow(), self.edge(from, to)));
            write_row(out, room.chain(minus(from, to)), ">= 0 ")?;
        }
        self.cells().filter(|&cell| cell != self.maze.start()).try_for_each(|cell| {
            let net = |next| self.flow(next, cell).chain(minus(cell, next));
            let flows = self.maze.neighbours(cell).flat_map(net);
            write_row(out, flows.chain([(-1, self.used(cell))]), ">= 0 ")
        })
    }

    /// The greatest sum of the absolute values of the numbers in one row.
    fn heaviest_row(&self) -> u128 {
        let degree = |cell| self.maze.neighbours(cell).count() as u128;
        let balanced = self.cells().filter(|&cell| cell != self.maze.start());
        let widest = balanced.map(degree).max().unwrap_or(0);
        let steps = if let Goal::Steps(steps) = self.goal { steps } else { 0 };
        let length = u128::from(self.edge_count) + u128::from(steps);
        let capacity = if self.edge_count > 0 { 2 * self.max_flow() as u128 } else { 2 };
        (widest * 2 * self.max_flow() as u128 + 1).max(capacity).max(length)
    }

    fn bits(&self) -> u64 {
        u64::from(self.cell_count.ilog2()) + 1
    }

    fn counts_before(&self, cell: Cell) -> (u32, u32) {
        debug_assert!(self.maze.is_floor(cell));
        self.before[cell.row as usize * self.maze.columns() as usize + cell.column as usize]
    }

    fn cell_index(&self, cell: Cell) -> u64 {
        self.counts_before(cell).0.into()
    }

    fn edge_index(&self, a: Cell, b: Cell) -> u64 {
        let place = later_neighbours(&self.maze, a.min(b)).position(|next| next == a.max(b));
        u64::from(self.counts_before(a.min(b)).1) + place.expect("they are neighbours") as u64
    }

    fn arc_index(&self, from: Cell, to: Cell) -> u64 {
        2 * self.edge_index(from, to) + u64::from(from > to)
    }
}

fn later_neighbours(maze: &Maze, cell: Cell) -> impl Iterator<Item = Cell> {
    let later = [Move::Right, Move::Down].map(|step| step.from(cell));
    later.into_iter().filter(|&next| maze.is_floor(next))
}

/// The format has no empty sum, so that is written as `0 x1`.
fn write_row(
    out: &mut impl Write,
    terms: impl IntoIterator<Item = (i64, Variable)>,
    bound: &str,
) -> io::Result<()> {
    let (mut terms, mut digits) = (terms.into_iter(), itoa::Buffer::new());
    let first = terms.next().unwrap_or((0, Variable(1)));
    for (weight, variable) in std::iter::once(first).chain(terms) {
        out.write_all(if weight < 0 { b"-" } else { b"+" })?;
        out.write_all(digits.format(weight.abs()).as_bytes())?;
        out.write_all(b" x")?;
        out.write_all(digits.format(variable.0).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(bound.as_bytes())?;
    out.write_all(b";\n")
}

impl Equation {
    fn after(last: u64) -> Self {
        Self { at_least: ConstraintId(last + 1), at_most: ConstraintId(last + 2) }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.0)
    }
}

impl fmt::Display for ConstraintId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::oracle;

    #[test]
    fn each_id_names_its_row() {
        let maze = oracle::maze("X.D .S. XX.");
        let opb = Opb::new(&maze, Goal::Steps(2));
        let mut text = Vec::new();
        opb.write(&mut text, Comments::None).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert!(
            text.starts_with("* #variable= 48 #constraint= 26 #equal= 7 intsize= 6\n")
                && text.lines().count() == 27
        );
        let halves = |row: &&str| 1 + usize::from(row.contains(" = "));
        let rows = text.lines().skip(1).flat_map(|row| vec![row; halves(&row)]).collect_vec();
        assert_eq!(rows.len() as u64, opb.inequalities());

        let (start, last) = (maze.start(), Cell::new(2, 2));
        let (above, length) = (Cell::new(1, 2), opb.length().unwrap());
        for (id, row) in [
            (opb.degree(start).at_least, "+1 x2 +1 x4 +1 x5 = 1 ;"),
            (opb.degree(last).at_most, "+1 x6 -2 x12 = 0 ;"),
            (opb.capacity(last, above), "+7 x6 -1 x46 -2 x47 -4 x48 >= 0 ;"),
            (opb.balance(last), "+1 x43 +2 x44 +4 x45 -1 x46 -2 x47 -4 x48 -1 x12 >= 0 ;"),
            (
                opb.balance(Cell::new(1, 0)),
                "+1 x34 +2 x35 +4 x36 -1 x31 -2 x32 -4 x33 -1 x9 >= 0 ;",
            ),
            (length.at_least, "+1 x1 +1 x2 +1 x3 +1 x4 +1 x5 +1 x6 = 2 ;"),
        ] {
            assert_eq!(rows[id.0 as usize - 1], row);
        }
    }
}
