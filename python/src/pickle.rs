//! How a `Graph` or a `Maze` is pickled: as the library writes a graph down, with its labels
//! and weights.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::error::MazeError;
use crate::site::Site;
use crate::weights::Weights;

/// What a pickle gives a constructor in the place of edges or a grid. Going through the
/// constructor keeps the class of a subclass.
#[pyclass(module = "tempter._tempter", name = "_Statement", frozen)]
pub struct Statement(pub Site);

#[pymethods]
impl Statement {
    #[new]
    #[pyo3(signature = (json, labels, weights=None))]
    fn new(
        py: Python,
        json: &str,
        labels: Option<Bound<PyTuple>>,
        weights: Option<Weights>,
    ) -> PyResult<Self> {
        let graph = serde_json::from_str(json).map_err(|error| {
            MazeError::new_err(format!("the pickle is damaged, or from a later release: {error}"))
        })?;
        let weights = weights.unwrap_or_default();
        match labels {
            Some(labels) => Site::labelled(graph, labels, weights).map(Self),
            None => Site::by_names(py, graph, weights).map(Self),
        }
    }

    fn __getnewargs__(&self) -> (String, Option<&Py<PyTuple>>, Option<Weights>) {
        let json = serde_json::to_string(&*self.0.graph).expect("a graph has no keys to fail");
        let weights = self.0.weights().filter(|it| !it.names().is_empty());
        (json, self.0.labels.as_ref().map(|labels| &labels.in_order), weights.cloned())
    }
}
