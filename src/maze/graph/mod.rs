//! [`Graph`]: the question on any graph, with any kind of end.

mod direction;
mod ends;
mod grid;
mod names;
mod network;
mod visits;

use std::fmt;
use std::sync::Arc;

use itertools::Either;

use super::objective::Weights;
use super::{Case, Cell, Maze, MazeError, Move};
pub use direction::Link;
pub use ends::{Door, Ends, Start};
use grid::Grid;
pub(crate) use names::NameList;
pub(super) use names::Names;
use network::Network;
pub use visits::Visits;

/// A vertex of a [`Graph`], counted from 0. On a grid it is `row * columns + column`, so walls
/// leave gaps in the numbers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(transparent)]
pub struct Vertex(pub u32);

impl Vertex {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why some vertices, edges and ends are not a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// No vertex, or more than [`Graph::MAX_VERTICES`].
    #[error("a graph has from 1 to {} vertices, not {}", Graph::MAX_VERTICES, .0)]
    Vertices(u64),
    /// More than [`Graph::MAX_EDGES`].
    #[error("a graph has at most {} edges", Graph::MAX_EDGES)]
    Edges,
    /// An edge or an end names a vertex that the graph does not have, or a wall.
    #[error("there is no vertex number {}", .0.0)]
    NoSuchVertex(Vertex),
    /// There are more or fewer names than vertices, or the graph is a grid.
    #[error("each vertex takes one name, and a cell takes none")]
    Names,
    /// The vertex of this name is both the start and a door.
    #[error("the start and the door are both at {0}; a walk that comes back is a tour")]
    SameEnds(String),
    /// The list of doors is empty.
    #[error("there is no door")]
    NoDoor,
    /// A required edge or a weight names two vertices, and no move leads from the first to the second.
    #[error("no edge leads from {0} to {1}")]
    NoSuchEdge(String, String),
    /// The move between the vertices of these names has no weight.
    #[error("the edge from {0} to {1} has no weight")]
    NoWeight(String, String),
    /// Two places are required after the same number of moves.
    #[error("a walk cannot be at both {1} and {2} after {0} moves")]
    SameMove(u64, String, String),
    /// A tour with a free start is to be somewhere after some number of moves.
    #[error("a tour that may begin anywhere has no first move to count from; give it a start")]
    TimeWithoutStart,
    /// A stored graph contradicts itself.
    #[error("the stored graph is damaged")]
    Damaged,
    /// A grid is too small or too large.
    #[error(transparent)]
    Grid(#[from] MazeError),
}

/// A graph, with the [`Ends`] that a walk in it may have and the [`Visits`] that it must make. Its
/// vertices have names, or are the cells of a grid, and its edges may be [one-way](Link). A [`Maze`] is
/// the special case of a grid with one start and one door.
///
/// With serde it is stored whole, in a form that every later release reads.
///
/// ```
/// use tempter::{Door, Ends, Graph, Start, Vertex};
///
/// let ring = Graph::new(5, (0..5).map(|at| [Vertex(at), Vertex((at + 1) % 5)]))?;
/// let ring = ring.with_ends(Ends { start: Start::Any, door: Door::Tour })?;
/// assert_eq!((ring.edge_count(), ring.steps_over_all()), (5, 5));
/// # Ok::<(), tempter::GraphError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    shape: Shape,
    ends: Ends,
    visits: Option<Arc<Visits>>,
    weights: Option<Arc<Weights>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Grid(Grid),
    Network(Arc<Network>, Names),
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: u64 = 1 << 25;
    /// The most edges that a graph may be given, repeats included.
    pub const MAX_EDGES: u64 = 1 << 27;

    /// A graph whose vertices are named 0, 1, 2 and so on, with both ends free. A repeated edge is
    /// one edge, and a loop is none.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or an edge has a vertex of `vertex_count` or more.
    pub fn new(
        vertex_count: u32,
        edges: impl IntoIterator<Item = [Vertex; 2]>,
    ) -> Result<Self, GraphError> {
        Self::check_size(vertex_count.into(), 0)?;
        let edges: Vec<_> = edges.into_iter().take(Self::MAX_EDGES as usize + 1).collect();
        Self::check_size(vertex_count.into(), edges.len() as u64)?;
        if let Some(&vertex) = edges.as_flattened().iter().find(|end| end.0 >= vertex_count) {
            return Err(GraphError::NoSuchVertex(vertex));
        }
        let network = Arc::new(Network::new(vertex_count, &edges));
        Ok(Self::of(Shape::Network(network, Names::From(0)), Ends::FREE))
    }

