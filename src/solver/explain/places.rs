//! Finds a required place that cannot be reached, or not in time, by the distances between places.

use tempter_engine::breadth_first;

use crate::budget::{Budget, Pace, Quota};
use crate::error::SolveError;
use crate::maze::{Graph, GraphCase, Vertex};

/// The searches get this much work: a few floods of a million vertices.
const WORK: u64 = 100_000_000;

/// A place, and the number of moves after which it is due, if it has one.
type Call = (Vertex, Option<u64>);

/// The first such place, and a sentence about it.
pub(super) fn missed(case: &GraphCase, budget: &Budget) -> Option<(Vertex, String)> {
    let (visits, quota) = (case.graph.visits(), Quota::within(budget, WORK));
    let budget = &Budget { quota: Some(&quota), ..*budget };
    let timed = visits.at.iter().map(|&(time, place)| (place, Some(time))).collect();
    let ordered = visits.via.iter().filter(|_| visits.in_order).map(|&it| (it, None)).collect();
    let alone = visits.places().map(|place| vec![(place, None)]);
    let mut routes = [timed, ordered].into_iter().chain(alone);
    routes.find_map(|route| follow(case, &route, budget).transpose())?.ok()
}

/// Goes from the start to each place of a `route` in turn and on to the door, by shortest ways.
fn follow(
    GraphCase { graph, steps }: &GraphCase,
    route: &[Call],
    budget: &Budget,
) -> Result<Option<(Vertex, String)>, SolveError> {
    let (ends, Some(&(first, _))) = (graph.ends(), route.first()) else { return Ok(None) };
    let name = |place| match graph.cell(place) {
        Some(cell) => format!("cell {cell}"),
        None => format!("vertex {:?}", graph.name(place).to_string()),
    };
    let blame = |place, fault| Ok(Some((place, format!("the required {} {fault}", name(place)))));
    let origin = ends.fixed_start().unwrap_or(first);
    let (mut here, mut time, has_colours) = (origin, 0, graph.size().is_some());
    for &(place, due) in route {
        let Some(moves) = distance(graph, here, |at| at == place, budget)? else {
            return blame(place, format!("cannot be reached from {}", name(here)));
        };
        let (soonest, latest) = (moves.saturating_add(time), due.unwrap_or(*steps));
        if latest > *steps {
            return blame(place, format!("is due after {latest} moves, and T is only {steps}"));
        } else if soonest > latest {
            let count = format!("from {} it takes until move {soonest}, not {latest}", name(here));
            return blame(place, format!("cannot be reached in time: {count}"));
        } else if has_colours && due.is_some() && moves > 0 && (latest - soonest) % 2 == 1 {
            let colour =
                format!("after {} it has the wrong colour of the checkerboard", name(here));
            return blame(place, format!("cannot be reached at move {latest}: {colour}"));
        }
        (here, time) = (place, due.unwrap_or(soonest));
    }
    let is_end = |at| {
        if ends.is_tour() { at == origin } else { ends.doors().is_empty() || ends.is_door(at) }
    };
    let can_begin = ends.fixed_start().is_none_or(|start| start == here);
    let is_passed = if ends.is_tour() { *steps > 2 } else { !can_begin && !is_end(here) };
    match distance(graph, here, is_end, budget)? {
        None => blame(here, "has no way on to where the walk must end".into()),
        Some(moves) if moves > steps - time => {
            let least = u128::from(time) + u128::from(moves);
            let count = format!("such a walk has at least {least} moves");
            blame(here, format!("cannot be visited in time: {count}"))
        }
        _ if is_passed && graph.neighbours(here).nth(1).is_none() => {
            blame(here, "is a dead end".into())
        }
        _ => Ok(None),
    }
}

/// The fewest moves from a vertex to a goal. No walk goes on from a door.
fn distance(
    graph: &Graph,
    from: Vertex,
    is_goal: impl Fn(Vertex) -> bool,
    budget: &Budget,
) -> Result<Option<u64>, SolveError> {
    budget.afford(9 * graph.vertex_bound() as u64)?;
    let (mut is_seen, mut pace) = (vec![false; graph.vertex_bound()], Pace::new(budget));
    // Many short searches must run out of work too.
    budget.charge(100 + is_seen.len() as u64 / 16);
    budget.poll()?;
    let onward = |here| {
        let is_move =
            move |&next: &Vertex| !graph.ends().is_door(here) && graph.has_edge(here, next);
        graph.neighbours(here).filter(is_move)
    };
    let enter = |at: Vertex, _| !std::mem::replace(&mut is_seen[at.index()], true);
    for (at, moves) in breadth_first(from, onward, enter) {
        if is_goal(at) {
            return Ok(Some(moves.into()));
        }
        pace.spend(5 * graph.neighbours(at).count())?;
    }
    Ok(None)
}
