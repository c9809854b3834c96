//! Asks the engine for the best walk of a graph with any ends: the heaviest or, without weights, the longest.

use std::ops::RangeInclusive;

use tempter_engine::NO_WALK;
use tempter_engine::auto::{self, Settings};

use super::reduced::{Relay, Widened, known};
use crate::answer::Standing;
use crate::budget::{Budget, Pace};
use crate::error::{SolveError, invariant};
use crate::maze::{Graph, Walk};
use crate::reduction::{Part, Parts, Purpose, standardise};

/// The question, with the walks that are out of it.
pub(super) struct Contest<'a> {
    pub graph: &'a Graph,
    /// A lower gain is of no interest, and the highest of these is enough.
    pub wanted: RangeInclusive<i64>,
    pub excluded: &'a [Walk],
    pub settings: Settings,
    pub widened: Option<&'a Widened>,
}

impl Contest<'_> {
    /// Improves on a `standing`.
    pub fn run(&self, mut standing: Standing, budget: &Budget) -> Result<Standing, SolveError> {
        let name = standing.method;
        match self.improve(&mut standing, budget) {
            Err(SolveError::Stopped(stop)) => {
                Ok(Standing { stop: Some(stop), method: name, ..standing })
            }
            outcome => outcome.map(|()| standing),
        }
    }

    fn improve(&self, standing: &mut Standing, budget: &Budget) -> Result<(), SolveError> {
        let (graph, is_tour) = (self.graph, self.graph.ends().is_tour());
        let gain = |walk: &Option<Walk>| walk.as_ref().map_or(NO_WALK, |it| graph.gain_of(it));
        if graph.fewest_steps() == 2 {
            standing.walk = self.best_of_two_moves(budget)?;
        }
        // The longer walks are one part.
        let mut parts = Parts::new(graph, if is_tour { 3 } else { 1 }..=u64::MAX, Purpose::Compare);
        let whole = parts.any_cycle(budget)?;
        let is_whole = whole.is_some();
        let Some(mut part) = whole.map_or_else(|| parts.next(budget), |it| Ok(Some(it)))? else {
            standing.bound = gain(&standing.walk);
            return Ok(());
        };
        self.excluded.iter().for_each(|walk| part.exclude(walk));
        let (Part { graph: reduced, reduction }, mut relay) = (part, Relay::default());
        let added = if graph.weights().is_some() { 0 } else { reduction.length(0) as i64 };
        let wanted = self.wanted.start() + added..=self.wanted.end().saturating_add(added);
        let budget = &relay.on(&reduction, true, budget);
        let known = known(self.widened, &reduction);
        let found = match is_whole {
            true => auto::heaviest_cycle(&reduced, wanted, self.settings, budget)?,
            false => auto::heaviest(reduced, wanted, known, self.settings, budget)?,
        };
        let walk = found.path.map(|path| reduction.walk(&path)).transpose()?;
        invariant!(
            walk.is_none() || gain(&walk) == found.weight - added,
            "a walk's weights do not add up to its total"
        );
        if gain(&walk) > gain(&standing.walk) {
            standing.walk = walk;
        }
        standing.bound = standing.bound.min(found.upper_bound - added).max(gain(&standing.walk));
        (standing.method, standing.bounder) = (found.method.name(), found.bounder);
        found.stop.map_or(Ok(()), |stop| Err(stop.into()))
    }

    /// The best tour along two opposite arcs. The verifier knows which of them keep the rules.
    fn best_of_two_moves(&self, budget: &Budget) -> Result<Option<Walk>, SolveError> {
        let (graph, mut best, mut pace) = (self.graph, (NO_WALK, None), Pace::new(budget));
        for [a, b] in graph.edges().filter(|&[a, b]| graph.ways(a, b).is_tour()) {
            pace.spend(10)?;
            let (gain, mut tour) = (graph.gain(a, b) + graph.gain(b, a), vec![a, b, a]);
            if gain > best.0 {
                standardise(&mut tour, graph);
                let walk =
                    Walk::along(graph, 2, tour).ok().filter(|it| !self.excluded.contains(it));
                best = walk.map_or(best, |walk| (gain, Some(walk)));
            }
        }
        Ok(best.1)
    }
}
