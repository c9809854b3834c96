//! The reduction of tours.
//!
//! The tours through one vertex, the anchor, are the paths between two copies of it. With a free
//! start, each vertex is the anchor in turn and then leaves the graph, so each cycle is in one
//! anchor's parts. A tour of all vertices needs one anchor only, and any will do. So will any
//! place that a tour must visit.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use tempter_engine::{self as engine, breadth_first};

use super::rules::is_reversible;
use super::{Coverage, NONE, Part, Purpose, Reduction, is_bipartite, single};
use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Graph, Vertex, Walk};

pub(super) struct Tours {
    graph: Graph,
    purpose: Purpose,
    /// The anchors to come, the next one last.
    anchors: Vec<Vertex>,
    /// The anchor at hand, its neighbours, and the classes of its tours that are still to be given.
    anchor: Option<Vertex>,
    around: Vec<Vertex>,
    classes: Vec<Class>,
    is_reversible: bool,
    /// The neighbours that each vertex has left; [`NONE`] once it has left the graph itself.
    degrees: Vec<u32>,
    /// The vertices that are left.
    left: u64,
    coverage: Coverage,
    /// Scratch space: [`NONE`] for each vertex, between parts.
    numbers: Vec<u32>,
}

/// The tours through an anchor that leave it and come back by some of its neighbours.
struct Class {
    firsts: Range<usize>,
    lasts: Range<usize>,
    lengths: RangeInclusive<u64>,
    is_directed: bool,
}

impl Tours {
    pub fn new(
        graph: &Graph,
        range: &RangeInclusive<u64>,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let numbers = vec![NONE; graph.vertex_bound()];
        let (mut degrees, left) = (numbers.clone(), graph.vertex_count());
        graph.vertices().for_each(|at| degrees[at.index()] = graph.neighbours(at).count() as u32);
        let mut tours = Self {
            graph: graph.clone(),
            purpose,
            anchors: Vec::new(),
            anchor: None,
            around: Vec::new(),
            classes: Vec::new(),
            is_reversible: is_reversible(graph),
            degrees,
            left,
            coverage: Coverage::Some,
            numbers,
        };
        let start = graph.anchor().or_else(|| graph.visits().places().next());
        if *range.start() >= left && !graph.is_timed() {
            // The fewer its edges, the fewer ways there are to leave it and to come back.
            let key = |&at: &Vertex| (tours.degrees[at.index()], Some(at) != start);
            tours.anchors.extend(graph.vertices().min_by_key(key));
        } else if let Some(start) = start {
            tours.anchors.push(start);
        } else if single(range).is_none_or(|steps| steps % 2 == 0) || !is_bipartite(graph, budget)?
        {
            for vertex in graph.vertices() {
                if tours.degrees[vertex.index()] < fewest_neighbours(graph) {
                    tours.remove(vertex);
                }
            }
            // Those with the most edges go first, as that leaves a forest soonest.
            tours.anchors.extend(graph.vertices().filter(|at| tours.degrees[at.index()] != NONE));
            tours.anchors.sort_by_key(|&at| (tours.degrees[at.index()], Reverse(at)));
        }
        let is_whole = purpose != Purpose::Count && !graph.is_directed();
        if is_whole && start.is_some_and(|start| tours.anchors == [start]) {
            tours.coverage = Coverage::All;
        }
        Ok(tours)
    }

    fn is_left(&self, vertex: Vertex) -> bool {
        self.degrees[vertex.index()] != NONE
    }

    /// Takes out a vertex, and then each that has too few neighbours to lie on a tour.
    fn remove(&mut self, vertex: Vertex) {
        let (mut leaving, fewest) = (vec![vertex], fewest_neighbours(&self.graph));
        while let Some(here) = leaving.pop() {
            if std::mem::replace(&mut self.degrees[here.index()], NONE) == NONE {
                continue;
            }
            self.left -= 1;
            for next in self.graph.neighbours(here) {
                if self.is_left(next) {
                    self.degrees[next.index()] -= 1;
                    leaving.extend((self.degrees[next.index()] < fewest).then_some(next));
                }
            }
        }
    }

    pub fn next(
        &mut self,
        range: &RangeInclusive<u64>,
        budget: &Budget,
    ) -> Result<Option<Part>, SolveError> {
        loop {
            budget.check()?;
            if let Some(anchor) = self.anchor {
                while let Some(mut class) = self.classes.pop() {
                    class.lengths = *range.start().max(class.lengths.start())
                        ..=*range.end().min(class.lengths.end());
                    if !class.lengths.is_empty() {
                        return self.split(anchor, class, budget).map(Some);
                    }
                }
                if !self.anchors.is_empty() {
                    self.remove(anchor);
                }
            }
            self.anchor = self.anchors.pop().filter(|_| self.left >= *range.start());
            let Some(anchor) = self.anchor else { return Ok(None) };
            if self.is_left(anchor) {
                self.around =
                    self.graph.neighbours(anchor).filter(|&it| self.is_left(it)).collect();
                self.classes = self.classes_at(anchor, range);
            }
        }
    }

