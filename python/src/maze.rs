//! The class `Maze`: a `Graph` on a grid.

use std::collections::HashSet;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tempter::{Cell, Door, Drawing, Start, Visits};

use crate::error::{MazeError, raise};
use crate::graph::Graph;
use crate::keywords::Keywords;
use crate::pickle::Statement;
use crate::site::Site;
use crate::{edges, input};

/// A grid of floor and walls, with a start and a door. It is a `Graph` whose vertices are the
/// (row, column) of its floor cells.
///
/// `grid` is a string, a list of rows or a 2-D array. `.` is floor, `X` or `#` a wall, `S` the start
/// and `D` a door. `floor` and `wall` name more symbols, one or several. `start` and `door` are a
/// (row, column), where -1 is the last, the symbol that marks the cell, or "any". With `tour=True`
/// a walk comes back to its start. `format` and `blanks` are the command's `--from` and `--blanks`.
///
/// With `arrows=True`, `<`, `>`, `^` and `v` are floor that can be left only that way. `numbers` is
/// "order" for Zip or "moves" for Numbrix. `via`, `in_order`, `at` and `via_edges` are as for a `Graph`.
#[pyclass(module = "tempter", frozen, extends = Graph)]
pub struct Maze(Site);

impl Maze {
    pub fn on(site: Site) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Graph(site.clone())).add_subclass(Self(site))
    }

    fn drawing(&self) -> Drawing<'_> {
        Drawing::of(&self.0.graph, None).expect("a maze is a grid")
    }
}

/// A grid of the cells that are floor, with a thin wall between those that are not open.
fn grid(
    (rows, columns): (u32, u32),
    is_floor: impl FnMut(Cell) -> bool,
    is_open: impl Fn(Cell, Cell) -> bool,
) -> PyResult<tempter::Graph> {
    let grid = tempter::Graph::grid(rows, columns, is_floor).map_err(raise)?;
    Ok(grid.with_thin_walls(|a, b| !is_open(a, b)))
}

#[pymethods]
impl Maze {
    #[new]
    #[pyo3(signature = (grid, **keywords))]
    fn new(
        grid: &Bound<PyAny>,
        keywords: Option<Bound<PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        if let Ok(pickled) = grid.cast::<Statement>() {
            return Ok(Self::on(pickled.get().0.clone()));
        }
        let notation = input::notation(Keywords(keywords))?;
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
        let (graph, (rows, columns), mut walls) = (&self.0.graph, self.shape(), HashSet::new());
        let (ends, at) = (graph.ends(), |cell| graph.vertex_at(cell));
        let named: HashSet<_> =
            graph.visits().places().chain(ends.doors().iter().copied()).collect();
        let is_named = |at| ends.start == Start::At(at) || named.contains(&at);
        for cell in cells.try_iter()? {
            let [row, column]: [u32; 2] = cell?.extract()?;
            if row >= rows || column >= columns || at(Cell::new(row, column)).is_some_and(is_named)
            {
                let fault =
                    format!("({row}, {column}) is S, D, a place to visit or outside the maze");
                return Err(MazeError::new_err(fault));
            }
            walls.insert(Cell::new(row, column));
        }
        let is_floor = |cell| at(cell).is_some() && !walls.contains(&cell);
        let is_open = |a, b| at(a).is_some_and(|a| graph.neighbours(a).any(|it| Some(it) == at(b)));
        let grid =
            grid(self.shape(), is_floor, is_open)?.with_arrows(|cell| graph.arrow(at(cell)?));
        let grid =
            grid.with_ends(ends.clone()).and_then(|it| it.with_visits(graph.visits().clone()));
        grid.map(Site::maze).map_err(raise)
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
        self.drawing().to_input().trim_end().into()
    }

    fn __repr__(&self) -> String {
        let (graph, text) = (&self.0.graph, self.__str__());
        let (ends, visits) = (graph.ends(), graph.visits());
        let keywords = [
            (ends.start == Start::Any, ", start='any'"),
            (ends.door == Door::Any, ", door='any'"),
            (ends.is_tour(), ", tour=True"),
            (graph.is_directed(), ", arrows=True"),
            (visits.in_order, ", numbers='order'"),
            (!visits.at.is_empty(), ", numbers='moves'"),
        ];
        let keywords = String::from_iter(keywords.iter().filter(|it| it.0).map(|it| it.1));
        // Only then do the rows say it all.
        let is_symbol = |word: &str| word.len() == 1 && word != "*" || word.parse::<u32>().is_ok();
        let is_spaced = text.contains(' ') || *visits != Visits::default();
        let is_whole = self.0.rules().is_empty()
            || !is_spaced
            || text.contains('.') && text.split_whitespace().all(is_symbol);
        match self.shape() {
            (..=6, ..=10) if is_whole && graph.has_thin_walls() => {
                format!("Maze({text:?}{keywords})")
            }
            (..=12, ..=40) if is_whole && !graph.has_thin_walls() => {
                format!("Maze(['{}']{keywords})", text.replace('\n', "', '"))
            }
            (rows, columns) => format!("<Maze of {rows}x{columns}{}>", self.0.rules()),
        }
    }

    /// Opens the pickles of an earlier release. Their `layout` has a byte for each cell, with a bit
    /// each for floor, a way to the right and a way down.
    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        shape: (u32, u32),
        layout: &[u8],
        start: Option<&Bound<PyAny>>,
        door: Option<&Bound<PyAny>>,
        tour: bool,
    ) -> PyResult<Site> {
        let has = |cell: Cell, bit: u8| {
            layout.get((cell.row * shape.1 + cell.column) as usize).is_some_and(|it| it & bit != 0)
        };
        let is_open = |a: Cell, b: Cell| has(a, if a.row == b.row { 2 } else { 4 });
        let grid = grid(shape, |cell| has(cell, 1), is_open)?;
        let ends = edges::ends(&Site::maze(grid.clone()), start, door, tour)?;
        grid.with_ends(ends).map(Site::maze).map_err(raise)
    }
}
