//! Local search for a long walk by exchanges of edges, in the manner of Lin and Kernighan (1973).
//!
//! An exchange forces one change, such as a visit to a free vertex, and follows an alternating trail
//! until every vertex has its two edges again. That can carry a free vertex right across the graph,
//! but may split cycles off the walk. Further trails merge them back in, and if the walk ends up
//! shorter all is undone. The method finds walks and proves nothing.

mod cover;
mod merge;
mod strands;
#[cfg(test)]
mod tests;
mod trail;
mod trial;

use crate::budget::{Budget, Pace};
use crate::graph::{Edge, Graph, Vertex, Weight};
use crate::halt::Result;
use cover::{Cover, Item};
pub(crate) use merge::merge_cycles;
use trial::{Merging, TrialWalk};

/// A walk, and the means to lengthen it.
pub(crate) struct Exchange<'a> {
    walk: TrialWalk<'a>,
    /// The changes still to be tried in this round, each with the least that it has to gain.
    agenda: Vec<(Item, Weight)>,
    /// Whether any agenda was made. The first has only what looks profitable, which often suffices.
    has_begun: bool,
}

impl<'a> Exchange<'a> {
    /// Whether exchanges can keep the rules of `graph`. They turn stretches round, and do not count moves.
    pub fn suits(graph: &Graph) -> bool {
        !graph.is_directed && graph.requirements.moves.is_none()
    }

    pub fn new(graph: &'a Graph, walk: &[Edge], budget: &Budget) -> Result<Self> {
        budget.afford(48 * graph.vertex_count() as u64 + 8 * graph.edge_count() as u64)?;
        let walk = TrialWalk::new(graph, walk, budget)?;
        Ok(Self { walk, agenda: Vec::new(), has_begun: false })
    }

    /// Draws its random choices from `seed`.
    pub fn seeded(mut self, seed: u64) -> Self {
        self.walk.trails.random.seed(seed);
        self
    }

    /// Less a penalty, while it breaks a requirement.
    pub fn weight(&self) -> Weight {
        self.walk.cover.worth
    }

    /// `None` while it breaks a requirement.
    pub fn walk(&self) -> Option<Vec<Edge>> {
        let cover = &self.walk.cover;
        cover.graph.walk_along(|edge| cover.has(Item::Use(edge)))
    }

    /// The search steps taken so far, each some tens of nanoseconds.
    pub fn work(&self) -> u64 {
        self.walk.trails.work
    }

    /// Tries exchanges until the walk weighs `goal` or more, or `work` more has been done.
    pub fn lengthen(&mut self, goal: Weight, work: u64, budget: &Budget) -> Result<()> {
        let (mut pace, end) = (Pace::new(budget), self.work().saturating_add(work));
        while self.weight() < goal && self.work() < end {
            let before = self.work();
            match self.agenda.pop() {
                Some((item, least)) => self.try_change(item, least, budget)?,
                None => self.fill_agenda(&mut pace)?,
            }
            pace.spend(4 * (self.work() - before) as usize + 1)?;
        }
        Ok(())
    }

    /// Lengthens the walk for as long as it gains fast enough to reach `goal` soon.
    pub fn lengthen_quickly(&mut self, goal: Weight, budget: &Budget) -> Result<()> {
        let mut work =
            budget.params.first_exchange_pass * self.walk.cover.graph.vertex_count() as u64;
        loop {
            let before = self.weight();
            self.lengthen(goal, work, budget)?;
            let (gain, left) = (self.weight() - before, goal.saturating_sub(self.weight()));
            if left <= 0 || gain.saturating_mul(budget.params.quick_exchange_passes.into()) < left {
                return Ok(());
            }
            work += work / 2;
        }
    }

