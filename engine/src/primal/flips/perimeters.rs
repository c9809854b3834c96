//! Perimeters: the edges of each face, in order and side by side in memory.

use std::iter::successors;

use itertools::Itertools;

use crate::budget::Pace;
use crate::graph::{Edge, Face, Graph, Lists, Vertex};
use crate::halt::Result;

/// An edge, with the end from which a face's perimeter takes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub from: Vertex,
    pub edge: Edge,
    pub length: i32,
}

/// `beside` has the two faces of each edge.
pub(super) fn of(graph: &Graph, beside: &[[Face; 2]], pace: &mut Pace) -> Result<Lists<Side>> {
    let mut perimeters = Lists::default();
    let edges = graph.edges().zip(beside).filter(|(_, [left, right])| left != right);
    let faces = edges.flat_map(|(edge, faces)| faces.map(|face| (face, edge)));
    for (face, first) in faces.unique_by(|&(face, _)| face) {
        let onward = |&(by, from): &(Edge, Vertex)| {
            let here = graph.across(by, from);
            let is_next = |&&edge: &&Edge| edge != by && beside[edge].contains(&face);
            let next = *graph.incident(here).iter().find(is_next)?;
            (next != first).then_some((next, here))
        };
        let side = |(edge, from)| Side { from, edge, length: graph.length(edge) as i32 };
        perimeters.push(successors(Some((first, graph.ends(first)[0])), onward).map(side));
        pace.spend(10 * perimeters.get(perimeters.len() - 1).len())?;
    }
    Ok(perimeters)
}
