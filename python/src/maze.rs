//! The class `Maze`: a `Graph` on a grid.

use std::collections::HashSet;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use tempter::{Cell, Drawing, Ends};

use crate::error::{MazeError, Raise};
use crate::graph::Graph;
use crate::site::Site;
use crate::{edges, input};

/// A grid of floor and walls, with a start and a door. It is a `Graph` whose vertices are the
/// (row, column) of its floor cells.
///
/// `grid` is a string, a list of rows or a 2-D array. `.` is floor, `X` or `#` a wall, `S` the start
/// and `D` a door. `floor` and `wall` name more symbols, one or several. `start` and `door` are a
/// (row, column), where -1 is the last, the symbol that marks the cell, or "any". With `tour=True`
/// a walk comes back to its start. `format` and `blanks` are the command's `--from` and `--blanks`.
#[pyclass(module = "tempter", frozen, extends = Graph)]
pub struct Maze(Site);

/// The bits of a cell in a pickle.
const FLOOR: u8 = 1;
const OPEN_RIGHT: u8 = 2;
const OPEN_DOWN: u8 = 4;

impl Maze {
    pub fn on(site: Site) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Graph(site.clone())).add_subclass(Self(site))
    }

    fn drawing(&self) -> Drawing<'_> {
        Drawing::of(&self.0.graph, None).expect("a maze is a grid")
    }

    /// A byte for each cell, in reading order.
    fn layout(&self) -> Vec<u8> {
        let (graph, (rows, columns)) = (&self.0.graph, self.shape());
        let mut cells = vec![0; (rows * columns) as usize];
        graph.vertices().for_each(|vertex| cells[vertex.0 as usize] = FLOOR);
        for [low, high] in graph.edges() {
            cells[low.0 as usize] |= if high.0 == low.0 + columns { OPEN_DOWN } else { OPEN_RIGHT };
        }
        cells
    }
}

/// The grid of a [`Maze::layout`], with both ends free.
fn laid_out((rows, columns): (u32, u32), cells: &[u8]) -> PyResult<tempter::Graph> {
    let has = |cell: Cell, bit| {
        cells.get((cell.row * columns + cell.column) as usize).is_some_and(|bits| bits & bit != 0)
    };
    let grid =
        tempter::Graph::grid(rows, columns, |cell| has(cell, FLOOR)).map_err(Raise::raise)?;
    let way = |from: Cell, to: Cell| if from.row == to.row { OPEN_RIGHT } else { OPEN_DOWN };
    Ok(grid.with_thin_walls(|from, to| !has(from, way(from, to))))
}

fn with_ends(graph: tempter::Graph, ends: Ends) -> PyResult<Site> {
    graph.with_ends(ends).map(Site::maze).map_err(Raise::raise)
}

#[pymethods]
impl Maze {
    #[new]
    #[pyo3(signature = (grid, *, floor=None, wall=None, start=None, door=None, tour=false, format=None, blanks=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        grid: &Bound<PyAny>,
        floor: Option<&Bound<PyAny>>,
        wall: Option<&Bound<PyAny>>,
        start: Option<&Bound<PyAny>>,
        door: Option<&Bound<PyAny>>,
        tour: bool,
        format: Option<&str>,
        blanks: Option<&str>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let notation = input::notation([floor, wall, start, door], tour, format, blanks, None)?;
        Ok(Self::on(Site::maze(input::read(grid, &notation)?)))
    }

    /// The numbers of rows and of columns.
    #[getter]
    fn shape(&self) -> (u32, u32) {
        self.0.graph.size().expect("a maze is a grid")
    }

    /// The number of cells that are not walls. A walk through all of them has one move less.
    #[getter]
    fn floor_count(&self) -> u64 {
        self.0.graph.vertex_count()
    }

    /// Whether a walk may stand on this cell. False outside the maze.
    fn is_floor(&self, row: i64, column: i64) -> bool {
        let cell = row.try_into().ok().zip(column.try_into().ok());
        cell.is_some_and(|(row, column)| self.0.graph.vertex_at(Cell::new(row, column)).is_some())
    }

    /// A copy with a wall on each (row, column) of `cells`.
    fn with_walls(&self, cells: &Bound<PyAny>) -> PyResult<Site> {
        let ((rows, columns), ends, mut layout) =
            (self.shape(), self.0.graph.ends(), self.layout());
        let marked: HashSet<_> =
            ends.doors().iter().copied().map(tempter::Start::At).chain([ends.start]).collect();
        for cell in cells.try_iter()? {
            let [row, column]: [u32; 2] = cell?.extract()?;
            let vertex = self.0.graph.vertex_at(Cell::new(row, column));
            let is_end = vertex.is_some_and(|vertex| marked.contains(&tempter::Start::At(vertex)));
            if row >= rows || column >= columns || is_end {
                let fault = format!("({row}, {column}) is S, D or outside the maze");
                return Err(MazeError::new_err(fault));
            }
            layout[(row * columns + column) as usize] = 0;
        }
        with_ends(laid_out(self.shape(), &layout)?, ends.clone())
    }

    /// The maze as an SVG picture.
    fn svg(&self) -> String {
        let (rows, columns) = self.shape();
        self.drawing().svg(&format!("{rows}x{columns}"))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.0.sketch(None).map(|_| self.svg())
    }

    fn __str__(&self) -> String {
        let drawn = self.drawing().to_string();
        let text = if self.0.graph.has_thin_walls() { drawn } else { drawn.replace(' ', "") };
        text.trim_end().into()
    }

    fn __repr__(&self) -> String {
        let ends = self.0.graph.ends();
        let start = if ends.start == tempter::Start::Any { ", start='any'" } else { "" };
        let door = match ends.door {
            tempter::Door::Any => ", door='any'",
            tempter::Door::Tour => ", tour=True",
            _ => "",
        };
        match self.shape() {
            (..=6, ..=10) if self.0.graph.has_thin_walls() => {
                format!("Maze({:?}{start}{door})", self.__str__())
            }
            (..=12, ..=40) if !self.0.graph.has_thin_walls() => {
                format!("Maze(['{}']{start}{door})", self.__str__().replace('\n', "', '"))
            }
            (rows, columns) => format!("<Maze of {rows}x{columns}>"),
        }
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (py, maze) = (this.py(), this.get());
        let (start, door, tour) = this.as_super().get().keywords(py)?;
        let state = (maze.shape(), PyBytes::new(py, &maze.layout()), start, door, tour);
        Ok((py.get_type::<Self>().getattr("_restore")?, state.into_pyobject(py)?.into_any()))
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        shape: (u32, u32),
        layout: &[u8],
        start: Option<&Bound<PyAny>>,
        door: Option<&Bound<PyAny>>,
        tour: bool,
    ) -> PyResult<Site> {
        let graph = laid_out(shape, layout)?;
        let ends = edges::ends(&Site::maze(graph.clone()), start, door, tour)?;
        with_ends(graph, ends)
    }
}
