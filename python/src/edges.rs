//! Python's ways to write a graph and its ends.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyString, PyTuple};
use tempter::{Door, Ends, Start, Vertex};

use crate::error::{MazeError, Raise};
use crate::site::{Labels, Site};

/// Reads a networkx graph, a dict of neighbours, or pairs. Both ends are free.
pub fn read(source: &Bound<PyAny>) -> PyResult<Site> {
    let py = source.py();
    let (numbers, mut edges) = (PyDict::new(py), Vec::new());
    let vertex = |label: Bound<PyAny>| -> PyResult<Vertex> {
        if let Some(number) = numbers.get_item(&label)? {
            return number.extract().map(Vertex);
        }
        let number = numbers.len() as u32;
        numbers.set_item(label, number).map(|()| Vertex(number))
    };
    if source.hasattr("is_directed")? && source.call_method0("is_directed")?.is_truthy()? {
        return Err(MazeError::new_err("the graph is directed; tempter takes undirected graphs"));
    }
    if source.is_instance_of::<PyString>() {
        return Err(MazeError::new_err("a Graph takes pairs of vertices, not text or a file name"));
    }
    // Both give their vertices when iterated over, and a vertex's neighbours when indexed by it.
    if source.hasattr("adj")? || source.is_instance_of::<PyDict>() {
        source.try_iter()?.try_for_each(|label| vertex(label?).map(drop))?;
        for label in source.try_iter()? {
            let label = label?;
            let (neighbours, from) = (source.get_item(&label)?, vertex(label)?);
            for next in neighbours.try_iter()? {
                edges.push([from, vertex(next?)?]);
            }
            py.check_signals()?;
        }
    } else {
        for pair in source.try_iter()? {
            let pair = pair?;
            let Ok([from, to]) = pair.extract::<[Bound<PyAny>; 2]>() else {
                return Err(MazeError::new_err(format!("an edge is a pair, not {}", pair.repr()?)));
            };
            edges.push([vertex(from)?, vertex(to)?]);
            py.check_signals()?;
        }
    }
    let in_order = PyTuple::new(py, numbers.keys())?;
    let names = in_order.iter().map(|label| Ok(label.str()?.to_string_lossy().into_owned()));
    let names = names.collect::<PyResult<Vec<_>>>()?;
    let graph = tempter::Graph::new(names.len() as u32, edges).and_then(|graph| graph.named(names));
    let labels = Labels { in_order: in_order.unbind(), numbers: numbers.unbind() };
    Ok(Site { graph: Arc::new(graph.map_err(Raise::raise)?), labels: Some(Arc::new(labels)) })
}

/// The ends that the keywords of `Graph` name.
pub fn ends(
    site: &Site,
    start: Option<&Bound<PyAny>>,
    door: Option<&Bound<PyAny>>,
    is_tour: bool,
) -> PyResult<Ends> {
    let unknown = |label: &Bound<PyAny>| match label.repr() {
        Ok(label) => MazeError::new_err(format!("the graph has no vertex {label}")),
        Err(error) => error,
    };
    let place = |label: Option<&Bound<PyAny>>| {
        let Some(label) = label else { return Ok(None) };
        match site.vertex(label)? {
            None if !label.eq("any")? => Err(unknown(label)),
            vertex => Ok(vertex),
        }
    };
    let door = match door {
        Some(_) if is_tour => return Err(MazeError::new_err("a tour has no door")),
        None if is_tour => Door::Tour,
        // Neither can be hashed, so neither is a label.
        Some(doors) if doors.is_instance_of::<PyList>() || doors.is_instance_of::<PySet>() => {
            let vertex = |label: Bound<PyAny>| site.vertex(&label)?.ok_or_else(|| unknown(&label));
            Door::OneOf(doors.try_iter()?.map(|label| vertex(label?)).collect::<PyResult<_>>()?)
        }
        door => place(door)?.map_or(Door::Any, Door::At),
    };
    Ok(Ends { start: place(start)?.map_or(Start::Any, Start::At), door })
}
