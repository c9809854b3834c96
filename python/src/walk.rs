//! The class `Walk`.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString, PyType};
use tempter::Drawing;

use crate::error::{InvalidWalkError, raise};
use crate::graph::Graph;
use crate::site::Site;

/// A walk that the verifier has accepted. Its `len` is its number of moves.
///
/// `Walk(maze, "RRD")` replays the moves, and `Walk(graph, [1, 5, 9])` the vertices. Both raise
/// `InvalidWalkError` if they break a rule.
#[pyclass(module = "tempter", frozen)]
#[derive(Clone)]
pub struct Walk {
    pub site: Site,
    pub walk: tempter::Walk,
    /// The sum of the weights that it was chosen by, as a decimal.
    pub total: Option<String>,
}

impl Walk {
    /// Fails unless the walk is in a maze.
    fn drawing(&self) -> PyResult<Drawing<'_>> {
        Drawing::of(&self.site.graph, Some(&self.walk)).ok_or_else(|| {
            PyAttributeError::new_err("a walk in a graph has `vertices`, and no cells or moves")
        })
    }
}

#[pymethods]
impl Walk {
    #[new]
    fn new(maze: &Graph, moves: &Bound<PyAny>) -> PyResult<Self> {
        let site = &maze.0;
        let walk = match moves.cast::<PyString>() {
            Ok(text) => tempter::Walk::read(&site.graph, None, &text.to_cow()?),
            Err(_) => {
                let vertex = |label: Bound<PyAny>| {
                    let unknown =
                        || InvalidWalkError::new_err(format!("there is no vertex {label}"));
                    site.vertex(&label)?.ok_or_else(unknown)
                };
                let vertices = moves.try_iter()?.map(|label| vertex(label?));
                let vertices = vertices.collect::<PyResult<Vec<_>>>()?;
                tempter::Walk::along(&site.graph, vertices.len().saturating_sub(1) as u64, vertices)
            }
        };
        Ok(site.walk(walk.map_err(raise)?))
    }

    /// The graph or the maze that it crosses.
    #[getter]
    fn graph(&self) -> Site {
        self.site.clone()
    }

    /// The maze that it crosses.
    #[getter]
    fn maze(&self) -> PyResult<Site> {
        self.drawing().map(|_| self.graph())
    }

    /// The label of each vertex, in order. A tour ends with its start again.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.walk.vertices(&self.site.graph).map(|vertex| self.site.label(py, vertex)).collect()
    }

    /// In a maze, the moves as the letters U, D, L and R.
    #[getter]
    fn moves(&self) -> PyResult<String> {
        self.drawing().map(|_| self.walk.moves().iter().map(|step| step.letter()).collect())
    }

    /// In a maze, the (row, column) of each cell, from S to D.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.drawing().and_then(|_| self.vertices(py))
    }

    /// The total of a walk from `heaviest` or `lightest`, and otherwise None. It is an int if it is
    /// whole, or else the float nearest to the exact sum.
    #[getter]
    fn weight<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.total.as_ref().map(|total| number(py, total)).transpose()
    }

    /// The maze and the walk as an SVG picture.
    fn svg(&self) -> PyResult<String> {
        Ok(self.drawing()?.svg(&format!("{} moves", self.__len__())))
    }

    pub fn _repr_svg_(&self) -> PyResult<Option<String>> {
        self.site.sketch(None).map(|_| self.svg()).transpose()
    }

    fn __len__(&self) -> usize {
        self.walk.steps() as usize
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.walk == other.walk && self.site.is_same(py, &other.site)?)
    }

    fn __hash__(&self) -> u64 {
        crate::graph::hash(self.walk.to_string())
    }

    fn __str__(&self) -> String {
        let text = self.drawing().map_or_else(|_| self.walk.to_string(), |it| it.to_string());
        text.trim_end().into()
    }

    pub fn __repr__(&self) -> String {
        const SHOWN: usize = 40;
        let text = self.walk.to_string();
        let more = if text.chars().count() > SHOWN { "..." } else { "" };
        let total = self.total.as_ref().map(|it| format!(" and weight {it}")).unwrap_or_default();
        format!("<Walk of {} moves{total}: {text:.SHOWN$}{more}>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let state = (self.graph(), self.vertices(py)?, self.total.clone());
        (py.get_type::<Self>().getattr("_restore")?, state).into_bound_py_any(py)
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        graph: &Graph,
        vertices: &Bound<PyAny>,
        total: Option<String>,
    ) -> PyResult<Self> {
        Ok(Self { total, ..Self::new(graph, vertices)? })
    }
}

/// A decimal as an int or a float.
pub fn number<'py>(py: Python<'py>, decimal: &str) -> PyResult<Bound<'py, PyAny>> {
    let kind =
        if decimal.contains('.') { py.get_type::<PyFloat>() } else { py.get_type::<PyInt>() };
    kind.call1((decimal,))
}
