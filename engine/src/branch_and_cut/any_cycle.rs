//! [`CycleBound`]: one bound on all cycles of a graph, wherever they lie.
//!
//! The relaxation is that of a walk, with no end. A cycle that is heavy enough to matter does not fit
//! in a light set of vertices, so if it visits such a set it also leaves it. That is the usual subtour
//! cut, and it needs no vertex that the cycle is known to pass.

use super::focus::Advice;
use super::relaxation::Relaxation;
use super::subtour;
use super::tree::{NodeState, Tree};
use crate::budget::{Budget, Pace};
use crate::graph::{Graph, Vertex, Weight};
use crate::halt::Result;

pub(crate) struct CycleBound<'a> {
    tree: Tree<'a>,
    /// The vertex that the relaxation would miss most.
    pub anchor: Option<Vertex>,
    is_stuck: bool,
}

impl<'a> CycleBound<'a> {
    /// `graph` must be [without ends](Graph::without_ends).
    pub fn new(graph: &'a Graph, seed: u64, budget: &Budget) -> Result<Self> {
        budget.afford(Relaxation::bytes(graph))?;
        let mut relaxation = Relaxation::new(graph, seed, budget)?;
        relaxation.perturb_towards(&[]);
        let tree = Tree::new(relaxation, budget.params.rival_stall_rounds);
        Ok(Self { tree, anchor: None, is_stuck: false })
    }

    /// No cycle is heavier.
    pub fn upper(&self) -> Weight {
        self.tree.upper()
    }

    /// Does one round of work, unless it has no more to do, and says whether it did. From now on, only
    /// cycles that weigh `wanted` or more matter.
    pub fn advance(&mut self, wanted: Weight, budget: &Budget) -> Result<bool> {
        self.is_stuck &= wanted <= self.tree.cutoff;
        self.tree.raise_cutoff(wanted);
        if self.is_stuck || self.tree.is_exhausted() {
            return Ok(false);
        }
        self.tree.relaxation.least_cycle = Some(self.tree.cutoff);
        let state = self.tree.bound(budget)?;
        let NodeState::Open(certificate) = state else {
            self.is_stuck = matches!(state, NodeState::Leaf);
            return Ok(true);
        };
        let relaxation = &self.tree.relaxation;
        let (graph, prices) = (relaxation.graph, relaxation.lp.duals());
        let worth = |&at: &Vertex| {
            ((relaxation.visits(at) * 8.0) as i32, (prices[at] * 64.0) as i64, graph.degree(at))
        };
        self.anchor = graph.vertices().filter(|&at| !graph.is_terminal(at)).max_by_key(worth);
        budget.past_turn(|budget| {
            let relaxation = &self.tree.relaxation;
            // A solution that no cut removes has a heavy cycle, which is for an anchor to find.
            self.is_stuck = relaxation.is_integral()
                && subtour::separate(relaxation, |_| false, &mut Pace::new(budget))?.is_empty()
                || !self.tree.refine(&certificate, Advice::default(), budget)?;
            Ok(true)
        })
    }
}
