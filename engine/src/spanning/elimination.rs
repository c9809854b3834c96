//! A tree decomposition of the narrow parts of a graph, by the min-fill rule.
//!
//! To eliminate a vertex is to make its neighbours a clique and take it away. The one that adds the
//! fewest edges goes first. A vertex of high degree waits until few of its neighbours are left, so
//! it costs one place on a boundary however many edges it has.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::budget::Pace;
use crate::graph::Vertex;
use crate::halt::Result;

/// An eliminated vertex, and the neighbours that it had then. They separate it, and the vertices
/// below it in the tree, from the rest of the graph.
pub(super) struct Bag {
    pub vertex: Vertex,
    pub separator: Vec<Vertex>,
}

/// Eliminates for as long as some vertex has at most `widest` neighbours.
pub(super) fn eliminate(
    vertex_count: usize,
    edges: impl Iterator<Item = [Vertex; 2]>,
    widest: usize,
    pace: &mut Pace,
) -> Result<Vec<Bag>> {
    let mut around = vec![FxHashSet::<Vertex>::default(); vertex_count];
    for [one, other] in edges {
        pace.spend(20)?;
        around[one].insert(other);
        around[other].insert(one);
    }
    let mut ranks = vec![None; vertex_count];
    let (mut queue, mut bags) = (BinaryHeap::new(), Vec::new());
    let mut changed = (0..vertex_count).map(Vertex::new).collect_vec();
    loop {
        changed.sort_unstable();
        for vertex in changed.drain(..).dedup() {
            let near = &around[vertex];
            ranks[vertex] = (near.len() <= widest).then(|| {
                let pairs = near.iter().array_combinations();
                (pairs.filter(|&[&a, b]| !around[a].contains(b)).count(), near.len())
            });
            pace.spend(ranks[vertex].map_or(1, |(_, degree)| 40 + 2 * degree * degree))?;
            queue.extend(ranks[vertex].map(|rank| Reverse((rank, vertex))));
        }
        let is_current =
            |&Reverse((rank, vertex)): &Reverse<(_, Vertex)>| ranks[vertex] == Some(rank);
        let Some(Reverse((_, vertex))) = std::iter::from_fn(|| queue.pop()).find(is_current) else {
            return Ok(bags);
        };
        ranks[vertex] = None;
        let separator = std::mem::take(&mut around[vertex]).into_iter().sorted().collect_vec();
        separator.iter().for_each(|&next| _ = around[next].remove(&vertex));
        for [&one, &other] in separator.iter().array_combinations() {
            if around[one].insert(other) {
                around[other].insert(one);
                pace.spend(10 + 2 * around[one].len().min(around[other].len()))?;
                changed.extend(around[one].intersection(&around[other]));
            }
        }
        changed.extend(&separator);
        bags.push(Bag { vertex, separator });
    }
}
