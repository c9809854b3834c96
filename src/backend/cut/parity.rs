//! Parity cuts, the blossom inequalities of matching (Edmonds, 1965). A walk uses an even number of
//! the edges around a set of vertices, or an odd number if the set holds just one of its ends. So it
//! differs from any choice of those edges that has the other parity, in an odd number of places.
//!
//! The sets tried are those that arise as vertices are merged along the edges furthest from whole.

use super::relaxation::{Cut, FUZZ, LEAST_VIOLATION, Relaxation, Role};
use crate::backend::graph::{Edge, Vertex};
use crate::backend::{Pace, Stop};

#[derive(Default)]
struct Set {
    members: Vec<Vertex>,
    /// The sum of [`doubt`] over the edges around it.
    doubt: f64,
    /// Whether rounding the edges around it gives the wrong parity.
    is_wrong: bool,
}

/// How far an edge's usage is from whole.
fn doubt(relaxation: &Relaxation, edge: Edge) -> f64 {
    0.5 - (relaxation.usage(edge) - 0.5).abs()
}

pub(super) fn separate(relaxation: &Relaxation, pace: &mut Pace) -> Result<Vec<Cut>, Stop> {
    let graph = relaxation.graph;
    let doubt = |edge| doubt(relaxation, edge);
    let mut doubtful: Vec<Edge> = graph.edges().filter(|&edge| doubt(edge) > FUZZ).collect();
    fastrand::Rng::with_seed(relaxation.program.pivots).shuffle(&mut doubtful);
    doubtful.sort_by_key(|&edge| (doubt(edge) * -1000.0).round() as i32);

    let mut leaders: Vec<Vertex> = graph.vertices().collect();
    let mut sets: Vec<Set> = graph.vertices().map(|_| Set::default()).collect();
    // Nothing is known of the parity at a port, so it joins no set.
    let is_port = |vertex: Vertex| relaxation.roles[vertex] == Role::Port;
    for vertex in doubtful.iter().flat_map(|&edge| graph.ends(edge)).filter(|&end| !is_port(end)) {
        let edges = graph.incident(vertex).iter().copied();
        let used = edges.clone().filter(|&edge| relaxation.usage(edge) > 0.5).count();
        let is_wrong = (used % 2 == 1) != (relaxation.roles[vertex] == Role::End);
        sets[vertex] = Set { members: vec![vertex], doubt: edges.map(doubt).sum(), is_wrong };
    }

    let mut cuts = Vec::new();
    for &edge in &doubtful {
        let mut pair = graph.ends(edge).map(|end| leaders[end]);
        if pair[0] == pair[1] || pair.into_iter().any(is_port) {
            continue;
        }
        for set in pair.map(|leader| &sets[leader]) {
            // Rounding this edge the other way is the cheapest change of parity.
            let flipped = (!set.is_wrong).then_some(edge);
            let distance = set.doubt + flipped.map_or(0.0, |edge| 1.0 - 2.0 * doubt(edge));
            if distance < 1.0 - LEAST_VIOLATION {
                pace.spend(4 * set.members.len())?;
                cuts.push(cut_around(relaxation, set, &leaders, flipped));
            }
        }
        pair.sort_by_key(|&leader| sets[leader].members.len());
        let [small, large] = pair;
        let small = std::mem::take(&mut sets[small]);
        let links = small.members.iter().flat_map(|&member| graph.links(member));
        let between = links.filter(|&(_, next)| leaders[next] == large);
        sets[large].doubt += small.doubt - 2.0 * between.map(|(edge, _)| doubt(edge)).sum::<f64>();
        sets[large].is_wrong ^= small.is_wrong;
        small.members.iter().for_each(|&member| leaders[member] = large);
        sets[large].members.extend(small.members);
    }
    cuts.extend(
        sets.iter()
            .filter(|set| set.is_wrong)
            .map(|set| cut_around(relaxation, set, &leaders, None)),
    );
    Ok(cuts)
}

fn cut_around(
    relaxation: &Relaxation,
    set: &Set,
    leaders: &[Vertex],
    flipped: Option<Edge>,
) -> Cut {
    let leader = leaders[set.members[0].index()];
    let links = set.members.iter().flat_map(|&member| relaxation.graph.links(member));
    let mut cut = Cut { terms: Vec::new(), least: 1, step: 2 };
    for (edge, _) in links.filter(|&(_, next)| leaders[next.index()] != leader) {
        let is_chosen = (relaxation.usage(edge) > 0.5) != (flipped == Some(edge));
        cut.terms.push((edge.index() as u32, if is_chosen { -1 } else { 1 }));
        cut.least -= i32::from(is_chosen);
    }
    cut
}
