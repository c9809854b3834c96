//! Each method as the scheduler sees it: when it applies, what it takes from the task, and what it
//! gives back. The algorithms themselves know nothing of tasks.

pub(super) mod bounds;
pub(super) mod branch_and_cut;
pub(super) mod cases;
pub(super) mod descent;
pub(super) mod dfs;
pub(super) mod dp;
pub(super) mod exchange;
pub(super) mod flips;
pub(super) mod patching;
pub(super) mod reroute;
pub(super) mod rotations;
pub(super) mod sat;
pub(super) mod skeleton;
pub(super) mod spanning;

use super::task::Task;
use crate::method::Method;

/// Whether a method that closes blocks may run.
fn has_exact_method(task: &Task) -> bool {
    task.allows(Method::BranchAndCut) || task.allows(Method::Dp)
}

/// Whether the goal is bracketed, and the exact methods would take longer than building a good walk.
pub(super) fn is_large(task: &Task) -> bool {
    let graph = &task.region.graph;
    let has_many_cycles = graph.edge_count() > graph.vertex_count() + task.params.few_cycles;
    task.is_bracketed() && (has_many_cycles || !has_exact_method(task))
}

/// Whether the region is a grid that is mostly open. Branch and cut closes that far sooner than SAT.
fn is_open_floor(task: &Task) -> bool {
    task.region.is_grid && task.region.graph.is_plain() && !task.region.is_narrow(task.params)
}

/// Whether the walks that are still of interest leave few vertices out, and have few ways to choose from.
fn is_tight(task: &Task) -> bool {
    let vertices = task.region.graph.vertex_count();
    let least = task.target().unwrap_or_else(|| task.record.moves());
    vertices.saturating_sub(least as usize + 1) <= task.params.tight_slack
        && !is_open_floor(task)
        && !task.region.graph.is_weighted()
}

/// Whether the best walk has less than this `share` of the bound.
fn is_below(task: &Task, share: f64) -> bool {
    (task.record.lower() as f64) < share * task.record.upper() as f64
}
