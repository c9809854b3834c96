//! The sources of cases: files and the generators.

use std::fs::File;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tempter::{Format, Generator, Puzzles, ReadError};

use crate::call::Call;
use crate::error::{os_error, raise};
use crate::input;
use crate::keywords::Keywords;
use crate::site::Site;
use crate::stream::{Item, Stream};
use crate::weights::Weights;

/// In Python it is a pair of a `Maze` or a `Graph`, and T. Its notes become warnings.
pub struct Case {
    graph: tempter::Graph,
    steps: Option<u64>,
    notes: Vec<String>,
    weights: Weights,
}

impl<'py> IntoPyObject<'py> for Case {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        input::warn(py, self.notes)?;
        (Site::by_names(py, self.graph, self.weights)?, self.steps).into_bound_py_any(py)
    }
}

/// Iterates over the (maze, steps) or (graph, steps) of a file in any format that the command reads.
/// `steps` is None where the file gives no T. A fault is raised when it is reached.
///
/// The keywords are those of `Maze`, `threshold` for a picture, and `directed` as for a `Graph`. In a
/// table of edges, `columns` are the two of their ends, by name or by number from 1. `weights` names the
/// column or attribute for `heaviest` and `lightest`. A graph's vertices are their names, as strings.
#[pyfunction]
#[pyo3(signature = (path, *, threshold=None, columns=None, directed=None, weights=None, **keywords))]
pub fn read(
    path: PathBuf,
    threshold: Option<u8>,
    columns: Option<[Bound<PyAny>; 2]>,
    directed: Option<bool>,
    weights: Option<Bound<PyAny>>,
    keywords: Option<Bound<PyDict>>,
) -> PyResult<Stream> {
    let (mut notation, name) =
        (input::notation(Keywords(keywords))?, weights.map(|it| it.to_string()));
    (notation.threshold, notation.directed, notation.weights) = (threshold, directed, name.clone());
    notation.columns = columns.map(|both| both.map(|column| column.to_string()));
    notation.format = notation.format.or_else(|| Format::of_file(&path));
    let file = File::open(&path).map_err(|error| os_error(&error, None, Some(&path)))?;
    let mut puzzles = Puzzles::new(file, &notation);
    let cases = std::iter::from_fn(move || {
        Some(match puzzles.next()? {
            Ok(puzzle) => {
                let (notes, mut weights) = (puzzles.take_notes(), Weights::default());
                for (link, weight) in puzzle.weights {
                    weights.push(link, name.clone().zip(Some(weight)));
                }
                Ok(Item::Case(Case { graph: puzzle.graph, steps: puzzle.steps, notes, weights }))
            }
            Err(ReadError::Io(error)) => Err(os_error(&error, None, Some(&path))),
            Err(error) => Err(raise(error)),
        })
    });
    Ok(Stream::new(Call::new(Default::default())?, cases))
}

/// The name of each family of `generate`, with a line that describes it.
#[pyfunction]
pub fn families(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(Generator::families(), py)
}

/// Iterates over the (maze, steps) that `tempter gen` gives for the same settings.
///
/// `size` is (rows, columns), and `walls` a share from 0 to 1. `steps` is a number, or a rule such
/// as "longest", "hole" or "80%". The limits bound the solving that such a rule needs, for each maze.
#[pyfunction]
#[pyo3(signature = (family, *, seed, count=1, size=None, walls=None, steps=None, **limits))]
pub fn generate(
    family: &str,
    seed: u64,
    count: u64,
    size: Option<(u32, u32)>,
    walls: Option<f64>,
    steps: Option<&Bound<PyAny>>,
    limits: Option<Bound<PyDict>>,
) -> PyResult<Stream> {
    let configured = || {
        let mut generator = Generator::new(family)?;
        if let Some((rows, columns)) = size {
            generator = generator.with_size(rows, columns)?;
        }
        if let Some(share) = walls {
            generator = generator.with_walls(share)?;
        }
        steps.map_or(Ok(generator), |rule| generator.with_steps(rule.to_string().parse()?))
    };
    let call = Call::new(Keywords(limits))?;
    let cases = configured().map_err(raise)?.cases(seed, 0..count, &call.limits);
    let item = |tempter::Case { maze, steps }| {
        Item::Case(Case {
            graph: maze.into(),
            steps: Some(steps),
            notes: Vec::new(),
            weights: Weights::default(),
        })
    };
    Ok(Stream::new(call, cases.map(move |drawn| Ok(item(drawn.map_err(raise)?.case)))))
}
