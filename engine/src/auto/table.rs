//! Which methods apply when. The rounds run in order, and the methods of one round race. A round
//! is skipped as far as its rows do not apply, and nothing runs once the question is answered.

use super::blocks;
use super::method::{
    bounds, branch_and_cut, cases, descent, dfs, dp, exchange, flips, is_large, patching, reroute,
    sat, skeleton, spanning,
};
use super::schedule::{Method, Race, Share};
use super::settings::{
    BOUNDS, BRANCH_AND_CUT, DFS, DP, EXCHANGE, FLIPS, KERNEL, Name, PATCHING, REROUTE, ROTATIONS,
    SAT, SKELETON,
};
use super::task::{Question, Task};
use crate::budget::Budget;
use crate::control::{Effort, Progress};
use crate::halt::{Halt, Result, Stop};
use crate::params::Params;

type Applies = fn(&Task, &Params) -> bool;
pub(super) type Start = for<'a> fn(&'a Task<'a>) -> Box<dyn Method + 'a>;

struct Row {
    /// `None` for what runs whichever methods are left out.
    name: Option<Name>,
    /// What its work is also counted as.
    part: Option<&'static str>,
    applies: Applies,
    work: Work,
}

enum Work {
    /// A function that takes about linear time, and runs to its end.
    Once(fn(&Task, &Budget) -> Result<()>),
    /// A method that takes turns.
    Turns(fn(&Params) -> Share, Start),
}

#[rustfmt::skip]
const ROUNDS: &[&[Row]] = &[
    // In a small graph the table of all lengths is done before the other methods could be set up.
    &[once(DP, wants_all_lengths, dp::tabulate_briefly)],
    &[once(BOUNDS, is_bracketed, bounds::colours)],
    &[once(ROTATIONS, spanning::may_rotate, spanning::rotate_briefly)],
    // One can only say NO and the other only YES, so neither waits for the other if there are two cores.
    &[
        once(BOUNDS, |task, it| is_bracketed(task, it) && has_target(task, it), bounds::matching_up_to_target),
        once(REROUTE, is_bracketed, reroute::fill),
    ],
    &[once(FLIPS, flips::applies, flips::run)],
    &[once(SKELETON, skeleton::applies, skeleton::run)],
    &[once(EXCHANGE, exchange::is_goal_near, exchange::lengthen_quickly)],
    &[
        turns(EXCHANGE, patching::is_worth_a_core, |_| Share::Beside, exchange::start).part("exchange: beside patching"),
        once(PATCHING, patching::applies, patching::run),
        once(PATCHING, patching::has_fixed_route, patching::run_afresh),
    ],
    &[once(BOUNDS, bounds::wants_whole_matching, bounds::whole_matching)],
    &[once(EXCHANGE, is_bracketed, exchange::lengthen_quickly)],
    &[once(REROUTE, has_longer_walk, reroute::shorten)],
    &[once(BOUNDS, |_, _| true, bounds::residues)],
    &[once(KERNEL, is_bracketed, blocks::shrink)],
    &[once(BOUNDS, is_large, bounds::prices)],
    &[
        turns(DP, spanning::applies, |it| Share::Part(it.spanning_share), spanning::start).part("dp: spanning"),
        turns(DP, |task, it| is_bracketed(task, it) && sat::is_tight(task, it), |it| Share::Part(it.tight_sat_share), dp::start_on_blocks),
        turns(DP, |task, it| is_bracketed(task, it) && !sat::is_tight(task, it), |it| Share::Part(it.exact_share), dp::start_on_blocks),
        turns(BRANCH_AND_CUT, is_bracketed, |it| Share::Part(it.exact_share), branch_and_cut::start::<0>),
        turns(BRANCH_AND_CUT, branch_and_cut::has_spare_core::<1>, |it| Share::Part(it.exact_share), branch_and_cut::start::<1>).part(RIVALS),
        turns(BRANCH_AND_CUT, branch_and_cut::has_spare_core::<2>, |it| Share::Part(it.exact_share), branch_and_cut::start::<2>).part(RIVALS),
        turns(BRANCH_AND_CUT, branch_and_cut::has_spare_core::<3>, |it| Share::Part(it.exact_share), branch_and_cut::start::<3>).part(RIVALS),
        turns(SAT, spanning::applies, |it| Share::Part(it.spanning_share), sat::start::<true>),
        turns(SAT, |task, it| has_target(task, it) && !spanning::applies(task, it) && sat::is_tight(task, it), |it| Share::Part(it.tight_sat_share), sat::start::<true>),
        turns(SAT, |task, it| has_target(task, it) && !sat::is_tight(task, it), |it| Share::Part(it.sat_share), sat::start::<false>),
        turns(SAT, |task, it| sat::bounds_blocks(task, it) && sat::is_tight(task, it), |it| Share::Part(it.tight_sat_share), sat::start_on_blocks::<true>),
        turns(SAT, |task, it| sat::bounds_blocks(task, it) && !sat::is_tight(task, it), |it| Share::Part(it.sat_share), sat::start_on_blocks::<false>),
        turns(ROTATIONS, spanning::may_rotate, |it| Share::Part(it.rotations_share), spanning::start_rotations),
        turns(EXCHANGE, is_bracketed, |it| Share::Part(it.exchange_share), exchange::start),
        turns(REROUTE, has_target, |it| Share::Part(it.reroute_share), reroute::start),
        turns(DP, has_target, |it| Share::Part(it.table_share), dp::start_table),
        turns(DP, wants_all_lengths, |it| Share::Part(it.whole_table_share), dp::start_table),
        turns(BOUNDS, cases::applies, |it| Share::Part(it.cases_share), cases::start).part("bounds: cases"),
        turns(DFS, has_target, |it| Share::Part(it.dfs_share), dfs::start),
        turns(DFS, dfs::has_to_bound, |it| Share::Part(it.exact_share), dfs::start),
        Row { name: None, ..turns(REROUTE, wants_all_lengths, |it| Share::Part(it.exact_share), descent::start).part("descent") },
    ],
];

