//! Brute force on graphs with every kind of end, and seeded graphs.

use itertools::Itertools;

use crate::maze::{Door, Ends, Graph, Start, Vertex};

/// Calls `visit` with the vertices of every walk. A tour is given once: from its start or else its
/// lowest vertex, by the lower of that one's two neighbours.
pub fn for_each_walk(graph: &Graph, mut visit: impl FnMut(&[Vertex])) {
    fn extend(graph: &Graph, trail: &mut Vec<Vertex>, visit: &mut impl FnMut(&[Vertex])) {
        let (first, here, Ends { start, door }) = (trail[0], trail[trail.len() - 1], graph.ends());
        let is_door = graph.ends().doors().contains(&here);
        if trail.len() > 1 && (is_door || *door == Door::Any) {
            visit(trail);
        }
        for next in graph.neighbours(here).filter(|_| !is_door) {
            let is_new = !trail.contains(&next);
            trail.push(next);
            if is_new {
                extend(graph, trail, visit);
            } else if *door == Door::Tour
                && next == first
                && trail[1] < here
                && (*start != Start::Any || trail.iter().all(|&vertex| vertex >= first))
            {
                visit(trail);
            }
            trail.pop();
        }
    }
    for first in graph.vertices() {
        if [Start::Any, Start::At(first)].contains(&graph.ends().start) {
            extend(graph, &mut vec![first], &mut visit);
        }
    }
}

pub fn walks(graph: &Graph) -> Vec<Vec<Vertex>> {
    let mut walks = Vec::new();
    for_each_walk(graph, |walk| walks.push(walk.to_vec()));
    walks
}

/// Endless seeded graphs of up to `most` vertices, from sparse to complete, with every kind of end.
/// A quarter are bipartite, and a quarter are grids, some with thin walls.
pub fn random_graphs(seed: u64, most: u32) -> impl Iterator<Item = Graph> {
    let mut random = fastrand::Rng::with_seed(seed);
    let graphs = std::iter::repeat_with(move || {
        let (count, density) =
            (random.u32(1..=most).max(random.u32(1..=most)), random.u32(15..115));
        let graph = match random.u32(..4) {
            0 => {
                let rows = random.u32(1..=3);
                let grid = Graph::grid(rows, most / rows, |_| random.u32(..8) > 0).ok()?;
                grid.with_thin_walls(|_, _| random.u32(..80) > density + 40)
            }
            kind => {
                let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
                let pairs = pairs.filter(|[low, high]| kind > 1 || (low + high) % 2 == 1);
                let edges = pairs.filter(|_| random.u32(..100) < density);
                Graph::new(count, edges.map(|edge| edge.map(Vertex))).ok()?
            }
        };
        let vertices = graph.vertices().collect_vec();
        let [start, a, b, c] = [(); 4].map(|()| vertices[random.usize(..vertices.len())]);
        let door = [Door::At(a), Door::OneOf(vec![a, b, c]), Door::Any, Door::Tour];
        let start = random.choice([Start::At(start), Start::Any])?;
        graph.with_ends(Ends { start, door: random.choice(door)? }).ok()
    });
    graphs.flatten()
}
