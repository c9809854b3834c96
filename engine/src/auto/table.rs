//! Which methods run when. The rounds run in order, and the rows of one round race each other. A row
//! stands aside if the graph lacks what it [needs](Need), or if it is not yet or no longer worth its
//! time. Nothing runs once the question is answered.

use super::blocks;
use super::method::{
    bounds, branch_and_cut, cases, descent, dfs, dp, exchange, flips, is_large, patching, reroute,
    rotations, sat, skeleton, spanning,
};
use super::need::Need::{self, *};
use super::schedule::{Race, Share, Step, Worker};
use super::task::{Question, Task};
use crate::budget::Budget;
use crate::control::{Effort, Progress};
use crate::halt::{Halt, Result, Stop};
use crate::method::Method::{self, *};
use crate::params::Params;

type IsWorthIt = fn(&Task, &Params) -> bool;
type Start = for<'a> fn(&'a Task<'a>) -> Box<dyn Worker + 'a>;

struct Row {
    /// `None` for a row that runs whichever methods the user has left out.
    method: Option<Method>,
    /// If the method has several rows, the name under which `--verbose` shows this one's work.
    part: Option<&'static str>,
    /// What it takes for the row to be sound.
    needs: &'static [Need],
    is_worth_it: IsWorthIt,
    work: Work,
}

enum Work {
    /// A function that takes about linear time, and runs to its end.
    Once(fn(&Task, &Budget) -> Result<()>),
    /// A worker that takes turns, and its share of them.
    Turns(Start, fn(&Task, &Params) -> Share),
}

#[rustfmt::skip]
const ROUNDS: &[&[Row]] = &[
    // In a small graph the table of all lengths is done before the other methods could be set up.
    &[once(Dp, &[Moves, Untimed], wants_all_lengths, dp::tabulate_briefly)],
    &[once(Bounds, &[Moves, Colours], is_bracketed, bounds::colours)],
    &[once(Bounds, &[], bounds::has_only_costs, bounds::shortest_path)],
    &[once(Reroute, &[], reroute::wants_first_walk, reroute::offer_first_walk)],
    // Rotations need a goal that they can reach. Without a T, that is the bound, so it comes first.
    &[once(Bounds, &[Moves], |task, it| bounds::wants_early_matching(task, it) && !has_target(task, it), bounds::whole_matching)],
    &[once(Rotations, &[Plain, Moves], rotations::applies, rotations::grow_quickly)],
    // One can only say NO and the other only YES, so neither waits for the other if there are two cores.
    &[
        once(Bounds, &[Moves, Colours], |task, it| is_bracketed(task, it) && has_target(task, it), bounds::matching_up_to_target),
        once(Reroute, &[Moves, AWalk], is_bracketed, reroute::fill),
    ],
    &[once(Bounds, &[Moves], bounds::wants_early_matching, bounds::whole_matching)],
    &[once(Flips, &[Plain, Moves, Grid], flips::applies, flips::run)],
    &[once(Skeleton, &[Plain, Moves, AWalk], skeleton::applies, skeleton::run)],
    &[once(Exchange, &[TwoWay], exchange::is_goal_near, exchange::lengthen_quickly)],
    &[
        turns(Exchange, &[Plain, Moves], patching::is_worth_a_core, exchange::start, |_, _| Share::Beside).part("exchange: beside patching"),
        once(Patching, &[Plain, Moves], patching::applies, patching::run),
        once(Patching, &[Plain, Moves, Colours], patching::has_fixed_route, patching::run_afresh),
    ],
    &[once(Bounds, &[Moves, Colours], bounds::wants_whole_matching, bounds::whole_matching)],
    &[once(Exchange, &[TwoWay], is_bracketed, exchange::lengthen_quickly)],
    &[once(Reroute, &[Moves], has_longer_walk, reroute::shorten)],
    &[once(Bounds, &[Plain, Moves], |_, _| true, bounds::residues)],
    &[once(Kernel, &[], is_bracketed, blocks::shrink)],
    &[once(Bounds, &[], is_large, bounds::prices)],
    &[
        turns(Dp, &[Plain, Moves], spanning::applies, spanning::start, |_, it| Share::Part(it.spanning_share)).part("dp: spanning"),
        turns(Dp, &[Untimed], is_bracketed, dp::start_on_blocks, dp::share_on_blocks),
        turns(BranchAndCut, &[], is_bracketed, branch_and_cut::start::<0>, exact_share),
        rival::<1>(), rival::<2>(), rival::<3>(),
        turns(Sat, &[Moves], sat::has_one_length, sat::start, sat::share),
        turns(Sat, &[Moves], |task, it| is_bracketed(task, it) && !has_target(task, it), sat::start_on_blocks, sat::share_on_blocks),
        turns(Rotations, &[Plain, Moves], rotations::applies, rotations::start, rotations::share),
        turns(Exchange, &[TwoWay], is_bracketed, exchange::start, |_, it| Share::Part(it.exchange_share)),
        turns(Reroute, &[Moves], reroute::applies, reroute::start, |_, it| Share::Part(it.reroute_share)),
        turns(Dp, &[Moves, Untimed], |task, it| has_target(task, it) || wants_all_lengths(task, it), dp::start_table, dp::share_of_table),
        turns(Bounds, &[Plain, Moves], cases::applies, cases::start, |_, it| Share::Part(it.cases_share)).part("bounds: cases"),
        turns(BranchAndCut, &[], |task, _| task.beside.is_some(), bounds::start_beside, |_, it| Share::Part(it.beside_share)).part("branch-and-cut: other cycles"),
        turns(Dfs, &[Moves], dfs::applies, dfs::start, dfs::share),
        Row { method: None, ..turns(Reroute, &[Moves], wants_all_lengths, descent::start, exact_share).part("descent") },
    ],
];

