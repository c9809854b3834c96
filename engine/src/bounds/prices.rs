//! A bound from a price on each vertex, for any graph. It knows the lengths of corridors, which the
//! matching bound does not, and it takes linear time, where the linear program is quadratic.
//!
//! Let each edge of a walk pay the price of each of its ends. The start and the door are paid once, and
//! any other vertex twice or not at all. So a walk is worth at most what the vertices can be paid, plus
//! what each edge has left after paying, where that is positive. This holds for any prices, and is
//! added up in integers. Good ones are found by coordinate descent.

use crate::budget::{Budget, Pace};
use crate::graph::{Graph, Vertex};
use crate::halt::Result;

/// A move, in the units of prices.
const MOVE: i64 = 1 << 10;

/// No walk of `graph` is longer than this. The descent begins at `guess`, a price in moves, and ends
/// once it is too slow to bring the bound near `lower`.
pub(crate) fn price_bound(
    graph: &Graph,
    guess: impl Fn(Vertex) -> f32,
    lower: u32,
    budget: &Budget,
) -> Result<u32> {
    let mut pace = Pace::new(budget);
    let mut prices: Vec<i64> =
        graph.vertices().map(|at| (guess(at) * MOVE as f32) as i64).collect();
    let mut bound = worth(graph, &prices);
    loop {
        for _ in 0..4 {
            for vertex in graph.vertices() {
                pace.spend(1 + graph.degree(vertex))?;
                prices[vertex] = best_price(graph, &prices, vertex);
            }
        }
        let before = std::mem::replace(&mut bound, worth(graph, &prices));
        let gap = bound - MOVE * i64::from(lower);
        if (before - bound).saturating_mul(budget.params.least_price_yield) <= gap.max(MOVE) {
            return Ok((bound / MOVE).clamp(0, u32::MAX.into()) as u32);
        }
    }
}

fn worth(graph: &Graph, prices: &[i64]) -> i64 {
    let paid = |at| if graph.is_terminal(at) { prices[at] } else { 2 * prices[at].max(0) };
    let left = |edge| {
        let [one, other] = graph.ends(edge);
        (MOVE * i64::from(graph.length(edge)) - prices[one] - prices[other]).max(0)
    };
    graph.vertices().map(paid).sum::<i64>() + graph.edges().map(left).sum::<i64>()
}

/// Any price is best at which just as many edges have something left as the vertex can use. The middle
/// one leaves its neighbours the most room to move.
fn best_price(graph: &Graph, prices: &[i64], vertex: Vertex) -> i64 {
    // What its three best edges can offer, descending.
    let mut offers = [i64::MIN; 3];
    for (edge, next) in graph.links(vertex) {
        let mut offer = MOVE * i64::from(graph.length(edge)) - prices[next];
        offers.iter_mut().for_each(|best| (*best, offer) = (offer.max(*best), offer.min(*best)));
    }
    match offers {
        [only, i64::MIN, _] if graph.is_terminal(vertex) => only,
        [first, second, _] if graph.is_terminal(vertex) => (first + second) / 2,
        [_, second, third] => (second.max(0) + third.max(0)) / 2,
    }
}
