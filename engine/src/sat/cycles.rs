//! [`Cycles`]: the theory that the taken edges have no cycle.
//!
//! The clauses allow a vertex two edges at most, so the taken edges are paths. A cycle yields a cut
//! in the moment that it closes.

use super::cdcl::{Lit, Theory, Trail};
use super::rules::takes;
use crate::graph::{Edge, Graph, Vertex};

#[derive(Default)]
pub(crate) struct Cycles {
    pub graph: Graph,
    /// For each vertex, "the walk visits it", unless every walk does.
    pub visits: Vec<Option<Lit>>,
    /// Whether an edge between the two ends of a path is ruled out before it is tried. That pays in the
    /// search for a spanning walk. Elsewhere the cut that it would have led to teaches more.
    looks_ahead: bool,
    /// How much of the trail it has seen.
    seen: usize,
    /// For each vertex, its taken edges in the order in which they were seen.
    taken: Vec<[Option<Edge>; 2]>,
    /// For each end of a path, the other end. A vertex alone is its own.
    mates: Vec<Vertex>,
    /// Each taken edge, with its place on the trail and the ends of the path that it made.
    history: Vec<(usize, Edge, [Vertex; 2])>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    OnCycle,
    /// The start reaches it without touching the cycle.
    Before,
    Beyond,
}

impl Cycles {
    pub fn new(graph: Graph, looks_ahead: bool) -> Self {
        let (taken, mates) = (vec![[None; 2]; graph.vertex_count()], graph.vertices().collect());
        Self { graph, looks_ahead, taken, mates, ..Self::default() }
    }

    /// Each edge with the vertex that it leads to, along the path that once ended at `from` and `to`.
    fn between(&self, from: Vertex, to: Vertex) -> impl Iterator<Item = (Edge, Vertex)> {
        let step = |edge: Edge, here| (edge, self.graph.across(edge, here));
        let first = self.taken[from][0].map(|edge| step(edge, from));
        std::iter::successors(first, move |&(last, here)| {
            let onward = self.taken[here].into_iter().flatten().find(|&edge| edge != last);
            onward.filter(|_| here != to).map(|edge| step(edge, here))
        })
    }

    /// A clause that the cycle closed by `edge` breaks: a walk that visits one of its vertices takes an
    /// edge out of the part of the graph that lies before the cycle. It must, since it starts there.
    /// Edges to what the cycle encloses do not count, so the one cut rules out all that could be inside.
    fn cut(&self, edge: Edge, trail: &Trail) -> Vec<Lit> {
        let (graph, [from, to]) = (&self.graph, self.graph.ends(edge));
        let mut places = vec![Place::Beyond; graph.vertex_count()];
        let cycle: Vec<_> =
            self.between(from, to).map(|(_, vertex)| vertex).chain([from]).collect();
        cycle.iter().for_each(|&vertex| places[vertex] = Place::OnCycle);
        places[graph.start] = Place::Before;
        let (mut exits, mut stack) = (Vec::new(), vec![graph.start]);
        while let Some(here) = stack.pop() {
            for (edge, next) in graph.links(here) {
                match places[next] {
                    Place::Before => {}
                    Place::Beyond if !trail.is_fixed(!takes(edge)) => {
                        places[next] = Place::Before;
                        stack.push(next);
                    }
                    _ => exits.push((edge, next)),
                }
            }
        }
        exits.retain(|&(_, next)| places[next] != Place::Before);
        let mut cut: Vec<_> = exits.into_iter().map(|(edge, _)| takes(edge)).collect();
        // A cycle that shuts the door off has to be crossed by every walk.
        if places[graph.door] == Place::Before {
            let visits = cycle.iter().filter_map(|&vertex| self.visits[vertex]);
            cut.push(!visits.min_by_key(|&lit| trail.level_of(lit)).unwrap_or(takes(edge)));
        }
        // The solver would learn what does not follow if this were not so.
        assert!(cut.iter().all(|&lit| trail.is_false(lit)), "a cycle does not break its cut");
        cut
    }
}

impl Theory for Cycles {
    fn propagate(&mut self, trail: &mut Trail, work: &mut usize) -> Option<Vec<Lit>> {
        let graph = &self.graph;
        // What is implied here waits until the clauses have seen it.
        for place in self.seen..trail.lits().len() {
            let lit = trail.lits()[place];
            *work += 1;
            if lit.is_positive() && lit.variable() < graph.edge_count() {
                let edge = Edge::new(lit.variable());
                let ends = graph.ends(edge);
                let far = ends.map(|end| self.mates[end]);
                if far[0] == ends[1] {
                    *work += graph.edge_count();
                    return Some(self.cut(edge, trail));
                }
                self.history.push((place, edge, far));
                for end in ends {
                    let slot = usize::from(self.taken[end][0].is_some());
                    self.taken[end][slot] = Some(edge);
                }
                (self.mates[far[0]], self.mates[far[1]]) = (far[1], far[0]);
                let near = usize::from(graph.degree(far[1]) < graph.degree(far[0]));
                *work += 4 + graph.degree(far[near]) / 4;
                for (closing, next) in graph.links(far[near]).take_while(|_| self.looks_ahead) {
                    if next == far[1 - near] && trail.value(takes(closing)).is_none() {
                        trail.imply(!takes(closing));
                    }
                }
            }
            self.seen = place + 1;
        }
        None
    }

    fn explain(&mut self, lit: Lit, causes: &mut Vec<Lit>) {
        let [from, to] = self.graph.ends(Edge::new(lit.variable()));
        causes.extend(self.between(from, to).map(|(edge, _)| !takes(edge)));
    }

    fn backtrack(&mut self, length: usize) {
        while let Some((_, edge, far)) = self.history.pop_if(|(place, ..)| *place >= length) {
            for (end, far) in self.graph.ends(edge).into_iter().zip(far) {
                let slot = usize::from(self.taken[end][1].is_some());
                self.taken[end][slot] = None;
                self.mates[far] = end;
            }
        }
        self.seen = self.seen.min(length);
    }
}
