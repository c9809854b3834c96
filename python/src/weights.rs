//! [`Weights`]: the numbers that a graph's edges came with.

use std::collections::{BTreeMap, BTreeSet};

use pyo3::prelude::*;
use tempter::{Graph, Link, Vertex, Weight};

use crate::error::MazeError;

/// It has only plain values, since pickles hold it as it is.
#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Weights {
    /// The ends of each edge, and whether it is one-way.
    links: Vec<(u32, u32, bool)>,
    /// The weights of each name, up to the first edge that has no such number.
    columns: BTreeMap<String, Vec<String>>,
}

impl Weights {
    /// Adds an edge with its named values. A loop is no edge.
    pub fn push<V: ToString>(&mut self, link: Link, values: impl IntoIterator<Item = (String, V)>) {
        let Link { from: Vertex(from), to: Vertex(to), is_one_way, .. } = link;
        if from == to {
            return;
        }
        for (name, value) in values {
            let column = self.columns.entry(name).or_default();
            if column.len() == self.links.len() {
                column.extend(value.to_string().trim().parse().map(|it: Weight| it.to_string()));
            }
        }
        let (from, to) = if is_one_way || from < to { (from, to) } else { (to, from) };
        self.links.push((from, to, is_one_way));
    }

    /// Fails unless every edge of the `graph` has a number of this name.
    pub fn column(&self, graph: &Graph, name: &str) -> PyResult<Vec<(Link, Weight)>> {
        let refuse = |fault| {
            let known = Vec::from_iter(self.columns.keys());
            let cure = "weights come from networkx, a DataFrame, triples or read(weights=...)";
            let hint = if known.is_empty() { cure.into() } else { format!("edges have {known:?}") };
            MazeError::new_err(format!("{fault}; {hint}"))
        };
        let column =
            self.columns.get(name).ok_or_else(|| refuse(format!("there is no weight {name:?}")))?;
        if let Some(&(from, to, _)) = self.links.get(column.len()) {
            let [from, to] = [from, to].map(|end| graph.name(Vertex(end)));
            return Err(refuse(format!("the edge from {from} to {to} has no number {name:?}")));
        }
        let weighed = self.links.iter().zip(column).map(|(&(from, to, is_one_way), weight)| {
            let link = if is_one_way { Link::arc } else { Link::edge }(Vertex(from), Vertex(to));
            Ok((link, weight.parse::<Weight>().map_err(|error| refuse(error.to_string()))?))
        });
        weighed.collect()
    }

    /// The names for which every edge has a number.
    pub fn names(&self) -> Vec<&String> {
        self.columns.keys().filter(|&name| self.columns[name].len() == self.links.len()).collect()
    }
}

/// Neither the order of the edges counts, nor what cannot be added up.
impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| {
            let column = |name| (name, BTreeSet::from_iter(it.links.iter().zip(&it.columns[name])));
            Vec::from_iter(it.names().into_iter().map(column))
        });
        ours == theirs
    }
}
