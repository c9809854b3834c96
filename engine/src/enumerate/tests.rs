use itertools::Itertools;

use super::*;
use crate::oracle::{self, BUDGET};
use crate::params::Params;

/// So many graphs with and without rules, each with a tuning of its own.
fn tuned_graphs(seed: u64, count: usize) -> impl Iterator<Item = (Graph, Params)> {
    let graphs = oracle::varied_graphs(seed).interleave(oracle::ruled_graphs(seed));
    graphs.take(count).zip((0..).map(Params::random))
}

#[test]
fn a_count_of_any_range_is_that_of_brute_force_by_either_method() {
    let mut random = fastrand::Rng::with_seed(1);
    for (graph, params) in tuned_graphs(40, 1200) {
        let (least, more) = (random.u64(..12), random.u64(..30));
        let counts = (0..).zip(oracle::walk_counts(&graph));
        let wanted = counts.filter(|&(length, walks)| {
            walks > 0 && (least..=least + more).contains(&length.into())
        });
        let expected = wanted.map(|(length, walks)| (length, walks.into())).collect_vec();
        let budget = Budget { params: &params, ..*BUDGET };
        match count(graph.clone(), least..=least + more, &budget) {
            Err(halt) => assert!(halt.is_local() && !dp::suits(&graph), "{graph:?}"),
            Ok(counts) => assert_eq!(counts, expected, "{graph:?}"),
        }
        let tried = one_by_one(&graph, least as u32..=(least + more) as u32, &budget);
        assert_eq!(tried.unwrap(), expected, "{graph:?}");
    }
}

#[test]
fn short_walks_are_counted_in_a_graph_far_too_wide_for_tables() {
    let edges = (0..60).map(Vertex::new).array_combinations().collect();
    let complete = Graph::between(60, edges, Vertex::new(0), Vertex::new(1));
    let expected = [(1, 1u32), (2, 58), (3, 58 * 57), (4, 58 * 57 * 56)]
        .map(|(length, walks)| (length, walks.into()));
    assert_eq!(count(complete, 0..=4, BUDGET).unwrap(), expected);
}

#[test]
fn a_listing_has_each_walk_once_and_a_sample_only_walks() {
    let mut random = fastrand::Rng::with_seed(2);
    for (graph, params) in tuned_graphs(41, 900) {
        let Some(steps) = random.choice(oracle::lengths(&graph)) else { continue };
        let mut expected = Vec::new();
        oracle::for_each_walk(&graph, |path, _| {
            expected.extend((path.len() as u32 == steps + 1).then(|| path.to_vec()))
        });
        let budget = &Budget { params: &params, ..*BUDGET };
        let first = random.choice(&expected).unwrap().clone();
        let mut listing = Listing::after(graph.clone(), &first, budget).unwrap();
        let listed = std::iter::successors(Some(first), |_| listing.next(budget).unwrap());
        expected.sort();
        assert_eq!(listed.sorted().collect_vec(), expected, "{graph:?}");
        let is_walk = |path: &Vec<Vertex>| expected.contains(path);
        match sample(graph.clone(), steps, 5, &mut random, budget) {
            Err(halt) => assert!(halt.is_local() && !dp::suits(&graph), "{graph:?}"),
            Ok(drawn) => assert!(drawn.len() == 5 && drawn.iter().all(is_walk), "{graph:?}"),
        }
    }
}
