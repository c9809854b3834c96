//! The questions about all walks: to count them, list them and draw from them.

mod flood;
mod listing;
mod rejection;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use listing::Listing;
use num_bigint::BigUint;

use crate::backtracking::Backtracking;
use crate::budget::Budget;
use crate::control::Progress;
use crate::dp;
use crate::graph::{Graph, Region, Vertex};
use crate::halt::{Halt, Result, unless_local};

/// Each of `lengths` that a walk has, ascending, with the exact number of such walks.
///
/// Dynamic programming counts any number of walks in a narrow graph, and backtracking counts a few
/// million in any graph. It goes first, in growing turns, until the other would take little longer.
pub fn count(
    graph: Graph,
    lengths: RangeInclusive<u64>,
    budget: &Budget,
) -> Result<Vec<(u32, BigUint)>> {
    let Some(region) = Region::within_reach(graph, *lengths.end(), budget)? else {
        return Ok(Vec::new());
    };
    let (budget, vertices) = (&budget.without(region.graph.bytes()), region.graph.vertex_count());
    let [least, most] =
        [lengths.start(), lengths.end()].map(|&moves| moves.min(u32::MAX.into()) as u32);
    if least as usize >= vertices {
        return Ok(Vec::new());
    }
    let params = budget.params;
    let is_short = most.min(vertices as u32) <= params.most_backtracked_moves;
    let odds = if is_short { 1 } else { 64 };
    let most_work = params.most_backtracking / odds;
    let mut work = most_work.min(params.first_backtracking * region.graph.edge_count() as u64);
    loop {
        let backtrack = |budget: &Budget| one_by_one(&region.graph, least..=most, budget);
        if let Some(counts) = budget.try_for(work, backtrack)? {
            budget.report(Progress::Counted(1.0));
            return Ok(counts);
        }
        let (blocks, wanted) = (region.blocks(budget)?, least..=most);
        let effort = work / 4 / blocks.len().max(1) as u64;
        let estimate = || unless_local(dp::estimate_count(&blocks, &wanted, effort, budget));
        if work == most_work || estimate()?.is_some_and(|it| it <= 64 * odds * work) {
            return dp::count_walks(&blocks, wanted, budget);
        }
        work = most_work.min(4 * work);
    }
}

fn one_by_one(
    graph: &Graph,
    lengths: RangeInclusive<u32>,
    budget: &Budget,
) -> Result<Vec<(u32, BigUint)>> {
    let mut counts = vec![0u64; graph.vertex_count()];
    Backtracking::new(graph, lengths, usize::MAX, budget)?.run(budget, |before_door| {
        counts[before_door.len()] += 1;
        false
    })?;
    let counts = (0..).zip(counts).filter(|&(_, walks)| walks > 0);
    Ok(counts.map(|(length, walks)| (length, walks.into())).collect())
}

/// `count` independent, uniform draws from the walks of `steps` moves. There must be such a walk.
pub fn sample(
    graph: Graph,
    steps: u32,
    count: usize,
    random: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Vec<Vec<Vertex>>> {
    let region = Region::within_reach(graph, steps.into(), budget)?;
    let region = region.ok_or_else(|| Halt::internal("there is no walk to draw"))?;
    let budget = &budget.without(region.graph.bytes());
    // A drawn graph has narrow tables wherever its walks are short.
    if steps <= budget.params.most_backtracked_moves && region.graph.points().is_empty() {
        let origins = |path: Vec<_>| path.into_iter().map(|at| region.origin(at)).collect();
        let drawn = rejection::sample(&region.graph, steps as usize, count, random, budget);
        if let Some(walks) = unless_local(drawn)? {
            return Ok(walks.into_iter().map(origins).collect());
        }
    }
    let walks = dp::sample_walks(&region.blocks(budget)?, steps, count, random, budget)?;
    walks.into_iter().map(|edges| budget.poll().and_then(|()| region.path(&edges))).collect()
}
