//! Quick ways to a first decomposition. Only the outlines of the nodes that still lack a parent are
//! held, so a draft takes little more memory than its tree.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use smallvec::SmallVec;

use super::cost::work;
use super::decomposition::{Decomposition, NodeId, Outline, Products, too_wide};
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Point, Vertex, root};
use crate::halt::{Halt, Result};

/// A draft with a wider boundary is past what annealing could save.
const WIDEST_DRAFT: usize = 40;
/// Two trees, and at worst an outline for every other edge.
const BYTES_PER_EDGE: usize = 80 + size_of::<Outline>() / 2;

impl<'a> Decomposition<'a> {
    /// The cheapest of a few quick drafts. `seed` decides how [`Self::improve`] goes on from it.
    pub fn of(graph: &'a Graph, seed: u64, budget: &Budget) -> Result<Self> {
        Self::draft(graph, Products::Cheap, seed, budget)
    }

    /// A single draft. It gives up if filling the tables would be over `most_work`.
    pub fn within(graph: &'a Graph, most_work: u64, budget: &Budget) -> Result<Self> {
        let tree = Draft::new(graph, Products::Cheap, 0).by_elimination(&mut Pace::new(budget))?;
        tree.filter(|tree| tree.estimated_work() <= most_work).ok_or_else(too_wide)
    }

    pub(super) fn draft(
        graph: &'a Graph,
        products: Products,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        budget.afford((graph.edge_count() * BYTES_PER_EDGE) as u64)?;
        let mut pace = Pace::new(budget);
        let mut best = Draft::new(graph, products, seed).by_elimination(&mut pace)?;
        let points = graph.sweep_points(&mut pace)?;
        let sweeps: [fn(Point) -> (u32, u32); 2] =
            [|at| (at.row, at.column), |at| (at.column, at.row)];
        for order in sweeps {
            // An edge is taken in with its earlier end, so a hub has to come last.
            let rank = |vertex: Vertex| (graph.is_hub(vertex), order(points[vertex]), vertex);
            let sweep = Draft::new(graph, products, seed).by_sweep(rank, &mut pace)?;
            best = best.into_iter().chain(sweep).min_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        best.ok_or_else(too_wide)
    }
}

struct Draft<'a> {
    tree: Decomposition<'a>,
    /// For each join, until it has a parent.
    outlines: Vec<Option<Box<Outline>>>,
}

impl<'a> Draft<'a> {
    /// Each edge as a node, with none joined yet.
    fn new(graph: &'a Graph, products: Products, seed: u64) -> Self {
        let joins = Vec::with_capacity(graph.edge_count());
        let tree = Decomposition { graph, joins, cost: 0.0, products, seed, annealed: (0, 0) };
        Self { tree, outlines: Vec::new() }
    }

    fn outline(&self, node: NodeId) -> Cow<'_, Outline> {
        let Some(join) = self.tree.join_of(node) else {
            return Cow::Owned(self.tree.leaf(Edge::new(node)));
        };
        Cow::Borrowed(self.outlines[join].as_ref().expect("a node has one parent"))
    }

    /// Adds the union of two nodes. `None` if it is hopelessly wide.
    fn join(&mut self, one: NodeId, other: NodeId) -> Option<NodeId> {
        let outlines = [self.outline(one), self.outline(other)];
        let union = self.tree.union(&outlines[0], &outlines[1]);
        if union.boundary.len() > WIDEST_DRAFT {
            return None;
        }
        let is_in_order = outlines[0].edge_count >= outlines[1].edge_count;
        self.tree.joins.push(if is_in_order { [one, other] } else { [other, one] });
        self.tree.cost += union.cost;
        self.outlines.push(Some(Box::new(union)));
        for join in [one, other].into_iter().filter_map(|node| self.tree.join_of(node)) {
            self.outlines[join] = None;
        }
        Some(self.tree.root())
    }

    /// Takes in the vertices one by one, as a row-by-row sweep does. Best on open floor.
    fn by_sweep<Rank: Ord>(
        mut self,
        rank: impl Fn(Vertex) -> Rank,
        pace: &mut Pace,
    ) -> Result<Option<Decomposition<'a>>> {
        let (graph, mut swept) = (self.tree.graph, None);
        for vertex in graph.vertices().sorted_by_cached_key(|&vertex| rank(vertex)) {
            pace.spend(2 * work::UNION)?;
            let onward = graph.links(vertex).filter(|&(_, next)| rank(next) > rank(vertex));
            let mut nodes = onward.map(|(edge, _)| edge.index()).chain(swept);
            let Some(first) = nodes.next() else { continue };
            swept = nodes.try_fold(first, |joined, node| self.join(joined, node));
            if swept.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(self.tree))
    }

    /// Again and again joins the nodes around the vertex where that leaves the least boundary.
    /// Best where walls make narrow places.
    fn by_elimination(mut self, pace: &mut Pace) -> Result<Option<Decomposition<'a>>> {
        let graph = self.tree.graph;
        // Every decomposition begins here.
        if !super::suits(graph) {
            return Err(Halt::gave_up(
                "dp cannot keep an order, a time, or a required edge of two ways",
            ));
        }
        let at_vertex = |vertex| graph.incident(vertex).iter().map(|edge| edge.index()).collect();
        let mut around: Vec<SmallVec<[NodeId; 4]>> = graph.vertices().map(at_vertex).collect();
        pace.spend(around.len())?;
        let mut queue: BinaryHeap<_> = graph.vertices().map(|at| Reverse((0, at))).collect();
        let (mut touched, mut parents) = (Vec::new(), (0..2 * graph.edge_count()).collect_vec());
        while let Some(Reverse((promised, vertex))) = queue.pop() {
            pace.spend(2 * work::UNION)?;
            // A node that was joined since is replaced only now, so that no join looks through a hub.
            let nodes = &mut around[vertex];
            nodes.iter_mut().for_each(|node| *node = root(&mut parents, *node));
            nodes.sort_unstable();
            nodes.dedup();
            if nodes.len() < 2 {
                continue;
            }
            pace.spend(nodes.len())?;
            touched.clear();
            for &node in nodes.iter() {
                touched.extend(self.outline(node).boundary.iter().map(|&(vertex, _)| vertex));
            }
            touched.sort_unstable();
            touched.dedup();
            if touched.len() > promised {
                queue.push(Reverse((touched.len(), vertex)));
                continue;
            }
            nodes.sort_by_key(|&node| self.outline(node).boundary.len());
            let joined =
                nodes[1..].iter().try_fold(nodes[0], |joined, &node| self.join(joined, node));
            let Some(joined) = joined else { return Ok(None) };
            nodes.iter().for_each(|&node| parents[node] = joined);
        }
        Ok(Some(self.tree))
    }
}
