//! Branch and cut on each block. It is sometimes unlucky for a long time, so a spare core gets a rival
//! tree with another seed.

use std::sync::atomic::Ordering::Relaxed;

use super::is_open_floor;
use crate::auto::blocks::{BlockWorker, per_block};
use crate::auto::schedule::{Step, Worker};
use crate::auto::subproblem::{LEFT_TO_DP, Subproblem};
use crate::auto::task::{Matched, Question, Task};
use crate::branch_and_cut::BranchAndCut;
use crate::budget::Budget;
use crate::graph::{NO_WALK, Weight};
use crate::halt::{Halt, Result, started};
use crate::method::Method;

/// Whether the tree of this number, counted from 0, would have a core that no other method needs.
pub fn has_spare_core<const TREE: usize>(task: &Task) -> bool {
    let needed = match task.question {
        Question::Exactly(_) if is_open_floor(task) => 0,
        Question::Exactly(_) => 3,
        Question::AllLengths => 1,
        Question::Heaviest(_) => 0,
    };
    let sizes = task.params.few_vertices..task.params.many_vertices;
    task.is_bracketed()
        && task.cores > needed + TREE
        && sizes.contains(&task.region.graph.vertex_count())
}

pub fn start<'a, const TREE: usize>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    per_block(task, Method::BranchAndCut, |task, block| {
        Box::new(OnBlock { task, block, number: TREE as u64, tree: None })
    })
}

struct OnBlock<'a> {
    task: &'a Task<'a>,
    block: &'a Subproblem,
    number: u64,
    tree: Option<BranchAndCut<'a>>,
}

impl OnBlock<'_> {
    fn advance(&mut self, wanted: Weight, budget: &Budget) -> Result<Step> {
        let Self { task, block, .. } = *self;
        let folded = block.folded.as_ref();
        let graph = folded.map_or(&block.kernel.graph, |it| &it.graph);
        let best =
            || folded.map_or_else(|| block.record.walk(), |it| it.fold(&block.record.walk()));
        let tree = started(&mut self.tree, || {
            let seed = task.settings.seed.wrapping_add(self.number);
            let mut tree = BranchAndCut::new(graph, best(), seed, budget)?;
            if let Some(Matched { prices, .. }) = task.matched.get() {
                let prices = block.kernel.origins.iter().map(|&at| prices[at].into());
                tree.guess_prices(prices.collect());
            }
            Ok(if task.allows(Method::Exchange) { tree } else { tree.without_exchanges() })
        })?;
        if block.record.lower() > tree.weight() {
            tree.offer(best())?;
        }
        let outcome = tree.advance(wanted, budget);
        let unfolded = folded.map(|it| it.unfold(tree.best()));
        block.offer(Method::BranchAndCut, unfolded.as_deref().unwrap_or(tree.best()))?;
        let lost = folded.map_or(NO_WALK, |it| it.lost);
        block.record.tighten(Method::BranchAndCut, tree.upper().max(lost))?;
        outcome.map(|()| if tree.is_done() { Step::Done } else { Step::Continue })
    }
}

impl BlockWorker for OnBlock<'_> {
    fn step(&mut self, wanted: Weight, budget: &Budget) -> Result<Step> {
        let (block, before, is_first) = (self.block, budget.used(), self.number == 0);
        // A rival too lets `dp` have its first look, which closes the small blocks.
        if block.is_with_dp() && (is_first || self.tree.is_none()) {
            return Ok(Step::Wait);
        }
        let outcome = self.advance(wanted, budget);
        if is_first && outcome.as_ref().is_err_and(Halt::is_local) {
            block.spent.store(LEFT_TO_DP, Relaxed);
        } else if is_first {
            block.spent.fetch_add(budget.used() - before, Relaxed);
        }
        outcome
    }

    fn is_slow(&self) -> bool {
        self.tree.as_ref().is_some_and(BranchAndCut::is_branching)
    }

    fn bytes(&self) -> u64 {
        self.tree.as_ref().map_or(0, BranchAndCut::bytes)
    }
}

impl Drop for OnBlock<'_> {
    fn drop(&mut self) {
        let rins = self.tree.as_ref().map(BranchAndCut::rins_effort);
        if let Some(rins) = rins.filter(|it| it.turns > 0) {
            self.task.count(rins);
        }
    }
}
