//! The reduction of walks that end elsewhere than they begin.
//!
//! A free start is a new vertex beside every vertex that a walk may begin at, and a free door
//! likewise. Of several doors, each edge gets a copy of its door to itself, and every copy lies
//! beside one new vertex: so no path passes through a door, and each walk is exactly one path.

use itertools::Itertools;

use super::colouring::Colouring;
use super::{Coverage, NONE, Purpose, Reduction};
use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Door, Graph, Start, Vertex};

pub(super) fn reduce(
    graph: &Graph,
    steps: Option<u64>,
    purpose: Purpose,
    budget: &Budget,
) -> Result<Reduction, SolveError> {
    let ends = graph.ends();
    let colours = steps.map(|steps| EndColours::of(graph, steps, purpose, budget)).transpose()?;
    let colours = colours.flatten();
    let mut reduced = Reduction::empty(graph, steps, Coverage::All);
    let has_copies = matches!(ends.door, Door::OneOf(_));
    let mut numbers = vec![NONE; graph.vertex_bound()];
    for vertex in graph.vertices().filter(|&vertex| !(has_copies && ends.is_door(vertex))) {
        numbers[vertex.index()] = reduced.add(Some(vertex));
    }
    let number = |vertex: Vertex| numbers[vertex.index()];
    let mut pace = Pace::new(budget);
    reduced.edges.reserve(graph.edge_count() as usize);
    for high in graph.vertices().filter(|&high| number(high) != NONE) {
        pace.spend(4)?;
        let lows = graph.neighbours(high).take_while(|&low| low < high).map(number);
        reduced.edges.extend(lows.filter(|&low| low != NONE).map(|low| [low, number(high)]));
    }

    let mut coverage = Coverage::All;
    let mut may_be = |end: usize, vertex: Vertex| {
        let Some(colours) = &colours else { return true };
        let colour = colours.colouring.of(vertex);
        if colour == Some(!colours.wanted[end]) {
            coverage = Coverage::OneParity;
        }
        colour == Some(colours.wanted[end])
    };
    reduced.start = match ends.start {
        Start::At(start) => number(start),
        Start::Any => {
            let source = reduced.add(None);
            let firsts = graph.vertices().filter(|&at| !ends.is_door(at) && may_be(0, at));
            reduced.edges.extend(firsts.map(|first| [number(first), source]));
            source
        }
    };
    reduced.door = match &ends.door {
        Door::At(door) => number(*door),
        Door::OneOf(doors) => {
            let sink = reduced.add(None);
            for &door in doors.iter().filter(|&&door| may_be(1, door)) {
                for before in graph.neighbours(door).filter(|&at| !ends.is_door(at)) {
                    let copy = reduced.add(Some(door));
                    reduced.edges.extend([[number(before), copy], [sink, copy]]);
                }
            }
            sink
        }
        Door::Any | Door::Tour => {
            let sink = reduced.add(None);
            let lasts = graph.vertices().filter(|&at| ends.start != Start::At(at) && may_be(1, at));
            reduced.edges.extend(lasts.map(|last| [number(last), sink]));
            sink
        }
    };
    let is_added = |&end: &u32| reduced.origin(end).is_none();
    reduced.shift = [reduced.start, reduced.door].into_iter().filter(is_added).count() as u64;
    reduced.coverage = coverage;
    Ok(reduced)
}

/// The colours that the ends of a walk of T moves have in a bipartite graph. A new vertex beside
/// both colours would make odd cycles, and hide from the methods that the colours alternate.
struct EndColours {
    colouring: Colouring,
    /// The start's and the door's.
    wanted: [bool; 2],
}

impl EndColours {
    /// `None` if no vertex is added, or there is no one such pair of colours.
    fn of(
        graph: &Graph,
        steps: u64,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Option<Self>, SolveError> {
        let (ends, is_odd) = (graph.ends(), steps % 2 == 1);
        let colouring = match (ends.start, &ends.door) {
            (Start::At(_), Door::At(_)) => None,
            (Start::At(start), _) => Colouring::from(graph, [start], budget)?,
            (Start::Any, Door::Any) => Colouring::from(graph, graph.vertices(), budget)?,
            (Start::Any, _) => Colouring::from(graph, ends.doors().iter().copied(), budget)?,
        };
        let Some(colouring) = colouring else { return Ok(None) };
        let start = match (ends.start, &ends.door) {
            (Start::At(_), _) => Some(false),
            // The ends differ in colour, so the walk or its reverse begins on this one.
            (Start::Any, Door::Any) if is_odd => (purpose == Purpose::Decide).then_some(false),
            // The colour of both ends needs T / 2 + 1 vertices, which one may lack.
            (Start::Any, Door::Any) => {
                [false, true].into_iter().find(|&colour| colouring.count(!colour) <= steps / 2)
            }
            (Start::Any, _) => {
                let mut colours = ends.doors().iter().map(|&door| colouring.of(door));
                colours.all_equal().then_some(is_odd)
            }
        };
        Ok(start.map(|start| Self { colouring, wanted: [start, start ^ is_odd] }))
    }
}
