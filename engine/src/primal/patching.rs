//! Builds a long walk from nothing, in about linear time: first a walk and cycles that cover as many
//! vertices as they can, which is a matching problem, and then the cycles are patched into the walk.
//!
//! On open floor this reaches every cell that colours allow. The method finds walks and proves nothing.

use std::cmp::Reverse;

use itertools::Itertools;

use super::exchange::merge_cycles;
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Factor, Graph};
use crate::halt::Result;

/// A walk of `graph` that keeps close to `preferred`, the first of those edges most of all.
pub(crate) fn walk(
    graph: &Graph,
    preferred: Vec<Edge>,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>> {
    merge_cycles(graph, &cover(graph, preferred, budget)?, seed, budget)
}

/// A walk and some cycles of a graph of corridors, with the long ones preferred.
pub(crate) fn cover_corridors(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>> {
    let longest_first = graph.edges().sorted_by_key(|&edge| Reverse(graph.length(edge)));
    cover(graph, longest_first.collect(), budget)
}

/// Leaves out first no vertex, then only those that some largest choice of edges leaves short, and
/// then any. The last step cannot fail, since any walk is such a cover.
fn cover(graph: &Graph, preferred: Vec<Edge>, budget: &Budget) -> Result<Vec<Edge>> {
    budget.afford(Factor::bytes(graph))?;
    let pace = &mut Pace::new(budget);
    let mut factor = Factor::new(graph, preferred, pace)?;
    let mut is_dispensable = vec![false; graph.vertex_count()];
    for vertex in factor.complete(|_| true, |_| false, pace)?.movable_to {
        is_dispensable[vertex] = true;
    }
    factor.complete(|_| true, |vertex| is_dispensable[vertex], pace)?;
    factor.complete(|_| true, |_| true, pace)?;
    Ok(graph.edges().filter(|&edge| factor.uses(edge)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Region;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn it_gives_a_walk_from_any_preference_and_mostly_a_longest() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut tried, mut reached) = (0, 0);
        for (maze, Region { graph, .. }) in oracle::regions(oracle::varied_graphs(22).take(600)) {
            let edges =
                walk(&graph, graph.edges().filter(|_| random.bool()).collect(), 0, BUDGET).unwrap();
            graph.check_walk(&edges).unwrap();
            tried += 1;
            reached += usize::from(oracle::lengths(&maze).last() == Some(&(edges.len() as u32)));
        }
        assert!(reached * 2 > tried, "{reached} of {tried}");
    }

    /// Itai, Papadimitriou and Szwarcfiter (1982) show that such walks exist.
    #[test]
    fn it_covers_an_even_hall_between_any_two_colours() {
        for door in (1..30).step_by(2).map(|column| (12, column)) {
            let maze = oracle::grid(25, 30, [(7, 9), door], |_, _| true);
            let graph = oracle::region(&maze).unwrap().graph;
            assert_eq!(walk(&graph, Vec::new(), 0, BUDGET).unwrap().len(), 749, "{maze:?}");
        }
    }
}
