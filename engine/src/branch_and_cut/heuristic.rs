//! The primal heuristic: turns each solution of the relaxation into a walk, and learns from where
//! that fails.
//!
//! The solution is rounded to a walk and some cycles, and exchanges merge the cycles. What stops the
//! rounding is a violated parity cut, and a cycle that will not merge is the subtour cut that matters.

use super::branch_and_bound::BranchAndBound;
use super::focus::{Advice, Focus};
use super::relaxation::{Cut, Relaxation};
use super::{rounding, subtour};
use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex, Weight};
use crate::halt::Result;
use crate::primal::exchange::{Exchange, merge_cycles};

pub(super) struct PrimalHeuristic<'a> {
    exchange: Exchange<'a>,
    /// The work of the exchanges that came before this one.
    earlier_work: u64,
    round: u32,
    /// For each vertex, the first round in which its edges are no longer frozen.
    frozen_until: Vec<u32>,
    random: fastrand::Rng,
}

impl<'a> PrimalHeuristic<'a> {
    pub fn new(graph: &'a Graph, walk: &[Edge], seed: u64, budget: &Budget) -> Result<Self> {
        Ok(Self {
            exchange: Exchange::new(graph, walk, budget)?.seeded(seed),
            earlier_work: 0,
            round: 0,
            frozen_until: vec![0; graph.vertex_count()],
            random: fastrand::Rng::with_seed(seed),
        })
    }

    /// The heuristic's own walk, if it meets the requirements. It is whole even after a stop.
    pub fn walk(&self) -> Option<Vec<Edge>> {
        self.exchange.walk()
    }

    /// Follows the solution of the current node of `search`.
    pub fn run(&mut self, search: &BranchAndBound<'a>, budget: &Budget) -> Result<Advice> {
        let relaxation = &search.tree.relaxation;
        let graph = relaxation.graph;
        if self.exchange.weight() < search.weight {
            self.restart(graph, &search.incumbent, budget)?;
        }
        self.round += 1;
        budget.charge(30 * graph.vertex_count() as u64);
        let point = relaxation.point_of(&search.incumbent);
        let (used, mut cuts) = self.round_off(relaxation, &point, budget)?;

        // A route through other rooms is too far off for an exchange, so the whole solution is merged.
        let misses_a_room = (search.upper() - search.weight) / relaxation.unit
            >= relaxation.params.least_room as Weight;
        if search.tree.rooms.is_some() && misses_a_room && is_cover(graph, &used) {
            let cover: Vec<_> = graph.edges().filter(|&edge| used[edge]).collect();
            let walk = merge_cycles(graph, &cover, self.random.u64(..), budget)?;
            if graph.total_weight(&walk) > self.exchange.weight() {
                self.restart(graph, &walk, budget)?;
            }
        }
        let prices = &relaxation.lp.duals()[..graph.vertex_count()];
        let unmerged = self.exchange.follow(&used, prices, budget)?;
        let spent = self.earlier_work + self.exchange.work();
        let due = (search.tree.work() / relaxation.params.work_per_exchange).saturating_sub(spent);
        self.exchange.lengthen(search.upper(), due, budget)?;

        unmerged.iter().for_each(|&vertex| {
            self.frozen_until[vertex] = self.round + relaxation.params.frozen_rounds
        });
        cuts.extend(subtour::around_cycles(relaxation, &used, &unmerged));
        let places = [relaxation.slackness_violations(&point), unmerged].concat();
        Ok(Advice { cuts, focus: Focus::on(graph, &places, budget)? })
    }

    fn restart(&mut self, graph: &'a Graph, walk: &[Edge], budget: &Budget) -> Result<()> {
        self.earlier_work += self.exchange.work();
        self.exchange = Exchange::new(graph, walk, budget)?.seeded(self.random.u64(..));
        Ok(())
    }

    /// Rounds the solution, with more and more freedom until no cut prevents it.
    fn round_off(
        &mut self,
        relaxation: &Relaxation,
        walk: &[f64],
        budget: &Budget,
    ) -> Result<(Vec<bool>, Vec<Cut>)> {
        let is_near = |edge: Edge| {
            relaxation.usage(edge) + relaxation.params.rounding_pull * (walk[edge.index()] - 0.5)
                > 0.5
        };
        let mut used: Vec<_> = relaxation.graph.edges().map(is_near).collect();
        let frozen = self.frozen_edges(relaxation);
        let (mut cuts, mut pace) = (Vec::new(), Pace::new(budget));
        for (strictness, frozen) in [(1.0, &frozen[..]), (0.5, &frozen), (0.0, &[])] {
            let obstacles = rounding::round(relaxation, &mut used, strictness, frozen, &mut pace)?;
            if obstacles.is_empty() {
                break;
            }
            cuts.extend(obstacles);
        }
        Ok((used, cuts))
    }

    /// Some of the integral edges at cycles that would not merge. Rounding knows nothing of subtour
    /// cuts, and would otherwise bring back the cycles that they have just removed.
    fn frozen_edges(&mut self, relaxation: &Relaxation) -> Vec<Edge> {
        let (graph, share) = (relaxation.graph, self.random.f64());
        let may_freeze = |vertex: Vertex| self.round < self.frozen_until[vertex];
        let edges = graph.edges().filter(|&edge| graph.ends(edge).into_iter().any(may_freeze));
        let integral = edges.filter(|edge| !relaxation.is_fractional(edge.index()));
        integral.filter(|_| self.random.f64() < share).collect()
    }
}

/// Whether the `used` edges are a walk and some cycles.
fn is_cover(graph: &Graph, used: &[bool]) -> bool {
    graph.vertices().all(|vertex| {
        let degree = graph.incident(vertex).iter().filter(|&&edge| used[edge]).count();
        degree == graph.ports(vertex) as usize || degree == 0 && !graph.is_terminal(vertex)
    })
}
