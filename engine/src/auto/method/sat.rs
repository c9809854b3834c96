//! SAT, in two roles: for one length on the region or on its core, and for the longest walk of each
//! block. Its counter is small, and its search short, if few vertices may be left out.

use super::{is_tight, spanning};
use crate::auto::blocks::{BlockWorker, per_block};
use crate::auto::schedule::{Step, Worker};
use crate::auto::subproblem::Subproblem;
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::graph::{Graph, Weight};
use crate::halt::{Halt, Result, started};
use crate::method::Method;
use crate::sat::{Choice, Plan, Search};

/// Whether the goal is one length: T, or a walk through every vertex.
pub fn has_one_length(task: &Task) -> bool {
    task.target().is_some() || spanning::applies(task)
}

pub fn share(task: &Task) -> u64 {
    let is_spanning = spanning::applies(task);
    if is_spanning { task.params.spanning_share } else { usual_share(task) }
}

pub fn usual_share(task: &Task) -> u64 {
    if is_tight(task) { task.params.tight_sat_share } else { task.params.sat_share }
}

pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let moves = task.goal_moves();
    Box::new(OneLength { task, moves, is_on_core: false, search: Deferred::default() })
}

pub fn start_on_blocks<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    per_block(task, Method::Sat, |task, block| {
        Box::new(OnBlock { task, block, search: Deferred::default(), slack: 0, steps: 0 })
    })
}

/// A search that first lets its turns pass: for a while, and then for as long as setting it up will
/// take. So it costs nothing where the other methods are quick.
#[derive(Default)]
struct Deferred<'a> {
    /// The work that it has let pass.
    credit: u64,
    /// Its share when it began to wait, or 0 if it need not wait for the other methods.
    share: Option<u64>,
    plan: Option<Plan<'a>>,
    search: Option<Search<'a>>,
}

impl<'a> Deferred<'a> {
    fn get(
        &mut self,
        task: &Task,
        blocks: impl FnOnce() -> Vec<&'a Graph>,
        (moves, is_exact): (u32, bool),
        choices: &[Choice],
        budget: &Budget,
    ) -> Result<&mut Search<'a>> {
        let mut wait = |work: u64| {
            while self.credit < work {
                budget.poll()?;
                let part = (work - self.credit).min(work / 16 + 1);
                budget.charge(part);
                self.credit += part;
            }
            budget.poll()
        };
        started(&mut self.search, || {
            let (blocks, params) = (blocks(), budget.params);
            let most_moves: u64 = blocks.iter().map(|it| u64::from(it.most_moves())).sum();
            let edges: usize = blocks.iter().map(|it| it.edge_count()).sum();
            if most_moves as usize + edges > params.largest_sat_graph {
                return Err(Halt::gave_up("the graph is too large for SAT"));
            }
            // A larger share brings turns sooner, so it has to wait for as many more.
            // No other method is good at order and times.
            let is_timed = task.region.graph.requirements.are_timed();
            let share = || if is_timed { 0 } else { usual_share(task) };
            let delay = *self.share.get_or_insert_with(share) * params.sat_delay * most_moves;
            wait(delay)?;
            let plan = self.plan.get_or_insert_with(|| Plan::new(blocks, moves, is_exact));
            wait(delay + plan.work(budget)?)?;
            let plan = self.plan.take().expect("it was just made");
            budget.past_turn(|budget| Search::new(plan, choices, None, task.settings.seed, budget))
        })
    }

    fn bytes(&self) -> u64 {
        self.search.as_ref().map_or(0, Search::bytes)
    }
}

struct OneLength<'a> {
    task: &'a Task<'a>,
    moves: u32,
    is_on_core: bool,
    search: Deferred<'a>,
}

impl Worker for OneLength<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let (task, core) = (self.task, self.task.core.get());
        if task.record.upper() < self.moves.into() {
            return Ok(Step::Done);
        }
        if core.is_some() && !std::mem::replace(&mut self.is_on_core, true) {
            self.search =
                Deferred { credit: self.search.credit, share: Some(0), ..Deferred::default() };
        }
        let blocks = task.blocks(budget)?;
        let (moves, choices) =
            core.map_or((self.moves, &[][..]), |core| (core.graph.most_moves(), &core.choices));
        let graphs = || match core {
            Some(core) => vec![&core.graph],
            None => blocks.iter().map(|it| &it.graph).collect(),
        };
        let search = self.search.get(task, graphs, (moves, true), choices, budget)?;
        let before = budget.used();
        let found = search.find(moves, budget);
        for block in task.subproblems.get().into_iter().flatten().filter(|_| core.is_none()) {
            block.count_sat(budget.used() - before, budget.params);
        }
        let Some(parts) = found? else {
            return spanning::rule_out(task, Method::Sat, self.moves).map(|()| Step::Done);
        };
        let walk = match core {
            Some(core) => core.lift(&parts[0]),
            None => blocks.iter().zip(&parts).flat_map(|(it, part)| it.lift(part)).collect(),
        };
        task.offer(Method::Sat, &walk).map(|()| Step::Done)
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }
}

struct OnBlock<'a> {
    task: &'a Task<'a>,
    block: &'a Subproblem,
    search: Deferred<'a>,
    /// The moves that the formula allows a walk to fall short of the whole block by.
    slack: u32,
    steps: u64,
}

impl BlockWorker for OnBlock<'_> {
    fn step(&mut self, _: Weight, budget: &Budget) -> Result<Step> {
        let (graph, record) = (&self.block.kernel.graph, &self.block.record);
        let (least, most) = (record.moves() + 1, record.upper().max(0) as u32);
        if least > most {
            return Ok(Step::Continue);
        }
        // A much better walk makes for a much smaller counter, which is worth more than what was learnt.
        let slack = graph.most_moves() - least;
        if 2 * slack < self.slack || self.search.plan.is_none() && self.search.search.is_none() {
            (self.search.plan, self.search.search) = (None, None);
            self.slack = slack;
        }
        let search = self.search.get(self.task, || vec![graph], (least, false), &[], budget)?;
        search.narrow(least);
        // To ask for any better walk gains soonest, but to ask for the bound is what lowers it.
        self.steps += 1;
        let wanted = if self.steps.is_multiple_of(2) { least } else { most };
        let before = budget.used();
        let found = search.find(wanted, budget);
        self.block.count_sat(budget.used() - before, budget.params);
        match found? {
            Some(parts) => self.block.offer(Method::Sat, &parts[0])?,
            None => _ = record.tighten(Method::Sat, (wanted - 1).into())?,
        }
        Ok(Step::Continue)
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }
}