    /// The floor cells of a grid, with both ends free. It asks about each cell in reading order.
    ///
    /// # Errors
    ///
    /// If a [`Maze`] could not have this size, or there is no floor.
    pub fn grid(
        rows: u32,
        columns: u32,
        is_floor: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GraphError> {
        let floor = Maze::without_ends(rows, columns, is_floor)?;
        Self::check_size(floor.floor_count(), 0)?;
        Ok(Self::of(Shape::Grid(floor.into()), Ends::FREE))
    }

    #[inline]
    fn of(shape: Shape, ends: Ends) -> Self {
        Self { shape, ends, visits: None, weights: None }
    }

    /// Refuses a size out of range, so that a reader can do so before it allocates.
    pub(crate) fn check_size(vertices: u64, edges: u64) -> Result<(), GraphError> {
        match (vertices, edges) {
            (1..=Self::MAX_VERTICES, ..=Self::MAX_EDGES) => Ok(()),
            (1..=Self::MAX_VERTICES, _) => Err(GraphError::Edges),
            _ => Err(GraphError::Vertices(vertices)),
        }
    }

    /// Names the vertices by the numbers from `first` on. The cells of a grid keep their names.
    pub fn numbered_from(mut self, first: u32) -> Self {
        if let Shape::Network(_, names) = &mut self.shape {
            *names = Names::From(first);
        }
        self
    }

    /// Gives the vertices these names, in order.
    ///
    /// # Errors
    ///
    /// Unless there is one name for each vertex; and for a grid.
    pub fn named(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, GraphError> {
        let Shape::Network(network, _) = self.shape else { return Err(GraphError::Names) };
        let names = Names::listed(names, network.vertex_count()).ok_or(GraphError::Names)?;
        Ok(Self { shape: Shape::Network(network, names), ..self })
    }

    /// Replaces the ends. Those it had are then vertices like any other.
    ///
    /// # Errors
    ///
    /// If an end is no vertex, the start is a door, or a list of doors is empty; and as for
    /// [`with_visits`](Self::with_visits).
    pub fn with_ends(mut self, ends: Ends) -> Result<Self, GraphError> {
        self.ends = ends.checked(&self)?;
        if let Shape::Grid(grid) = &mut self.shape {
            let cells = self.ends.pair().unwrap_or_default().map(|end| grid.cell(end));
            [grid.floor.start, grid.floor.door] = cells;
        }
        let visits = self.visits().clone();
        self.with_visits(visits)
    }

    /// Where a walk begins and ends.
    pub fn ends(&self) -> &Ends {
        &self.ends
    }

    /// The graph as a maze, if it is a grid with one start, one door and no other rule.
    #[inline]
    pub fn as_maze(&self) -> Option<&Maze> {
        let has_rules = self.is_directed() || self.has_visits() || self.weights.is_some();
        self.floor().filter(|_| self.ends.pair().is_some() && !self.has_thin_walls() && !has_rules)
    }

    /// Whether a walk stays one when a move is cut off a free end. The lengths of the walks are
    /// then all those from 1 to the longest.
    pub(crate) fn has_free_end(&self) -> bool {
        let Ends { start, door } = &self.ends;
        *door != Door::Tour && (*start == Start::Any || *door == Door::Any) && !self.has_visits()
    }

    /// The fewest moves that count as a walk.
    pub(crate) fn fewest_steps(&self) -> u64 {
        if self.ends.is_tour() { 3 - u64::from(self.is_directed()) } else { 1 }
    }

    pub(crate) fn weights(&self) -> Option<&Weights> {
        self.weights.as_deref()
    }

    pub(crate) fn with_weights(self, weights: Option<Arc<Weights>>) -> Self {
        Self { weights, ..self }
    }

    /// The place of a move between neighbours in a table of [`slot_count`](Self::slot_count) entries.
    pub(super) fn slot(&self, from: Vertex, to: Vertex) -> Option<usize> {
        match &self.shape {
            Shape::Grid(grid) => Some(4 * from.index() + grid.move_between(from, to)? as usize),
            Shape::Network(network, _) => network.slot(from, to),
        }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.floor().map_or_else(|| 2 * self.edge_count() as usize, |floor| 4 * floor.area())
    }

    /// The number of vertices. Walls are none.
    pub fn vertex_count(&self) -> u64 {
        self.floor().map_or(self.vertex_bound() as u64, Maze::floor_count)
    }

    /// The number of [`edges`](Self::edges).
    pub fn edge_count(&self) -> u64 {
        match &self.shape {
            Shape::Grid(_) => self.edges().count() as u64,
            Shape::Network(network, _) => network.edge_count(),
        }
    }

    /// The T of a walk that visits every vertex.
    pub fn steps_over_all(&self) -> u64 {
        self.vertex_count() - u64::from(!self.ends.is_tour())
    }

    /// The size of a table that is indexed by vertices.
    pub(crate) fn vertex_bound(&self) -> usize {
        match &self.shape {
            Shape::Grid(grid) => grid.floor.area(),
            Shape::Network(network, _) => network.vertex_count(),
        }
    }

    pub(crate) fn contains(&self, vertex: Vertex) -> bool {
        match &self.shape {
            Shape::Grid(grid) => grid.floor.is_floor(grid.cell(vertex)),
            Shape::Network(network, _) => vertex.index() < network.vertex_count(),
        }
    }

    /// Every vertex, ascending.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.vertex_bound() as u32).map(Vertex).filter(|&vertex| self.contains(vertex))
    }

    /// The vertices that share an edge with `vertex`, whichever way it goes, ascending.
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        match &self.shape {
            Shape::Grid(grid) => Either::Left(grid.neighbours(vertex)),
            Shape::Network(network, _) => Either::Right(network.neighbours(vertex).iter().copied()),
        }
    }

