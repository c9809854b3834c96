//! Presolve for a free end: closes edges that some heaviest walk does without. No weight may be negative.
//!
//! Root the tree of biconnected components at the fixed end, or else in its largest component. A walk
//! that goes down into what hangs from a cut vertex cannot come back, so only the heaviest way down
//! matters. With both ends free, a walk could also lie within what hangs there, so that is cut down
//! only if such walks are lighter than one that is known.
//!
//! Some heaviest walk cannot be extended, so each neighbour of a free end is on it. That end is no cut
//! vertex, then. And a neighbour of it that has two edges is the vertex before it or the other end.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::branch_and_cut::heaviest_walk;
use crate::budget::Budget;
use crate::graph::{DepthFirst, Edge, Graph, Vertex, Weight};
use crate::halt::{Result, unless_local};
use crate::primal::first::deep_walk;

/// The heaviest way down from a cut vertex into one component.
#[derive(Clone)]
struct Way {
    weight: Weight,
    /// Its edges in that component.
    edges: Vec<Edge>,
    /// It goes on by the heaviest way down from this vertex, if there is one.
    last: Vertex,
}

/// What hangs from a vertex.
#[derive(Clone, Default)]
struct Hanging {
    /// The two heaviest ways down, into different components.
    ways: Vec<Way>,
    /// Whether some of it stays as it is.
    is_kept: bool,
}

impl Hanging {
    fn depth(&self) -> Weight {
        self.ways.first().map_or(0, |way| way.weight)
    }
}

/// The edges of `graph` that can be closed. Only with `may_solve` are components with cycles cut down.
pub(super) fn needless_edges(graph: &Graph, may_solve: bool, budget: &Budget) -> Result<Vec<Edge>> {
    budget.afford(120 * graph.vertex_count() as u64)?;
    let hubs = graph.free_ends().collect_vec();
    let fixed = [graph.start, graph.door].into_iter().find(|end| !hubs.contains(end));
    let is_real = |edge: Edge| !graph.ends(edge).iter().any(|end| hubs.contains(end));
    let size = |component: &&Vec<Vertex>| component.len();
    let forest = |root| {
        DepthFirst::of(graph, Option::into_iter(root).chain(graph.vertices()), is_real, budget)
    };
    let root = match fixed {
        Some(end) => Some(end),
        None => forest(None)?.components().iter().max_by_key(size).map(|it| it[0]),
    };
    let components = forest(root)?.components();
    let largest = components.iter().max_by_key(size);
    // With both ends free, no walk that weighs this much may be lost.
    let known = deep_walk(graph, budget)?.into_iter().filter(|&edge| is_real(edge)).collect_vec();
    let known = if fixed.is_some() { Weight::MAX } else { graph.total_weight(&known) };

    let (mut hanging, mut is_open) =
        (vec![Hanging::default(); graph.vertex_count()], vec![false; graph.edge_count()]);
    let (mut is_cut, mut kept) = (vec![0u8; graph.vertex_count()], Vec::new());
    for component in &components {
        budget.poll()?;
        let members: FxHashMap<_, _> = component.iter().copied().zip((0..).map(Vertex)).collect();
        // The edges to the first vertex are found from their other ends, as it may have many more.
        let mut edges = Vec::new();
        for &here in &component[1..] {
            let is_earlier = |next| members.get(&next).is_some_and(|&it| it < members[&here]);
            edges.extend(graph.links(here).filter(|link| is_earlier(link.1)).map(|link| link.0));
        }
        let below = component[1..].iter().map(|&member| &hanging[member]);
        let deepest: Weight = below.clone().map(Hanging::depth).k_largest(2).sum();
        let weights = edges.iter().map(|&edge| graph.weight(edge));
        let within = weights.k_largest(component.len() - 1).sum::<Weight>() + deepest;
        let may_cut_down =
            within < known && !below.clone().any(|it| it.is_kept || it.ways.len() > 1);
        let way = match (&edges[..], &component[1..]) {
            _ if !may_cut_down => None,
            (&[bridge], &[last]) => {
                Some(Way { weight: graph.weight(bridge) + deepest, edges: vec![bridge], last })
            }
            _ if may_solve && Some(component) != largest => {
                way_down(graph, component, &members, &edges, &hanging, budget)?
            }
            _ => None,
        };
        let top = &mut hanging[component[0]];
        let Some(way) = way else {
            top.is_kept = true;
            edges.iter().for_each(|&edge| is_open[edge] = true);
            component.iter().for_each(|&member| is_cut[member] = is_cut[member].saturating_add(1));
            kept.extend(component);
            continue;
        };
        top.ways.push(way);
        top.ways.sort_by_key(|way| -way.weight);
        // The second heaviest is of use only to a walk that takes both.
        let both: Weight = top.ways.iter().take(2).map(|way| way.weight).sum();
        top.ways.truncate(if both < known { 1 } else { 2 });
    }
    let tops = components.iter().map(|it| it[0]);
    kept.extend(tops.filter(|&it| Some(it) == fixed || hanging[it].ways.len() > 1));
    while let Some(here) = kept.pop() {
        for way in std::mem::take(&mut hanging[here].ways) {
            for &edge in &way.edges {
                is_open[edge] = true;
                for end in graph.ends(edge) {
                    is_cut[end] = is_cut[end].saturating_add(1);
                }
            }
            kept.push(way.last);
        }
    }

    let neighbours =
        |vertex| graph.links(vertex).filter(|&(edge, _)| is_open[edge]).map(|(_, next)| next);
    let mut is_passage = vec![false; graph.vertex_count()];
    // A walk whose ends are neighbours could be closed, and opened again to take in one more vertex,
    // unless it has them all. Weights could make that the worse.
    if !graph.is_weighted() && (fixed.is_some() || !may_have_tour(graph, &components, known)) {
        for &at in graph.neighbours(hubs[0]) {
            is_passage[at] = neighbours(at).count() == 2;
        }
    }
    let passages_at = |at| neighbours(at).filter(|&next| is_passage[next]).count();
    let may_end = graph.vertices().map(|at| is_cut[at] == 1 && passages_at(at) < 2).collect_vec();
    let is_end = |end: Vertex| may_end[end] && Some(end) != fixed;
    let leads_to_an_end = |edge| !is_real(edge) && graph.ends(edge).into_iter().any(is_end);
    Ok(graph.edges().filter(|&edge| !is_open[edge] && !leads_to_an_end(edge)).collect())
}

