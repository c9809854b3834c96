//! [`Walk`]. Only the [`verifier`] can make one, so no backend can report a false YES.

#[cfg(test)]
mod tests;
mod text;
mod verifier;

use itertools::Either;
use rustc_hash::FxHashSet;

use super::graph::Names;
use super::grid::FloorBits;
use super::{Case, Cell, Door, Ends, Graph, Maze, Move, Start, Vertex};
use verifier::Label;

/// Why some moves are not a walk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// There are more or fewer moves than the case asks for.
    #[error("it has {found} moves, not {wanted}")]
    Length {
        /// The moves given.
        found: u64,
        /// The case's T.
        wanted: u64,
    },
    /// A move from this cell hits a wall or leaves the maze.
    #[error("it walks into a wall or off the maze from {0}")]
    Blocked(Cell),
    /// This cell is entered a second time.
    #[error("it enters {0} twice")]
    Revisits(Cell),
    /// The walk ends here and not on the door.
    #[error("it ends at {0}, not at the door")]
    EndsAt(Cell),
    /// A list of cells reaches this one without a move from the start or the cell before.
    #[error("it jumps to {0}")]
    Jumps(Cell),
    /// It breaks this rule of a [`Graph`] that is no maze. The text names the vertices.
    #[error("{0}")]
    InGraph(String),
}

/// Moves that were checked to lead from the start to the door in exactly T steps, over floor
/// only and through no cell twice. In a [`Graph`], it keeps to the edges and to every rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    moves: Vec<Move>,
    /// What the moves do not tell. A walk from the start of a grid has none.
    detail: Option<Box<Detail>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Detail {
    /// The start was free, and this is the one chosen.
    From(Cell),
    /// The graph is no grid, so there are no moves.
    Vertices(Vec<Vertex>, Names),
}

impl Walk {
    /// Replays `moves` in the maze.
    ///
    /// # Errors
    ///
    /// The first rule that the moves break.
    pub fn verify(case: &Case, moves: Vec<Move>) -> Result<Self, WalkError> {
        let maze = &case.maze;
        // Here a cell's vertex is its bit of the floor, so a move is an addition. One that leaves
        // the maze lands on the guard bit that ends each row, or past the last word.
        let (floor, stride) = (maze.floor_words(), maze.stride() as u32);
        let [start, door] = [maze.start(), maze.door()].map(|cell| Vertex(maze.bit(cell) as u32));
        let cell = |vertex: Vertex| Cell::new(vertex.0 / stride, vertex.0 % stride);
        let bit = |vertex: Vertex| (vertex.index() / 64, 1u64 << (vertex.0 % 64));
        let (offsets, mut here) = ([stride.wrapping_neg(), stride, 1u32.wrapping_neg(), 1], start);
        let rest = moves.iter().map(|&step| {
            here.0 = here.0.wrapping_add(offsets[step as usize]);
            here
        });
        let follow = |from, to| match bit(to) {
            (word, mask) if floor.get(word).is_some_and(|bits| bits & mask != 0) => Ok(()),
            _ => Err(WalkError::Blocked(cell(from))),
        };
        let mut unvisited = FloorBits::from_slice(floor);
        let unvisited = unvisited.as_mut_slice();
        let enter = |vertex| {
            let (word, mask) = bit(vertex);
            unvisited[word] ^= mask;
            unvisited[word] & mask == 0
        };
        let ends = Ends { start: Start::At(start), door: Door::At(door) };
        let label = |vertex| Label::Left(cell(vertex));
        verifier::check(&ends, case.steps, (start, rest), follow, enter, label)?;
        Ok(Self { moves, detail: None })
    }

