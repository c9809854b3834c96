//! Python's ways to write a graph and what is asked of a walk in it.

use std::collections::HashSet;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyMapping, PySet, PyString, PyTuple};
use tempter::{Collector, Door, Ends, Link, Start, Vertex, Way, end_columns};

use crate::error::{MazeError, raise};
use crate::site::{Labels, Site};
use crate::weights::Weights;

const KINDS: &str =
    "a Graph takes a networkx graph, a mapping of neighbours, a DataFrame, pairs or triples";

/// Reads any of the [`KINDS`]. Both ends are free.
pub fn read(source: &Bound<PyAny>, directed: Option<bool>) -> PyResult<Site> {
    let py = source.py();
    let mut edges = Edges {
        numbers: PyDict::new(py),
        collector: Collector::default(),
        weights: Weights::default(),
    };
    let mut doubt = None;
    edges.collector.way = directed.map(Way::of);
    // The views of networkx are mappings too, and those of nodes and degrees may yield pairs.
    let kind = source.get_type().name()?.to_string();
    let is_view = source.get_type().module()?.contains("reportviews")?;
    if source.hasattr("itertuples")? {
        edges.add_frame(source)?;
    } else if source.hasattr("adj")? {
        edges.add_networkx(source)?;
    } else if is_view && kind.contains("Edge") {
        // The third entry of a multigraph's edge may be its key.
        let way = Way::of(kind.starts_with("Out") || kind.starts_with("In"));
        edges.add_tuples(source, way, !kind.contains("Multi"))?;
    } else if source.cast::<PyMapping>().is_ok() && !is_view {
        doubt = edges.add_neighbours(source)?;
    } else if is_view || is_text(source) || source.hasattr("keys")? || source.hasattr("columns")? {
        return Err(MazeError::new_err(format!("{KINDS}; not text, a file name or a {kind}")));
    } else {
        edges.add_tuples(source, Way::Both, true)?;
    }
    let Edges { numbers, collector, weights } = edges;
    let in_order = PyTuple::new(py, numbers.keys())?;
    let names = in_order.iter().map(|label| Ok(label.str()?.to_string_lossy().into_owned()));
    let names = names.collect::<PyResult<Vec<_>>>()?;
    let graph = collector.into_graph(names.len() as u32).and_then(|graph| graph.named(names));
    let labels = Labels { in_order: in_order.unbind(), numbers: numbers.unbind(), doubt, weights };
    Ok(Site { graph: Arc::new(graph.map_err(raise)?), labels: Some(Arc::new(labels)) })
}

fn is_text(object: &Bound<PyAny>) -> bool {
    object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>()
}

/// What an edge has besides its ends, by name.
type Values<'py> = Vec<(String, Bound<'py, PyAny>)>;

/// What the third entry of a triple gives: attributes, or else a number, which is `weight`.
fn values<'py>(third: &Bound<'py, PyAny>) -> PyResult<Option<Values<'py>>> {
    let Ok(attributes) = third.cast::<PyMapping>() else {
        let is_number = third.is_none() || third.extract::<f64>().is_ok();
        return Ok(is_number.then(|| vec![("weight".into(), third.clone())]));
    };
    let items: Vec<(Bound<PyAny>, Bound<PyAny>)> = attributes.items()?.extract()?;
    Ok(Some(items.into_iter().map(|(name, value)| (name.to_string(), value)).collect()))
}

struct Edges<'py> {
    /// The number of each label's vertex.
    numbers: Bound<'py, PyDict>,
    collector: Collector,
    weights: Weights,
}

