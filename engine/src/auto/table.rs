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
use Work::*;

type IsWorthIt = fn(&Task) -> bool;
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
    Turns(Start, fn(&Task) -> u64),
    /// A worker that has turns only [beside](Share::Beside) the others.
    Beside(Start),
}

#[rustfmt::skip]
const ROUNDS: &[&[Row]] = &[
    // In a small graph the table of all lengths is done before the other methods could be set up.
    &[row(Dp, &[Moves, Untimed], wants_all_lengths, Once(dp::tabulate_briefly))],
    &[row(Bounds, &[Moves, Colours], is_bracketed, Once(bounds::colours))],
    &[row(Bounds, &[], bounds::has_only_costs, Once(bounds::shortest_path))],
    &[row(Reroute, &[], reroute::wants_first_walk, Once(reroute::offer_first_walk))],
    // Rotations need a goal that they can reach. Without a T, that is the bound, so it comes first.
    &[row(Bounds, &[Moves], |task| bounds::wants_early_matching(task) && !has_target(task), Once(bounds::whole_matching))],
    &[row(Rotations, &[Plain, Moves], rotations::applies, Once(rotations::grow_quickly))],
    // One can only say NO and the other only YES, so neither waits for the other if there are two cores.
    &[
        row(Bounds, &[Moves, Colours], |task| is_bracketed(task) && has_target(task), Once(bounds::matching_up_to_target)),
        row(Reroute, &[Moves, AWalk], is_bracketed, Once(reroute::fill)),
    ],
    &[row(Bounds, &[Moves], bounds::wants_early_matching, Once(bounds::whole_matching))],
    &[row(Flips, &[Plain, Moves, Grid], flips::applies, Once(flips::run))],
    &[row(Skeleton, &[Plain, Moves, AWalk], skeleton::applies, Once(skeleton::run))],
    &[row(Exchange, &[TwoWay], exchange::is_goal_near, Once(exchange::lengthen_quickly))],
    &[
        row(Exchange, &[Plain, Moves], patching::is_worth_a_core, Beside(exchange::start)).part("exchange: beside patching"),
        row(Patching, &[Plain, Moves], patching::applies, Once(patching::run)),
        row(Patching, &[Plain, Moves, Colours], patching::has_fixed_route, Once(patching::run_afresh)),
    ],
    &[row(Bounds, &[Moves, Colours], bounds::wants_whole_matching, Once(bounds::whole_matching))],
    &[row(Exchange, &[TwoWay], is_bracketed, Once(exchange::lengthen_quickly))],
    &[row(Reroute, &[Moves], has_longer_walk, Once(reroute::shorten))],
    &[row(Bounds, &[Plain, Moves], |_| true, Once(bounds::residues))],
    &[row(Kernel, &[], is_bracketed, Once(blocks::shrink))],
    &[row(Bounds, &[], is_large, Once(bounds::prices))],
    &[
        row(Dp, &[Plain, Moves], spanning::applies, Turns(spanning::start, |task| task.params.spanning_share)).part("dp: spanning"),
        row(Dp, &[Untimed], is_bracketed, Turns(dp::start_on_blocks, dp::share_on_blocks)),
        row(BranchAndCut, &[], is_bracketed, Turns(branch_and_cut::start::<0>, exact_share)),
        rival::<1>(), rival::<2>(), rival::<3>(),
        row(Sat, &[Moves], sat::has_one_length, Turns(sat::start, sat::share)),
        row(Sat, &[Moves], |task| is_bracketed(task) && !has_target(task), Turns(sat::start_on_blocks, sat::usual_share)),
        row(Rotations, &[Plain, Moves], rotations::applies, Turns(rotations::start, rotations::share)),
        row(Exchange, &[TwoWay], is_bracketed, Turns(exchange::start, |task| task.params.exchange_share)),
        row(Reroute, &[Moves], reroute::applies, Turns(reroute::start, |task| task.params.reroute_share)),
        row(Dp, &[Moves, Untimed], |task| has_target(task) || wants_all_lengths(task), Turns(dp::start_table, dp::share_of_table)),
        row(Bounds, &[Plain, Moves], cases::applies, Turns(cases::start, |task| task.params.cases_share)).part("bounds: cases"),
        row(BranchAndCut, &[], |task| task.beside.is_some(), Turns(bounds::start_beside, |task| task.params.beside_share)).part("branch-and-cut: other cycles"),
        row(Dfs, &[Moves], dfs::applies, Turns(dfs::start, dfs::share)),
        Row { method: None, ..row(Reroute, &[Moves], wants_all_lengths, Turns(descent::start, exact_share)).part("descent") },
    ],
];

/// One more tree of branch and cut, for a core that would be idle.
const fn rival<const TREE: usize>() -> Row {
    let (has_core, start) = (branch_and_cut::has_spare_core::<TREE>, branch_and_cut::start::<TREE>);
    row(BranchAndCut, &[], has_core, Turns(start, exact_share)).part("branch-and-cut: rival trees")
}

fn exact_share(task: &Task) -> u64 {
    task.params.exact_share
}

fn is_bracketed(task: &Task) -> bool {
    task.is_bracketed()
}

fn has_target(task: &Task) -> bool {
    task.target().is_some()
}

fn has_longer_walk(task: &Task) -> bool {
    task.target().is_some_and(|steps| task.record.moves() > steps)
}

fn wants_all_lengths(task: &Task) -> bool {
    task.question == Question::AllLengths
}

const fn row(method: Method, needs: &'static [Need], is_worth_it: IsWorthIt, work: Work) -> Row {
    Row { method: Some(method), part: None, needs, is_worth_it, work }
}

impl Row {
    const fn part(self, part: &'static str) -> Self {
        Self { part: Some(part), ..self }
    }

    fn is_due(&self, task: &Task) -> bool {
        self.method.is_none_or(|method| task.allows(method))
            && self.needs.iter().all(|need| need.is_met(task))
            && (self.is_worth_it)(task)
    }

    fn start<'a>(&self, task: &'a Task<'a>) -> (Box<dyn Worker + 'a>, Share) {
        match self.work {
            Once(run) => {
                let step = move |budget: &Budget| run(task, budget).map(|()| Step::Done);
                (Box::new(step), Share::Whole)
            }
            Turns(start, share) => (start(task), Share::Part(share(task))),
            Beside(start) => (start(task), Share::Beside),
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
    let mut reason = Stop::GaveUp("no method that may run can decide this".into());
    for round in ROUNDS.iter().take_while(|_| !task.is_answered()) {
        let rows: Vec<_> = round.iter().filter(|row| row.is_due(task)).collect();
        let count = |number: usize, work| {
            let Row { method, part, .. } = *rows[number];
            for method in method.map(Method::name).into_iter().chain(part) {
                task.count(Effort { method, turns: 1, work, ..Effort::default() });
            }
        };
        let is_answered = &|| task.is_answered();
        let race = Race { first_turn: task.first_turn(), is_answered, count: &count };
        let is_big = task.region.graph.vertex_count() > task.params.few_vertices;
        let takes_turns = rows.iter().any(|row| !matches!(row.work, Once(_)));
        let threads = if is_big || takes_turns && has_target(task) { budget.threads } else { 1 };
        let methods = rows.iter().map(|row| row.start(task)).collect();
        let dropped = race.run(methods, &Budget { threads, ..*budget })?;
        reason = dropped.filter(|_| reason != Stop::Memory).unwrap_or(reason);
    }
    Ok(reason)
}
