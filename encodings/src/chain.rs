//! Cuts a graph down to the chain of biconnected components that a path goes through.
//!
//! Such a component is a maximal piece that no one vertex disconnects. A simple path cannot come
//! back through a cut vertex, so it crosses each component of the chain once, from a fixed entry to
//! a fixed exit, and enters no other.

use crate::contradiction::Contradiction;
use crate::graph::{FAR, Problem, Vertex};

/// The vertices of one component, or of a run of bridges.
pub(crate) struct Link {
    pub entry: Vertex,
    pub exit: Vertex,
    /// All but the entry and the exit.
    pub others: Vec<Vertex>,
}

/// The chain among the vertices that are near enough to both ends, in order. Without pruning, the
/// whole graph is one link.
pub(crate) fn links(problem: &Problem, prune: bool) -> Result<Vec<Link>, Contradiction> {
    if !prune {
        let (entry, exit) = (problem.start, problem.end);
        let others = problem.graph.vertices().filter(|&vertex| vertex != entry && vertex != exit);
        return Ok(vec![Link { entry, exit, others: others.collect() }]);
    }
    let [before, after] = problem.distances();
    let is_near = |at: Vertex| u64::from(before[at]) + u64::from(after[at]) <= problem.length;
    if !is_near(problem.end) {
        return Err(Contradiction::TooFar);
    }
    let search = DfsTree::run(problem, is_near);

    // Each component is named by its head: its first vertex below the entry.
    let mut heads = vec![problem.start; problem.graph.vertex_count()];
    for &vertex in &search.order[1..] {
        let parent = search.parent[vertex];
        let starts_component = search.lowest[vertex] >= search.rank[parent];
        heads[vertex] = if starts_component { vertex } else { heads[parent] };
    }

    let mut links = Vec::new();
    let mut link_of_head = vec![FAR; problem.graph.vertex_count()];
    let mut exit = problem.end;
    while exit != problem.start {
        let head = heads[exit];
        let entry = search.parent[head];
        link_of_head[head] = links.len() as u32;
        links.push(Link { entry, exit, others: Vec::new() });
        exit = entry;
    }
    for vertex in problem.graph.vertices() {
        let link = links.get_mut(link_of_head[heads[vertex]] as usize);
        if let Some(link) = link.filter(|link| link.exit != vertex) {
            link.others.push(vertex);
        }
    }
    Ok(join_bridges(links.into_iter().rev()))
}

fn join_bridges(links: impl Iterator<Item = Link>) -> Vec<Link> {
    let mut joined: Vec<Link> = Vec::new();
    let mut follows_bridge = false;
    for link in links {
        let is_bridge = link.others.is_empty();
        match joined.last_mut() {
            Some(run) if is_bridge && follows_bridge => {
                run.others.push(run.exit);
                run.exit = link.exit;
            }
            _ => joined.push(link),
        }
        follows_bridge = is_bridge;
    }
    joined
}

/// A depth-first search from the start.
struct DfsTree {
    order: Vec<Vertex>,
    /// The place of each vertex in `order`.
    rank: Vec<u32>,
    parent: Vec<Vertex>,
    /// The least rank that one edge from the vertex's subtree leads to.
    lowest: Vec<u32>,
}

impl DfsTree {
    fn run(problem: &Problem, may_enter: impl Fn(Vertex) -> bool) -> Self {
        let (graph, start, count) = (&problem.graph, problem.start, problem.graph.vertex_count());
        let (mut rank, mut lowest) = (vec![FAR; count], vec![FAR; count]);
        let (mut order, mut parent) = (vec![start], vec![start; count]);
        rank[start] = 0;
        let mut stack = vec![(start, 0u32)];
        while let Some((here, tried)) = stack.last_mut() {
            let here = *here;
            let Some(&next) = graph.neighbours(here).get(*tried as usize) else {
                let above = parent[here];
                lowest[above] = lowest[above].min(lowest[here]);
                stack.pop();
                continue;
            };
            *tried += 1;
            if rank[next] != FAR {
                lowest[here] = lowest[here].min(rank[next]);
            } else if may_enter(next) {
                rank[next] = order.len() as u32;
                order.push(next);
                parent[next] = here;
                stack.push((next, 0));
            }
        }
        Self { order, rank, parent, lowest }
    }
}