impl Edges<'_> {
    fn vertex(&self, label: &Bound<PyAny>) -> PyResult<Vertex> {
        if let Some(number) = self.numbers.get_item(label)? {
            return number.extract().map(Vertex);
        }
        let number = self.numbers.len() as u32;
        self.numbers.set_item(label, number).map(|()| Vertex(number))
    }

    fn add(
        &mut self,
        [from, to]: [&Bound<PyAny>; 2],
        way: Way,
        values: Values,
    ) -> PyResult<[Vertex; 2]> {
        from.py().check_signals()?;
        let ends @ [from, to] = [self.vertex(from)?, self.vertex(to)?];
        let is_arc = self.collector.way.unwrap_or(way) == Way::Forward;
        self.weights.push(if is_arc { Link::arc(from, to) } else { Link::edge(from, to) }, values);
        self.collector.push(ends, way).map(|()| ends).map_err(MazeError::new_err)
    }

    fn add_tuples(&mut self, edges: &Bound<PyAny>, way: Way, has_weights: bool) -> PyResult<()> {
        for edge in edges.try_iter()? {
            let edge = edge?;
            let fields: Vec<Bound<PyAny>> = edge.extract().unwrap_or_default();
            let values = match &fields[..] {
                _ if is_text(&edge) => None,
                [_, _] => Some(Vec::new()),
                [_, _, third] if has_weights => values(third)?,
                _ => None,
            };
            let fault =
                || format!("an edge is a pair, not {edge:?}; only a weight or a dict may follow");
            let values = values.ok_or_else(|| MazeError::new_err(fault()))?;
            self.add([&fields[0], &fields[1]], way, values)?;
        }
        Ok(())
    }

    fn add_networkx(&mut self, graph: &Bound<PyAny>) -> PyResult<()> {
        let way = Way::of(graph.call_method0("is_directed")?.is_truthy()?);
        if way == Way::Both && self.collector.way == Some(Way::Forward) {
            let fault = "an undirected networkx graph has no directions to keep";
            return Err(MazeError::new_err(fault));
        }
        graph.try_iter()?.try_for_each(|label| self.vertex(&label?).map(drop))?;
        self.add_tuples(&graph.getattr("edges")?.call_method0("data")?, way, true)
    }

    /// Where nothing gives the way, an edge that is listed from one side only is a doubt.
    fn add_neighbours(&mut self, mapping: &Bound<PyAny>) -> PyResult<Option<String>> {
        let way = self.collector.way;
        mapping.try_iter()?.try_for_each(|label| self.vertex(&label?).map(drop))?;
        let mut arcs = HashSet::new();
        for label in mapping.try_iter()? {
            let label = label?;
            let listed = mapping.get_item(&label)?;
            let Some(neighbours) = listed.try_iter().ok().filter(|_| !is_text(&listed)) else {
                return Err(MazeError::new_err(format!("{listed:?} is no list of neighbours")));
            };
            for next in neighbours {
                let ends = self.add([&label, &next?], way.unwrap_or(Way::Both), Vec::new())?;
                arcs.extend(way.is_none().then_some(ends));
            }
        }
        let one_sided = arcs.iter().filter(|&&[from, to]| !arcs.contains(&[to, from])).min();
        let Some(ends) = one_sided else { return Ok(None) };
        let [from, to] = ends.map(|end| self.numbers.keys().get_item(end.0 as usize));
        Ok(Some(format!(
            "{:?} lists {:?}, which does not list it: say directed=True or directed=False",
            from?, to?
        )))
    }

    fn add_frame(&mut self, frame: &Bound<PyAny>) -> PyResult<()> {
        let (py, labels) = (frame.py(), frame.getattr("columns")?);
        let header: Vec<_> =
            labels.try_iter()?.map(|it| Ok(it?.to_string())).collect::<PyResult<_>>()?;
        // pandas numbers the columns of a table that has no header, and both sides of a matrix.
        let is_matrix = header.len() > 2
            && labels.call_method1("equals", (frame.getattr("index")?,))?.is_truthy()?;
        let is_header =
            is_matrix || header.iter().enumerate().any(|(at, name)| *name != at.to_string());
        let unclear = || {
            MazeError::new_err(format!(
                "the columns are {header:?}: pick the two of an edge's ends, as in frame[[A, B]]"
            ))
        };
        let ends = end_columns(&header, is_header, None).map_err(|_| unclear())?;
        let is_missing = py.import("pandas")?.getattr("isna")?;
        for row in frame.call_method1("itertuples", (false, py.None()))?.try_iter()? {
            let (row, mut way) = (row?.extract::<Vec<Bound<PyAny>>>()?, Way::Both);
            for (at, field) in row.iter().enumerate() {
                match ends.contains(&at) {
                    true if is_missing.call1((field,))?.is_truthy()? => {
                        return Err(MazeError::new_err(format!("the row {row:?} lacks an end")));
                    }
                    true => {}
                    false if !is_header && is_text(field) => return Err(unclear()),
                    false => way = Way::of_field(&header[at], &field.to_string()).unwrap_or(way),
                }
            }
            let others = (0..row.len()).filter(|at| !ends.contains(at));
            let values = others.map(|at| (header[at].clone(), row[at].clone())).collect();
            self.add(ends.map(|at| &row[at]), way, values)?;
        }
        Ok(())
    }
}

pub fn known(site: &Site, label: &Bound<PyAny>) -> PyResult<Vertex> {
    site.vertex(label)?
        .ok_or_else(|| MazeError::new_err(format!("the graph has no vertex {label:?}")))
}

/// The ends that the keywords of `Graph` name.
pub fn ends(
    site: &Site,
    start: Option<&Bound<PyAny>>,
    door: Option<&Bound<PyAny>>,
    is_tour: bool,
) -> PyResult<Ends> {
    let place = |label: Option<&Bound<PyAny>>| {
        let Some(label) = label else { return Ok(None) };
        let is_free = site.vertex(label)?.is_none() && label.eq("any")?;
        if is_free { Ok(None) } else { known(site, label).map(Some) }
    };
    let door = match door {
        Some(_) if is_tour => return Err(MazeError::new_err("a tour has no door")),
        None if is_tour => Door::Tour,
        // Neither can be hashed, so neither is a label.
        Some(doors) if doors.is_instance_of::<PyList>() || doors.is_instance_of::<PySet>() => {
            let doors = doors.try_iter()?.map(|label| known(site, &label?));
            Door::OneOf(doors.collect::<PyResult<_>>()?)
        }
        door => place(door)?.map_or(Door::Any, Door::At),
    };
    Ok(Ends { start: place(start)?.map_or(Start::Any, Start::At), door })
}
