//! [`Map`]: a maze or a graph as its file has it, before it has its ends.

use std::io::Read;

use super::grids::scenario;
use super::source::{Judge, Source};
use super::{MapError, Notation, ReadError, invalid};
use crate::maze::{Cell, Graph, Link, Maze, Vertex, Weight};

/// One grid of floor and walls, or one graph, to which a start and a door can be given.
///
/// It is read from any [`Format`](crate::Format). For a file that may hold several mazes, there is
/// [`Puzzles`](crate::Puzzles).
///
/// ```
/// use tempter::{Cell, Map, Notation};
///
/// let map = Map::read("The yard\nS.#\n..D\n".as_bytes(), &Notation::default())?;
/// assert_eq!(map.title_line(), Some(1));
/// assert_eq!(map.maze()?.to_string(), "S.X\n..D\n");
/// assert_eq!(map.maze_between(Cell::new(1, 0), Cell::new(0, 1))?.to_string(), ".DX\nS..\n");
/// # Ok::<(), tempter::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    /// Its ends mean nothing.
    pub(super) graph: Graph,
    pub(super) marks: Marks,
    pub(super) weights: Vec<(Link, Weight)>,
    pub(super) steps: Option<u64>,
    pub(super) most_steps: Option<u64>,
    /// Where it begins, in a file of several.
    pub(super) line: Option<u64>,
    pub(super) title_line: Option<u64>,
    /// Kept by [`Map::read`] alone, for the ends.
    pub(super) notation: Option<Box<Notation>>,
}

/// What a file marks.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub starts: Vec<Vertex>,
    pub doors: Vec<Vertex>,
    /// That of each cell that is neither plain floor nor a wall.
    pub symbols: Vec<(Vertex, String)>,
}

/// The lines of a Moving AI scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start and the goal of each line that can be a case.
    pub ends: Vec<(Cell, Cell)>,
    /// A note on the others, if there are any.
    pub skipped: Option<String>,
}

impl Map {
    /// Reads all of `source`.
    ///
    /// # Errors
    ///
    /// Unless it holds one grid or graph, which can be read in only one way.
    pub fn read(source: impl Read, notation: &Notation) -> Result<Self, MapError> {
        let mut source = Source::new(source, notation, Judge::Whole);
        let mut maps = source.next().map_err(|error| match error {
            ReadError::BareGrid(error) | ReadError::Graph(error) => error,
            ReadError::Io(error) => error.into(),
            error => invalid(error),
        })?;
        if let Some(Map { line, .. }) = maps.get(1) {
            let cause = "expected only one case, and this is a second";
            return Err(MapError::in_line(line.unwrap_or(1), cause));
        }
        if !source.next().is_ok_and(|more| more.is_empty()) {
            return Err(invalid("expected only one case"));
        }
        Ok(Self { notation: Some(notation.clone().into()), ..maps.pop().ok_or(MapError::NoGrid)? })
    }

    pub(super) fn new(graph: Graph) -> Self {
        Self {
            graph,
            marks: Marks::default(),
            weights: Vec::new(),
            steps: None,
            most_steps: None,
            line: None,
            title_line: None,
            notation: None,
        }
    }

    /// The line, from 1, of the first text that was skipped as a title.
    pub fn title_line(&self) -> Option<u64> {
        self.title_line
    }

    /// The maze between the ends that the notation names, or else between `S` and `D`.
    ///
    /// # Errors
    ///
    /// If an end is not marked exactly once, or is not floor; and if this is no plain maze.
    pub fn maze(&self) -> Result<Maze, MapError> {
        let notation = self.notation.clone().unwrap_or_default();
        self.clone().into_puzzle(&notation)?.maze()
    }

    /// The maze between two other cells.
    ///
    /// # Errors
    ///
    /// If they are not two different floor cells.
    pub fn maze_between(&self, start: Cell, door: Cell) -> Result<Maze, MapError> {
        let mut map = self.clone();
        map.marks.starts = vec![self.floor_at("start", start)?];
        map.marks.doors = vec![self.floor_at("door", door)?];
        let mut notation = self.notation.clone().unwrap_or_default();
        (notation.start, notation.door, notation.more_doors, notation.tour) = Default::default();
        map.into_puzzle(&notation)?.maze()
    }

    /// The [`ends`](Scenario::ends) of [`Map::read_scenario`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn scenario(&self, source: impl Read) -> Result<Vec<(Cell, Cell)>, MapError> {
        Ok(self.read_scenario(source)?.ends)
    }

    /// Reads a Moving AI scenario of this map. A line whose ends are not two floor cells is skipped.
    ///
    /// ```
    /// use tempter::{Cell, Map, Notation};
    ///
    /// let map = Map::read("...\n...".as_bytes(), &Notation::default())?;
    /// let scenario = map.read_scenario("version 1\n0 yard.map 3 2 2 0 0 1 2.41\n".as_bytes())?;
    /// assert_eq!(scenario.ends, [(Cell::new(0, 2), Cell::new(1, 0))]);
    /// # Ok::<(), tempter::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a line is malformed or is for a map of another size, or no line can be a case.
    pub fn read_scenario(&self, source: impl Read) -> Result<Scenario, MapError> {
        scenario::read(source, &self.graph)
    }
}
