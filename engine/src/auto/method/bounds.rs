//! The bounds that take no search.

use super::is_large;
use crate::auto::blocks::subproblems;
use crate::auto::schedule::{Step, Worker};
use crate::auto::task::{Matched, Task};
use crate::bounds::{Residues, TwoMatching, colour_bound, price_bound};
use crate::budget::Budget;
use crate::halt::Result;
use crate::method::Method;
use crate::reason::Reason;

pub fn colours(task: &Task, _: &Budget) -> Result<()> {
    colour_bound(task.region).map_or(Ok(()), |upper| task.tighten(Method::Bounds, upper))
}

/// Whether each move costs something or nothing, so that the heaviest walk is a shortest path.
pub fn has_only_costs(task: &Task) -> bool {
    task.region.graph.weight_range()[1] == 0
}

pub fn shortest_path(task: &Task, budget: &Budget) -> Result<()> {
    let (graph, walk) = (&task.region.graph, task.region.graph.cheapest_walk(budget)?);
    let used = graph.mark(&walk);
    task.offer(Method::Bounds, &graph.walk_along(|edge| used[edge]).unwrap_or_default())?;
    task.tighten(Method::Bounds, graph.total_weight(&walk))
}

/// The matching bound, only as far as it takes to tell whether it is below T.
pub fn matching_up_to_target(task: &Task, budget: &Budget) -> Result<()> {
    let Some(mut matching) = TwoMatching::new(task.region, &task.record.walk()) else {
        return Ok(());
    };
    task.tighten(Method::Bounds, matching.bound(task.target(), budget)?)
}

/// Whether to work out the matching in full: for its bound on the longest walk, or because its duals
/// give the linear program of a large graph a good start.
pub fn wants_whole_matching(task: &Task) -> bool {
    is_large(task) || task.is_bracketed() && task.target().is_none()
}

/// Works out the matching in full, unless that is done.
pub fn whole_matching(task: &Task, budget: &Budget) -> Result<()> {
    let (graph, walk) = (&task.region.graph, task.record.walk());
    let doubled = || lacks_colours(task).then(|| TwoMatching::doubled(graph, &walk));
    if task.matched.get().is_none()
        && let Some(mut matching) =
            TwoMatching::new(task.region, &walk).filter(|_| !graph.is_directed).or_else(doubled)
    {
        let upper = matching.bound(None, budget)?;
        if task.allows(Method::Bounds) {
            task.tighten(Method::Bounds, upper)?;
        }
        task.matched
            .get_or_init(|| Matched { prices: matching.prices(), edges: matching.into_edges() });
    }
    Ok(())
}

/// Whether there are no colours to count, so that the matching is the only quick bound. It then comes
/// before the slower ways to a walk. A walk through every vertex has methods of its own.
pub fn wants_early_matching(task: &Task) -> bool {
    task.is_bracketed() && lacks_colours(task)
}

fn lacks_colours(task: &Task) -> bool {
    let graph = &task.region.graph;
    graph.is_directed || !task.region.has_parity() && task.least() < graph.weight_range()[1]
}

/// Bounds each block by prices, which start from those of the matching.
pub fn prices(task: &Task, budget: &Budget) -> Result<()> {
    let (mut upper, slack) = (0, task.record.upper() - task.record.lower());
    for block in subproblems(task, budget)? {
        let guess =
            |at| 0.5 + task.matched.get().map_or(0.0, |it| it.prices[block.kernel.origins[at]]);
        let lower = (block.record.upper() - slack).min(task.record.lower());
        let priced = price_bound(&block.kernel.graph, guess, lower, budget)?;
        block.record.tighten(Method::Bounds, priced)?;
        upper += block.record.upper();
    }
    task.tighten(Method::Bounds, upper)
}

/// Finds the remainders that lengths can have. From now on, each bound is rounded down to one.
pub fn residues(task: &Task, budget: &Budget) -> Result<()> {
    let residues = Residues::of_chain(task.blocks(budget)?, budget)?;
    let residues = task.residues.get_or_init(|| residues);
    match task.target() {
        Some(steps)
            if residues.period != 0 && !(steps - task.shortest).is_multiple_of(residues.period) =>
        {
            task.refute(Method::Bounds, Reason::Period(residues.period.into()))
        }
        Some(steps)
            if residues.round_down(steps) < steps
                && steps <= task.round_down(task.record.upper() as u32) =>
        {
            task.refute(Method::Bounds, Reason::Residue(residues.modulus().into()))
        }
        _ => task.tighten(Method::Bounds, task.record.upper()),
    }
}

/// Gives turns to the caller's bound on other walks, such as the cycles that miss this anchor.
pub fn start_beside<'a>(task: &'a Task<'a>) -> Box<dyn Worker + 'a> {
    Box::new(move |budget: &Budget| {
        let least = task.least().max(task.record.lower() + 1);
        let has_worked = task.beside.map_or(Ok(false), |work| work(least, budget))?;
        Ok(if has_worked { Step::Continue } else { Step::Wait })
    })
}
