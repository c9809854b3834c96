//! [`Objective`]: which walk of a graph is the best.

use std::ops::{RangeBounds, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;

use super::{Graph, GraphError, Link, Vertex, Walk, Weight, inclusive};

/// The most units that the weights of all edges may add up to, without their signs.
const MOST_UNITS: i64 = tempter_engine::MOST_WEIGHT / 2;

/// A graph with a weight on each edge, in which the heaviest or the lightest walk is wanted.
///
/// Totals are exact, unless all weights together need more than 18 digits. Each is then rounded to the
/// last decimal place that fits, and a total is off by at most half of that place for each move.
///
/// ```
/// use tempter::{Graph, Limits, Link, Objective, Solver, Vertex};
///
/// let [a, b, c] = [0, 1, 2].map(Vertex);
/// let fares = [(Link::edge(a, b), "0.1".parse()?), (Link::edge(b, c), "0.2".parse()?)];
/// let objective = Objective::lightest(&Graph::new(3, [[a, b], [b, c]])?, &fares)?.with_steps(2..);
/// let best = Solver::default().best(&objective, &Limits::default())?;
/// assert_eq!(best.total.unwrap().to_string(), "0.3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objective {
    /// It has [`Weights`], which no graph that a caller holds has.
    pub(crate) graph: Graph,
}

/// The weights as the engine takes them: whole numbers, of which more is better.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Weights {
    /// For each move, by its [slot](Graph::slot).
    gains: Vec<i64>,
    /// The decimal places of a unit.
    places: i64,
    pub is_lightest: bool,
    /// The lengths of the walks that compete.
    pub steps: RangeInclusive<u64>,
}

impl Objective {
    /// Asks for the greatest total. Where a move has several `weights`, it takes the better.
    ///
    /// # Errors
    ///
    /// If a move of the graph has no weight, or a link is not in the graph.
    pub fn heaviest(graph: &Graph, weights: &[(Link, Weight)]) -> Result<Self, GraphError> {
        Self::new(graph, weights, false)
    }

    /// Asks for the least total.
    ///
    /// # Errors
    ///
    /// As for [`heaviest`](Self::heaviest).
    pub fn lightest(graph: &Graph, weights: &[(Link, Weight)]) -> Result<Self, GraphError> {
        Self::new(graph, weights, true)
    }

    pub(crate) fn new(
        graph: &Graph,
        weights: &[(Link, Weight)],
        is_lightest: bool,
    ) -> Result<Self, GraphError> {
        let name = |vertex| graph.name(vertex).to_string();
        let mut best: Vec<Option<&Weight>> = vec![None; graph.slot_count()];
        for (link, weight) in weights.iter().filter(|(it, _)| it.from != it.to) {
            let back = (!link.is_one_way).then_some((link.to, link.from));
            for (from, to) in [(link.from, link.to)].into_iter().chain(back) {
                let slot = graph.slot(from, to).filter(|_| graph.has_edge(from, to));
                let slot = slot.ok_or_else(|| GraphError::NoSuchEdge(name(from), name(to)))?;
                if best[slot].is_none_or(|known| (weight < known) == is_lightest) {
                    best[slot] = Some(weight);
                }
            }
        }
        let of_move = |from, to| graph.slot(from, to).and_then(|slot| best[slot]);
        if let Some([from, to]) = graph.moves().find(|&[from, to]| of_move(from, to).is_none()) {
            return Err(GraphError::NoWeight(name(from), name(to)));
        }
        // As a share of the most, since a sum of floats may pass their range.
        let share =
            |from, to| of_move(from, to).map_or(0.0, |it| it.to_f64().abs() / MOST_UNITS as f64);
        let size: f64 = graph.edges().map(|[a, b]| share(a, b).max(share(b, a))).sum();
        let written = best.iter().flatten().map(|weight| weight.places()).max().unwrap_or(0);
        let mut places =
            if size == 0.0 { 0 } else { written.min((-(1.001 * size).log10()).floor() as i64) };
        let gain =
            |weight: &Weight| weight.units(places).map(|it| if is_lightest { -it } else { it });
        let gains =
            best.into_iter().map(|weight| weight.map_or(Some(0), gain)).collect::<Option<_>>();
        let mut gains: Vec<_> = gains.ok_or(GraphError::Damaged)?;
        while gains.iter().all(|gain| gain % 10 == 0) && gains.iter().any(|&gain| gain != 0) {
            gains.iter_mut().for_each(|gain| *gain /= 10);
            places -= 1;
        }
        let weights = Weights { gains, places, is_lightest, steps: 0..=u64::MAX };
        Ok(Self { graph: graph.clone().with_weights(Some(Arc::new(weights))) })
    }

    /// Lets only the walks of so many moves compete.
    pub fn with_steps(self, steps: impl RangeBounds<u64>) -> Self {
        let weights = Weights { steps: inclusive(steps), ..self.weights().clone() };
        Self { graph: self.graph.with_weights(Some(Arc::new(weights))) }
    }

    /// The graph, with its ends and rules.
    pub fn graph(&self) -> Graph {
        self.graph.clone().with_weights(None)
    }

    /// Adds up the weights along a walk of the graph.
    pub fn total(&self, walk: &Walk) -> Weight {
        self.weights().total(self.graph.gain_of(walk))
    }

    pub(crate) fn weights(&self) -> &Weights {
        self.graph.weights().expect("an objective has weights")
    }
}

impl Weights {
    /// The weight for which the engine has this `gain`.
    pub fn total(&self, gain: i64) -> Weight {
        Weight::of_units(if self.is_lightest { -gain } else { gain }, self.places)
    }
}

impl Graph {
    /// What a move adds to the sum that is to be greatest. Without weights, that is 1.
    pub(crate) fn gain(&self, from: Vertex, to: Vertex) -> i64 {
        self.weights().map_or(1, |weights| self.slot(from, to).map_or(0, |at| weights.gains[at]))
    }

    /// What each move gains, if the best walk is simply the longest.
    pub(crate) fn gain_per_move(&self) -> Option<i64> {
        let steps = &self.weights()?.steps;
        let is_any = *steps.start() <= 1 && *steps.end() >= self.steps_over_all();
        let gain = self.moves().map(|[a, b]| self.gain(a, b)).all_equal_value().ok()?;
        (gain > 0 && is_any).then_some(gain)
    }

    pub(crate) fn gain_of(&self, walk: &Walk) -> i64 {
        match self.weights() {
            Some(_) => walk.vertices(self).tuple_windows().map(|(a, b)| self.gain(a, b)).sum(),
            None => walk.steps() as i64,
        }
    }
}