    /// Takes a relaxation's advice: the edges that it would use, and the price of each vertex's
    /// ports. Each separate patch where that differs from the walk is tried as an exchange. Returns
    /// vertices of the cycles that could not be merged for nothing.
    pub fn follow(
        &mut self,
        used: &[bool],
        prices: &[f64],
        budget: &Budget,
    ) -> Result<Vec<Vertex>> {
        let (graph, trails) = (self.walk.cover.graph, &mut self.walk.trails);
        let in_units = |price: &f64| (price.clamp(-1e4, 1e4) * f64::from(trail::MOVE)) as i32;
        trails.prices = prices.iter().map(in_units).collect();
        trails.work += graph.vertex_count() as u64;
        let effort = budget.params.most_trail_effort / 2;
        let mut advised = Cover::of(graph, graph.edges().filter(|&edge| used[edge]));
        for vertex in graph.vertices() {
            while advised.surplus(vertex) != 0 {
                budget.poll()?;
                let Some(trail) = trails.mend(&advised, vertex, effort) else { break };
                trail.into_iter().for_each(|item| advised.flip(item));
            }
        }
        let (mut seen_from, mut trouble) = (vec![None; graph.vertex_count()], Vec::new());
        for vertex in graph.vertices() {
            if seen_from[vertex].is_none()
                && let Some(patch) = self.walk.cover.patch(&advised, vertex, &mut seen_from)
            {
                budget.poll()?;
                // Merging goes on well past the point of loss, to find all of the trouble.
                let merging = Merging {
                    leeway: self.walk.cover.unit.min(1 << 48)
                        * Weight::from(budget.params.advised_leeway),
                    patience: budget.params.advised_merge_tries,
                    trouble: Some(&mut trouble),
                };
                self.walk.transact(patch, merging, budget)?;
            }
        }
        self.walk.trails.advice = used.to_vec();
        self.agenda.clear();
        Ok(trouble)
    }

    /// Lists the changes that look profitable, and some others.
    fn fill_agenda(&mut self, pace: &mut Pace) -> Result<()> {
        let TrialWalk { cover, trails, .. } = &mut self.walk;
        let (graph, has_advice) = (cover.graph, !trails.advice.is_empty());
        let params = pace.budget.params;
        let (greed, perturbation) = match (has_advice, std::mem::replace(&mut self.has_begun, true))
        {
            (true, _) => (params.advised_greed, params.advised_perturbation),
            (false, true) => (params.greed, params.perturbation),
            (false, false) => (params.greed, 0.0),
        };
        trails.work += graph.vertex_count() as u64 / 4 + 1;
        let inner = graph.vertices().filter(|&vertex| !graph.is_terminal(vertex));
        for item in inner.map(Item::Skip).chain(graph.edges().map(Item::Use)) {
            pace.spend(4)?;
            let is_advised = |&edge: &Edge| trails.is_advised(cover, Item::Use(edge));
            let advised = match item {
                Item::Skip(at) => graph.incident(at).iter().copied().filter(is_advised).count(),
                Item::Use(edge) => is_advised(&edge).into(),
            };
            let is_profitable = trails.profit(cover, item) > i64::from(trail::MOVE / 16);
            if is_profitable && (advised > 0 || !has_advice) {
                self.agenda.push((item, (trails.random.f64() < greed).into()));
            } else if trails.random.f64()
                < perturbation + advised as f64 * params.perturbation_per_advice
            {
                self.agenda.push((item, 0));
            }
        }
        // Alone, the agenda stays in reading order, which is kinder to the cache.
        if has_advice {
            trails.random.shuffle(&mut self.agenda);
        }
        Ok(())
    }

    fn try_change(&mut self, item: Item, least: Weight, budget: &Budget) -> Result<()> {
        let TrialWalk { cover, trails, .. } = &mut self.walk;
        let (params, is_advised) = (budget.params, least > 0 && !trails.advice.is_empty());
        let persistence = if is_advised { params.advised_persistence } else { params.persistence };
        let mut effort = params.least_trail_effort;
        while effort < params.most_trail_effort && trails.random.f64() < persistence {
            effort *= 2;
        }
        let Some((trail, gain)) = trails.close(cover, item, least, effort) else { return Ok(()) };
        let patience = if gain > 0 { params.merge_tries } else { params.perturbed_merge_tries };
        self.walk.transact(trail, Merging { leeway: 0, patience, trouble: None }, budget)
    }
}