    /// Every pair of neighbours once, with the lower first, ascending. [`links`](Self::links) has directions.
    pub fn edges(&self) -> impl Iterator<Item = [Vertex; 2]> + Clone {
        self.vertices().flat_map(|low| {
            self.neighbours(low).filter(move |&high| high > low).map(move |high| [low, high])
        })
    }

    /// The name of a vertex, as it was given. A cell's is `ROW,COLUMN`.
    pub fn name(&self, vertex: Vertex) -> impl fmt::Display {
        match &self.shape {
            Shape::Grid(grid) => Either::Left(grid.cell(vertex)),
            Shape::Network(_, names) => Either::Right(names.of(vertex)),
        }
    }

    /// The first vertex of this [`name`](Self::name). It may look at every name.
    pub fn find(&self, name: &str) -> Option<Vertex> {
        match &self.shape {
            Shape::Grid(_) => {
                let (row, column) = name.split_once(',')?;
                self.vertex_at(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?))
            }
            Shape::Network(_, names) => names.find(name).filter(|&vertex| self.contains(vertex)),
        }
    }

    /// The names, unless the graph is a grid.
    pub(super) fn names(&self) -> Option<&Names> {
        match &self.shape {
            Shape::Grid(_) => None,
            Shape::Network(_, names) => Some(names),
        }
    }

    #[inline]
    pub(super) fn as_grid(&self) -> Option<&Grid> {
        match &self.shape {
            Shape::Grid(grid) => Some(grid),
            Shape::Network(..) => None,
        }
    }

    /// The floor of a grid. Its start and door mean nothing.
    #[inline]
    pub(super) fn floor(&self) -> Option<&Maze> {
        self.as_grid().map(|grid| &grid.floor)
    }

    /// The rows and columns of a grid.
    #[inline]
    pub fn size(&self) -> Option<(u32, u32)> {
        self.floor().map(|floor| (floor.rows(), floor.columns()))
    }

    /// Where a vertex of a grid lies.
    pub fn cell(&self, vertex: Vertex) -> Option<Cell> {
        self.as_grid().map(|grid| grid.cell(vertex))
    }

    /// The vertex on a floor cell of a grid.
    pub fn vertex_at(&self, cell: Cell) -> Option<Vertex> {
        self.as_grid().filter(|grid| grid.floor.is_floor(cell)).map(|grid| grid.vertex(cell))
    }

    /// Whether this is a grid in which two floor cells lie side by side without an edge.
    #[inline]
    pub fn has_thin_walls(&self) -> bool {
        self.as_grid().is_some_and(|grid| grid.thin_walls.is_some())
    }

    /// Whether these are such a pair of cells.
    pub(crate) fn has_thin_wall(&self, a: Cell, b: Cell) -> bool {
        let both = self.vertex_at(a).zip(self.vertex_at(b));
        a.manhattan(b) == 1 && both.is_some_and(|(a, b)| self.slot(a, b).is_none())
    }

    /// The cells on the two sides of each thin wall, the upper or left one first, ascending.
    pub(super) fn thin_walls(&self) -> impl Iterator<Item = [Cell; 2]> {
        let cells =
            self.floor().filter(|_| self.has_thin_walls()).into_iter().flat_map(Maze::cells);
        let pairs = cells.flat_map(|at| [Move::Right, Move::Down].map(|step| [at, step.from(at)]));
        pairs.filter(|&[a, b]| self.has_thin_wall(a, b))
    }
}

impl From<Maze> for Graph {
    #[inline]
    fn from(maze: Maze) -> Self {
        let grid = Grid::from(maze);
        let [start, door] = [grid.floor.start(), grid.floor.door()].map(|cell| grid.vertex(cell));
        let ends = Ends { start: Start::At(start), door: Door::At(door) };
        Self::of(Shape::Grid(grid), ends)
    }
}

/// One question: does this graph have a walk of exactly this many edges?
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraphCase {
    /// The graph to cross, with its ends.
    pub graph: Graph,
    /// The number of edges, T.
    pub steps: u64,
}

impl GraphCase {
    /// The same question as a [`Case`], if the graph is [a maze](Graph::as_maze).
    #[inline]
    pub fn as_case(&self) -> Option<Case> {
        self.graph.as_maze().map(|maze| Case { maze: maze.clone(), steps: self.steps })
    }
}

impl From<Case> for GraphCase {
    #[inline]
    fn from(Case { maze, steps }: Case) -> Self {
        Self { graph: maze.into(), steps }
    }
}
