//! The paths of the reductions against the walks of the graph, both by brute force.

use itertools::Itertools;

use super::*;
use crate::oracle::graphs::{random_graphs, walks};

/// The walks that the paths of `part` stand for, as far as their lengths are in `range`.
fn lifted(part: &Reduction, range: &RangeInclusive<u64>) -> Vec<Vec<Vertex>> {
    let edges = part.edges.iter().map(|edge| edge.map(Vertex));
    let plain = Graph::new(part.vertex_count, edges).unwrap();
    assert_eq!(plain.edge_count(), part.edges.len() as u64, "a loop or a repeat");
    let (start, door) = (Vertex(part.start), Vertex(part.door));
    let ends = crate::Ends { start: crate::Start::At(start), door: crate::Door::At(door) };
    let mut paths = walks(&plain.with_ends(ends).unwrap());
    paths.retain(|path| part.steps(path.len() as u64 - 1).is_some_and(|it| range.contains(&it)));
    let lift = |path: Vec<Vertex>| part.walk(path.iter().map(|vertex| vertex.0)).unwrap();
    paths.into_iter().map(|path| lift(path).vertices(&part.graph).collect()).collect()
}

fn ranges(graph: &Graph) -> impl Iterator<Item = RangeInclusive<u64>> {
    (0..=graph.vertex_count() + 1).map(|steps| steps..=steps).chain([0..=u64::MAX, 2..=4])
}

#[test]
fn to_count_each_walk_is_one_path_of_one_part() {
    for graph in random_graphs(1, 6).take(400) {
        for range in ranges(&graph) {
            let mut wanted = walks(&graph);
            wanted.retain(|walk| range.contains(&(walk.len() as u64 - 1)));
            let (mut parts, mut found) =
                (Parts::new(&graph, range.clone(), Purpose::Count), vec![]);
            while let Some(part) = parts.next(&Budget::default()).unwrap() {
                found.extend(lifted(&part, &range));
            }
            found.sort();
            wanted.sort();
            assert_eq!(found, wanted, "{range:?} in {graph:?}");
        }
    }
}

#[test]
fn one_reduction_has_the_lengths_of_the_graph() {
    let lengths = |walks: Vec<Vec<Vertex>>| {
        walks.iter().map(|walk| walk.len() as u64 - 1).sorted().dedup().collect_vec()
    };
    for graph in random_graphs(2, 6).take(400) {
        let wanted = lengths(walks(&graph));
        let whole = Reduction::of(&graph, None, &Budget::default()).unwrap();
        assert_eq!(lengths(lifted(&whole, &(0..=u64::MAX))), wanted, "{graph:?}");
        for steps in 0..=graph.vertex_count() + 1 {
            let reduced = Reduction::of(&graph, Some(steps), &Budget::default()).unwrap();
            let has_path = !lifted(&reduced, &(steps..=steps)).is_empty();
            assert_eq!(has_path, wanted.contains(&steps), "{steps} in {graph:?}");
        }
    }
}

#[test]
fn a_grid_with_a_free_door_stays_bipartite() {
    let ends = crate::Ends { start: crate::Start::At(Vertex(0)), door: crate::Door::Any };
    let graph = Graph::grid(4, 4, |_| true).unwrap().with_ends(ends).unwrap();
    for steps in [14, 15] {
        let budget = &Budget::default();
        let reduced = Reduction::of(&graph, Some(steps), budget).unwrap();
        let edges = reduced.edges.iter().map(|edge| edge.map(Vertex));
        let plain = Graph::new(reduced.vertex_count, edges).unwrap();
        assert!(colouring::Colouring::from(&plain, plain.vertices(), budget).unwrap().is_some());
    }
}
