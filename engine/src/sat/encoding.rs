//! The clauses that a walk of some length meets: the degrees, and counters of its loss. They allow
//! stray cycles, which the [theory](super::cycles) cuts off.

use std::collections::VecDeque;

use itertools::Itertools;
use num_integer::Integer;

use super::clustering::cluster_tree;
use super::formula::{Formula, Ground, Half, Row, Unary};
use crate::bounds::{Prices, Pricing};
use crate::budget::Pace;
use crate::graph::Graph;
use crate::halt::Result;

/// Past this degree a counter takes fewer clauses than the triples of edges do.
const LOW_DEGREE: usize = 8;

/// A vertex has two edges if it is visited, and else none. The start and the door have one.
pub(super) fn degrees(
    formula: &mut Formula,
    block: usize,
    graph: &Graph,
    pace: &mut Pace,
) -> Result<()> {
    for vertex in graph.vertices() {
        formula.pay(4 * graph.degree(vertex), pace)?;
        let (row, ports) = (Row::Degree(block, vertex), graph.ports(vertex) as usize);
        let (at_least, at_most) = (Half::AtLeast(row), Half::AtMost(row));
        let columns = &formula.columns[block];
        let edges = graph.incident(vertex).iter().map(|&edge| columns[edge]).collect_vec();
        let visit = columns[graph.edge_count() + vertex.index()];
        let visit = Some(visit).filter(|_| !graph.is_terminal(vertex));
        let skip = visit.map(|visit| !visit);
        for (&edge, visit) in edges.iter().cartesian_product(visit) {
            formula.add([!edge, visit], Ground::Row(at_most));
        }
        if edges.len() > LOW_DEGREE {
            let terms = edges.iter().map(|&edge| formula.term(1, edge)).collect();
            let taken = add_up(formula, terms, ports as i64 + 1, true, pace)?;
            let reaches = |count: usize| taken.as_ref().and_then(|it| it.reaches(count as i64));
            let (too_many, enough) = (reaches(ports + 1), reaches(ports));
            formula.add(too_many.map(|it| !it), Ground::Definitions(Some(at_most)));
            formula.add(skip.into_iter().chain(enough), Ground::Definitions(Some(at_least)));
            continue;
        }
        for too_many in edges.iter().map(|&edge| !edge).combinations(ports + 1) {
            formula.add(too_many, Ground::Row(at_most));
        }
        for too_few in edges.iter().copied().combinations((edges.len() + 1).saturating_sub(ports)) {
            formula.add(too_few.into_iter().chain(skip), Ground::Row(at_least));
        }
    }
    Ok(())
}

/// Adds up `parts` along a balanced tree. `None` if there are none.
fn add_up(
    formula: &mut Formula,
    mut parts: VecDeque<Unary>,
    cap: i64,
    is_exact: bool,
    pace: &mut Pace,
) -> Result<Option<Unary>> {
    loop {
        match (parts.pop_front(), parts.pop_front()) {
            (Some(left), Some(right)) => {
                parts.push_back(formula.sum([left, right], cap, is_exact, pace)?)
            }
            (last, _) => return Ok(last),
        }
    }
}

/// Holds the loss to its total, by a totalizer along a tree of clusters. Gives that counter, unless
/// nothing may be lost. `row` is the one that bounds the loss.
pub(super) fn counter(
    formula: &mut Formula,
    blocks: &[&Graph],
    (pricing, row): (&Pricing, Row),
    is_exact: bool,
    pace: &mut Pace,
) -> Result<Option<Unary>> {
    let (total, mut totals, mut too_dear) = (pricing.total(0), VecDeque::new(), Vec::new());
    for (block, (graph, costs)) in blocks.iter().zip(&pricing.costs).enumerate() {
        let leaves = (graph.edge_count()..costs.len()).chain(0..graph.edge_count()).map(|column| {
            let (cost, lit) = (costs[column], formula.columns[block][column]);
            let (cost, lit) = (cost.abs(), if cost > 0 { lit } else { !lit });
            too_dear.extend((cost > total).then_some(lit));
            (1..=total).contains(&cost).then(|| formula.term(cost, lit))
        });
        let mut nodes = leaves.collect_vec();
        if nodes.iter().any(Option::is_some) {
            for pair in cluster_tree(graph) {
                let parts =
                    pair.into_iter().filter_map(|node| nodes[node as usize].take()).collect();
                nodes.push(add_up(formula, parts, total + 1, is_exact, pace)?);
            }
            totals.extend(nodes.pop().flatten());
        }
    }
    too_dear.iter().for_each(|&lit| formula.add([!lit], Ground::Row(Half::AtMost(row))));
    let counter = add_up(formula, totals, total + 1, is_exact, pace)?;
    let reaches = |value| counter.as_ref().and_then(|counter| counter.reaches(value));
    if let Some(too_much) = reaches(total + 1) {
        formula.add([!too_much], Ground::Definitions(Some(Half::AtMost(row))));
    }
    if is_exact && total > 0 {
        let ways = too_dear.into_iter().chain(reaches(total));
        formula.add(ways, Ground::Definitions(Some(Half::AtLeast(row))));
    }
    Ok(counter)
}

/// The prices that count the vertices of each colour: one set, or two if some block has two colours.
/// Counting both spares the solver the mutilated chessboard.
pub(super) fn colour_prices(blocks: &[&Graph]) -> Vec<Prices> {
    let (first, second): (Prices, Prices) =
        blocks.iter().map(|graph| colours(graph).into()).unzip();
    [first, second].into_iter().dedup().collect()
}

/// Every walk reaches a vertex at a time that is known modulo some period, and is 0 or half of it.
/// These are the colours, and a walk has one vertex of each for every period of its length.
fn colours(graph: &Graph) -> [Vec<i64>; 2] {
    let (mut times, mut stack, mut period) =
        (vec![None; graph.vertex_count()], vec![(graph.start, 0)], 0);
    while let Some((here, time)) = stack.pop() {
        let Some(known) = times[here] else {
            times[here] = Some(time);
            let arrival = |(edge, next)| (next, time + i64::from(graph.length(edge)));
            stack.extend(graph.links(here).map(arrival));
            continue;
        };
        period = period.gcd(&(time - known));
    }
    // A start with no edge has no period.
    let period = period.max(1);
    [0, if period.is_even() { period / 2 } else { 0 }].map(|colour| {
        let price = |time: &Option<i64>| {
            if time.is_some_and(|it| it % period == colour) { period } else { 0 }
        };
        times.iter().map(price).collect()
    })
}
