//! Branch and cut for the heaviest walk of a block, which without weights is the longest.
//!
//! [`BranchAndBound`] alone would get there. What makes it fast on large blocks is the
//! [`PrimalHeuristic`], which turns each solution of the relaxation into a walk and says where cuts
//! are needed, and [`Rins`], which finds the last few moves. Neither has a say in a bound.

mod any_cycle;
mod branch_and_bound;
mod focus;
mod gomory;
mod heuristic;
mod journal;
mod parity;
mod relaxation;
mod rins;
mod rooms;
mod rounding;
mod subtour;
#[cfg(test)]
mod tests;
mod tolerance;
mod tree;

use crate::budget::Budget;
use crate::control::Effort;
use crate::graph::{Edge, Graph, NO_WALK, Weight};
use crate::halt::{Halt, Result};
use crate::lp::Certificate;
use crate::primal::exchange::Exchange;
pub(crate) use any_cycle::CycleBound;
use branch_and_bound::BranchAndBound;
use focus::Advice;
use heuristic::PrimalHeuristic;
pub use journal::{Duals, Inference, Origin};
pub use relaxation::Cut;
use relaxation::Relaxation;
use rins::Rins;

/// At this size a round of cuts takes seconds, and on open floor minutes.
const MOST_VERTICES: usize = 200_000;

/// A search that can be stopped and taken up again.
pub struct BranchAndCut<'a> {
    search: BranchAndBound<'a>,
    /// It begins with the first walk.
    heuristic: Option<PrimalHeuristic<'a>>,
    has_exchanges: bool,
    rins: Rins,
    rounds: u64,
}

impl<'a> BranchAndCut<'a> {
    /// Starts from `walk`, a walk of `graph` or empty. Every random choice follows from `seed`.
    pub fn new(graph: &'a Graph, walk: Vec<Edge>, seed: u64, budget: &Budget) -> Result<Self> {
        if graph.vertex_count() > MOST_VERTICES {
            return Err(Halt::gave_up("the graph is too large for branch and cut"));
        }
        let stall_rounds =
            [budget.params.root_stall_rounds, budget.params.rival_stall_rounds][seed as usize % 2];
        let search = BranchAndBound::new(graph, walk, stall_rounds, seed, budget)?;
        let has_exchanges = Exchange::suits(graph);
        Ok(Self { search, heuristic: None, has_exchanges, rins: Rins::default(), rounds: 0 })
    }

    /// Leaves out the primal heuristic, which works by exchanges.
    pub(crate) fn without_exchanges(self) -> Self {
        Self { has_exchanges: false, ..self }
    }

    /// What RINS has done so far.
    pub(crate) fn rins_effort(&self) -> Effort {
        let Rins { work, tried, won, .. } = self.rins;
        Effort { method: "branch-and-cut: rins", turns: tried, work, walks: won, bounds: 0 }
    }

    /// Roughly, the memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.search.tree.relaxation.lp.bytes()
    }

    /// Makes a new search keep its reasoning for [`Self::take_inferences`].
    pub fn with_journal(mut self) -> Self {
        self.search.tree.relaxation.journal.open();
        self
    }

    /// What was inferred since the last call.
    pub fn take_inferences(&mut self) -> Vec<Inference> {
        self.search.tree.relaxation.journal.take()
    }

    /// Whether every node is closed.
    pub fn is_done(&self) -> bool {
        self.search.is_done()
    }

    /// Starts the simplex method from a guess at the price of an edge at each vertex.
    pub fn guess_prices(&mut self, prices: Vec<f64>) {
        self.search.tree.relaxation.lp.guess_duals(prices);
    }

    /// The incumbent: the heaviest walk found.
    pub fn best(&self) -> &[Edge] {
        &self.search.incumbent
    }

    /// That of the incumbent, or [`NO_WALK`].
    pub fn weight(&self) -> Weight {
        self.search.weight
    }

    /// No walk is heavier.
    pub fn upper(&self) -> Weight {
        self.search.upper()
    }

    /// Whether cuts alone have stopped paying.
    pub fn is_branching(&self) -> bool {
        self.search.tree.nodes > 1
    }

    /// Takes `walk` as the incumbent, if it is heavier.
    pub fn offer(&mut self, walk: Vec<Edge>) -> Result<()> {
        self.search.offer(walk).map(drop)
    }

    /// Does one round of work. From now on, only walks that weigh `wanted` or more matter.
    pub fn advance(&mut self, wanted: Weight, budget: &Budget) -> Result<()> {
        self.search.tree.raise_cutoff(wanted);
        let Some(certificate) = self.search.bound(budget)? else { return Ok(()) };
        // A round that the end of a turn cut short would be lost, and in a large block it takes seconds.
        budget.past_turn(|budget| self.round(&certificate, budget))
    }

    /// Makes walks and cuts of the solution of the current node.
    fn round(&mut self, certificate: &Certificate, budget: &Budget) -> Result<()> {
        self.rounds += 1;
        let (mut advice, Relaxation { graph, seed, .. }) =
            (Advice::default(), &self.search.tree.relaxation);
        if self.has_exchanges && self.heuristic.is_none() && !self.search.incumbent.is_empty() {
            self.heuristic =
                Some(PrimalHeuristic::new(graph, &self.search.incumbent, *seed, budget)?);
        }
        if let Some(heuristic) = &mut self.heuristic {
            let outcome = heuristic.run(&self.search, budget);
            self.search.offer(heuristic.walk().unwrap_or_default())?;
            advice = outcome?;
        }
        while self.rounds > budget.params.rounds_before_rins
            && !self.search.is_done()
            && let Some(walk) = self.rins.improve(&self.search, budget)?
        {
            self.search.offer(walk)?;
        }
        self.search.refine(certificate, advice, budget)
    }
}

/// A heaviest walk of `graph`, starting from `walk`.
pub(crate) fn heaviest_walk(
    graph: &Graph,
    walk: Vec<Edge>,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Edge>> {
    let mut search = BranchAndCut::new(graph, walk, seed, budget)?;
    while !search.is_done() {
        budget.poll()?;
        search.advance(NO_WALK, budget)?;
    }
    Ok(search.best().to_vec())
}
