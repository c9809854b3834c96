//! A bound from a price on each vertex, for any graph. It knows the lengths of corridors, which the
//! matching bound does not, and it takes linear time, where the linear program is quadratic.
//!
//! Let each edge of a walk pay the price of each of its ends. The start and the door are paid once, and
//! any other vertex twice or not at all. So a walk is worth at most what the vertices can be paid, plus
//! what each edge has left after paying, where that is positive. This holds for any prices, and is
//! added up in integers. Good ones are found by coordinate descent.

use crate::budget::{Budget, Pace};
use crate::graph::{Graph, Vertex, Weight};
use crate::halt::Result;

/// A price is at least this much finer than a usual weight.
const PRECISION: Weight = 1 << 10;

/// No walk of `graph` is heavier than this. The descent begins at `guess`, a price in usual weights,
/// and ends once it is too slow to bring the bound near `lower`.
pub(crate) fn price_bound(
    graph: &Graph,
    guess: impl Fn(Vertex) -> f32,
    lower: Weight,
    budget: &Budget,
) -> Result<Weight> {
    let (mut pace, unit, [least, most]) =
        (Pace::new(budget), graph.weight_unit(), graph.weight_range());
    let scale = (PRECISION / unit).max(1);
    let prices = graph.vertices().map(|at| (guess(at) * (unit * scale) as f32) as Weight).collect();
    let mut market = Market { graph, scale, prices };
    let mut bound = market.worth();
    loop {
        for _ in 0..4 {
            for vertex in graph.vertices() {
                pace.spend(1 + graph.degree(vertex))?;
                market.prices[vertex] = market.best_price(vertex);
            }
        }
        let before = std::mem::replace(&mut bound, market.worth());
        let gap = (bound - i128::from(scale * lower.max(least))).max((unit * scale).into());
        if (before - bound) * i128::from(budget.params.least_price_yield) <= gap {
            let whole = bound.div_euclid(scale.into());
            return Ok(whole.clamp((least - 1).into(), most.into()) as Weight);
        }
    }
}

struct Market<'a> {
    graph: &'a Graph,
    /// A weight of 1, in the units of prices.
    scale: Weight,
    prices: Vec<Weight>,
}

impl Market<'_> {
    fn worth(&self) -> i128 {
        let (graph, price) = (self.graph, |vertex: Vertex| i128::from(self.prices[vertex]));
        let paid = |at| if graph.is_terminal(at) { price(at) } else { 2 * price(at).max(0) };
        let left = |edge| {
            let [one, other] = graph.ends(edge);
            (i128::from(self.scale * graph.weight(edge)) - price(one) - price(other)).max(0)
        };
        graph.vertices().map(paid).sum::<i128>() + graph.edges().map(left).sum::<i128>()
    }

    /// Any price is best at which just as many edges have something left as the vertex can use. The
    /// middle one leaves its neighbours the most room to move.
    fn best_price(&self, vertex: Vertex) -> Weight {
        // What its three best edges can offer, descending.
        let (graph, mut offers) = (self.graph, [Weight::MIN; 3]);
        for (edge, next) in graph.links(vertex) {
            let mut offer = (self.scale * graph.weight(edge)).saturating_sub(self.prices[next]);
            offers
                .iter_mut()
                .for_each(|best| (*best, offer) = (offer.max(*best), offer.min(*best)));
        }
        match offers {
            [only, Weight::MIN, _] if graph.is_terminal(vertex) => only,
            [first, second, _] if graph.is_terminal(vertex) => first.midpoint(second),
            [_, second, third] => second.max(0).midpoint(third.max(0)),
        }
    }
}
