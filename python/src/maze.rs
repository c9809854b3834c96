//! The class `Maze`, which has every question as a method.
#![expect(clippy::too_many_arguments, reason = "they are keywords in Python")]

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use tempter::{Case, Cell, Drawing, Notation, SolveError, Solver};

use crate::answer::Answer;
use crate::call::{Call, guarded};
use crate::error::{LimitError, MazeError, Raise};
use crate::formula::Formula;
use crate::input;
use crate::stream::{Item, Stream};
use crate::walk::Walk;

/// A row and a column.
pub type Pair = (u32, u32);

/// Most small cases take less time than starting a thread. So the backends that stop cleanly and
/// start no program get this long on the caller's own.
const TRIAL: Duration = Duration::from_millis(2);
const TRIED_IN_PLACE: [&str; 3] = ["auto", "dfs", "classic"];
/// A larger picture would take a notebook megabytes.
const MOST_CELLS_DRAWN: u32 = 1 << 20;

/// A grid of floor and walls, with a start and a door.
///
/// `grid` is a string, a list of rows or a 2-D array. `.` is floor, `X` or `#` a wall, `S` the start
/// and `D` the door. `floor` and `wall` name more symbols, one or several. `start` and `door` are a
/// (row, column), where -1 is the last, or the symbol that marks the cell.
///
/// The questions take a `timeout` in seconds, `memory` in bytes (2 GiB by default) and `threads`.
#[pyclass(module = "tempter", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze(pub Arc<tempter::Maze>);

impl Maze {
    pub fn case(&self, steps: u64) -> Case {
        Case { maze: tempter::Maze::clone(&self.0), steps }
    }

    pub fn walk(&self, walk: tempter::Walk) -> Walk {
        Walk { maze: self.clone(), walk }
    }

    pub fn fits_a_notebook(&self) -> bool {
        self.0.rows() * self.0.columns() <= MOST_CELLS_DRAWN
    }

    fn stream(
        &self,
        call: Call,
        walks: impl Iterator<Item = Result<tempter::Walk, SolveError>> + Send + 'static,
    ) -> Stream {
        let maze = self.clone();
        Stream::new(
            call,
            walks.map(move |walk| Ok(Item::Walk(maze.walk(walk.map_err(Raise::raise)?)))),
        )
    }
}

#[pymethods]
impl Maze {
    #[new]
    #[pyo3(signature = (grid, *, floor=None, wall=None, start=None, door=None))]
    fn new(
        grid: &Bound<PyAny>,
        floor: Option<&Bound<PyAny>>,
        wall: Option<&Bound<PyAny>>,
        start: Option<&Bound<PyAny>>,
        door: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut notation = Notation::default();
        (notation.floor, notation.wall) = (input::symbols(floor)?, input::symbols(wall)?);
        (notation.start, notation.door) = (input::place(start)?, input::place(door)?);
        let maze = input::read(grid, &notation)?.as_maze().cloned();
        Ok(Self(maze.ok_or_else(|| MazeError::new_err("this is no plain maze"))?.into()))
    }

    /// The numbers of rows and of columns.
    #[getter]
    fn shape(&self) -> Pair {
        (self.0.rows(), self.0.columns())
    }

    /// The (row, column) of S.
    #[getter]
    fn start(&self) -> Pair {
        (self.0.start().row, self.0.start().column)
    }

    /// The (row, column) of D.
    #[getter]
    fn door(&self) -> Pair {
        (self.0.door().row, self.0.door().column)
    }

    /// The number of cells that are not walls. A walk through all of them has one move less.
    #[getter]
    fn floor_count(&self) -> u64 {
        self.0.floor_count()
    }

    /// Whether a walk may stand on this cell. False outside the maze.
    fn is_floor(&self, row: i64, column: i64) -> bool {
        let cell = row.try_into().ok().zip(column.try_into().ok());
        cell.is_some_and(|(row, column)| self.0.is_floor(Cell::new(row, column)))
    }

