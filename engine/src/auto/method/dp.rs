//! Dynamic programming, in two roles. On each block it finds the longest walk, once branch and cut has
//! cost as much as that would. On the region it works out every length, which also shows the holes.

use std::sync::atomic::Ordering::Relaxed;

use super::{is_open_floor, is_tight};
use crate::auto::blocks::{BlockWorker, per_block};
use crate::auto::schedule::{Step, Worker};
use crate::auto::subproblem::{LEFT_TO_DP, Subproblem};
use crate::auto::task::{Finding, Task};
use crate::budget::Budget;
use crate::control::Effort;
use crate::dp::{self, Decomposition, HeaviestWalk, LengthTables, Sweep};
use crate::graph::Weight;
use crate::halt::{Halt, Result, invariant, started, unless_local};
use crate::method::Method;
use crate::reason::Reason;

/// In the place of the estimated work of a sweep: no sweep is worth trying.
const NO_SWEEP: u64 = u64::MAX;

/// Where SAT has a large share, `dp` gets the same, or it would be starved once it is the cheaper way.
pub fn share_on_blocks(task: &Task) -> u64 {
    if is_tight(task) { task.params.tight_sat_share } else { task.params.exact_share }
}

pub fn start_on_blocks<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    per_block(task, Method::Dp, |task, block| {
        Box::new(OnBlock {
            task,
            block,
            decomposition: None,
            attempt: None,
            sweep_work: 0,
            patience: 0,
        })
    })
}

struct OnBlock<'a> {
    task: &'a Task<'a>,
    block: &'a Subproblem,
    decomposition: Option<Decomposition<'a>>,
    attempt: Option<Attempt<'a>>,
    /// The estimated work of a sweep, once one has been planned.
    sweep_work: u64,
    /// Once this much is spent on the block, the estimate was too low, and branch and cut gets it back.
    patience: u64,
}

enum Attempt<'a> {
    Tables(Box<dyn HeaviestWalk + 'a>),
    /// It keeps no tables to read a walk from, and so gives only a bound. But it is the quickest way
    /// across a lattice, and the other methods have mostly found the walk by then.
    Sweep(Sweep),
}

impl<'a> OnBlock<'a> {
    /// Improves the decomposition for a fraction of the work so far, and says what is now cheap enough.
    fn review(&mut self, spent: u64, budget: &Budget) -> Result<Option<Attempt<'a>>> {
        let (graph, params) = (&self.block.kernel.graph, budget.params);
        let affordable = spent + params.cheap_dp_work * graph.edge_count() as u64;
        let start = || Decomposition::of(graph, self.task.settings.seed, budget);
        let decomposition = started(&mut self.decomposition, start)?;
        // Where the number of moves is limited, each state has a value for each length.
        let most_moves = graph.requirements.moves.as_ref().map_or(0, |moves| *moves.end() as usize);
        let per_state = 1 + (most_moves.min(graph.edge_count()) / params.lengths_per_work) as u64;
        let table_work = decomposition.estimated_work().saturating_mul(per_state);
        let most_work =
            params.sweep_advantage.saturating_mul(table_work.min(2 * spent)).min(NO_SWEEP - 1);
        let may_sweep = graph.is_plain() && !graph.is_weighted();
        if may_sweep
            && self.sweep_work <= most_work
            && (params.work_before_sweep..LEFT_TO_DP).contains(&spent)
        {
            let sweep = unless_local(Sweep::for_longest(graph, self.block.record.moves(), budget))?;
            self.sweep_work = sweep.as_ref().map_or(NO_SWEEP, Sweep::estimated_work);
            if self.sweep_work <= most_work {
                return Ok(sweep.map(Attempt::Sweep));
            }
        }
        if table_work / params.hoped_saving < affordable {
            let edges = params.most_annealed_edges.min(graph.edge_count() as u64);
            let effort = (spent + params.cheap_dp_work * edges) / 2;
            decomposition.improve(params.most_annealing.min(effort), budget)?;
        }
        let is_due =
            decomposition.estimated_work() / 2 < affordable / per_state || spent >= LEFT_TO_DP;
        Ok(is_due.then(|| Attempt::Tables(dp::heaviest_walk(decomposition.clone()))))
    }

    /// Says whether it is done with the block for now.
    fn advance(&mut self, budget: &Budget) -> Result<bool> {
        let (block, graph) = (self.block, &self.block.kernel.graph);
        let spent = block.spent.load(Relaxed);
        let longest = match &mut self.attempt {
            None => {
                self.attempt = self.review(spent, budget)?;
                let cheap = budget.params.cheap_dp_work * graph.edge_count() as u64;
                self.patience = 8 * (spent + cheap);
                return Ok(self.attempt.is_none());
            }
            Some(_) if spent > self.patience => {
                self.patience = 8 * spent;
                return Ok(true);
            }
            Some(Attempt::Tables(tables)) => {
                let walk = tables.find(budget)?;
                block.offer(Method::Dp, &walk)?;
                let below_all = || graph.weight_range()[0] - 1;
                if walk.is_empty() { below_all() } else { graph.total_weight(&walk) }
            }
            Some(Attempt::Sweep(sweep)) => {
                let outcome = sweep.longest(budget);
                if outcome != Err(Halt::EndOfTurn) {
                    (self.attempt, self.sweep_work) = (None, NO_SWEEP);
                }
                let Some(longest) = unless_local(outcome)? else { return Ok(false) };
                let longest = longest.map_or(0, Weight::from);
                let (method, bounds) = ("dp: sweep", (longest < block.record.upper()).into());
                self.task.count(Effort { method, turns: 1, bounds, ..Effort::default() });
                longest
            }
        };
        let upper = block.record.upper();
        invariant!(
            longest <= upper,
            "dp gave {longest} as a block's best, past its bound of {upper}"
        );
        block.record.tighten(Method::Dp, longest)?;
        Ok(true)
    }
}

