//! The input: a graph, two ends and a length.

use crate::contradiction::Contradiction;

/// A vertex of a [`Graph`], numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub u32);

impl Vertex {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A list for each index from 0, all in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Files each item under its index, keeping their order.
    pub fn group(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        entries.clone().for_each(|(index, _)| starts[index + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Filling list `i` moves `starts[i + 1]` from its start to its end.
        let mut items = vec![T::default(); starts[count + 1] as usize];
        entries.for_each(|(index, item)| {
            items[starts[index + 1] as usize] = item;
            starts[index + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// An undirected graph without loops or parallel edges.
#[derive(Clone, Debug)]
pub struct Graph {
    neighbours: Lists<Vertex>,
}

/// Up to this degree, a vertex gets a clause for each pair or triple of its edges, and for each
/// short cycle through it. Past it those outnumber the clauses of a counter.
pub(crate) const LOW_DEGREE: usize = 8;

/// The distance to a vertex that cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;

impl Graph {
    /// A graph on `vertices` vertices. Loops and repeats among `edges` are dropped.
    ///
    /// # Panics
    ///
    /// If an edge names a vertex that the graph does not have.
    pub fn new(vertices: u32, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        let proper = edges.into_iter().filter(|(a, b)| a != b);
        let mut edges: Vec<_> = proper.map(|(a, b)| (a.min(b), a.max(b))).collect();
        assert!(edges.iter().all(|(_, high)| high.0 < vertices), "an edge leaves the graph");
        edges.sort_unstable();
        edges.dedup();
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a.index(), b), (b.index(), a)]);
        Self { neighbours: Lists::group(vertices as usize, both_ways) }
    }

    pub(crate) fn len(&self) -> usize {
        self.neighbours.len()
    }

    pub(crate) fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone + use<> {
        (0..self.len() as u32).map(Vertex)
    }

    pub(crate) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        self.neighbours.get(vertex.index())
    }

    /// Twice the number of edges.
    pub(crate) fn arc_count(&self) -> usize {
        self.neighbours.items.len()
    }

    /// Each neighbour, with the number of the arc that leads to it.
    pub(crate) fn arcs(&self, from: Vertex) -> impl Iterator<Item = (usize, Vertex)> + Clone {
        (self.neighbours.starts[from.index()] as usize..).zip(self.neighbours(from).iter().copied())
    }

    /// The graph on `members` alone, numbered in their order. `numbers` is scratch space: [`FAR`]
    /// for each vertex, before and after.
    pub(crate) fn induced(&self, members: &[Vertex], numbers: &mut [u32]) -> Self {
        members.iter().zip(0..).for_each(|(member, number)| numbers[member.index()] = number);
        let (mut starts, mut items) = (vec![0], Vec::new());
        for &member in members {
            let renumbered = self.neighbours(member).iter().map(|next| numbers[next.index()]);
            items.extend(renumbered.filter(|&number| number != FAR).map(Vertex));
            starts.push(items.len() as u32);
        }
        members.iter().for_each(|member| numbers[member.index()] = FAR);
        Self { neighbours: Lists { starts, items } }
    }

    /// The fewest edges from `source` to each vertex, on paths that may end at `last` but not pass
    /// through it.
    pub(crate) fn distances(&self, source: Vertex, last: Option<Vertex>) -> Vec<u32> {
        let mut distances = vec![FAR; self.len()];
        distances[source.index()] = 0;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(here) = queue.pop_front() {
            for &next in self.neighbours(here) {
                if distances[next.index()] == FAR {
                    distances[next.index()] = distances[here.index()] + 1;
                    if Some(next) != last {
                        queue.push_back(next);
                    }
                }
            }
        }
        distances
    }
}

/// Is there a path from a start to an end with exactly so many edges, and no vertex twice?
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) graph: Graph,
    pub(crate) start: Vertex,
    pub(crate) end: Vertex,
    pub(crate) length: u64,
}

impl Problem {
    /// Asks for a path of `length` edges from `start` to `end`.
    ///
    /// # Panics
    ///
    /// If `start` and `end` are not two different vertices of `graph`.
    pub fn new(graph: Graph, start: Vertex, end: Vertex, length: u64) -> Self {
        assert!(start != end && start.max(end).index() < graph.len(), "the ends are not valid");
        Self { graph, start, end, length }
    }

    /// For each vertex, the fewest edges that a path has before it, and the fewest after it.
    pub(crate) fn distances(&self) -> [Vec<u32>; 2] {
        [(self.start, self.end), (self.end, self.start)]
            .map(|(source, last)| self.graph.distances(source, Some(last)))
    }

    /// 2 if each vertex can only be reached at odd times or only at even ones, and else 1. `before`
    /// is the first of [`Problem::distances`]. It fails if the end cannot be reached on time.
    pub(crate) fn stride(&self, before: &[u32]) -> Result<u32, Contradiction> {
        let graph = &self.graph;
        // An edge joins equal parities only in an odd cycle, or at the end, where the search stopped.
        let is_bipartite = graph.vertices().filter(|v| before[v.index()] != FAR).all(|vertex| {
            let reached = graph.neighbours(vertex).iter().map(|next| before[next.index()]);
            reached
                .filter(|&other| other != FAR)
                .all(|other| (other ^ before[vertex.index()]) & 1 == 1)
        });
        match self.length.checked_sub(before[self.end.index()].into()) {
            None => Err(Contradiction::TooFar),
            Some(slack) if is_bipartite && slack % 2 == 1 => Err(Contradiction::Parity),
            Some(_) => Ok(if is_bipartite { 2 } else { 1 }),
        }
    }
}