/// Whether some connected part of the graph is one component, with room for a cycle of more `moves`.
fn may_have_tour(graph: &Graph, components: &[Vec<Vertex>], moves: Weight) -> bool {
    let mut memberships = vec![0u32; graph.vertex_count()];
    components.iter().flatten().for_each(|&member| memberships[member] += 1);
    components.iter().any(|it| {
        it.len() as Weight > moves.max(2) && it.iter().all(|&member| memberships[member] == 1)
    })
}

/// The heaviest way down through a component with cycles. `None` if that takes long to find.
fn way_down(
    graph: &Graph,
    component: &[Vertex],
    members: &FxHashMap<Vertex, Vertex>,
    edges: &[Edge],
    hanging: &[Hanging],
    budget: &Budget,
) -> Result<Option<Way>> {
    let door = Vertex::new(component.len());
    let inner =
        edges.iter().map(|&edge| (graph.ends(edge).map(|end| members[&end]), graph.weight(edge)));
    let lasts = component[1..].iter().map(|last| ([members[last], door], hanging[*last].depth()));
    let (ends, weights) = inner.chain(lasts).unzip();
    let small = Graph::between(door.index() + 1, ends, Vertex(0), door).with_weights(weights);
    let work = budget.params.most_hanging_work * small.edge_count() as u64;
    let first = deep_walk(&small, budget)?;
    let found = budget.try_for(work, |budget| heaviest_walk(&small, first, 0, budget));
    let Some(walk) = unless_local(found)?.flatten() else { return Ok(None) };
    let mut walk = small.check_walk(&walk)?;
    let weight = small.total_weight(&walk);
    let last = component[walk.pop().map_or(0, |edge| small.ends(edge)[0].index())];
    Ok(Some(Way { weight, edges: walk.into_iter().map(|edge| edges[edge]).collect(), last }))
}
