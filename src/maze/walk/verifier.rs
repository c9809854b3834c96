//! The rules of a walk. Every walk, in a maze or in any other graph, passes through [`check`].

use itertools::{Either, Itertools};
use rustc_hash::FxHashMap;

use super::WalkError;
use crate::maze::{Cell, Door, Ends, Graph, Vertex};

/// A vertex as an error gives it: its cell on a grid, and otherwise its name.
pub(super) type Label = Either<Cell, String>;

/// Whether going from `first` through `rest` is a walk of `steps` moves with these `ends`.
///
/// The graph comes as functions, so that a maze can answer from its bit board. `follow` fails
/// unless an edge leads from one vertex to the other. `enter` says whether a vertex is new.
#[inline]
pub(super) fn check(
    ends: &Ends,
    steps: u64,
    (first, rest): (Vertex, impl ExactSizeIterator<Item = Vertex>),
    mut follow: impl FnMut(Vertex, Vertex) -> Result<(), WalkError>,
    mut enter: impl FnMut(Vertex) -> bool,
    label: impl Fn(Vertex) -> Label,
) -> Result<(), WalkError> {
    let broken = WalkError::InGraph;
    if rest.len() as u64 != steps {
        return Err(WalkError::Length { found: rest.len() as u64, wanted: steps });
    }
    if ends.fixed_start().is_some_and(|start| start != first) {
        let elsewhere = |name| broken(format!("it begins at {name}, not at the start"));
        return Err(label(first).either(WalkError::Jumps, elsewhere));
    }
    // A tour enters its start with its last move.
    if !ends.is_tour() {
        enter(first);
    }
    let mut here = first;
    for next in rest {
        follow(here, next)?;
        // A walk that passes its only door cannot end there, which is reported below.
        if matches!(ends.door, Door::OneOf(_)) && ends.is_door(here) {
            return Err(broken(format!("it goes on from the door {}", label(here))));
        }
        if !enter(next) {
            let twice = |name| broken(format!("it enters {name} twice"));
            return Err(label(next).either(WalkError::Revisits, twice));
        }
        here = next;
    }
    match ends.door {
        Door::Tour if here != first => {
            Err(broken(format!("it ends at {}, not at its start", label(here))))
        }
        Door::At(_) | Door::OneOf(_) if !ends.is_door(here) => {
            let elsewhere = |name| broken(format!("it ends at {name}, not at a door"));
            Err(label(here).either(WalkError::EndsAt, elsewhere))
        }
        _ if steps == 0 => Err(broken("it has no move".into())),
        _ => Ok(()),
    }
}

/// The rules that only a [`Graph`] can have, for a `walk` that has passed [`check`].
pub(super) fn check_rules(graph: &Graph, walk: &[Vertex]) -> Result<(), WalkError> {
    let (name, visits, steps) =
        (|vertex| graph.name(vertex), graph.visits(), walk.len() as u64 - 1);
    let broken = |fault: String| Err(WalkError::InGraph(fault));
    if graph.ends().is_tour() && steps == 2 && !graph.ways(walk[0], walk[1]).is_tour() {
        return broken("it only goes along an edge and back".into());
    }
    if graph.weights().is_some_and(|weights| !weights.steps.contains(&steps)) {
        return broken(format!("it has {steps} moves, which is outside the range"));
    }
    let next: FxHashMap<_, _> =
        walk.iter().take_while(|_| graph.has_visits()).tuple_windows().collect();
    let is_missed = |place: &&Vertex| !next.contains_key(place) && walk.last() != Some(place);
    if let Some(&place) = visits.via.iter().find(is_missed) {
        return broken(format!("it does not visit {}", name(place)));
    }
    let mut rest = walk.iter();
    if let Some(&place) = visits.via.iter().find(|&it| visits.in_order && !rest.contains(it)) {
        return broken(format!("it visits {} too early", name(place)));
    }
    let stands_on = |time: u64| walk.get(usize::try_from(time).ok()?);
    if let Some(&(time, place)) = visits.at.iter().find(|(time, at)| stands_on(*time) != Some(at)) {
        return broken(format!("it is not at {} after {time} moves", name(place)));
    }
    let goes = |from, to| next.get(from) == Some(&to);
    let takes = |a, b| goes(a, b) || goes(b, a) && graph.ways(*a, *b).is_edge;
    match visits.edges.iter().find(|[a, b]| !takes(a, b)) {
        Some(&[from, to]) => broken(format!("it does not go from {} to {}", name(from), name(to))),
        None => Ok(()),
    }
}