    /// A copy with a wall on each (row, column) of `cells`.
    fn with_walls(&self, cells: &Bound<PyAny>) -> PyResult<Self> {
        let ((rows, columns), mut walls) = (self.shape(), HashSet::new());
        for cell in cells.try_iter()? {
            let [row, column]: [u32; 2] = cell?.extract()?;
            if row >= rows
                || column >= columns
                || [self.start(), self.door()].contains(&(row, column))
            {
                let fault = format!("({row}, {column}) is S, D or outside the maze");
                return Err(MazeError::new_err(fault));
            }
            walls.insert(Cell::new(row, column));
        }
        let is_floor = |cell| self.0.is_floor(cell) && !walls.contains(&cell);
        let maze = tempter::Maze::new(rows, columns, self.0.start(), self.0.door(), is_floor);
        Ok(Self(maze.expect("the size and the ends are those of a maze").into()))
    }

    /// Is there a walk of exactly `steps` moves? At a limit the verdict is "UNKNOWN".
    ///
    /// `backend` is a spec such as "auto", "dp" or "sat:encoding=edge". With `proof="name"`, a NO
    /// writes name.opb and name.pbp for VeriPB, or from SAT name.cnf and name.drat.
    #[pyo3(signature = (steps, backend="auto", *, proof=None, timeout=None, memory=None, threads=1))]
    fn solve(
        &self,
        py: Python,
        steps: u64,
        backend: &str,
        proof: Option<PathBuf>,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Answer> {
        let solver: Solver = backend.parse().map_err(Raise::raise)?;
        let (case, call) = (self.case(steps), Call::new(timeout, memory, threads)?);
        let answered = |answer| Answer { maze: self.clone(), steps, answer };
        if proof.is_none() && TRIED_IN_PLACE.contains(&backend) {
            let mut limits = call.limits.clone();
            limits.timeout = Some(limits.timeout.unwrap_or(TRIAL).min(TRIAL));
            let answer =
                py.detach(|| guarded(|| solver.solve(&case, &limits).map_err(Raise::raise)))?;
            if answer.verdict.is_yes().is_some() {
                return Ok(answered(answer));
            }
        }
        let answer = call.run(py, move |limits| {
            match proof {
                Some(stem) => solver.prove(&case, limits, &stem),
                None => solver.solve(&case, limits),
            }
            .map_err(Raise::raise)
        });
        answer.map(answered)
    }

    /// A longest walk, or None if there is no walk.
    ///
    /// At a limit it raises `LimitError`, which has the best `walk` found and an `upper_bound`.
    /// With `proof="name"`, it writes name.opb and name.pbp for VeriPB.
    #[pyo3(signature = (backend="auto", *, proof=None, timeout=None, memory=None, threads=1))]
    fn longest(
        &self,
        py: Python,
        backend: &str,
        proof: Option<PathBuf>,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Option<Walk>> {
        let solver: Solver = backend.parse().map_err(Raise::raise)?;
        let maze = Arc::clone(&self.0);
        let longest = Call::new(timeout, memory, threads)?.run(py, move |limits| {
            match proof {
                Some(stem) => solver.prove_longest(&maze, limits, &stem),
                None => solver.longest(&maze, limits),
            }
            .map_err(Raise::raise)
        })?;
        let (undecided, walk) = (longest.undecided(), longest.walk.map(|walk| self.walk(walk)));
        match undecided {
            Some(why) => Err(LimitError::new_err((why.to_string(), walk, why.upper_bound))),
            None => Ok(walk),
        }
    }

    /// Every number of steps that has a walk, ascending.
    #[pyo3(signature = (backend="auto", *, timeout=None, memory=None, threads=1))]
    fn lengths(
        &self,
        py: Python,
        backend: &str,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Vec<u64>> {
        let solver: Solver = backend.parse().map_err(Raise::raise)?;
        let maze = Arc::clone(&self.0);
        Call::new(timeout, memory, threads)?
            .run(py, move |limits| solver.lengths(&maze, limits).map_err(Raise::raise))
    }

    /// The exact number of walks of `steps` moves.
    #[pyo3(signature = (steps, *, timeout=None, memory=None, threads=1))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        steps: u64,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let case = self.case(steps);
        let count = Call::new(timeout, memory, threads)?
            .run(py, move |limits| tempter::count_walks(&case, limits).map_err(Raise::raise))?;
        int(py, &count)
    }

    /// The exact number of walks of each length that has any.
    #[pyo3(signature = (*, timeout=None, memory=None, threads=1))]
    fn counts<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyDict>> {
        let maze = Arc::clone(&self.0);
        let counts = Call::new(timeout, memory, threads)?
            .run(py, move |limits| tempter::count_by_length(&maze, limits).map_err(Raise::raise))?;
        let by_length = PyDict::new(py);
        for (length, count) in counts {
            by_length.set_item(length, int(py, &count)?)?;
        }
        Ok(by_length)
    }

    /// Iterates over the walks of `steps` moves. They are found as they are asked for, so there may
    /// be far too many to count. `timeout` is for the whole listing.
    #[pyo3(signature = (steps, backend="auto", *, timeout=None, memory=None, threads=1))]
    fn walks(
        &self,
        steps: u64,
        backend: &str,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Stream> {
        let solver: Solver = backend.parse().map_err(Raise::raise)?;
        let call = Call::new(timeout, memory, threads)?;
        let walks = solver.walks(&self.case(steps), &call.limits);
        Ok(self.stream(call, walks))
    }

    /// Iterates over `count` walks of `steps` moves, each drawn uniformly, so they may repeat.
    #[pyo3(signature = (steps, count=1, *, seed, timeout=None, memory=None, threads=1))]
    fn sample(
        &self,
        steps: u64,
        count: u64,
        seed: u64,
        timeout: Option<f64>,
        memory: Option<u64>,
        threads: usize,
    ) -> PyResult<Stream> {
        let call = Call::new(timeout, memory, threads)?;
        let walks = tempter::sample_walks(&self.case(steps), count, seed, &call.limits);
        Ok(self.stream(call, walks))
    }

    /// A CNF whose models are the walks of `steps` moves. `encoding` is a spec such as "edge" or
    /// "time:implied=degree". Past `max_clauses`, by default 50 million, it raises `LimitError`.
    #[pyo3(signature = (steps, encoding="time", *, max_clauses=None))]
    fn encode(
        &self,
        py: Python,
        steps: u64,
        encoding: &str,
        max_clauses: Option<u64>,
    ) -> PyResult<Formula> {
        let (case, encoding) = (self.case(steps), encoding.parse().map_err(Raise::raise)?);
        Formula::build(py, self, max_clauses, move |limits| {
            tempter::Formula::new(&case, encoding, limits)
        })
    }

    /// A MaxSAT formula whose best models are the longest walks.
    #[pyo3(signature = (encoding="edge", *, max_clauses=None))]
    fn encode_longest(
        &self,
        py: Python,
        encoding: &str,
        max_clauses: Option<u64>,
    ) -> PyResult<Formula> {
        let (maze, encoding) = (Arc::clone(&self.0), encoding.parse().map_err(Raise::raise)?);
        Formula::build(py, self, max_clauses, move |limits| {
            tempter::Formula::wcnf(&maze, encoding, limits)
        })
    }

    /// The maze as an SVG picture.
    fn svg(&self) -> String {
        Drawing::new(&self.0, None).svg(&format!("{}x{}", self.0.rows(), self.0.columns()))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.fits_a_notebook().then(|| self.svg())
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        match self.shape() {
            (..=12, ..=40) => format!("Maze(['{}'])", self.__str__().replace('\n', "', '")),
            (rows, columns) => format!("<Maze of {rows}x{columns}>"),
        }
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.case(0).to_string(),)
    }
}

fn int<'py>(py: Python<'py>, count: &BigUint) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (count.to_bytes_be(), "big"))
}
