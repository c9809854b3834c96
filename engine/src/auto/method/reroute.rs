//! Rerouting, which alone of the local searches can aim at one length.

use crate::auto::schedule::{Step, Worker};
use crate::auto::task::{Finding, Task};
use crate::budget::Budget;
use crate::graph::Edge;
use crate::halt::{Result, started};
use crate::method::Method;
use crate::primal::first;
use crate::primal::reroute::Reroute;

/// Whether there is no walk yet, or one that a depth-first tree may better by far. In a grid, detours do.
pub fn wants_first_walk(task: &Task) -> bool {
    task.is_bracketed()
        && !(task.region.is_grid && task.region.graph.is_plain() && task.record.moves() > 0)
}

pub fn offer_first_walk(task: &Task, budget: &Budget) -> Result<()> {
    let graph = &task.region.graph;
    let build = if graph.is_plain() { first::deep_walk } else { first::by_legs };
    let mut walk = build(graph, budget)?;
    // Where only some lengths count, the exact methods can take long to find any walk at all.
    if let Some(moves) = graph.requirements.moves.as_ref().filter(|_| !walk.is_empty()) {
        let goal = (walk.len() as u32).min(*moves.end()).max(*moves.start());
        let mut reroute = Reroute::new(graph, &walk, task.settings.seed, budget)?;
        reroute.approach(goal, budget.params.restart_patience, budget)?;
        walk = reroute.edges();
    }
    let used = graph.mark(&walk);
    // For one T, a walk that is too long is of less use than a short one.
    let is_of_use = |walk: &Vec<Edge>| {
        task.record.moves() == 0 || task.target().is_none_or(|steps| walk.len() <= steps as usize)
    };
    let walk = graph.walk_along(|edge| used[edge]).filter(is_of_use);
    task.offer(Method::Reroute, &walk.unwrap_or_default())
}

/// Lengthens the best walk by detours, for as long as that is quick.
pub fn fill(task: &Task, budget: &Budget) -> Result<()> {
    fill_beside(task, Method::Reroute, &task.record.walk(), budget)
}

/// Offers a `walk` that `finder` built from nothing, and fills the floor beside it.
pub fn offer_filled(task: &Task, finder: Method, walk: &[Edge], budget: &Budget) -> Result<()> {
    task.offer(finder, walk)?;
    if task.is_bracketed() && task.allows(Method::Reroute) {
        fill_beside(task, finder, walk, budget)?;
    }
    Ok(())
}

fn fill_beside(task: &Task, finder: Method, walk: &[Edge], budget: &Budget) -> Result<()> {
    let mut reroute = Reroute::new(&task.region.graph, walk, task.settings.seed, budget)?;
    let outcome = reroute.approach_quickly(task.goal_moves(), budget);
    task.offer_if_better(finder, reroute.length(), || reroute.edges())?;
    outcome.map(drop)
}

/// Cuts the best walk down to T. Its finder did the hard part, and is named for it.
pub fn shorten(task: &Task, budget: &Budget) -> Result<()> {
    let mut reroute =
        Reroute::new(&task.region.graph, &task.record.walk(), task.settings.seed, budget)?;
    if reroute.approach(task.goal_moves(), budget.params.shortening_patience, budget)? {
        let finder = task.record.best().finder;
        task.settle(finder, Finding::Walk(reroute.edges()))?;
    }
    Ok(())
}

/// It aims at one T. Where exchanges cannot keep the rules, it also aims at the longest walk.
pub fn applies(task: &Task) -> bool {
    task.target().is_some() || task.is_bracketed() && task.region.graph.is_directed
}

/// Keeps rerouting towards the goal. Where that is stuck, it starts again from the best walk, if that is too
/// long, and every other time from a shortest one.
pub fn start<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    let (graph, steps) = (&task.region.graph, task.goal_moves());
    let (mut current, mut restarts) = (None::<Reroute>, 0u64);
    Box::new(move |budget: &Budget| {
        let (params, lower) = (budget.params, task.record.moves());
        if lower == 0 {
            return Ok(Step::Wait);
        }
        let start = || Reroute::new(graph, &task.record.walk(), !task.settings.seed, budget);
        let walk = started(&mut current, start)?;
        if lower > steps && lower > walk.longest() {
            walk.restart(&task.record.walk(), budget)?;
        }
        let outcome = walk.approach(steps, params.restart_patience, budget);
        task.offer_if_better(Method::Reroute, walk.length(), || walk.edges())?;
        if outcome? {
            return task.offer(Method::Reroute, &walk.edges()).map(|()| Step::Done);
        }
        restarts += 1;
        // Only these two can show a hole, so without them nothing else would end the race.
        let is_lone =
            task.target().is_none() || !task.allows(Method::Dp) && !task.allows(Method::Dfs);
        if is_lone && restarts > params.most_lone_restarts {
            return Ok(Step::Done);
        }
        if lower > steps {
            let is_from_best = restarts.is_multiple_of(2) || !graph.is_plain();
            let first =
                if is_from_best { task.record.walk() } else { graph.direct_walk(budget)? };
            walk.restart(&first, budget)?;
        }
        Ok(Step::Continue)
    })
}
