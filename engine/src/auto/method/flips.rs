//! Flips, which build a walk on the kernels of a grid. They take the place of patching where the blocks
//! have many pockets, which that would fill with cycles that it cannot merge.

use std::sync::atomic::Ordering::Relaxed;

use itertools::{Itertools, izip};

use super::{is_below, is_large};
use crate::auto::blocks::subproblems;
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::halt::Result;
use crate::method::Method;
use crate::primal::{flips, patching};

pub fn applies(task: &Task) -> bool {
    is_large(task) && task.region.is_narrow(task.params) && is_below(task, task.params.poor_share)
}

pub fn run(task: &Task, budget: &Budget) -> Result<()> {
    let (blocks, seed) = (task.blocks(budget)?, task.settings.seed);
    let kernels = subproblems(task, budget)?.iter().map(|it| &it.kernel).collect_vec();
    let before: usize = blocks.iter().map(|block| block.graph.edge_count()).sum();
    let after: usize = kernels.iter().map(|kernel| kernel.graph.edge_count()).sum();
    if after as f64 >= budget.params.pocketed_share * before as f64 {
        return Ok(());
    }
    let covers = kernels.iter().map(|kernel| {
        budget.poll().and_then(|()| patching::cover_corridors(&kernel.graph, budget))
    });
    let mut covers: Vec<_> = covers.try_collect()?;
    for cooling in flips::COOLINGS.iter().take_while(|_| task.is_bracketed()) {
        let mut walk = Vec::new();
        for (block, kernel, cover) in izip!(blocks, &kernels, &mut covers) {
            budget.poll()?;
            *cover = flips::anneal(&kernel.graph, &kernel.faces, cover, cooling, seed, budget)?;
            walk.extend(kernel.lift(block, cover)?);
        }
        task.offer(Method::Flips, &walk)?;
    }
    task.has_flipped.store(true, Relaxed);
    Ok(())
}