/// One more tree of branch and cut, for a core that would be idle.
const fn rival<const TREE: usize>() -> Row {
    let (has_core, start) = (branch_and_cut::has_spare_core::<TREE>, branch_and_cut::start::<TREE>);
    turns(BranchAndCut, &[], has_core, start, exact_share).part("branch-and-cut: rival trees")
}

fn exact_share(_: &Task, params: &Params) -> Share {
    Share::Part(params.exact_share)
}

fn is_bracketed(task: &Task, _: &Params) -> bool {
    task.is_bracketed()
}

fn has_target(task: &Task, _: &Params) -> bool {
    task.target().is_some()
}

fn has_longer_walk(task: &Task, _: &Params) -> bool {
    task.target().is_some_and(|steps| task.record.moves() > steps)
}

fn wants_all_lengths(task: &Task, _: &Params) -> bool {
    task.question == Question::AllLengths
}

const fn once(
    method: Method,
    needs: &'static [Need],
    is_worth_it: IsWorthIt,
    run: fn(&Task, &Budget) -> Result<()>,
) -> Row {
    Row { method: Some(method), part: None, needs, is_worth_it, work: Work::Once(run) }
}

const fn turns(
    method: Method,
    needs: &'static [Need],
    is_worth_it: IsWorthIt,
    start: Start,
    share: fn(&Task, &Params) -> Share,
) -> Row {
    Row { method: Some(method), part: None, needs, is_worth_it, work: Work::Turns(start, share) }
}

impl Row {
    const fn part(self, part: &'static str) -> Self {
        Self { part: Some(part), ..self }
    }

    fn is_due(&self, task: &Task, params: &Params) -> bool {
        self.method.is_none_or(|method| task.allows(method))
            && self.needs.iter().all(|need| need.is_met(task))
            && (self.is_worth_it)(task, params)
    }

    fn start<'a>(&self, task: &'a Task<'a>, params: &Params) -> (Box<dyn Worker + 'a>, Share) {
        match self.work {
            Work::Once(run) => {
                let step = move |budget: &Budget| run(task, budget).map(|()| Step::Done);
                (Box::new(step), Share::Whole)
            }
            Work::Turns(start, share) => (start(task), share(task, params)),
        }
    }
}

/// Works on `task` until it is answered. Otherwise it gives the reason why it is not.
pub(super) fn run(task: &Task, budget: &Budget) -> Result<Option<Stop>> {
    let outcome = run_rounds(task, budget);
    task.efforts.lock().iter().for_each(|&effort| budget.report(Progress::Spent(effort)));
    match outcome {
        // The answer may have come in the very step that ran out.
        Ok(stop) | Err(Halt::Stopped(stop)) => Ok(Some(stop).filter(|_| !task.is_answered())),
        Err(Halt::EndOfTurn) if task.is_answered() => Ok(None),
        Err(halt) => Err(halt),
    }
}

fn run_rounds(task: &Task, budget: &Budget) -> Result<Stop> {
    let (params, vertices) = (budget.params, task.region.graph.vertex_count());
    let mut reason = Stop::GaveUp("no method that may run can decide this".into());
    for round in ROUNDS.iter().take_while(|_| !task.is_answered()) {
        let rows: Vec<_> = round.iter().filter(|row| row.is_due(task, params)).collect();
        let count = |number: usize, work| {
            for method in rows[number].method.map(Method::name).into_iter().chain(rows[number].part)
            {
                task.count(Effort { method, turns: 1, work, ..Effort::default() });
            }
        };
        let race = Race {
            first_turn: task.first_turn(params),
            is_answered: &|| task.is_answered(),
            count: &count,
        };
        let takes_turns = rows.iter().any(|row| matches!(row.work, Work::Turns(..)));
        let is_worth_cores =
            vertices > params.few_vertices || takes_turns && task.target().is_some();
        let budget =
            &Budget { threads: if is_worth_cores { budget.threads } else { 1 }, ..*budget };
        let dropped = race.run(rows.iter().map(|row| row.start(task, params)).collect(), budget)?;
        reason = dropped.filter(|_| reason != Stop::Memory).unwrap_or(reason);
    }
    Ok(reason)
}
