//! Cuts against stray cycles. Take a set of vertices without the start and the door. A walk that
//! visits one of them enters and leaves the set, so it uses two or more of the edges around it, and
//! always an even number.
//!
//! Broken ones are minimum cuts. Each vertex in turn sends flow to the ends and to the vertices
//! before it, on top of the flow so far (Hao and Orlin, 1994), so most searches are short.

use super::relaxation::{Cut, FUZZ, LEAST_VIOLATION, Relaxation, visit_column};
use crate::backend::graph::{Edge, Graph, Vertex};
use crate::backend::{Pace, Stop};

pub(super) fn separate(relaxation: &Relaxation, pace: &mut Pace) -> Result<Vec<Cut>, Stop> {
    let graph = relaxation.graph;
    let mut network = Network {
        graph,
        room: graph.edges().map(|edge| [relaxation.usage(edge); 2]).collect(),
        is_sink: graph.vertices().map(|vertex| graph.is_terminal(vertex)).collect(),
        reached_by: vec![None; graph.vertex_count()],
        reached: Vec::new(),
    };
    let mut sources: Vec<_> = graph.vertices().filter(|&at| relaxation.visits(at) > FUZZ).collect();
    fastrand::Rng::with_seed(relaxation.program.pivots).shuffle(&mut sources);
    sources.sort_by_key(|&vertex| (relaxation.visits(vertex) * -64.0).round() as i32);
    let mut cuts = Vec::new();
    for source in sources {
        if network.is_sink[source] {
            continue;
        }
        let mut missing = 2.0 * relaxation.visits(source);
        while missing > LEAST_VIOLATION {
            let sent = network.send(source, missing);
            pace.spend(4 * network.reached.len())?;
            let Some(sent) = sent else {
                cuts.push(network.cut_around_reached(relaxation, source));
                break;
            };
            missing -= sent;
        }
        // A set is only the better for taking in the far end of a whole edge.
        let mut tied = vec![source];
        while let Some(vertex) = tied.pop() {
            if !std::mem::replace(&mut network.is_sink[vertex], true) {
                let whole =
                    graph.links(vertex).filter(|&(edge, _)| relaxation.usage(edge) > 1.0 - FUZZ);
                tied.extend(whole.map(|(_, next)| next));
            }
        }
    }
    Ok(cuts)
}

struct Network<'a> {
    graph: &'a Graph,
    /// The flow that an edge can still take from each of its ends.
    room: Vec<[f64; 2]>,
    is_sink: Vec<bool>,
    /// For the vertices of the last search, the edge into each and the vertex before it.
    reached_by: Vec<Option<(Edge, Vertex)>>,
    reached: Vec<Vertex>,
}

impl Network<'_> {
    fn side(&self, edge: Edge, from: Vertex) -> usize {
        usize::from(self.graph.ends(edge)[1] == from)
    }

    fn reach(&mut self, vertex: Vertex, by: (Edge, Vertex)) {
        self.reached_by[vertex] = Some(by);
        self.reached.push(vertex);
    }

    /// Sends up to `most` along a shortest path to a sink, if there is one.
    fn send(&mut self, source: Vertex, most: f64) -> Option<f64> {
        self.reached.drain(..).for_each(|vertex| self.reached_by[vertex] = None);
        self.reach(source, (Edge::default(), source));
        let mut explored = 0;
        let sink = loop {
            let here = *self.reached.get(explored)?;
            if self.is_sink[here] {
                break here;
            }
            for (edge, next) in self.graph.links(here) {
                if self.reached_by[next].is_none() && self.room[edge][self.side(edge, here)] > FUZZ
                {
                    self.reach(next, (edge, here));
                }
            }
            explored += 1;
        };
        let back = |&(_, at): &(Edge, Vertex)| self.reached_by[at].filter(|_| at != source);
        let path = std::iter::successors(self.reached_by[sink], back);
        let path: Vec<_> = path.map(|(edge, from)| (edge, self.side(edge, from))).collect();
        let sent = path.iter().map(|&(edge, side)| self.room[edge][side]).fold(most, f64::min);
        for (edge, side) in path {
            self.room[edge][side] -= sent;
            self.room[edge][1 - side] += sent;
        }
        Some(sent)
    }

    fn cut_around_reached(&mut self, relaxation: &Relaxation, source: Vertex) -> Cut {
        let graph = self.graph;
        // Unvisited vertices that are mostly surrounded go in too: that leaves fewer ways out.
        let mut explored = 0;
        while let Some(&here) = self.reached.get(explored) {
            for (edge, next) in graph.links(here) {
                let around = graph.neighbours(next);
                let inside = around.iter().filter(|&&at| self.reached_by[at].is_some()).count();
                if self.reached_by[next].is_none()
                    && relaxation.visits(next) < FUZZ
                    && 2 * inside > around.len()
                {
                    self.reach(next, (edge, here));
                }
            }
            explored += 1;
        }
        let links = self.reached.iter().flat_map(|&vertex| graph.links(vertex));
        let ways_out = links.filter(|&(_, next)| self.reached_by[next].is_none());
        let terms = ways_out.map(|(edge, _)| (edge.index() as u32, 1));
        Cut { terms: terms.chain([(visit_column(graph, source), -2)]).collect(), least: 0, step: 2 }
    }
}
