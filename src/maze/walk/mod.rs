//! [`Walk`] and its verifier, for a maze and for any other graph. Nothing else can make a `Walk`,
//! so no backend can report a false YES.

#[cfg(test)]
mod tests;
mod text;

use itertools::{Either, Itertools};

use super::graph::Names;
use super::grid::FloorBits;
use super::{Case, Cell, Door, Graph, Maze, Move, Start, Vertex};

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
    /// In a [`Graph`] that is no maze, it breaks this rule, which names the vertices.
    #[error("{0}")]
    InGraph(String),
}

/// Moves that were checked to lead from the start to the door in exactly T steps, over floor
/// only and through no cell twice. In a [`Graph`], it keeps to the edges and has the ends asked for.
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
        if moves.len() as u64 != case.steps {
            return Err(WalkError::Length { found: moves.len() as u64, wanted: case.steps });
        }
        let mut unvisited = FloorBits::from_slice(maze.floor_words());
        let unvisited = unvisited.as_mut_slice();
        let mut enter = |cell| {
            let bit = maze.bit(cell);
            let (word, mask) = (&mut unvisited[bit / 64], 1 << (bit % 64));
            let is_new = *word & mask != 0;
            *word &= !mask;
            is_new
        };
        let mut here = maze.start();
        enter(here);
        for step in &moves {
            let next = step.from(here);
            if !(maze.contains(next) && enter(next)) {
                let is_floor = maze.is_floor(next);
                return Err(if is_floor {
                    WalkError::Revisits(next)
                } else {
                    WalkError::Blocked(here)
                });
            }
            here = next;
        }
        if here != maze.door() {
            return Err(WalkError::EndsAt(here));
        }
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
        let cells = vertices.iter().filter_map(|&vertex| graph.cell(vertex));
        if let Some(maze) = graph.as_maze() {
            return Self::through(&Case { maze: maze.clone(), steps }, cells);
        }
        let found = vertices.len().saturating_sub(1) as u64;
        if found != steps {
            return Err(WalkError::Length { found, wanted: steps });
        }
        check(graph, &vertices).map_err(WalkError::InGraph)?;
        let moves =
            cells.tuple_windows().filter_map(|(from, to)| Move::between(from, to)).collect();
        let detail = match (graph.names(), graph.ends().start) {
            (Some(names), _) => Some(Detail::Vertices(vertices, names.clone())),
            (None, Start::Any) => graph.cell(vertices[0]).map(Detail::From),
            (None, Start::At(_)) => None,
        };
        Ok(Self { moves, detail: detail.map(Box::new) })
    }

    /// Verifies a walk given as the cells it stands on, from the start to the door.
    pub(crate) fn through(
        case: &Case,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, WalkError> {
        let mut cells = cells.into_iter().peekable();
        if let Some(&first) = cells.peek().filter(|&&first| first != case.maze.start()) {
            return Err(WalkError::Jumps(first));
        }
        let moves = cells
            .tuple_windows()
            .map(|(from, to)| Move::between(from, to).ok_or(WalkError::Jumps(to)))
            .try_collect()?;
        Self::verify(case, moves)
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
        let first = match self.detail.as_deref() {
            Some(Detail::Vertices(vertices, _)) => return Either::Left(vertices.iter().copied()),
            Some(&Detail::From(cell)) => Some(cell),
            None => graph.ends().fixed_start().and_then(|start| graph.cell(start)),
        };
        let cells = first.into_iter().flat_map(|first| self.cells_from(first));
        Either::Right(cells.map_while(|cell| graph.vertex_at(cell)))
    }

    /// The moves, in order. A walk in a graph that is no grid has none.
    pub fn moves(&self) -> &[Move] {
        &self.moves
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
    pub fn cells(&self, maze: &Maze) -> impl Iterator<Item = Cell> {
        self.cells_from(maze.start())
    }

    fn cells_from(&self, first: Cell) -> impl Iterator<Item = Cell> {
        let after_start = self.moves.iter().scan(first, |here, step| {
            *here = step.from(*here);
            Some(*here)
        });
        std::iter::once(first).chain(after_start)
    }
}

fn no_edge(graph: &Graph, from: Vertex, to: Vertex) -> String {
    format!("no edge leads from {} to {}", graph.name(from), graph.name(to))
}

/// The first rule of `graph` that a list of vertices breaks.
fn check(graph: &Graph, vertices: &[Vertex]) -> Result<(), String> {
    let (ends, name) = (graph.ends(), |vertex| graph.name(vertex));
    if vertices.len() as u64 <= ends.fewest_steps() {
        return Err(format!("it has fewer moves than {}", ends.fewest_steps()));
    }
    let (first, last) = (vertices[0], vertices[vertices.len() - 1]);
    if ends.fixed_start().is_some_and(|start| start != first) {
        return Err(format!("it begins at {}, not at the start", name(first)));
    }
    for (&from, &to) in vertices.iter().tuple_windows() {
        if !graph.has_edge(from, to) {
            return Err(no_edge(graph, from, to));
        } else if ends.is_door(from) {
            return Err(format!("it goes on from the door {}", name(from)));
        }
    }
    // Sorted, so that a short walk in a large graph costs little.
    let distinct = vertices[usize::from(ends.is_tour())..].iter().sorted_unstable();
    if let Some((&twice, _)) = distinct.tuple_windows().find(|(one, next)| one == next) {
        return Err(format!("it enters {} twice", name(twice)));
    }
    match ends.door {
        Door::Tour if last != first => Err(format!("it ends at {}, not at its start", name(last))),
        Door::At(_) | Door::OneOf(_) if !ends.is_door(last) => {
            Err(format!("it ends at {}, not at a door", name(last)))
        }
        _ => Ok(()),
    }
}
