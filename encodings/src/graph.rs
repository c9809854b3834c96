//! The input: a graph, two ends and a length.

pub(crate) use tempter_engine::{Edge, Lists, breadth_first, root};
pub use tempter_engine::{Graph, Vertex};

use crate::contradiction::Contradiction;

/// Up to this degree, a vertex gets a clause for each pair or triple of its edges, and for each
/// short cycle through it. Past it those outnumber the clauses of a counter.
pub(crate) const LOW_DEGREE: usize = 8;

/// The distance to a vertex that cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;

/// The neighbours of each of `members` among them, where the k-th of them is vertex k. Each list keeps
/// the order that it has in `graph`. `numbers` is scratch space: [`FAR`] for each vertex, before and after.
pub(crate) fn among(graph: &Graph, members: &[Vertex], numbers: &mut [u32]) -> Lists<Vertex> {
    members.iter().zip(0..).for_each(|(&member, number)| numbers[member] = number);
    let arcs = members.iter().enumerate().flat_map(|(from, &member)| {
        let renumbered = graph.neighbours(member).iter().map(|&next| numbers[next]);
        renumbered.filter(|&number| number != FAR).map(move |number| (from, Vertex(number)))
    });
    let lists = Lists::group(members.len(), arcs);
    members.iter().for_each(|&member| numbers[member] = FAR);
    lists
}

/// The fewest edges from `source` to each of `count` vertices, by the moves that `onward` allows.
pub(crate) fn distances<'a>(
    count: usize,
    source: Vertex,
    onward: impl Fn(Vertex) -> &'a [Vertex],
) -> Vec<u32> {
    let mut distances = vec![FAR; count];
    let mut is_seen = vec![false; count];
    let enter = |at: Vertex, _| !std::mem::replace(&mut is_seen[at], true);
    let reached = breadth_first(source, |here| onward(here).iter().copied(), enter);
    reached.for_each(|(at, distance)| distances[at] = distance);
    distances
}

/// Is there a path from a start to an end with exactly so many edges, and no vertex twice?
#[derive(Clone, Debug)]
pub struct Problem {
    /// Which vertices are neighbours. All pruning looks only at this.
    pub(crate) graph: Graph,
    /// The graph as it was given, if it has direction, requirements or weights.
    pub(crate) ruled: Option<Graph>,
    pub(crate) start: Vertex,
    pub(crate) end: Vertex,
    pub(crate) length: u64,
}

impl Problem {
    /// Asks for a path of `length` edges from `start` to `end`.
    ///
    /// # Panics
    ///
    /// If `start` and `end` are not two different vertices of the graph.
    pub fn new(mut given: Graph, start: Vertex, end: Vertex, length: u64) -> Self {
        assert!(
            start != end && start.max(end).index() < given.vertex_count(),
            "the ends are not valid"
        );
        (given.start, given.door) = (start, end);
        // Variables are numbered in the order of the neighbours, which this makes ascending.
        let pairs = given.edges().map(|edge| given.ends(edge).into());
        let graph = Graph::new(given.vertex_count() as u32, pairs);
        let ruled = Some(given).filter(|it| !it.is_plain() || it.is_weighted());
        Self { graph, ruled, start, end, length }
    }

    /// Whether a path may move between these neighbours in this direction.
    pub(crate) fn allows(&self, from: Vertex, to: Vertex) -> bool {
        self.ruled.as_ref().is_none_or(|graph| graph.edge_between(from, to).is_some())
    }

    /// For each vertex, the fewest edges that a path has before it, and the fewest after it.
    pub(crate) fn distances(&self) -> [Vec<u32>; 2] {
        [(self.start, self.end), (self.end, self.start)].map(|(source, last)| {
            let onward = |here| if here == last { &[] } else { self.graph.neighbours(here) };
            distances(self.graph.vertex_count(), source, onward)
        })
    }

    /// 2 if each vertex can only be reached at odd times or only at even ones, and else 1. `before`
    /// is the first of [`Problem::distances`]. It fails if the end cannot be reached on time.
    pub(crate) fn stride(&self, before: &[u32]) -> Result<u32, Contradiction> {
        let graph = &self.graph;
        // An edge joins equal parities only in an odd cycle, or at the end, where the search stopped.
        let is_bipartite = graph.edges().all(|edge| {
            let [one, other] = graph.ends(edge).map(|end| before[end]);
            one == FAR || other == FAR || (one ^ other) & 1 == 1
        });
        match self.length.checked_sub(before[self.end].into()) {
            None => Err(Contradiction::TooFar),
            Some(slack) if is_bipartite && slack % 2 == 1 => Err(Contradiction::Parity),
            Some(_) => Ok(if is_bipartite { 2 } else { 1 }),
        }
    }
}
