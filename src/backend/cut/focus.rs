//! Where the work is. On open floor the relaxation is full of cycles that would merge for nothing,
//! and cutting them only makes it slower. What holds the bound up is close to the few places where
//! the best walk falls short of it, or where a cycle would not merge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::relaxation::Relaxation;
use crate::backend::graph::{Edge, Graph, Vertex};
use crate::backend::simplex::Variable;

/// The default is everywhere at once.
#[derive(Default)]
pub(super) struct Focus {
    distances: Vec<u32>,
}

impl Focus {
    pub fn on(graph: &Graph, places: &[Vertex]) -> Self {
        let mut distances = vec![0; graph.vertex_count()];
        spread(graph, places, |_| 1).for_each(|(vertex, distance)| distances[vertex] = distance);
        Self { distances }
    }

    /// The edges between a column and the nearest place.
    pub fn distance(&self, relaxation: &Relaxation, column: Variable) -> u32 {
        self.distances.get(relaxation.place(column).index()).copied().unwrap_or(0)
    }
}

/// Each vertex with its distance from `seeds`, the nearest first.
pub(super) fn spread(
    graph: &Graph,
    seeds: &[Vertex],
    length: impl Fn(Edge) -> u32,
) -> impl Iterator<Item = (Vertex, u32)> {
    let mut queue: BinaryHeap<_> = seeds.iter().map(|&seed| Reverse((0, seed))).collect();
    let mut is_reached = vec![false; graph.vertex_count()];
    std::iter::from_fn(move || {
        loop {
            let Reverse((distance, here)) = queue.pop()?;
            if !std::mem::replace(&mut is_reached[here], true) {
                let onward = graph.links(here).filter(|&(_, next)| !is_reached[next]);
                queue.extend(onward.map(|(edge, next)| Reverse((distance + length(edge), next))));
                return Some((here, distance));
            }
        }
    })
}
