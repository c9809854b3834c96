//! `auto`: all methods on one graph, around one record of the best walk and the best bound.
//!
//! A `Task` is a question with all that is known about it. The `table` says which methods apply to it
//! and when, the scheduler gives them turns, and each is a small module of `method`.

mod blocks;
mod method;
mod record;
mod schedule;
mod settings;
mod table;
mod task;
#[cfg(test)]
mod tests;

use settings::{BOUNDS, DFS};
pub use settings::{Name, Settings};
use task::{Question, Task};

use crate::answer::{Answer, Decision, Longest, Refutation};
use crate::budget::{Budget, Quota};
use crate::control::Progress;
use crate::enumerate::Backtracking;
use crate::graph::{Graph, Region, Vertex};
use crate::halt::{Halt, Result};

/// The method of an answer that no one method gave.
const NAME: &str = "auto";

/// What the caller knows already. Nobody is told of it again.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    /// A walk to start from, as vertices of the given graph.
    pub path: Option<&'a [Vertex]>,
    /// The moves of a shortest walk. It is used only with a `path`.
    pub shortest: Option<u32>,
    /// No walk is longer.
    pub upper_bound: Option<u32>,
}

/// Whether `graph` has a walk of `steps` moves. A limit gives [`Decision::Unknown`].
pub fn decide(graph: Graph, steps: u64, settings: Settings, budget: &Budget) -> Result<Answer> {
    let answer = || {
        if let Some(answer) = probe(&graph, steps, settings, budget)? {
            return Ok(answer);
        }
        let Some(region) = Region::within_reach(graph, steps, budget)? else {
            return Ok(Answer::new(
                settings.credit(BOUNDS).0,
                Decision::No(Refutation::Unreachable),
            ));
        };
        decide_in(&region, steps, Known::default(), settings, budget)
    };
    answer().or_else(|halt| match halt {
        Halt::Stopped(stop) => Ok(Answer::new(NAME, stop.into())),
        halt => Err(halt),
    })
}

/// A short walk in a huge graph is mostly found in less time than the region is.
fn probe(graph: &Graph, steps: u64, settings: Settings, budget: &Budget) -> Result<Option<Answer>> {
    if !settings.allows(DFS) || steps > (graph.vertex_count() / budget.params.short_ratio) as u64 {
        return Ok(None);
    }
    let length = steps as u32..=steps as u32;
    let search = Backtracking::new(graph, length, budget.params.widest_probe, budget)?;
    if let Some(shortest) = search.shortest().filter(|&shortest| steps < shortest.into()) {
        return Ok(Some(Answer::new(DFS.0, Decision::No(Refutation::TooFar(shortest)))));
    }
    let quota =
        Quota::within(budget, budget.params.probe_work * steps + 2 * graph.vertex_count() as u64);
    match search.run(&Budget { quota: Some(&quota), ..*budget }, |_| true) {
        Ok(Some(path)) => {
            budget.report(Progress::Walk { moves: steps, method: DFS.0 });
            Ok(Some(Answer::new(DFS.0, Decision::Yes(path))))
        }
        // The bounds will give a better reason than that the search found nothing.
        Ok(None) | Err(Halt::EndOfTurn) => Ok(None),
        Err(halt) => Err(halt),
    }
}

/// As [`decide`], for a caller that has made the region itself.
pub fn decide_in(
    region: &Region,
    steps: u64,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Answer> {
    // No graph has a walk of `u32::MAX` moves, nor of more.
    let steps = steps.try_into().unwrap_or(u32::MAX);
    let budget = &budget.without(region.bytes());
    let task = Task::new(region, Question::Exactly(steps), known, settings, budget)?;
    let stop = table::run(&task, budget)?;
    let (method, decision) = match (task.decision(steps)?, stop) {
        (Some((method, decision)), _) => (method.0, decision),
        (None, stop) => {
            let stop = stop.ok_or_else(|| Halt::internal("the methods ended with no answer"))?;
            // A longer walk says nothing of T, and neither does its bound.
            let (lower, upper) = (task.record.lower(), task.record.upper());
            let longest_found = Some(lower).filter(|_| lower < steps);
            let upper_bound = if region.is_partial { known.upper_bound } else { Some(upper) };
            (
                NAME,
                Decision::Unknown {
                    stop,
                    longest_found,
                    upper_bound: longest_found.and(upper_bound),
                },
            )
        }
    };
    Ok(Answer::new(method, decision))
}

/// A longest walk. At a limit, it gives the best walk found and an upper bound.
pub fn longest(graph: Graph, known: Known, settings: Settings, budget: &Budget) -> Result<Longest> {
    let find = || {
        let Some(region) = Region::of(graph, budget)? else {
            return Ok(Longest { method: settings.credit(BOUNDS).0, ..Longest::default() });
        };
        let budget = &budget.without(region.bytes());
        let task = Task::new(&region, Question::Longest, known, settings, budget)?;
        let stop = table::run(&task, budget)?;
        let best = task.record.best();
        let method = if stop.is_some() { NAME } else { best.latest.0 };
        Ok(Longest {
            path: Some(region.path(&best.walk)?),
            upper_bound: Some(best.upper),
            stop,
            method,
        })
    };
    find().or_else(|halt| match halt {
        Halt::Stopped(stop) => {
            let (path, upper_bound) = (known.path.map(<[_]>::to_vec), known.upper_bound);
            Ok(Longest { path, upper_bound, stop: Some(stop), method: NAME })
        }
        halt => Err(halt),
    })
}

/// Every length that a walk has, ascending.
pub fn lengths(
    graph: Graph,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let Some(region) = Region::of(graph, budget)? else { return Ok(Vec::new()) };
    let budget = &budget.without(region.bytes());
    let task = Task::new(&region, Question::AllLengths, known, settings, budget)?;
    match table::run(&task, budget)? {
        Some(stop) => Err(stop.into()),
        None => task.lengths(),
    }
}
