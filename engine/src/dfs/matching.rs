//! The matching bound: how many vertices of each colour a walk across a block must leave unused.
//!
//! A walk has two edges at each vertex that it uses, and one at each end. Take a largest set of
//! edges with at most that many at each vertex; with two colours, augmenting paths find it.
//! From the vertices of one colour that are short of edges, follow unchosen edges to the other colour
//! and chosen ones back. In each connected group of the vertices reached, every vertex of the other
//! colour is full and every edge out of the group from the first colour is chosen. So no set of
//! edges gives the group's vertices of the first colour more than this one does. If they are short of
//! `n` edges, a walk leaves at least `n / 2` of them unused, rounded up.

use super::blocks::Block;
use crate::budget::Pace;
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;

#[derive(Clone, Copy, Default)]
struct State {
    /// The last call that had this vertex in its block.
    call: u64,
    /// The last pass that saw it.
    pass: u64,
    /// The edge by which a search came to it.
    came_by: Edge,
    /// The edges that it could still take.
    lack: u8,
    colour: u8,
}

pub(super) struct Matching<'a> {
    graph: &'a Graph,
    /// Kept from call to call: the last answer needs few repairs to become the next.
    chosen: Vec<bool>,
    states: Vec<State>,
    call: u64,
    pass: u64,
    short: Vec<Vertex>,
    queue: Vec<Vertex>,
    stack: Vec<Vertex>,
}

impl<'a> Matching<'a> {
    pub fn new(graph: &'a Graph, colours: impl Iterator<Item = u8>) -> Self {
        let states = colours.map(|colour| State { colour, ..State::default() }).collect();
        let (call, pass, short, queue, stack) = Default::default();
        Self { graph, chosen: graph.mark(&[]), states, call, pass, short, queue, stack }
    }

    /// For each colour, how many of the block's vertices every walk leaves unused, at least. All of
    /// them must have a colour.
    pub fn unused(&mut self, block: Block, pace: &mut Pace) -> Result<[u32; 2]> {
        self.repair(block, pace)?;
        // No later augmenting path enters the vertices of a search that failed, so they stay marked.
        self.pass += 1;
        let dead = self.pass;
        for index in 0..self.short.len() {
            let source = self.short[index];
            while self.states[source].colour == 0
                && self.states[source].lack > 0
                && self.augment(source, dead, pace)?
            {}
        }
        Ok([self.count_unused(0, pace)?, self.count_unused(1, pace)?])
    }

    /// Drops the chosen edges that the block does not allow, and lists the vertices short of edges.
    /// No vertex ever has more than two.
    fn repair(&mut self, block: Block, pace: &mut Pace) -> Result<()> {
        let graph = self.graph;
        self.call += 1;
        block.vertices.iter().for_each(|&vertex| self.states[vertex].call = self.call);
        for end in [block.entry, block.exit] {
            graph.incident(end).iter().for_each(|&edge| self.chosen[edge] = false);
        }
        self.short.clear();
        for &vertex in block.vertices {
            pace.spend(2 + graph.degree(vertex) / 4)?;
            let mut lack = if vertex == block.entry || vertex == block.exit { 1 } else { 2 };
            for (edge, next) in graph.links(vertex) {
                self.chosen[edge] &= self.states[next].call == self.call;
                lack -= u8::from(self.chosen[edge]);
            }
            self.states[vertex].lack = lack;
            self.short.extend((lack > 0).then_some(vertex));
        }
        Ok(())
    }

    /// Whether an alternating path from a vertex of `colour` may leave `here` by `edge` to `next`.
    #[inline]
    fn leads_on(&self, here: Vertex, (edge, next): (Edge, Vertex), colour: u8) -> bool {
        self.chosen[edge] != (self.states[here].colour == colour)
            && self.states[next].call == self.call
    }

    /// Gives `source` one more edge, if an augmenting path allows it.
    fn augment(&mut self, source: Vertex, dead: u64, pace: &mut Pace) -> Result<bool> {
        let (graph, colour) = (self.graph, self.states[source].colour);
        self.pass += 1;
        self.states[source].pass = self.pass;
        self.queue.clear();
        self.queue.push(source);
        let mut done = 0;
        while let Some(&here) = self.queue.get(done) {
            pace.spend(1 + graph.degree(here) / 8)?;
            done += 1;
            for (edge, next) in graph.links(here) {
                if !self.leads_on(here, (edge, next), colour)
                    || [self.pass, dead].contains(&self.states[next].pass)
                {
                    continue;
                }
                let state = &mut self.states[next];
                (state.pass, state.came_by) = (self.pass, edge);
                if state.colour != colour && state.lack > 0 {
                    self.flip(source, next);
                    return Ok(true);
                }
                self.queue.push(next);
            }
        }
        self.queue.iter().for_each(|&vertex| self.states[vertex].pass = dead);
        Ok(false)
    }

    fn flip(&mut self, source: Vertex, mut vertex: Vertex) {
        self.states[source].lack -= 1;
        self.states[vertex].lack -= 1;
        while vertex != source {
            let edge = self.states[vertex].came_by;
            self.chosen[edge] ^= true;
            vertex = self.graph.across(edge, vertex);
        }
    }

    /// Sums the bound over the groups that are reached from the vertices of `colour` that lack edges.
    fn count_unused(&mut self, colour: u8, pace: &mut Pace) -> Result<u32> {
        let (graph, reached, counted) = (self.graph, self.pass + 1, self.pass + 2);
        self.pass = counted;
        let is_source =
            |&&at: &&Vertex| self.states[at].colour == colour && self.states[at].lack > 0;
        self.queue.clear();
        self.queue.extend(self.short.iter().filter(is_source));
        self.queue.iter().for_each(|&source| self.states[source].pass = reached);
        self.stack.clone_from(&self.queue);
        while let Some(here) = self.stack.pop() {
            pace.spend(1 + graph.degree(here) / 8)?;
            for link @ (_, next) in graph.links(here) {
                if self.leads_on(here, link, colour) && self.states[next].pass != reached {
                    self.states[next].pass = reached;
                    self.stack.push(next);
                }
            }
        }
        let mut unused = 0;
        for &source in &self.queue {
            let mut lack = 0u32;
            self.stack.push(source);
            while let Some(here) = self.stack.pop() {
                pace.spend(1)?;
                if self.states[here].pass == reached {
                    self.states[here].pass = counted;
                    lack += u32::from(self.states[here].lack);
                    self.stack.extend(graph.neighbours(here));
                }
            }
            unused += lack.div_ceil(2);
        }
        Ok(unused)
    }
}
