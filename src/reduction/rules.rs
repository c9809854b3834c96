//! Carries direction, required places and weights over to the engine's graph.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use tempter_engine::{self as engine, Edge, Lists, Requirements};

use super::{Part, Reduction};
use crate::maze::{Graph, Vertex, Walk};

/// Whether the reverse of each walk is a walk too, ends aside, and is worth as much. The methods for
/// undirected graphs then apply, even to one that has arcs.
pub(super) fn is_reversible(graph: &Graph) -> bool {
    let is_even = |[a, b]: [Vertex; 2]| {
        let ways = graph.ways(a, b);
        ways.there && ways.back && graph.gain(a, b) == graph.gain(b, a)
    };
    let can_differ = graph.is_directed() || graph.weights().is_some();
    !graph.is_timed()
        && graph.visits().edges.iter().all(|&[a, b]| graph.ways(a, b).is_edge)
        && graph.edges().take_while(|_| can_differ).all(is_even)
}

impl Reduction {
    /// The arcs by which a walk may take the `edges`. None leads into the start or out of a door.
    pub(super) fn arcs(
        &self,
        edges: Vec<[engine::Vertex; 2]>,
        [start, door]: [engine::Vertex; 2],
    ) -> Vec<[engine::Vertex; 2]> {
        let (graph, mut arcs) = (&self.graph, Vec::with_capacity(edges.len()));
        for [a, b] in edges {
            let origins = self.origin(b).zip(self.origin(a));
            let ways =
                origins.map(|(b, a)| graph.ways(b, a)).map_or([true; 2], |it| [it.back, it.there]);
            for ([from, to], is_open) in [[a, b], [b, a]].into_iter().zip(ways) {
                let leaves_door = origins.is_some()
                    && self.origin(from).is_some_and(|at| graph.ends().is_door(at));
                if is_open && !leaves_door && (start == door || to != start && from != door) {
                    arcs.push([from, to]);
                }
            }
        }
        arcs
    }

    /// The user's vertices at the ends of `edge`, unless one was added.
    pub(super) fn origins_of(&self, graph: &engine::Graph, edge: Edge) -> Option<(Vertex, Vertex)> {
        let [from, to] = graph.ends(edge);
        self.origin(from).zip(self.origin(to))
    }

    /// The user's rules in the terms of `graph`. What cannot be met there becomes an empty group of edges.
    pub(super) fn requirements(&self, graph: &engine::Graph) -> Requirements {
        let (user, mut rules) = (&self.graph, Requirements::default());
        let pairs = graph.vertices().filter_map(|at| Some((self.origin(at)?.index(), at)));
        let copies = Lists::group(user.vertex_bound(), pairs);
        let around = |place: Vertex| {
            copies.get(place.index()).iter().flat_map(|&at| graph.incident(at)).copied()
        };
        for place in user.visits().places() {
            match copies.get(place.index()) {
                &[only] => rules.visits.push(only),
                all if all.contains(&graph.start) => {}
                // One of several doors has a copy for each of its edges.
                _ => rules.edges.push(around(place).collect()),
            }
        }
        for &[a, b] in &user.visits().edges {
            let is_it = |pair| pair == (a, b) || pair == (b, a) && user.ways(a, b).is_edge;
            let edges = around(a).filter(|&it| self.origins_of(graph, it).is_some_and(is_it));
            rules.edges.push(edges.collect());
        }
        // A directed graph has one copy of each place, but for the two ends of a tour.
        let copy = |place: Vertex, is_first: bool| {
            let all = copies.get(place.index());
            if is_first { all.first() } else { all.last() }.copied()
        };
        rules.order = user.order().iter().filter_map(|&place| copy(place, false)).collect();
        let lead = u64::from(self.origin(graph.start).is_none());
        let timed = |&(time, place): &(u64, Vertex)| {
            let moves = u32::try_from(time.saturating_add(lead)).unwrap_or(u32::MAX);
            Some((moves, copy(place, time == 0)?))
        };
        rules.times = user.visits().at.iter().filter_map(timed).collect();
        let is_late = rules.times.iter().any(|&(time, _)| time as usize >= graph.vertex_count());
        let is_timed_once = rules.times.iter().map(|it| it.1).all_unique();
        if is_late || !is_timed_once || !rules.order.iter().all_unique() {
            return Requirements { edges: vec![Vec::new()], ..Requirements::default() };
        }
        rules.visits.extend(rules.order.iter().chain(rules.times.iter().map(|(_, at)| at)));
        Requirements { visits: rules.visits.into_iter().sorted().dedup().collect(), ..rules }
    }

    /// Groups of edges that keep a tour from going along a two-way edge and straight back.
    pub(super) fn no_way_back(&self, graph: &engine::Graph) -> Vec<Vec<Edge>> {
        let is_edge =
            |edge| self.origins_of(graph, edge).is_some_and(|(a, b)| self.graph.ways(a, b).is_edge);
        let links = || graph.links(graph.start).chain(graph.links(graph.door));
        let elsewhere = |next| links().filter(|&(_, other)| other != next).map(|it| it.0).collect();
        let two_way = graph.links(graph.start).filter(|&(edge, _)| is_edge(edge));
        two_way.map(|(_, next)| elsewhere(next)).collect()
    }

    /// For each edge, whether it is on the paths that stand for `walk`, or for its reverse if `is_either_way`.
    pub fn edges_of(&self, graph: &engine::Graph, walk: &Walk, is_either_way: bool) -> Vec<bool> {
        let is_tour = self.graph.ends().is_tour();
        let vertices = walk.vertices(&self.graph).map(Some).collect_vec();
        let with_ends = [&[None], &vertices[..], &[None]].concat();
        let moves: FxHashSet<[_; 2]> = with_ends.into_iter().array_windows().collect();
        let is_on_it = |edge| match graph.ends(edge).map(|end| self.origin(end)) {
            [None, _] | [_, None] if is_tour => true,
            [a, b] => moves.contains(&[a, b]) || is_either_way && moves.contains(&[b, a]),
        };
        graph.edges().map(is_on_it).collect()
    }
}

impl Part {
    /// Rules out `walk`: any other takes an edge that it does not.
    pub fn exclude(&mut self, walk: &Walk) {
        let user = &self.reduction.graph;
        let is_either_way = !self.graph.is_directed || user.ends().is_tour() && !user.is_directed();
        let is_on_it = self.reduction.edges_of(&self.graph, walk, is_either_way);
        let others = self.graph.edges().filter(|&edge| !is_on_it[edge]).collect();
        self.graph.requirements.edges.push(others);
    }
}
