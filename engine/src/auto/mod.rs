//! `auto`: all methods on one graph, around one record of the best walk and the best bound.
//!
//! A `Task` is a question with all that is known about it. The `table` says which methods apply to it
//! and when, the scheduler gives them turns, and each is a small module of `method`.

mod blocks;
mod cycles;
mod free_ends;
mod method;
mod need;
mod record;
mod schedule;
mod settings;
mod subproblem;
mod table;
mod task;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use cycles::{heaviest_cycle, off_period};
pub use settings::Settings;
pub use task::Known;
use task::{Question, Task};

use crate::answer::{Answer, Decision, Heaviest};
use crate::backtracking::Backtracking;
use crate::budget::Budget;
use crate::control::Progress;
use crate::dp::Acyclic;
use crate::graph::{Graph, NO_WALK, Region, Requirements, Vertex, Weight, moves};
use crate::halt::{Halt, Result, unless_local};
use crate::method::Method;
use crate::reason::Reason;

/// Whether `graph` has a walk of `steps` moves. A limit gives [`Decision::Unknown`], or
/// [`Halt::Stopped`] if nothing was found out yet.
pub fn decide(
    graph: Graph,
    steps: u64,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Answer> {
    if known.path.is_none()
        && let Some(answer) = probe(&graph, steps, settings, budget)?
    {
        return Ok(answer);
    }
    if let Some((lengths, walk)) =
        if_acyclic(&graph, settings, budget, |it| it.lengths(moves(steps), budget))?
    {
        let no = || Decision::No(Reason::not_among(&lengths, steps));
        let decision = if walk.is_empty() { no() } else { Decision::Yes(graph.path(&walk)?) };
        return Ok(Answer::new(Method::Dp, decision));
    }
    let can_cut = graph.is_free != [false; 2] && graph.requirements == Requirements::default();
    if can_cut
        && (3..graph.most_moves().into()).contains(&steps)
        && settings.allows(Method::BranchAndCut)
    {
        return decide_by_cutting(graph, steps as u32, settings, budget);
    }
    match Region::within_reach(graph, steps, budget)? {
        Some(region) => decide_in(&region, steps, known, settings, budget),
        None => Ok(Answer::new(settings.credit(Method::Bounds), Decision::No(Reason::Unreachable))),
    }
}

/// A walk of `steps` moves, if there is one, as a step towards another answer. No observer is told of it.
pub fn find(graph: Graph, steps: u64, budget: &Budget) -> Result<Option<Vec<Vertex>>> {
    let unwatched = &Budget { observer: None, ..*budget };
    match decide(graph, steps, Known::default(), Settings::default(), unwatched)?.decision {
        Decision::Yes(path) => Ok(Some(path)),
        Decision::No(_) => Ok(None),
        Decision::Unknown { stop, .. } => Err(stop.into()),
    }
}

/// With a free end, any walk that is long enough can be cut down to `steps` moves.
fn decide_by_cutting(
    graph: Graph,
    steps: u32,
    settings: Settings,
    budget: &Budget,
) -> Result<Answer> {
    let (is_door_free, wanted) = (graph.is_free[1], Weight::from(steps));
    let found = heaviest(graph, wanted..=wanted, Known::default(), settings, budget)?;
    let decision = match (found.path, found.stop) {
        (Some(mut path), _) if found.weight >= wanted => {
            let first = if is_door_free { steps as usize } else { 1 };
            path.drain(first..first + (found.weight - wanted) as usize);
            Decision::Yes(path)
        }
        _ if found.upper_bound == NO_WALK => Decision::No(Reason::Unreachable),
        _ if found.upper_bound < wanted => {
            Decision::No(Reason::NoneLongerThan(found.upper_bound as u64))
        }
        (_, stop) => {
            let stop = stop.ok_or_else(|| Halt::internal("the methods ended with no answer"))?;
            let [longest_found, upper_bound] =
                [found.weight, found.upper_bound].map(|it| it.try_into().ok());
            Decision::Unknown { stop, longest_found, upper_bound }
        }
    };
    Ok(Answer::new(found.method, decision))
}

/// What `solve` makes of `graph`, if that is acyclic and there is memory enough.
fn if_acyclic<T>(
    graph: &Graph,
    settings: Settings,
    budget: &Budget,
    solve: impl FnOnce(Acyclic) -> Result<T>,
) -> Result<Option<T>> {
    let acyclic = settings.allows(Method::Dp).then(|| Acyclic::of(graph, budget)).transpose()?;
    acyclic.flatten().map_or(Ok(None), |acyclic| unless_local(solve(acyclic)))
}

/// A short walk in a huge graph is mostly found in less time than the region is.
fn probe(graph: &Graph, steps: u64, settings: Settings, budget: &Budget) -> Result<Option<Answer>> {
    if !settings.allows(Method::Dfs)
        || steps > (graph.vertex_count() / budget.params.short_ratio) as u64
    {
        return Ok(None);
    }
    let length = steps as u32..=steps as u32;
    let search = Backtracking::new(graph, length, budget.params.widest_probe, budget)?;
    if let Some(shortest) = search.shortest().filter(|&shortest| steps < shortest.into()) {
        return Ok(Some(Answer::new(Method::Dfs, Decision::No(Reason::TooFar(shortest.into())))));
    }
    let work = budget.params.probe_work * steps + 2 * graph.vertex_count() as u64;
    // If there is no walk, the bounds will give a better reason than that the search found nothing.
    let found = budget.try_for(work, |budget| search.run(budget, |_| true))?;
    let Some(path) = found.flatten() else { return Ok(None) };
    budget.report(Progress::Walk { moves: steps, method: Method::Dfs.name() });
    Ok(Some(Answer::new(Method::Dfs, Decision::Yes(path))))
}

fn decide_in(
    region: &Region,
    steps: u64,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Answer> {
    let (steps, budget) = (moves(steps), &budget.without(region.graph.bytes()));
    let task = Task::new(region, Question::Exactly(steps), &known, settings, budget)?;
    let stop = table::run(&task, budget)?;
    if let Some(answer) = task.answer(steps)? {
        return Ok(answer);
    }
    let stop = stop.ok_or_else(|| Halt::internal("the methods ended with no answer"))?;
    let best = task.record.best();
    // A longer walk says nothing of T, and neither does its bound.
    let longest_found = u32::try_from(best.lower).ok().filter(|&lower| lower < steps);
    let upper_bound = if region.is_partial { known.upper_bound } else { Some(best.upper as u32) };
    let upper_bound = longest_found.and(upper_bound);
    Ok(Answer::new(best.latest, Decision::Unknown { stop, longest_found, upper_bound }))
}

/// A heaviest walk, which without weights is a longest. At a limit, it gives the best walk found and an
/// upper bound. It may also end once the bound is below the `wanted` range, or a walk reaches its end.
pub fn heaviest(
    graph: Graph,
    wanted: RangeInclusive<Weight>,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Heaviest> {
    // To rule out going there and back would bar most methods, and is seldom needed.
    let is_split = graph.is_split;
    let spare = (is_split && graph.is_weighted()).then(|| graph.clone());
    let found = heaviest_path(graph, &wanted, &known, settings, budget)?;
    match spare {
        _ if !is_split || found.path.as_ref().is_none_or(|path| path.len() > 3) => Ok(found),
        Some(mut graph) if found.stop.is_none() && found.upper_bound >= *wanted.start() => {
            graph.requirements.moves =
                Some(3..=graph.requirements.moves.map_or(u32::MAX, |it| *it.end()));
            heaviest_path(graph, &wanted, &known, settings, budget)
        }
        _ => Ok(Heaviest { path: None, weight: NO_WALK, ..found }),
    }
}

/// As [`heaviest`], but the path may be one that only goes there and back.
fn heaviest_path(
    mut graph: Graph,
    wanted: &RangeInclusive<Weight>,
    known: &Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Heaviest> {
    if let Some(walk) = if_acyclic(&graph, settings, budget, |it| it.heaviest(budget))? {
        let path = (!walk.is_empty()).then(|| graph.path(&walk)).transpose()?;
        let weight = path.as_ref().map_or(NO_WALK, |_| graph.total_weight(&walk));
        return Ok(Heaviest { path, weight, upper_bound: weight, ..Heaviest::none(Method::Dp) });
    }
    let is_gainful = graph.is_plain() && graph.edges().all(|edge| graph.weight(edge) >= 0);
    if graph.is_free != [false; 2] && is_gainful && settings.allows(Method::Kernel) {
        // In a huge graph that would take seconds, with no walk to show for them.
        let may_solve = settings.allows(Method::BranchAndCut)
            && graph.vertex_count() <= budget.params.many_vertices;
        graph = graph.without(&free_ends::needless_edges(&graph, may_solve, budget)?);
    }
    let Some(region) = Region::of(graph, budget)? else {
        return Ok(Heaviest::none(settings.credit(Method::Bounds)));
    };
    let (budget, [lightest, _]) =
        (&budget.without(region.graph.bytes()), region.graph.weight_range());
    let lightest = if region.graph.is_split && !region.graph.is_weighted() { 3 } else { lightest };
    let question = Question::Heaviest([lightest.max(*wanted.start()), *wanted.end()]);
    let task = Task::new(&region, question, known, settings, budget)?;
    let stop = table::run(&task, budget)?;
    let best = task.record.best();
    let path = (!best.walk.is_empty()).then(|| region.path(&best.walk)).transpose()?;
    let upper_bound = if best.upper < lightest { NO_WALK } else { best.upper };
    let (weight, method, bounder) = (best.lower, best.latest, best.bounder);
    Ok(Heaviest { path, weight, upper_bound, stop, method, bounder })
}

/// Every length that a walk has, ascending.
pub fn lengths(
    graph: Graph,
    known: Known,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<u32>> {
    if let Some((lengths, _)) = if_acyclic(&graph, settings, budget, |it| it.lengths(0, budget))? {
        return Ok(lengths);
    }
    let Some(region) = Region::of(graph, budget)? else { return Ok(Vec::new()) };
    let budget = &budget.without(region.graph.bytes());
    let task = Task::new(&region, Question::AllLengths, &known, settings, budget)?;
    match table::run(&task, budget)? {
        Some(stop) => Err(stop.into()),
        None => task.lengths(),
    }
}
