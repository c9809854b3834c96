//! The heaviest walk, block by block. Each block is the same problem again, on its kernel and with a
//! [`Record`] of its own. [`per_block`] turns a method for one block into a method for the region.

use std::collections::VecDeque;

use itertools::Itertools;

use super::record::Record;
use super::schedule::{Step, Worker};
use super::subproblem::{LEFT_TO_DP, Subproblem};
use super::task::Task;
use crate::budget::Budget;
use crate::dp;
use crate::graph::{Folded, NO_WALK, Weight};
use crate::halt::{Halt, Result, unless_local};
use crate::kernel::Kernel;
use crate::method::Method;

/// The subproblem of each block. They are set up when they are first asked for.
pub(super) fn subproblems<'a>(task: &'a Task, budget: &Budget) -> Result<&'a [Subproblem]> {
    if let Some(subproblems) = task.subproblems.get() {
        return Ok(subproblems);
    }
    let usual = if task.allows(Method::Kernel) { Method::Kernel } else { Method::Bounds };
    let (mut all, mut left) = (Vec::new(), *budget);
    for block in task.blocks(budget)? {
        budget.check()?;
        let is_vast = block.graph.vertex_count() > task.params.many_junctions
            && !task.region.is_narrow(task.params);
        let shrink = |left: &Budget| Kernel::of(task.region, block, task.allows(Method::Dp), left);
        let shrunk = (task.allows(Method::Kernel) && !is_vast).then(|| left.past_turn(shrink));
        let kernel = unless_local(shrunk.transpose())?.flatten();
        let kernel = kernel.unwrap_or_else(|| Kernel::whole(block));
        left = left.without(Kernel::bytes(block));
        let record = Record::new(kernel.graph.weight_range()[1], task.settings.credit(usual));
        let next_review =
            if task.allows(Method::Dp) && dp::suits(&kernel.graph) { 0 } else { u64::MAX }.into();
        let spent = if task.allows(Method::BranchAndCut) { 0 } else { LEFT_TO_DP }.into();
        let folded = Folded::of(&kernel.graph);
        all.push(Subproblem { kernel, folded, record, spent, next_review });
    }
    Ok(task.subproblems.get_or_init(|| all))
}

/// Shrinks each block to its kernel, whose size is a bound.
pub(super) fn shrink(task: &Task, budget: &Budget) -> Result<()> {
    let upper: Weight = subproblems(task, budget)?.iter().map(|it| it.record.upper()).sum();
    task.tighten(Method::Kernel, upper)
}

/// A method for the longest walk of one block.
pub(super) trait BlockWorker: Send {
    /// As [`Worker::step`]. What it finds goes into the block's record. Walks lighter than `wanted`
    /// are of no interest. [`Step::Done`] is for a method that cannot close the block.
    fn step(&mut self, wanted: Weight, budget: &Budget) -> Result<Step>;

    /// Whether it is likely to take long, so that the other blocks should go first.
    fn is_slow(&self) -> bool {
        false
    }

    /// The memory that it holds.
    fn bytes(&self) -> u64;
}

/// A block, with its method once that has started.
type OpenBlock<'a> = (&'a Subproblem, Option<Box<dyn BlockWorker + 'a>>);
type Start<'a> = fn(&'a Task<'a>, &'a Subproblem) -> Box<dyn BlockWorker + 'a>;

/// Runs one method on each open block, and keeps their records and the region's in step. `start` makes
/// the method for a block, and should take no time.
pub(super) fn per_block<'a>(
    task: &'a Task<'a>,
    name: Method,
    start: Start<'a>,
) -> Box<dyn Worker + 'a> {
    Box::new(PerBlock { task, name, start, open: None, failure: None })
}

struct PerBlock<'a> {
    task: &'a Task<'a>,
    name: Method,
    start: Start<'a>,
    /// The blocks that it still works on, next first. `None` before the first step.
    open: Option<VecDeque<OpenBlock<'a>>>,
    /// Why it had to leave a block.
    failure: Option<Halt>,
}

impl<'a> PerBlock<'a> {
    /// Does about as much work as it takes to bring the records into step.
    fn advance(&mut self, all: &'a [Subproblem], budget: &Budget) -> Result<Step> {
        // The small blocks come first, so that their slack does not hide the large ones' bounds.
        let by_size = || all.iter().sorted_by_key(|it| it.kernel.graph.edge_count());
        let open = self.open.get_or_insert_with(|| by_size().map(|it| (it, None)).collect());
        let wanted = self.task.least();
        let interval = budget.params.report_interval * self.task.region.graph.vertex_count() as u64;
        let (due, mut step, mut waiting) = (budget.used() + interval, Step::Wait, 0);
        // Another thread may lower a bound meanwhile. Then less is asked of a block than could be.
        let mut upper: Weight = all.iter().map(|it| it.record.upper()).sum();
        while waiting < open.len() && (step == Step::Wait || budget.used() < due && wanted <= upper)
        {
            let (block, method) = &mut open[0];
            let before = block.record.upper();
            if block.record.is_closed() {
                open.pop_front();
                continue;
            }
            let method = method.get_or_insert_with(|| (self.start)(self.task, block));
            budget.poll()?;
            let outcome = method.step(wanted - (upper - before), budget);
            upper -= before - block.record.upper();
            let is_later = block.record.upper() < before || method.is_slow();
            (step, waiting) =
                if outcome == Ok(Step::Wait) { (step, waiting + 1) } else { (Step::Continue, 0) };
            match outcome {
                Err(halt) if !halt.is_local() => return Err(halt),
                Ok(Step::Continue) if !is_later => budget.charge(1),
                Ok(Step::Continue | Step::Wait) => open.rotate_left(1),
                ended => {
                    self.failure = ended.err().or(self.failure.take());
                    open.pop_front();
                }
            }
        }
        if open.is_empty() { self.failure.take().map_or(Ok(Step::Done), Err) } else { Ok(step) }
    }
}

impl Worker for PerBlock<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let task = self.task;
        if !task.is_bracketed() {
            return Ok(Step::Done);
        }
        let (blocks, all) = (task.blocks(budget)?, subproblems(task, budget)?);
        let lower = || all.iter().fold(0, |sum: Weight, it| sum.saturating_add(it.record.lower()));
        if task.record.lower() > lower().max(NO_WALK) {
            let used = task.region.graph.mark(&task.record.walk());
            let finder = task.record.best().finder;
            for (block, subproblem) in blocks.iter().zip(all) {
                subproblem.offer(finder, &subproblem.kernel.project(block, &used))?;
            }
        }
        let outcome = self.advance(all, budget);
        if lower() > task.record.lower() {
            let parts =
                blocks.iter().zip(all).map(|(block, it)| it.kernel.lift(block, &it.record.walk()));
            task.offer(self.name, &parts.flatten_ok().collect::<Result<Vec<_>>>()?)?;
        }
        task.tighten(self.name, all.iter().map(|it| it.record.upper()).sum::<Weight>())?;
        outcome
    }

    fn bytes(&self) -> u64 {
        self.open.iter().flatten().flat_map(|(_, method)| method).map(|method| method.bytes()).sum()
    }
}
