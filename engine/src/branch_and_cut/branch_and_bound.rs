//! [`BranchAndBound`]: a tree of relaxations, and the incumbent, which its nodes have to beat.

use super::focus::Advice;
use super::journal::Inference;
use super::relaxation::Relaxation;
use super::tree::{NodeState, Tree};
use crate::bounds::Period;
use crate::budget::Budget;
use crate::graph::{Edge, Graph, NO_WALK, Weight};
use crate::halt::{Result, invariant};
use crate::lp::Certificate;

pub(super) struct BranchAndBound<'a> {
    pub tree: Tree<'a>,
    /// The heaviest walk found. It is empty until there is one.
    pub incumbent: Vec<Edge>,
    /// That of the incumbent, or [`NO_WALK`].
    pub weight: Weight,
    /// It divides the difference between the weights of any two walks.
    period: Weight,
}

impl<'a> BranchAndBound<'a> {
    /// Starts from `walk`, unless that is empty. `stall_rounds` is as for [`Tree::new`], and `seed`
    /// breaks ties.
    pub fn new(
        graph: &'a Graph,
        walk: Vec<Edge>,
        stall_rounds: usize,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        budget.afford(Relaxation::bytes(graph))?;
        let is_periodic = graph.is_plain() && !graph.is_weighted();
        let period = if is_periodic { Period::of(graph, budget)?.all.into() } else { 1 };
        let mut tree = Tree::new(Relaxation::new(graph, seed, budget)?, stall_rounds);
        tree.relaxation.perturb_towards(&[]);
        let mut this = Self { tree, incumbent: Vec::new(), weight: NO_WALK, period };
        this.offer(walk).map(|_| this)
    }

    /// No walk is heavier.
    pub fn upper(&self) -> Weight {
        let room = if self.incumbent.is_empty() { 0 } else { self.tree.upper() - self.weight };
        self.tree.upper() - room.checked_rem(self.period).unwrap_or(room)
    }

    /// Whether the incumbent is a heaviest walk, or no walk reaches the tree's cutoff.
    pub fn is_done(&self) -> bool {
        self.tree.is_exhausted()
    }

    /// Takes `walk` as the incumbent, if it is heavier, and says whether it was. The incumbent sets the
    /// cutoff, so a false one would prune true walks.
    pub fn offer(&mut self, walk: Vec<Edge>) -> Result<bool> {
        let graph = self.tree.relaxation.graph;
        let (weight, upper) = (graph.total_weight(&walk), self.tree.upper());
        if walk.is_empty() || weight <= self.weight {
            return Ok(false);
        }
        graph.check_walk(&walk)?;
        invariant!(weight <= upper, "a walk of {weight} passes the bound of {upper}");
        invariant!(
            self.incumbent.is_empty() || (weight - self.weight).checked_rem(self.period) == Some(0),
            "walks of {} and {weight} break the period of {}",
            self.weight,
            self.period
        );
        self.tree.relaxation.perturb_towards(&walk);
        self.tree.raise_cutoff(weight + self.period.max(1));
        (self.incumbent, self.weight) = (walk, weight);
        Ok(true)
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

    /// Tightens or splits the current node, with the help of `advice`.
    pub fn refine(
        &mut self,
        certificate: &Certificate,
        advice: Advice,
        budget: &Budget,
    ) -> Result<()> {
        if !self.is_done() && !self.tree.refine(certificate, advice, budget)? {
            self.close_leaf()?;
        }
        Ok(())
    }

    /// Offers the walk along the `is_used` edges, if there is one.
    fn offer_edges(&mut self, is_used: impl Fn(&Relaxation, Edge) -> bool) -> Result<bool> {
        let relaxation = &self.tree.relaxation;
        let walk = relaxation.graph.walk_along(|edge| is_used(relaxation, edge));
        self.offer(walk.unwrap_or_default())
    }

    /// A node with every edge fixed holds one walk at most, which is looked at.
    fn close_leaf(&mut self) -> Result<()> {
        let is_fixed =
            |relaxation: &Relaxation, edge: Edge| relaxation.lp.bounds(edge.index())[0] == 1;
        self.offer_edges(is_fixed)?;
        let relaxation = &mut self.tree.relaxation;
        let (graph, lp) = (relaxation.graph, &relaxation.lp);
        relaxation.journal.note(|| {
            let path = graph.follow(|edge| lp.bounds(edge.index())[0] == 1).map(|(_, at)| at);
            let path: Vec<_> = path.chain([graph.start]).collect();
            Inference::Leaf(graph.vertices().filter(|vertex| !path.contains(vertex)).collect())
        });
        self.tree.backtrack();
        Ok(())
    }
}
