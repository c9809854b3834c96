//! [`Block`]: a biconnected part of a graph, with each corridor contracted to an edge.
//!
//! A walk that enters a corridor has no way but through it, so nothing is lost.

use super::chain::Chain;
use super::{Edge, Graph, Lists, Vertex};
use crate::budget::{Budget, Pace};
use crate::halt::Result;

/// A part of a parent graph that every walk crosses once, from its start to its door. A walk of the
/// parent is one walk of each block, and their lengths add.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Its vertices are the junctions, and its edges the corridors between them.
    pub graph: Graph,
    /// The parent's vertex for each of this block's.
    pub origins: Vec<Vertex>,
    /// For each edge, the parent's edges along its corridor.
    corridors: Lists<Edge>,
}

impl Block {
    /// The blocks of `parent` with only its `open` edges, from the start to the door. There are
    /// none if it has no path between them. Direction and requirements tie the parts together, so a
    /// graph that has either is one block, and keeps its corridors.
    pub fn split(
        parent: &Graph,
        open: impl Fn(Edge) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let Some(chain) = Chain::find(parent, &open, budget)? else { return Ok(Vec::new()) };
        if !parent.is_plain() {
            return Ok(vec![Self::whole(parent, open)]);
        }
        let mut builder = Builder {
            parent,
            block_of: |edge| if open(edge) { chain.block_of(parent, edge) } else { None },
            junctions: vec![None; parent.vertex_count()],
            is_taken: vec![false; parent.edge_count()],
            corridor: Vec::new(),
            pace: Pace::new(budget),
            bytes: 0,
        };
        let blocks = chain.joints.windows(2).enumerate();
        blocks.map(|(number, joints)| builder.contract(number, [joints[0], joints[1]])).collect()
    }

    /// All vertices of `parent` with its `open` edges, as they are.
    pub(crate) fn whole(parent: &Graph, open: impl Fn(Edge) -> bool) -> Self {
        let kept = Vec::from_iter(parent.edges().filter(|&edge| open(edge)));
        let corridors = Lists::group(kept.len(), kept.iter().copied().enumerate());
        Self { graph: parent.with_only(&kept), origins: parent.vertices().collect(), corridors }
    }

    /// The parent's edges that make up `edges`.
    pub fn lift(&self, edges: &[Edge]) -> impl Iterator<Item = Edge> {
        edges.iter().flat_map(|&edge| self.parent_edges(edge).iter().copied())
    }

    /// The parent's edges along a corridor, from its first end.
    pub(super) fn parent_edges(&self, edge: Edge) -> &[Edge] {
        self.corridors.get(edge.index())
    }

    /// This block's part of a walk of the parent, given as [`Graph::mark`] gives it.
    pub fn project(&self, used: &[bool]) -> Vec<Edge> {
        self.graph.edges().filter(|&edge| used[self.parent_edges(edge)[0].index()]).collect()
    }
}

struct Builder<'a, F> {
    parent: &'a Graph,
    block_of: F,
    /// For a parent's vertex, its number in the block being built.
    junctions: Vec<Option<Vertex>>,
    is_taken: Vec<bool>,
    /// The edges of the corridor being followed.
    corridor: Vec<Edge>,
    pace: Pace<'a>,
    /// Roughly, what the blocks so far hold, with the room that growing vectors reserve.
    bytes: u64,
}

impl<F: Fn(Edge) -> Option<usize>> Builder<'_, F> {
    fn contract(&mut self, number: usize, joints @ [start, door]: [Vertex; 2]) -> Result<Block> {
        let (mut block, mut corridors, mut lengths) = (Block::default(), Vec::new(), Vec::new());
        self.bytes += 600;
        // The start was the door of the block before.
        self.junctions[start] = None;
        let first = self.junction(&mut block, start);
        let mut explored = 0;
        while let Some(&origin) = block.origins.get(explored) {
            for (edge, next) in self.parent.links(origin) {
                if !self.is_taken[edge] && (self.block_of)(edge) == Some(number) {
                    let (end, length) = self.follow_corridor(number, joints, (edge, next))?;
                    block.corridors.push(self.corridor.drain(..));
                    corridors.push([Vertex::new(explored), self.junction(&mut block, end)]);
                    lengths.push(length);
                }
            }
            explored += 1;
            self.bytes += 40 + 30 * self.parent.degree(origin) as u64;
            self.pace.budget.afford(self.bytes)?;
        }
        let terminals = [first, self.junction(&mut block, door)];
        block.graph = Graph::with_lengths(block.origins.len(), corridors, lengths, terminals)
            .with_points_of(self.parent, &block.origins)
            .with_ends_of(self.parent, joints);
        let corridors = block.graph.edges().filter(|_| self.parent.is_weighted());
        block.graph.weights =
            corridors.map(|it| self.parent.total_weight(block.parent_edges(it))).collect();
        Ok(block)
    }

    /// Follows a corridor from its first link. Returns the junction at its end, and its length.
    fn follow_corridor(
        &mut self,
        number: usize,
        joints: [Vertex; 2],
        (mut edge, mut here): (Edge, Vertex),
    ) -> Result<(Vertex, u32)> {
        let mut length = 0;
        loop {
            self.pace.spend(4)?;
            self.is_taken[edge] = true;
            self.corridor.push(edge);
            self.bytes += 8;
            length += self.parent.length(edge);
            if joints.contains(&here) || self.junctions[here].is_some() {
                return Ok((here, length));
            }
            let mut onward = (self.parent.links(here))
                .filter(|&(other, _)| other != edge && (self.block_of)(other) == Some(number));
            match (onward.next(), onward.next()) {
                (Some(link), None) => (edge, here) = link,
                _ => return Ok((here, length)),
            }
        }
    }

    fn junction(&mut self, block: &mut Block, origin: Vertex) -> Vertex {
        *self.junctions[origin].get_or_insert_with(|| {
            block.origins.push(origin);
            Vertex::new(block.origins.len() - 1)
        })
    }
}
