//! Walks to start from, each built in about linear time. They prove nothing.

use crate::budget::{Budget, Pace};
use crate::graph::{DepthFirst, Edge, Graph, Vertex};
use crate::halt::Result;

/// The heaviest walk along a depth-first tree of an undirected graph. Such a tree is deep wherever the
/// graph is well connected.
pub(crate) fn deep_walk(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>> {
    let is_open = |edge| !graph.ends(edge).contains(&graph.door);
    let DepthFirst { rank, visits } = DepthFirst::of(graph, [graph.start], is_open, budget)?;
    let mut depths = vec![0; visits.len()];
    for (at, visit) in visits.iter().enumerate() {
        depths[at] =
            visit.entered_by.map_or(0, |edge| depths[visit.parent as usize] + graph.weight(edge));
    }
    let lasts = graph.links(graph.door).filter_map(|(edge, before)| {
        Some((depths.get(rank[before] as usize)? + graph.weight(edge), edge, rank[before]))
    });
    let Some((_, last, at)) = lasts.max() else { return Ok(Vec::new()) };
    let upwards =
        std::iter::successors(Some(&visits[at as usize]), |it| visits.get(it.parent as usize));
    Ok(upwards.map_while(|visit| visit.entered_by).chain([last]).collect())
}

/// A path that goes by the shortest way to the nearest required vertex that may come next, and at last
/// to the door. It is empty if it gets in its own way.
pub(crate) fn by_legs(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>> {
    let (requirements, mut pace) = (&graph.requirements, Pace::new(budget));
    let (mut walk, mut here) = (Vec::new(), graph.start);
    let (mut is_visited, mut is_required) =
        (vec![false; graph.vertex_count()], vec![false; graph.vertex_count()]);
    requirements.visits.iter().chain([&graph.door]).for_each(|&vertex| is_required[vertex] = true);
    while here != graph.door {
        is_visited[here] = true;
        let is_pending = |vertex: &&Vertex| !is_visited[**vertex] && **vertex != graph.door;
        let mut is_shut = is_visited.clone();
        for &later in requirements.order.iter().filter(is_pending).skip(1) {
            is_shut[later] = true;
        }
        is_shut[graph.door] = requirements.visits.iter().any(|vertex| is_pending(&vertex));
        // Each vertex reached, with the edge to it and the place of the vertex before it.
        let (mut reached, mut at) = (vec![(here, Edge::default(), 0)], 0);
        pace.spend(graph.vertex_count() / 16)?;
        while at == 0 || !is_required[reached[at].0] {
            pace.spend(graph.degree(reached[at].0))?;
            for (edge, next) in graph.exits(reached[at].0) {
                if !std::mem::replace(&mut is_shut[next], true) {
                    reached.push((next, edge, at));
                }
            }
            at += 1;
            if at == reached.len() {
                return Ok(Vec::new());
            }
        }
        let first = walk.len();
        here = reached[at].0;
        while at > 0 {
            is_visited[reached[at].0] = true;
            walk.push(reached[at].1);
            at = reached[at].2;
        }
        walk[first..].reverse();
    }
    Ok(walk)
}