const RIVALS: &str = "branch-and-cut: rival trees";

fn is_bracketed(task: &Task, _: &Params) -> bool {
    task.is_bracketed()
}

fn has_target(task: &Task, _: &Params) -> bool {
    task.target().is_some()
}

fn has_longer_walk(task: &Task, _: &Params) -> bool {
    task.target().is_some_and(|steps| task.record.lower() > steps)
}

fn wants_all_lengths(task: &Task, _: &Params) -> bool {
    task.question == Question::AllLengths
}

const fn once(name: Name, applies: Applies, run: fn(&Task, &Budget) -> Result<()>) -> Row {
    Row { name: Some(name), part: None, applies, work: Work::Once(run) }
}

const fn turns(name: Name, applies: Applies, share: fn(&Params) -> Share, start: Start) -> Row {
    Row { name: Some(name), part: None, applies, work: Work::Turns(share, start) }
}

impl Row {
    const fn part(self, part: &'static str) -> Self {
        Self { part: Some(part), ..self }
    }

    fn start<'a>(&self, task: &'a Task<'a>, params: &Params) -> (Box<dyn Method + 'a>, Share) {
        match self.work {
            Work::Once(run) => {
                let step =
                    move |budget: &Budget| run(task, budget).map(|()| super::schedule::Step::Done);
                (Box::new(step), Share::Whole)
            }
            Work::Turns(share, start) => (start(task), share(params)),
        }
    }
}

/// Works on `task` until it is answered. Otherwise it gives the reason why it is not.
pub(super) fn run(task: &Task, budget: &Budget) -> Result<Option<Stop>> {
    let outcome = run_rounds(task, budget);
    task.efforts().iter().for_each(|&effort| budget.report(Progress::Spent(effort)));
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
        let is_due = |row: &&Row| {
            row.name.is_none_or(|name| task.allows(name)) && (row.applies)(task, params)
        };
        let rows: Vec<_> = round.iter().filter(is_due).collect();
        let count = |number: usize, work| {
            for method in rows[number].name.map(|name| name.0).into_iter().chain(rows[number].part)
            {
                task.count(Effort { method, turns: 1, work, ..Effort::default() });
            }
        };
        let race = Race {
            first_turn: first_turn(task, params),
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

/// The work of a method's first turn, for each share.
pub(super) fn first_turn(task: &Task, params: &Params) -> u64 {
    params.first_turn.max(params.first_turn_per_vertex * task.region.graph.vertex_count() as u64)
}