impl BlockWorker for OnBlock<'_> {
    fn step(&mut self, _: Weight, budget: &Budget) -> Result<Step> {
        let (block, before) = (self.block, budget.used());
        if !block.is_with_dp() {
            return Ok(Step::Wait);
        }
        let next_review = 3 * block.spent.load(Relaxed) + budget.params.review_interval;
        let outcome = self.advance(budget);
        let spent = block.spent.fetch_add(budget.used() - before, Relaxed);
        match &outcome {
            Ok(true) if spent < LEFT_TO_DP => block.next_review.store(next_review, Relaxed),
            Err(halt) if halt.is_local() => block.next_review.store(u64::MAX, Relaxed),
            _ => {}
        }
        outcome.map(|_| Step::Continue)
    }

    fn bytes(&self) -> u64 {
        match &self.attempt {
            Some(Attempt::Tables(tables)) => tables.bytes(),
            Some(Attempt::Sweep(sweep)) => sweep.bytes(),
            None => 0,
        }
    }
}

pub fn share_of_table(task: &Task) -> u64 {
    if task.target().is_some() { task.params.table_share } else { task.params.whole_table_share }
}

pub fn start_table<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    Box::new(Table { task, tables: None })
}

/// Gives the table of all lengths one short turn.
pub fn tabulate_briefly(task: &Task, budget: &Budget) -> Result<()> {
    let mut table = Table { task, tables: None };
    let step = budget.try_for(task.first_turn(), |budget| table.step(budget))?;
    if step.is_some() { Ok(()) } else { budget.poll() }
}

struct Table<'a> {
    task: &'a Task<'a>,
    tables: Option<LengthTables<'a>>,
}

impl Worker for Table<'_> {
    fn step(&mut self, budget: &Budget) -> Result<Step> {
        let task = self.task;
        // No hole can be shown before the longest walk could, and on open floor that comes sooner.
        if task.target().is_some() && task.is_bracketed() && is_open_floor(task) {
            return Ok(Step::Wait);
        }
        let start = || LengthTables::new(task.blocks(budget)?, task.settings.seed, budget);
        let tables = started(&mut self.tables, start)?;
        tables.fill(budget)?;
        let lengths = tables.lengths();
        task.check_lengths(Method::Dp, &lengths)?;
        let trace = |moves: u32| budget.past_turn(|budget| tables.walk(moves.into(), budget));
        let finding = match task.target() {
            Some(steps) => {
                trace(steps)?.map_or(Finding::Refuted(Reason::NotALength), Finding::Walk)
            }
            None => {
                // Tracing a walk of every length would take quadratic time, so some stand for all.
                let mut random = fastrand::Rng::with_seed(task.settings.seed);
                let some = random.choose_multiple(&lengths, budget.params.traced_lengths);
                for &moves in some.into_iter().chain(lengths.last()) {
                    let walk = task.region.graph.check_walk(&trace(moves)?.unwrap_or_default())?;
                    invariant!(
                        walk.len() == moves as usize,
                        "dp has no walk for its length {moves}"
                    );
                    task.offer(Method::Dp, &walk)?;
                }
                task.tighten(Method::Dp, lengths.last().copied().unwrap_or(0))?;
                Finding::Lengths(lengths)
            }
        };
        task.settle(Method::Dp, finding).map(|()| Step::Done)
    }

    fn bytes(&self) -> u64 {
        self.tables.as_ref().map_or(0, LengthTables::bytes)
    }
}
