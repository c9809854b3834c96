//! The skeleton, which chooses a route through the rooms of a grid and leaves the filling to detours.

use super::{is_below, patching, reroute};
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::halt::Result;
use crate::method::Method;
use crate::primal::skeleton;

pub fn applies(task: &Task) -> bool {
    (task.region.is_grid || task.region.is_narrow(task.params))
        && patching::applies(task)
        && is_below(task, task.params.poor_share)
}

pub fn run(task: &Task, budget: &Budget) -> Result<()> {
    let walk = skeleton::walk(task.region, &task.record.walk(), task.settings.seed, budget)?;
    reroute::offer_filled(task, Method::Skeleton, &walk, budget)
}