    /// Checks that `vertices` are a walk of `steps` moves in `graph`. A tour ends with its start
    /// again.
    ///
    /// ```
    /// use tempter::{Graph, Vertex, Walk};
    ///
    /// let [a, b, c] = [0, 1, 2].map(Vertex);
    /// let graph = Graph::new(3, [[a, b], [b, c]])?.named(["Ayr", "Bath", "Cork"])?;
    /// assert_eq!(Walk::along(&graph, 2, [c, b, a])?.to_string(), "Cork Bath Ayr");
    /// assert!(Walk::along(&graph, 1, [a, c]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that they break.
    pub fn along(
        graph: &Graph,
        steps: u64,
        vertices: impl IntoIterator<Item = Vertex>,
    ) -> Result<Self, WalkError> {
        let vertices = Vec::from_iter(vertices);
        let Some((&first, rest)) = vertices.split_first() else {
            return Err(WalkError::InGraph("it has no vertex".into()));
        };
        let mut moves = Vec::with_capacity(graph.size().map_or(0, |_| rest.len()));
        let follow = |from, to| {
            let is_open = |&step: &Move| graph.arrow(from).is_none_or(|arrow| arrow == step);
            let is_edge = match graph.as_grid() {
                Some(grid) => {
                    let step = grid.move_between(from, to).filter(is_open);
                    step.inspect(|&step| moves.push(step)).is_some()
                }
                None => graph.has_edge(from, to),
            };
            if is_edge { Ok(()) } else { Err(no_edge(graph, from, to)) }
        };
        // A table is quicker than a set, but too costly for a short walk in a large graph.
        let is_long = rest.len() >= graph.vertex_bound() / 64;
        let mut table = vec![false; if is_long { graph.vertex_bound() } else { 0 }];
        let mut set = FxHashSet::default();
        let enter = |vertex: Vertex| match table.get_mut(vertex.index()) {
            Some(is_visited) => !std::mem::replace(is_visited, true),
            None => set.insert(vertex),
        };
        let path = (first, rest.iter().copied());
        verifier::check(graph.ends(), steps, path, follow, enter, |at| label(graph, at))?;
        verifier::check_rules(graph, &vertices)?;
        let detail = match (graph.names(), graph.ends().start) {
            (Some(names), _) => Some(Detail::Vertices(vertices, names.clone())),
            (None, Start::Any) => graph.cell(first).map(Detail::From),
            (None, Start::At(_)) => None,
        };
        Ok(Self { moves, detail: detail.map(Box::new) })
    }

    /// The number of moves, T.
    pub fn steps(&self) -> u64 {
        match self.detail.as_deref() {
            Some(Detail::Vertices(vertices, _)) => vertices.len() as u64 - 1,
            _ => self.moves.len() as u64,
        }
    }

    /// The vertices stood on, in the graph that the walk was verified in.
    pub fn vertices(&self, graph: &Graph) -> impl Iterator<Item = Vertex> {
        if let Some(Detail::Vertices(vertices, _)) = self.detail.as_deref() {
            return Either::Left(vertices.iter().copied());
        }
        let start = graph.ends().fixed_start().and_then(|start| graph.cell(start));
        Either::Right(self.cells_from(start).map_while(|cell| graph.vertex_at(cell)))
    }

    /// The moves of a walk on a grid, in order.
    ///
    /// # Panics
    ///
    /// If the walk is in a graph that is no grid, where no move has a direction. For a walk of
    /// either kind there are [`try_moves`](Self::try_moves), [`steps`](Self::steps) and
    /// [`vertices`](Self::vertices).
    #[track_caller]
    pub fn moves(&self) -> &[Move] {
        self.try_moves().expect("a walk in a graph that is no grid has vertices, and no moves")
    }

    /// As [`moves`](Self::moves), or `None` if the walk is in a graph that is no grid.
    ///
    /// ```
    /// use tempter::{Graph, Vertex, Walk};
    ///
    /// let edge = [Vertex(0), Vertex(1)];
    /// assert_eq!(Walk::along(&Graph::new(2, [edge])?, 1, edge)?.try_moves(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_moves(&self) -> Option<&[Move]> {
        match self.detail.as_deref() {
            Some(Detail::Vertices(..)) => None,
            _ => Some(&self.moves),
        }
    }

    /// The cells stood on, from the start to the door.
    ///
    /// ```
    /// use tempter::{Case, Cell, Move, Walk};
    ///
    /// let case: Case = "2 2 2 S. .D".parse()?;
    /// let walk = Walk::verify(&case, vec![Move::Down, Move::Right])?;
    /// assert_eq!(walk.cells(&case.maze).nth(1), Some(Cell::new(1, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// As [`moves`](Self::moves) does.
    pub fn cells(&self, maze: &Maze) -> impl Iterator<Item = Cell> {
        self.cells_from(Some(maze.start()))
    }

    /// `start` is the fixed one. A walk whose start was free knows its own.
    fn cells_from(&self, start: Option<Cell>) -> impl Iterator<Item = Cell> {
        let first = match self.detail.as_deref() {
            Some(&Detail::From(first)) => Some(first),
            _ => start,
        };
        let mut moves = self.moves().iter();
        std::iter::successors(first, move |&here| Some(moves.next()?.from(here)))
    }
}

fn label(graph: &Graph, vertex: Vertex) -> Label {
    graph.cell(vertex).map_or_else(|| Label::Right(graph.name(vertex).to_string()), Label::Left)
}

fn no_edge(graph: &Graph, from: Vertex, to: Vertex) -> WalkError {
    match [from, to].map(|vertex| label(graph, vertex)) {
        [Label::Left(cell), _] if graph.arrow(from).is_some() => {
            WalkError::InGraph(format!("it leaves {cell} against its arrow"))
        }
        [Label::Left(from), Label::Left(to)] if from.manhattan(to) == 1 => WalkError::Blocked(from),
        [_, Label::Left(to)] => WalkError::Jumps(to),
        [from, to] => WalkError::InGraph(format!("no edge leads from {from} to {to}")),
    }
}
