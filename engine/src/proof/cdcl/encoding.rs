//! The three parts of the `lazy` encoding: degrees, counters, and cuts against stray cycles.

use std::collections::VecDeque;

use itertools::Itertools;
use num_integer::Integer;
use varisat::Lit;

use super::formula::{Formula, Reason, Unary};
use crate::budget::Budget;
use crate::graph::{Graph, Vertex};
use crate::halt::Result;
use crate::proof::loss::{Loss, Prices};
use crate::proof::presolve::BlockRows;

/// Past this degree a counter takes fewer clauses than the triples of edges do.
const LOW_DEGREE: usize = 8;

pub(super) fn degrees(formula: &mut Formula, rows: &BlockRows, budget: &Budget) -> Result<()> {
    let graph = &rows.block.graph;
    for vertex in graph.vertices() {
        budget.charge(1000);
        budget.poll()?;
        let (row, ports) = (rows.degrees[vertex], graph.ports(vertex) as usize);
        let columns = graph.incident(vertex).iter().map(|edge| rows.column(edge.index()));
        let visit = (!graph.is_terminal(vertex)).then(|| formula.lit(rows.visit(vertex)));
        let skip = visit.map(|visit| !visit);
        if graph.degree(vertex) > LOW_DEGREE {
            let terms = columns.map(|column| formula.term((1, column))).collect();
            let taken = add_up(formula, terms, ports as i64 + 1, true, budget)?;
            let reaches = |count: usize| {
                taken.as_ref().and_then(|it| it.reaches(count as i64)).expect("it has the edges")
            };
            formula.add([!reaches(ports + 1)], Reason::Definitions(Some(row.at_most)));
            formula.add(
                skip.into_iter().chain([reaches(ports)]),
                Reason::Definitions(Some(row.at_least)),
            );
            visit.into_iter().for_each(|visit| {
                formula.add([!reaches(1), visit], Reason::Definitions(Some(row.at_most)))
            });
            continue;
        }
        let edges = columns.map(|column| formula.lit(column)).collect_vec();
        for too_many in edges.iter().map(|&edge| !edge).combinations(ports + 1) {
            formula.add(too_many, Reason::Row(row.at_most));
        }
        for too_few in edges.iter().copied().combinations(edges.len() + 1 - ports) {
            formula.add(too_few.into_iter().chain(skip), Reason::Row(row.at_least));
        }
        for (&edge, visit) in edges.iter().cartesian_product(visit) {
            formula.add([!edge, visit], Reason::Row(row.at_most));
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
    budget: &Budget,
) -> Result<Option<Unary>> {
    loop {
        match (parts.pop_front(), parts.pop_front()) {
            (Some(left), Some(right)) => {
                parts.push_back(formula.sum([left, right], cap, is_exact, budget)?)
            }
            (last, _) => return Ok(last),
        }
    }
}

/// Holds the loss to its total, by a totalizer along the same tree of clusters as `lazy` has.
pub(super) fn counter(
    formula: &mut Formula,
    blocks: &[BlockRows],
    loss: &Loss,
    budget: &Budget,
) -> Result<()> {
    let (cap, is_exact, mut totals) = (loss.total + 1, loss.at_least.is_some(), VecDeque::new());
    for (block, rows) in blocks.iter().enumerate() {
        let graph = &rows.block.graph;
        let columns =
            (graph.edge_count()..).take(graph.vertex_count()).chain(0..graph.edge_count());
        let terms = columns.map(|column| loss.term(blocks, block, column));
        let mut nodes = terms.map(|term| term.map(|term| formula.term(term))).collect_vec();
        let edges = graph.edges().map(|edge| graph.ends(edge).map(|end| end.index() as u32));
        for pair in tempter_encodings::cluster_tree(graph.vertex_count(), &edges.collect_vec()) {
            let parts = pair.into_iter().filter_map(|node| nodes[node as usize].take()).collect();
            nodes.push(add_up(formula, parts, cap, is_exact, budget)?);
        }
        totals.extend(nodes.pop().flatten());
    }
    let total = add_up(formula, totals, cap, is_exact, budget)?;
    let reaches = |value| total.as_ref().and_then(|total| total.reaches(value));
    if let Some(too_much) = reaches(cap) {
        formula.add([!too_much], Reason::Definitions(Some(loss.at_most)));
    }
    if let Some(at_least) = loss.at_least.filter(|_| loss.total > 0) {
        formula.add(reaches(loss.total), Reason::Definitions(Some(at_least)));
    }
    Ok(())
}

/// The prices that count the vertices of each colour: one set, or two if some block has two colours.
/// Counting both spares the solver the mutilated chessboard.
pub(super) fn colour_prices(blocks: &[BlockRows]) -> Vec<Prices> {
    let (first, second): (Prices, Prices) =
        blocks.iter().map(|rows| colours(&rows.block.graph).into()).unzip();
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
            stack.extend(
                graph.links(here).map(|(edge, next)| (next, time + i64::from(graph.length(edge)))),
            );
            continue;
        };
        period = period.gcd(&(time - known));
    }
    [0, if period.is_even() { period / 2 } else { 0 }].map(|colour| {
        let price = |time: &Option<i64>| {
            if time.is_some_and(|it| it % period == colour) { period } else { 0 }
        };
        times.iter().map(price).collect()
    })
}

/// Cuts off each stray cycle of a model, and says whether there was one.
pub(super) fn cut_cycles(
    formula: &mut Formula,
    block: usize,
    rows: &BlockRows,
    holds: impl Fn(Lit) -> bool,
) -> bool {
    let graph = &rows.block.graph;
    let is_used =
        graph.edges().map(|edge| holds(formula.lit(rows.column(edge.index())))).collect_vec();
    let (mut pieces, clauses) = (vec![None::<Vertex>; graph.vertex_count()], formula.clauses.len());
    for first in [graph.start].into_iter().chain(graph.vertices()) {
        let (mut members, mut stack) = (Vec::new(), vec![first]);
        while let Some(here) = stack.pop() {
            if pieces[here].is_none() {
                pieces[here] = Some(first);
                members.push(here);
                stack.extend(
                    graph.links(here).filter(|&(edge, _)| is_used[edge]).map(|(_, next)| next),
                );
            }
        }
        if first != graph.start && members.len() > 1 {
            let is_visited =
                formula.any_of(&members.iter().map(|&at| rows.visit(at)).collect_vec());
            let exits = members
                .iter()
                .flat_map(|&at| graph.links(at))
                .filter(|&(_, next)| pieces[next] != Some(first));
            let exits = exits.map(|(edge, _)| formula.lit(rows.column(edge.index()))).collect_vec();
            formula.add(exits.into_iter().chain([!is_visited]), Reason::Subtour(block, members));
        }
    }
    formula.clauses.len() > clauses
}
