//! Patching, which builds a long walk from the largest matching.

use std::sync::atomic::Ordering::Relaxed;

use super::{bounds, is_below, is_large, reroute};
use crate::auto::task::Task;
use crate::bounds::TwoMatching;
use crate::budget::Budget;
use crate::graph::Edge;
use crate::halt::Result;
use crate::method::Method;
use crate::primal::patching;

/// With this much memory for each vertex, half of it is enough for patching and half for exchanges.
const PAIR_BYTES_PER_VERTEX: u64 = 600;

pub fn applies(task: &Task) -> bool {
    is_large(task) && !task.has_flipped.load(Relaxed)
}

/// Patching has no walk until it ends, which can take seconds. So a spare core lengthens the best
/// walk meanwhile, where there is much to gain.
pub fn is_worth_a_core(task: &Task) -> bool {
    let vertices = task.region.graph.vertex_count();
    applies(task)
        && task.cores > 1
        && vertices > task.params.many_vertices
        && PAIR_BYTES_PER_VERTEX * vertices as u64 <= task.memory
        && is_below(task, task.params.good_share)
}

pub fn run(task: &Task, budget: &Budget) -> Result<()> {
    bounds::whole_matching(task, budget)?;
    if !task.is_bracketed() {
        return Ok(());
    }
    let preferred = task.matched.get().map_or_else(|| task.record.walk(), |it| it.edges.clone());
    // Among hubs a matching takes quadratic time, and its cycles seldom merge.
    let work = budget.params.most_patching_work * task.region.graph.edge_count() as u64;
    let work = if task.region.is_grid { u64::MAX } else { work };
    budget.try_for(work, |budget| patch(task, preferred, budget)).map(drop)
}

/// Whether the best walk is the skeleton's. A matching that grows out of that walk keeps its route
/// through the rooms, even if it is a poor one.
pub fn has_fixed_route(task: &Task) -> bool {
    applies(task) && task.record.best().finder == Method::Skeleton
}

/// Patches a matching that owes nothing to the best walk.
pub fn run_afresh(task: &Task, budget: &Budget) -> Result<()> {
    let Some(mut matching) = TwoMatching::new(task.region, &[]) else { return Ok(()) };
    matching.bound(None, budget)?;
    patch(task, matching.into_edges(), budget)
}

fn patch(task: &Task, preferred: Vec<Edge>, budget: &Budget) -> Result<()> {
    let walk = patching::walk(&task.region.graph, preferred, task.settings.seed, budget)?;
    reroute::offer_filled(task, Method::Patching, &walk, budget)
}
