//! [`Floor`]: the model's variables and rows, by the vertices and edges of the whole floor.

use rustc_hash::FxHashSet;

use super::sum::{Literal, Sum};
use crate::budget::Budget;
use crate::maze::{Cell, Maze};
use crate::sat::Goal;
use crate::sat::opb::{ConstraintId, Equation, Opb};
use tempter_engine::graph::{Edge, Graph, Vertex};

/// The graph, and a reduction's blocks, ids and longest lines.
const BYTES_PER_CELL: u64 = 800;

/// For each edge of the floor that is known to be unused, the unit clause that says so.
pub(super) type Unused = Vec<Option<ConstraintId>>;

pub(super) struct Floor {
    pub model: Opb,
    pub graph: Graph,
    cells: Vec<Cell>,
}

impl Floor {
    pub fn new(maze: &Maze, goal: Goal, budget: &Budget) -> Result<Self, crate::SolveError> {
        budget.afford(maze.floor_count() * BYTES_PER_CELL + 8 * maze.area() as u64)?;
        let (crate::search::Floor(cells), graph) = crate::search::Floor::of(maze, budget)?;
        Ok(Self { model: Opb::new(maze, goal), graph, cells })
    }

    /// The memory of the floor and one reduction of it.
    pub fn bytes(&self) -> u64 {
        self.cells.len() as u64 * BYTES_PER_CELL
    }

    pub fn none_unused(&self) -> Unused {
        vec![None; self.graph.edge_count()]
    }

    /// That the walk takes `edge`.
    pub fn edge(&self, edge: Edge) -> Literal {
        let [one, other] = self.graph.ends(edge).map(|end| self.cells[end]);
        self.model.edge(one, other).into()
    }

    /// That the walk visits `vertex`.
    pub fn visit(&self, vertex: Vertex) -> Literal {
        self.model.used(self.cells[vertex]).into()
    }

    pub fn degree(&self, vertex: Vertex) -> Equation {
        self.model.degree(self.cells[vertex])
    }

    pub fn balance(&self, vertex: Vertex) -> ConstraintId {
        self.model.balance(self.cells[vertex])
    }

    pub fn capacity(&self, from: Vertex, to: Vertex) -> ConstraintId {
        self.model.capacity(self.cells[from], self.cells[to])
    }

    /// The sum of the degree rows of `vertices`, times `sign`.
    pub fn degrees(&self, sign: i128, vertices: &[Vertex]) -> Sum {
        vertices.iter().fold(Sum::default(), |sum, &at| sum.plus_equation(sign, self.degree(at)))
    }

    /// That what the edges into `set` can carry is at least the number of its visited cells. So by
    /// unit propagation, a set that is not entered is not visited. It must not hold the start.
    pub fn inflow(&self, set: &[Vertex]) -> Sum {
        let members: FxHashSet<Vertex> = set.iter().copied().collect();
        let mut sum = Sum::default();
        for &member in set {
            sum.add(1, self.balance(member));
            for &outside in self.graph.neighbours(member).iter().filter(|at| !members.contains(at))
            {
                sum.add(1, self.capacity(outside, member));
            }
        }
        sum
    }

    /// The edges of the walk through `cells`, marked.
    pub fn mark(&self, cells: &[Cell]) -> Vec<bool> {
        let steps: FxHashSet<_> = cells.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let is_used = |edge| {
            let [one, other] = self.graph.ends(edge).map(|end| self.cells[end]);
            steps.contains(&[one, other]) || steps.contains(&[other, one])
        };
        self.graph.edges().map(is_used).collect()
    }

    /// The literals of the walk through `cells`, from which the rest follow. Each of its arcs
    /// carries the number of cells still to come.
    pub fn solution(&self, cells: &[Cell], used: &[bool]) -> Vec<Literal> {
        let edges = self.graph.edges().map(|edge| self.edge(edge).being(used[edge]));
        let mut literals: Vec<_> = edges.collect();
        for (pair, to_come) in cells.windows(2).zip((1..cells.len() as i64).rev()) {
            for (from, to, flow) in [(pair[0], pair[1], to_come), (pair[1], pair[0], 0)] {
                let bits = self.model.flow(from, to);
                literals
                    .extend(bits.map(|(weight, bit)| Literal::from(bit).being(flow & weight != 0)));
            }
        }
        literals
    }
}
