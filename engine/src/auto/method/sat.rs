//! SAT, in two roles: for one length on the region or on its core, and for the longest walk of each
//! block. Its counter is small, and its search short, if few vertices may be left out.

use std::ops::RangeInclusive;

use super::{is_open_floor, spanning};
use crate::auto::blocks::{BlockMethod, PerBlock, Subproblem};
use crate::auto::schedule::{Method, Step};
use crate::auto::settings::SAT;
use crate::auto::task::Task;
use crate::budget::Budget;
use crate::graph::Graph;
use crate::halt::{Halt, Result};
use crate::params::Params;
use crate::sat::{Choice, Plan, Search};

/// Whether the walks that are still of interest leave few vertices out, and have few ways to choose from.
pub fn is_tight(task: &Task, params: &Params) -> bool {
    let vertices = task.region.graph.vertex_count();
    let least = task.target().unwrap_or_else(|| task.record.lower());
    vertices.saturating_sub(least as usize + 1) <= params.tight_slack
        && !is_open_floor(task, params)
}

/// Whether the question needs the longest walk.
pub fn bounds_blocks(task: &Task, _: &Params) -> bool {
    task.target().is_none() && task.is_bracketed()
}

/// A search that first lets its turns pass, for a while and then for as long as setting it up will
/// take. So it costs nothing where the other methods are quick.
#[derive(Default)]
struct Deferred {
    /// The share of its row, by which the first wait is the same for the other methods. `None` for no wait.
    share: Option<fn(&Params) -> u64>,
    /// The work that it has let pass, and not yet used.
    credit: u64,
    plan: Option<Plan>,
    search: Option<Search>,
}

impl Deferred {
    fn new<const IS_TIGHT: bool>() -> Self {
        let share =
            |params: &Params| if IS_TIGHT { params.tight_sat_share } else { params.sat_share };
        Self { share: Some(share), ..Self::default() }
    }

    fn get(
        &mut self,
        graph: &Graph,
        lengths: RangeInclusive<u32>,
        choices: &[Choice],
        seed: u64,
        budget: &Budget,
    ) -> Result<&mut Search> {
        let mut wait = |work: u64| {
            while self.credit < work {
                budget.poll()?;
                let part = (work - self.credit).min(work / 16 + 1);
                budget.charge(part);
                self.credit += part;
            }
            budget.poll()
        };
        let search = match &mut self.search {
            Some(search) => return Ok(search),
            none => none,
        };
        if graph.most_moves() as usize + graph.edge_count() > budget.params.largest_sat_graph {
            return Err(Halt::gave_up("the graph is too large for SAT"));
        }
        let delay = self.share.map_or(0, |share| share(budget.params) * budget.params.sat_delay);
        let planned = delay * u64::from(graph.most_moves()) + Plan::work_for(graph);
        wait(planned)?;
        let plan = match &mut self.plan {
            Some(plan) => plan,
            none => none.insert(Plan::new(graph, lengths, budget)?),
        };
        wait(planned + plan.work())?;
        let made = budget.past_turn(|budget| Search::new(graph, plan, choices, seed, budget))?;
        self.plan = None;
        Ok(search.insert(made))
    }

    fn bytes(&self) -> u64 {
        self.search.as_ref().map_or(0, Search::bytes)
    }
}

/// Looks for a walk of T moves, or else for one through every vertex.
pub fn start<'a, const IS_TIGHT: bool>(task: &'a Task<'a>) -> Box<dyn Method + 'a> {
    Box::new(OneLength {
        task,
        moves: task.goal(),
        is_on_core: false,
        search: Deferred::new::<IS_TIGHT>(),
    })
}

struct OneLength<'a> {
    task: &'a Task<'a>,
    moves: u32,
    is_on_core: bool,
    search: Deferred,
}

impl Method for OneLength<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let (task, core) = (self.task, self.task.core.get());
        if task.record.upper() < self.moves || task.record.lower() == self.moves {
            return Ok(Step::Done);
        }
        if core.is_some() && !std::mem::replace(&mut self.is_on_core, true) {
            self.search = Deferred { credit: self.search.credit, ..Deferred::default() };
        }
        let (graph, moves, choices) = match core {
            Some(core) => (&core.graph, core.graph.most_moves(), &core.choices[..]),
            None => (&task.region.graph, self.moves, &[][..]),
        };
        let search = self.search.get(graph, moves..=moves, choices, task.settings.seed, budget)?;
        let before = budget.used();
        let found = search.find(moves, budget);
        for block in task.subproblems.get().into_iter().flatten().filter(|_| core.is_none()) {
            block.count_sat(budget.used() - before, budget.params);
        }
        match (found?, core) {
            (Some(walk), Some(core)) => task.offer(SAT, &core.lift(&walk), budget)?,
            (Some(walk), None) => task.offer(SAT, &walk, budget)?,
            (None, _) => spanning::rule_out(task, SAT, self.moves, budget)?,
        }
        Ok(Step::Done)
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }
}

pub fn start_on_blocks<'a, const IS_TIGHT: bool>(task: &'a Task<'a>) -> Box<dyn Method + 'a> {
    PerBlock::boxed(task, SAT, move |block| OnBlock {
        block,
        search: Deferred::new::<IS_TIGHT>(),
        slack: 0,
        steps: 0,
        seed: task.settings.seed,
    })
}

struct OnBlock<'a> {
    block: &'a Subproblem,
    search: Deferred,
    /// The moves that the formula allows a walk to fall short of the whole block by.
    slack: u32,
    steps: u64,
    seed: u64,
}

impl BlockMethod for OnBlock<'_> {
    fn step(&mut self, _: u32, budget: &Budget) -> Result<Step> {
        let (graph, record) = (&self.block.kernel.graph, &self.block.record);
        let (least, most) = (record.lower() + 1, record.upper());
        if least > most {
            return Ok(Step::Continue);
        }
        // A much better walk makes for a much smaller counter, which is worth more than what was learnt.
        let slack = graph.most_moves() - least;
        if 2 * slack < self.slack || self.search.plan.is_none() && self.search.search.is_none() {
            (self.search.plan, self.search.search) = (None, None);
            self.slack = slack;
        }
        let search = self.search.get(graph, least..=most, &[], self.seed, budget)?;
        search.narrow(least..=most);
        // To ask for any better walk gains soonest, but to ask for the bound is what lowers it.
        self.steps += 1;
        let wanted = if self.steps.is_multiple_of(2) { least } else { most };
        let before = budget.used();
        let found = search.find(wanted, budget);
        self.block.count_sat(budget.used() - before, budget.params);
        match found? {
            Some(walk) => self.block.offer(SAT, &walk)?,
            None => _ = record.tighten(SAT, wanted - 1)?,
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