    /// The classes that hold the tours through `anchor`, the first one last.
    fn classes_at(&self, anchor: Vertex, range: &RangeInclusive<u64>) -> Vec<Class> {
        let (graph, around, purpose) = (&self.graph, &self.around, self.purpose);
        let (count, (least, most)) = (around.len(), range.clone().into_inner());
        let is_directed = !self.is_reversible || graph.is_directed() && purpose == Purpose::Count;
        let all = |lengths, is_directed| Class {
            firsts: 0..count,
            lasts: 0..count,
            lengths,
            is_directed,
        };
        let (long, mut classes) = (least.max(3)..=most, Vec::new());
        // Of a tour and its reverse, this takes the one that leaves by the lower of its two neighbours.
        let one_way_round = |lengths: RangeInclusive<u64>| {
            (1..count).rev().map(move |next| Class {
                firsts: next - 1..next,
                lasts: next..count,
                ..all(lengths.clone(), is_directed)
            })
        };
        let has_pair = || around.iter().any(|&next| graph.ways(anchor, next).is_tour());
        if least == 2 && (purpose == Purpose::Decide || has_pair()) {
            // A formula takes one part for an anchor.
            classes.push(all(2..=if purpose == Purpose::Decide { most } else { 2 }, true));
        }
        let timed = graph.visits().at.iter().filter(|&&(_, place)| place != anchor).collect_vec();
        match (purpose, &timed[..]) {
            _ if count < 2 || least == 2 && purpose == Purpose::Decide => {}
            (Purpose::Count, []) if !graph.is_directed() && graph.order().is_empty() => {
                classes.extend(one_way_round(long))
            }
            // Only if the one timed place lies half way do a tour and its reverse both keep the rules.
            (Purpose::Count, &[&(time, _)]) if !graph.is_directed() && graph.order().is_empty() => {
                let both = time.saturating_mul(2);
                classes.push(all(least.max(both.saturating_add(1))..=most, true));
                classes.push(all(least..=most.min(both.saturating_sub(1)), true));
                classes.extend(one_way_round(both..=both.min(most)));
            }
            (Purpose::Decide, _) if !is_directed => {
                classes.push(Class { firsts: 0..count - 1, lasts: 1..count, ..all(long, false) })
            }
            _ => classes.push(all(long, is_directed)),
        }
        classes
    }

    /// The graph with `anchor` in two: the start beside the first vertices of the `class`, and the door
    /// beside its last.
    fn split(&mut self, anchor: Vertex, class: Class, budget: &Budget) -> Result<Part, SolveError> {
        let Class { firsts, lasts, lengths, is_directed } = class;
        let (graph, around, mut pace) = (&self.graph, &self.around, Pace::new(budget));
        // No vertex of a tour is further from the anchor than half its length. Keeping to those
        // makes short tours cheap, however many anchors there are.
        let radius = if self.coverage == Coverage::All { u64::MAX } else { lengths.end() / 2 };
        let enter = |at: Vertex, distance: u32| {
            let is_near = self.degrees[at.index()] != NONE && u64::from(distance) <= radius;
            is_near && std::mem::replace(&mut self.numbers[at.index()], 0) == NONE
        };
        let reached = breadth_first(anchor, |here| graph.neighbours(here), enter);
        let paid =
            reached.map(|(at, _)| pace.spend(self.degrees[at.index()] as usize).map(|()| at));
        let mut members: Vec<_> = paid.try_collect()?;
        members.sort_unstable();
        let mut reduced = Reduction::empty(graph, lengths, self.coverage);
        members
            .iter()
            .for_each(|&member| self.numbers[member.index()] = reduced.add(Some(member)).0);
        let start = engine::Vertex(std::mem::replace(&mut self.numbers[anchor.index()], NONE));
        let (door, mut edges) = (reduced.add(Some(anchor)), Vec::new());
        let number = |vertex: Vertex| engine::Vertex(self.numbers[vertex.index()]);
        for &low in members.iter().filter(|&&member| member != anchor) {
            let highs = graph.neighbours(low).filter(|&high| high > low && number(high).0 != NONE);
            edges.extend(highs.map(|high| [number(low), number(high)]));
        }
        edges.extend(around[firsts].iter().map(|&first| [start, number(first)]));
        edges.extend(around[lasts].iter().map(|&last| [number(last), door]));
        members.iter().for_each(|member| self.numbers[member.index()] = NONE);
        Ok(reduced.into_part(edges, [start, door], is_directed, budget)?)
    }
}

fn fewest_neighbours(graph: &Graph) -> u32 {
    graph.fewest_steps() as u32 - 1
}

/// Turns a closed list of vertices so that it begins at the graph's anchor, or else at its lowest vertex.
/// If the rules let it, it then leaves by the lower of its two neighbours. Any other list stays as it
/// is, for the verifier, and so does one in a graph that asks for no tour.
pub(crate) fn standardise(tour: &mut Vec<Vertex>, graph: &Graph) {
    if !graph.ends().is_tour() || tour.len() < 3 || tour.first() != tour.last() {
        return;
    }
    tour.pop();
    let first = tour.iter().position_min_by_key(|&vertex| (Some(vertex) != graph.anchor(), vertex));
    tour.rotate_left(first.unwrap_or(0));
    tour.push(tour[0]);
    let is_even = |(&a, &b)| graph.gain(a, b) == graph.gain(b, a);
    let may_reverse = !graph.is_directed() && tour.iter().tuple_windows().all(is_even);
    let is_kept = || Walk::along(graph, tour.len() as u64 - 1, tour.iter().copied().rev()).is_ok();
    if may_reverse && tour[1] > tour[tour.len() - 2] && (!graph.has_visits() || is_kept()) {
        tour.reverse();
    }
}
