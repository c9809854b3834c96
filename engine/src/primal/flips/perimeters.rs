//! [`Perimeters`]: the edges of each face, in order and side by side in memory.

use itertools::Itertools;

use crate::budget::Pace;
use crate::graph::{Edge, Face, Graph, Vertex};
use crate::halt::Result;

/// An edge, with the end from which a face's perimeter takes it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub from: Vertex,
    pub edge: Edge,
    pub length: i32,
}

pub(super) struct Perimeters {
    sides: Vec<Side>,
    /// Where in `sides` each face begins, and where the last ends.
    offsets: Vec<usize>,
}

impl Perimeters {
    /// `beside` has the two faces of each edge.
    pub fn of(graph: &Graph, beside: &[[Face; 2]], pace: &mut Pace) -> Result<Self> {
        let mut this = Self { sides: Vec::new(), offsets: vec![0] };
        let edges = graph.edges().zip(beside).filter(|(_, [left, right])| left != right);
        let faces = edges.flat_map(|(edge, faces)| faces.map(|face| (face, edge)));
        for (face, first) in faces.unique_by(|&(face, _)| face) {
            let onward = |&(by, from): &(Edge, Vertex)| {
                let here = graph.across(by, from);
                let is_next = |&&edge: &&Edge| edge != by && beside[edge].contains(&face);
                let next = *graph.incident(here).iter().find(is_next)?;
                (next != first).then_some((next, here))
            };
            for (edge, from) in std::iter::successors(Some((first, graph.ends(first)[0])), onward) {
                pace.spend(10)?;
                this.sides.push(Side { from, edge, length: graph.length(edge) as i32 });
            }
            this.offsets.push(this.sides.len());
        }
        Ok(this)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Side]> {
        self.offsets.windows(2).map(|ends| &self.sides[ends[0]..ends[1]])
    }
}
