//! Parity cuts, the blossom inequalities of matching (Edmonds, 1965). A walk uses an even number of
//! the edges around a set of vertices, or an odd number if the set holds just one of its ends. So it
//! differs from any choice of those edges that has the other parity, in an odd number of places.
//!
//! The sets tried are those that arise as vertices are merged, first along the edges furthest from
//! integral, and then along those that the relaxation could change most cheaply. A fault of parity
//! would otherwise slip out of one small set after another, at no cost.

use smallvec::{SmallVec, smallvec};

use super::journal::Origin;
use super::relaxation::{Cut, Relaxation};
use super::tolerance::{INTEGRALITY_TOLERANCE, LEAST_VIOLATION};
use crate::budget::Pace;
use crate::graph::{Edge, Graph, Vertex};
use crate::halt::Result;

/// After each look for cuts, integral edges that cost up to this much to flip are contracted.
const FLIP_COST_LIMITS: [f64; 4] = [0.02, 0.55, 1.05, 0.0];

#[derive(Default)]
struct Set {
    members: SmallVec<[Vertex; 4]>,
    /// The sum of [`fractionality`] over the edges around it.
    fractionality: f64,
    /// Whether rounding the edges around it gives the wrong parity.
    is_wrong: bool,
}

struct Sets<'a> {
    relaxation: &'a Relaxation<'a>,
    leaders: Vec<Vertex>,
    /// By leader.
    sets: Vec<Set>,
}

/// How far an edge's usage is from integral.
fn fractionality(relaxation: &Relaxation, edge: Edge) -> f64 {
    0.5 - (relaxation.usage(edge) - 0.5).abs()
}

/// The ends of an edge that `is_tied` count as one vertex.
pub(super) fn separate(
    relaxation: &Relaxation,
    is_tied: impl Fn(Edge) -> bool,
    pace: &mut Pace,
) -> Result<Vec<Cut>> {
    let graph = relaxation.graph;
    let fractionality = |edge| fractionality(relaxation, edge);
    let (mut fractional, mut integral): (Vec<_>, Vec<_>) =
        graph.edges().partition(|&edge| fractionality(edge) > INTEGRALITY_TOLERANCE);
    relaxation.random(relaxation.lp.pivots).shuffle(&mut fractional);
    fractional.sort_by_key(|&edge| (fractionality(edge) * -1000.0).round() as i32);

    let mut sets = Sets::new(relaxation);
    for edge in graph.edges().filter(|&edge| is_tied(edge)) {
        sets.contract(edge);
    }
    let mut cuts = Vec::new();
    for edge in fractional {
        let Some(pair) = sets.across(edge) else { continue };
        for set in pair.map(|leader| &sets.sets[leader]) {
            // Rounding this edge the other way is the cheapest change of parity.
            let flipped = (!set.is_wrong).then_some(edge);
            let distance =
                set.fractionality + flipped.map_or(0.0, |edge| 1.0 - 2.0 * fractionality(edge));
            if distance < 1.0 - LEAST_VIOLATION {
                pace.spend(4 * set.members.len())?;
                cuts.extend(sets.cut_around(set, flipped));
            }
        }
        sets.merge(pair);
    }
    let flip_costs = flip_costs(relaxation);
    for limit in FLIP_COST_LIMITS {
        pace.spend(graph.edge_count())?;
        let wrong = sets.sets.iter().filter(|set| set.is_wrong);
        let count = cuts.len();
        cuts.extend(wrong.filter_map(|set| sets.cut_around(set, None)));
        if cuts.len() == count {
            break;
        }
        for edge in integral.extract_if(.., |edge| flip_costs[edge.index()] < limit) {
            sets.contract(edge);
        }
    }
    Ok(cuts)
}

/// For each column, about what it would cost the objective to change it.
fn flip_costs(relaxation: &Relaxation) -> Vec<f64> {
    let lp = &relaxation.lp;
    let own = |column| {
        if relaxation.is_free(column) { lp.reduced_costs()[column].abs() } else { f64::MAX }
    };
    let mut flip_costs: Vec<f64> = (0..lp.column_count()).map(own).collect();
    for (terms, dual) in relaxation.cuts() {
        for &(column, factor) in terms {
            flip_costs[column as usize] += (dual * f64::from(factor)).abs();
        }
    }
    flip_costs
}

impl<'a> Sets<'a> {
    fn new(relaxation: &'a Relaxation) -> Self {
        let graph = relaxation.graph;
        let alone = |vertex: Vertex| {
            let edges = graph.incident(vertex).iter().copied();
            let used = edges.clone().filter(|&edge| relaxation.usage(edge) > 0.5).count();
            let is_wrong = (used % 2 == 1) != (graph.ports(vertex) == 1);
            let fractionality = edges.map(|edge| fractionality(relaxation, edge)).sum();
            Set { members: smallvec![vertex], fractionality, is_wrong }
        };
        let sets = graph.vertices().map(alone).collect();
        Self { relaxation, leaders: graph.vertices().collect(), sets }
    }

    /// The leaders of the two sets that `edge` joins, if they are two.
    fn across(&self, edge: Edge) -> Option<[Vertex; 2]> {
        let pair = self.relaxation.graph.ends(edge).map(|end| self.leaders[end]);
        (pair[0] != pair[1]).then_some(pair)
    }

    fn contract(&mut self, edge: Edge) {
        if let Some(pair) = self.across(edge) {
            self.merge(pair);
        }
    }

    fn merge(&mut self, mut pair: [Vertex; 2]) {
        pair.sort_by_key(|&leader| self.sets[leader].members.len());
        let (small, large) = (std::mem::take(&mut self.sets[pair[0]]), pair[1]);
        let links = small.members.iter().flat_map(|&member| self.relaxation.graph.links(member));
        let between = links.filter(|&(_, next)| self.leaders[next] == large);
        let hidden: f64 = between.map(|(edge, _)| fractionality(self.relaxation, edge)).sum();
        self.sets[large].fractionality += small.fractionality - 2.0 * hidden;
        self.sets[large].is_wrong ^= small.is_wrong;
        small.members.iter().for_each(|&member| self.leaders[member] = large);
        self.sets[large].members.extend(small.members);
    }

    fn cut_around(&self, set: &Set, flipped: Option<Edge>) -> Option<Cut> {
        let leader = self.leaders[set.members[0]];
        let is_chosen = |edge| (self.relaxation.usage(edge) > 0.5) != (flipped == Some(edge));
        let is_inside = |vertex: Vertex| self.leaders[vertex] == leader;
        cut_around(self.relaxation.graph, set.members.iter().copied(), is_inside, is_chosen)
    }
}

/// The cut for a choice of the edges around `members`. `None` if a walk could make that choice.
pub(super) fn cut_around(
    graph: &Graph,
    members: impl Iterator<Item = Vertex>,
    is_inside: impl Fn(Vertex) -> bool,
    is_chosen: impl Fn(Edge) -> bool,
) -> Option<Cut> {
    let mut cut = Cut { terms: Vec::new(), least: 1, step: 2, origin: Origin::Parity };
    let mut is_wrong = is_inside(graph.start) != is_inside(graph.door);
    for (edge, _) in members.flat_map(|at| graph.links(at)).filter(|&(_, to)| !is_inside(to)) {
        let is_chosen = is_chosen(edge);
        cut.terms.push((edge.index() as u32, if is_chosen { -1 } else { 1 }));
        cut.least -= i32::from(is_chosen);
        is_wrong ^= is_chosen;
    }
    is_wrong.then_some(cut)
}
