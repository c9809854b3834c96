//! [`BranchAndBound`]: a tree of relaxations, and the incumbent, which its nodes have to beat.

use super::focus::Focus;
use super::journal::Inference;
use super::relaxation::{Cut, Relaxation};
use super::tree::{NodeState, Tree};
use crate::bounds::Period;
use crate::budget::Budget;
use crate::graph::{Edge, Graph};
use crate::halt::{Result, invariant};
use crate::lp::Certificate;

pub(super) struct BranchAndBound<'a> {
    pub tree: Tree<'a>,
    /// The longest walk found.
    pub incumbent: Vec<Edge>,
    /// The moves of the incumbent.
    pub length: u32,
    period: u32,
}

impl<'a> BranchAndBound<'a> {
    /// Starts from `walk`. `stall_rounds` is as for [`Tree::new`], and `seed` breaks ties.
    pub fn new(
        graph: &'a Graph,
        walk: Vec<Edge>,
        stall_rounds: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        budget.afford(700 * graph.vertex_count() as u64 + 400 * graph.edge_count() as u64)?;
        let period = Period::of(graph, budget)?.all;
        let tree = Tree::new(Relaxation::new(graph, seed, budget)?, stall_rounds);
        let mut this =
            Self { tree, incumbent: Vec::new(), length: graph.total_length(&walk), period };
        this.set_incumbent(walk)?;
        Ok(this)
    }

    /// No walk is longer.
    pub fn upper(&self) -> u32 {
        let room = self.tree.upper() as u32 - self.length;
        self.length + room.checked_rem(self.period).map_or(0, |odd| room - odd)
    }

    /// Whether the incumbent is a longest walk, or no walk reaches the tree's cutoff.
    pub fn is_done(&self) -> bool {
        self.tree.is_exhausted()
    }

    /// Takes `walk` as the incumbent, if it is longer, and says whether it was.
    pub fn offer(&mut self, walk: Vec<Edge>) -> Result<bool> {
        let is_longer = self.tree.relaxation.graph.total_length(&walk) > self.length;
        if is_longer {
            self.set_incumbent(walk)?;
        }
        Ok(is_longer)
    }

    /// The incumbent sets the cutoff, so a false one would prune true walks.
    fn set_incumbent(&mut self, walk: Vec<Edge>) -> Result<()> {
        let graph = self.tree.relaxation.graph;
        graph.check_walk(&walk)?;
        let (length, upper) = (graph.total_length(&walk), self.tree.upper());
        invariant!(i64::from(length) <= upper, "a walk of {length} passes the bound of {upper}");
        invariant!(
            (length - self.length).is_multiple_of(self.period),
            "walks of {} and {length} break the period of {}",
            self.length,
            self.period
        );
        self.tree.relaxation.perturb_towards(&walk);
        self.tree.raise_cutoff((length + self.period.max(1)).into());
        (self.incumbent, self.length) = (walk, length);
        Ok(())
    }

    /// Works on the current node. With a certificate, the node is for [`Self::refine`].
    pub fn bound(&mut self, budget: &Budget) -> Result<Option<Certificate>> {
        if self.is_done() {
            return Ok(None);
        }
        match self.tree.bound(budget)? {
            NodeState::Open(certificate) => {
                let is_beaten =
                    self.offer_edges(|relaxation, edge| relaxation.usage(edge) > 0.5)?;
                return Ok((!is_beaten).then_some(certificate));
            }
            NodeState::Leaf => self.close_leaf()?,
            NodeState::Pending => {}
        }
        Ok(None)
    }

    /// Tightens or splits the current node, with the help of `cuts`.
    pub fn refine(
        &mut self,
        certificate: &Certificate,
        cuts: Vec<Cut>,
        focus: &Focus,
        budget: &Budget,
    ) -> Result<()> {
        if !self.is_done() && !self.tree.refine(certificate, cuts, focus, budget)? {
            self.close_leaf()?;
        }
        Ok(())
    }

    /// Offers the walk along the `is_used` edges, if they lead to the door.
    fn offer_edges(&mut self, is_used: impl Fn(&Relaxation, Edge) -> bool) -> Result<bool> {
        let relaxation = &self.tree.relaxation;
        let steps: Vec<_> = relaxation.graph.follow(|edge| is_used(relaxation, edge)).collect();
        Ok(steps.last().is_some_and(|&(_, end)| end == relaxation.graph.door)
            && self.offer(steps.into_iter().map(|(edge, _)| edge).collect())?)
    }

    /// A node with every edge fixed holds one walk at most, which is looked at.
    fn close_leaf(&mut self) -> Result<()> {
        self.offer_edges(|relaxation, edge| relaxation.lp.bounds(edge.index())[0] == 1)?;
        self.tree.relaxation.journal.note(|| Inference::Leaf);
        self.tree.backtrack();
        Ok(())
    }
}
