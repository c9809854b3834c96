//! The reduction of walks that end elsewhere than they begin.
//!
//! A free start is a new vertex beside every vertex that a walk may begin at, and a free door
//! likewise. Of several doors, each edge gets a copy of its door to itself, and every copy lies
//! beside one new vertex: so no path passes through a door, and each walk is exactly one path. A directed
//! graph needs no copies for that.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::rules::is_reversible;
use super::{Colouring, Coverage, Part, Purpose, Reduction, colours, single};
use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Door, Graph, Start, Vertex};

/// `graph` has at most `most_edges`.
pub(super) fn reduce(
    graph: &Graph,
    lengths: &RangeInclusive<u64>,
    purpose: Purpose,
    most_edges: u64,
    budget: &Budget,
) -> Result<Part, SolveError> {
    let (ends, mut pace) = (graph.ends(), Pace::new(budget));
    let is_directed = !is_reversible(graph);
    let may_reverse = !is_directed && purpose != Purpose::Count;
    let steps =
        single(lengths).filter(|_| purpose != Purpose::Compare || graph.weights().is_some());
    let colours = steps.map(|steps| end_colours(graph, steps, may_reverse, budget)).transpose()?;
    let colours = colours.flatten();
    let mut reduced = Reduction::empty(graph, lengths.clone(), Coverage::All);
    let has_copies = matches!(ends.door, Door::OneOf(_)) && !is_directed;
    let is_kept = |&vertex: &Vertex| !(has_copies && ends.is_door(vertex));
    let numbers = reduced.add_all(graph.vertices().filter(is_kept));
    let mut edges = Vec::with_capacity(most_edges as usize);
    let number = |vertex: Vertex| numbers[vertex.index()];
    for high in graph.vertices().filter(is_kept) {
        pace.spend(4)?;
        let lows = graph.neighbours(high).take_while(|&low| low < high).filter(is_kept);
        edges.extend(lows.map(|low| [number(low), number(high)]));
    }

    let mut coverage = Coverage::All;
    let mut may_be = |end: usize, vertex: Vertex| {
        let Some((colouring, wanted)) = &colours else { return true };
        if colouring[vertex.index()] == Some(1 - wanted[end]) {
            coverage = Coverage::OneParity;
        }
        colouring[vertex.index()] == Some(wanted[end])
    };
    let start = match ends.start {
        Start::At(start) => number(start),
        Start::Any => {
            let source = reduced.add(None);
            let firsts = graph.vertices().filter(|&at| !ends.is_door(at) && may_be(0, at));
            edges.extend(firsts.map(|first| [number(first), source]));
            source
        }
    };
    let door = match &ends.door {
        Door::At(door) => number(*door),
        Door::OneOf(doors) => {
            let sink = reduced.add(None);
            for &door in doors.iter().filter(|&&door| may_be(1, door)) {
                edges.extend((!has_copies).then(|| [number(door), sink]));
                for before in graph.neighbours(door).filter(|&at| has_copies && !ends.is_door(at)) {
                    let copy = reduced.add(Some(door));
                    edges.extend([[number(before), copy], [sink, copy]]);
                }
            }
            sink
        }
        Door::Any | Door::Tour => {
            let sink = reduced.add(None);
            let lasts = graph.vertices().filter(|&at| ends.start != Start::At(at) && may_be(1, at));
            edges.extend(lasts.map(|last| [number(last), sink]));
            sink
        }
    };
    reduced.shift =
        [start, door].into_iter().filter(|&end| reduced.origin(end).is_none()).count() as u64;
    reduced.coverage = coverage;
    Ok(reduced.into_part(edges, [start, door], is_directed, budget)?)
}

/// The colour of each vertex of a bipartite graph, and those that the start and the door of a walk of T
/// moves have. A new vertex beside both colours would make odd cycles, and hide from the methods that
/// the colours alternate.
///
/// `None` if no vertex is added, or there is no one such pair of colours.
fn end_colours(
    graph: &Graph,
    steps: u64,
    may_reverse: bool,
    budget: &Budget,
) -> Result<Option<(Colouring, [u8; 2])>, SolveError> {
    let (ends, parity) = (graph.ends(), (steps % 2) as u8);
    let colouring = match (ends.start, &ends.door) {
        (Start::At(_), Door::At(_)) => None,
        (Start::At(start), _) => colours(graph, [start], budget)?,
        (Start::Any, Door::Any) => colours(graph, graph.vertices(), budget)?,
        (Start::Any, _) => colours(graph, ends.doors().iter().copied(), budget)?,
    };
    let Some(colouring) = colouring else { return Ok(None) };
    let start = match (ends.start, &ends.door) {
        (Start::At(_), _) => Some(0),
        // The ends differ in colour, so the walk or its reverse begins on this one.
        (Start::Any, Door::Any) if parity == 1 => may_reverse.then_some(0),
        // The colour of both ends needs T / 2 + 1 vertices, which one may lack.
        (Start::Any, Door::Any) => {
            let count = |colour| colouring.iter().filter(|&&it| it == Some(colour)).count() as u64;
            (0..2).find(|&colour| count(1 - colour) <= steps / 2)
        }
        (Start::Any, _) => {
            let mut colours = ends.doors().iter().map(|&door| colouring[door.index()]);
            colours.all_equal().then_some(parity)
        }
    };
    Ok(start.map(|start| (colouring, [start, start ^ parity])))
}
