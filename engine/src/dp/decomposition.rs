//! [`Decomposition`]: the order in which edges are joined.
//!
//! The time of a join is exponential in the boundaries that it sees, so the order decides
//! everything. Several are [drafted](super::draft), and the cheapest is [annealed](super::anneal)
//! for as long as that pays.

use itertools::{EitherOrBoth, Itertools};
use smallvec::SmallVec;

use super::cost::{estimate, work};
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Halt;

/// The vertices that a node shares with the rest, ascending, each with its edges still outside.
/// The start and the door stay on the boundary for good.
pub(super) type Boundary = SmallVec<[(Vertex, u32); 12]>;

/// A node of the tree, which stands for the edges below it. Node `k` is edge `k`. The joins follow
/// the edges, and the root is last.
pub(super) type NodeId = usize;

/// A node's edges, seen from outside.
#[derive(Clone)]
pub(super) struct Outline {
    pub boundary: Boundary,
    pub edge_count: u32,
    /// The logarithm of the number of states, as estimated.
    log_size: f64,
    /// The estimated work of the join that makes this node.
    pub cost: f64,
}

/// What it takes to combine the values of two states.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Products {
    Cheap,
    /// A long multiplication.
    Dear,
}

/// A branch decomposition: a binary tree whose leaves are a graph's edges.
#[derive(Clone)]
pub(crate) struct Decomposition<'a> {
    pub(super) graph: &'a Graph,
    /// The children of each join, the one of more edges first.
    pub(super) joins: Vec<[NodeId; 2]>,
    /// The estimated work of all joins.
    pub(super) cost: f64,
    pub(super) products: Products,
    /// For the next run of annealing.
    pub(super) seed: u64,
    /// The runs of annealing so far, and their work.
    pub(super) annealed: (u32, u64),
}

impl Decomposition<'_> {
    /// What filling the tables is expected to [charge](crate::budget::Budget::charge).
    pub fn estimated_work(&self) -> u64 {
        self.cost as u64
    }

    /// With the list of joins that filling the tables makes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.joins.len() * 3 * size_of::<NodeId>()
    }

    pub(super) fn root(&self) -> NodeId {
        self.graph.edge_count() + self.joins.len() - 1
    }

    /// Its place among the joins, or `None` for an edge.
    pub(super) fn join_of(&self, node: NodeId) -> Option<usize> {
        node.checked_sub(self.graph.edge_count())
    }

    pub(super) fn children(&self, node: NodeId) -> Option<[NodeId; 2]> {
        self.join_of(node).map(|join| self.joins[join])
    }

    /// The joins that make `top` from edges and known nodes, each after its children. The larger
    /// child is made first, so that few nodes wait for their siblings at any time.
    pub(super) fn joins_below(
        &self,
        top: NodeId,
        is_known: impl Fn(NodeId) -> bool,
    ) -> Vec<NodeId> {
        let (mut order, mut stack) = (Vec::new(), SmallVec::<[_; 32]>::from_elem(top, 1));
        while let Some(node) = stack.pop() {
            if let Some(children) = self.children(node).filter(|_| !is_known(node)) {
                order.push(node);
                stack.extend(children);
            }
        }
        order.reverse();
        order
    }

    pub(super) fn leaf(&self, edge: Edge) -> Outline {
        let [one, other] = self.graph.ends(edge);
        let ends = [one.min(other), one.max(other)].into_iter();
        let boundary = ends.map(|end| (end, self.graph.degree(end) as u32 - 1)).collect();
        Outline { boundary, edge_count: 1, log_size: std::f64::consts::LN_2, cost: 0.0 }
    }

    /// The outline of the parent of two nodes.
    pub(super) fn union(&self, one: &Outline, other: &Outline) -> Outline {
        let mut boundary = Boundary::new();
        let (mut log_size, mut closed) = (0.0, 0);
        for pair in one.boundary.iter().merge_join_by(&other.boundary, |a, b| a.0.cmp(&b.0)) {
            let (vertex, outside) = match pair {
                EitherOrBoth::Left(&only) | EitherOrBoth::Right(&only) => only,
                EitherOrBoth::Both(&(vertex, a), &(_, b)) => {
                    (vertex, a + b - self.graph.degree(vertex) as u32)
                }
            };
            if outside == 0 && !self.graph.is_terminal(vertex) {
                closed += 1;
                continue;
            }
            // A vertex with two or more edges on each side has one state more: crossed on this side.
            let is_crossable = || {
                self.graph.degree(vertex) as u32 >= outside + 2 && !self.graph.is_terminal(vertex)
            };
            log_size += match outside {
                0 => estimate::TERMINAL,
                2.. if is_crossable() => estimate::CROSSABLE,
                _ => estimate::OTHER,
            };
            boundary.push((vertex, outside));
        }
        // A node of few edges has few states, however long its boundary.
        log_size = f64::min(log_size, one.log_size + other.log_size);
        let log_pairs =
            (log_size + estimate::CROSSABLE * f64::from(closed)).min(one.log_size + other.log_size);
        let per_pair = match self.products {
            Products::Cheap => work::PAIR as f64,
            Products::Dear => {
                3.0 * work::PAIR as f64
                    + estimate::words(one.edge_count) * estimate::words(other.edge_count)
            }
        };
        let cost = log_pairs.exp() * per_pair + log_size.exp() * work::STATE as f64;
        let edge_count = one.edge_count + other.edge_count;
        Outline { boundary, edge_count, log_size, cost }
    }
}

pub(super) fn too_wide() -> Halt {
    Halt::gave_up("there is no decomposition narrow enough for dynamic programming")
}
