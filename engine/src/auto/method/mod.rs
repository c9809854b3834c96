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
pub(super) mod sat;
pub(super) mod skeleton;
pub(super) mod spanning;

use super::settings::{BRANCH_AND_CUT, DP};
use super::task::Task;
use crate::params::Params;

/// Whether a method that closes blocks may run.
fn has_exact_method(task: &Task) -> bool {
    task.allows(BRANCH_AND_CUT) || task.allows(DP)
}

/// Whether the goal is bracketed, and the exact methods would take longer than building a good walk.
pub(super) fn is_large(task: &Task, params: &Params) -> bool {
    let graph = &task.region.graph;
    let has_many_cycles = graph.edge_count() > graph.vertex_count() + params.few_cycles;
    task.is_bracketed() && (has_many_cycles || !has_exact_method(task))
}

/// Whether the region is more passages than open floor.
pub(super) fn is_narrow(task: &Task, params: &Params) -> bool {
    let graph = &task.region.graph;
    (graph.edge_count() as f64) < params.narrow_density * graph.vertex_count() as f64
}

/// Whether the region is a grid that is mostly open. Branch and cut closes that far sooner than SAT.
fn is_open_floor(task: &Task, params: &Params) -> bool {
    task.region.is_grid && !is_narrow(task, params)
}

/// Whether the best walk has less than this `share` of the bound.
fn is_below(task: &Task, share: f64) -> bool {
    f64::from(task.record.lower()) < share * f64::from(task.record.upper())
}
