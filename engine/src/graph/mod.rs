//! [`Graph`], and the reductions that leave its walks as they are.
//!
//! A [`Region`] is the vertices that lie on some walk. It falls into a chain of [`Block`]s, which a
//! walk crosses one after the other, and in which each corridor is one long edge.

mod block;
mod blossom;
mod chain;
mod colouring;
mod drawing;
mod face;
mod factor;
mod fold;
mod index;
mod lists;
mod region;
mod requirements;
mod search;
mod walk;

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

pub use block::Block;
pub(crate) use chain::DepthFirst;
pub use colouring::colour_from;
pub(crate) use colouring::{Colouring, two_colour};
pub use drawing::Point;
pub(crate) use face::faces_beside;
pub(crate) use factor::{Blossom, Factor};
pub(crate) use fold::Folded;
pub(crate) use index::Face;
pub use index::{Edge, Vertex};
pub use lists::{Lists, root};
pub use region::Region;
pub use requirements::Requirements;
pub(crate) use requirements::SideRow;
pub(crate) use search::Way;
pub use search::breadth_first;

/// The distance to a vertex that cannot be reached.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// `steps` as the engine counts moves. No graph has a walk past that range, so there only the parity
/// is kept, which a reason may speak of.
pub(crate) fn moves(steps: u64) -> u32 {
    steps.min(u64::from(u32::MAX - 1) + steps % 2) as u32
}

/// What a walk is worth: the sum of its edges' weights or, if they have none, its moves.
pub type Weight = i64;

/// Counting one edge between any two vertices, the absolute weights of a graph add up to half of this
/// at most. That leaves room for sums of bounds.
pub const MOST_WEIGHT: Weight = 1 << 61;

/// In the place of the weight of a walk that does not exist. It is below that of every walk.
pub const NO_WALK: Weight = -MOST_WEIGHT;

/// A graph with a start and a different door, and the rules that a walk between them must keep. An
/// edge stands for one or more moves.
#[derive(Clone, Default)]
pub struct Graph {
    /// Where every walk begins.
    pub start: Vertex,
    /// Where every walk ends.
    pub door: Vertex,
    /// Whether each edge leads only from its first end to its second. A two-way edge is then two edges,
    /// and none leads into the start or out of the door. Whatever ignores this sees more walks than there are.
    pub is_directed: bool,
    /// Whatever ignores these also sees more walks than there are.
    pub requirements: Requirements,
    /// Whether the start, and whether the door, is no real vertex but stands for a free end. It is then
    /// beside every real vertex but the other end.
    pub is_free: [bool; 2],
    /// Whether the start and the door are two copies of one vertex, so that a path of two edges only
    /// goes there and back, and is no walk. Two free ends are such copies, as are the ends of a two-way tour.
    pub is_split: bool,
    /// Where each vertex's part of `neighbours` and `incident` begins, and where the last ends.
    offsets: Vec<u32>,
    neighbours: Vec<Vertex>,
    incident: Vec<Edge>,
    ends: Vec<[Vertex; 2]>,
    lengths: Vec<u32>,
    /// Empty if each edge weighs its length.
    weights: Vec<Weight>,
    /// Empty if the graph is not drawn.
    points: Vec<Point>,
}

impl Graph {
    /// A graph on so many `vertices`, with each list of neighbours ascending. Loops and repeats among
    /// `edges` are dropped. The caller sets the start and the door.
    ///
    /// # Panics
    ///
    /// If an edge names a vertex that the graph does not have.
    pub fn new(vertices: u32, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        let proper = edges.into_iter().filter(|(a, b)| a != b);
        let mut edges: Vec<_> = proper.map(|(a, b)| [a.min(b), a.max(b)]).collect();
        assert!(edges.iter().all(|[_, high]| high.0 < vertices), "an edge leaves the graph");
        edges.sort_unstable();
        edges.dedup();
        Self::between(vertices as usize, edges, Vertex(0), Vertex(0))
    }

    /// A graph whose edges are single moves, in the order given. None may be a loop.
    pub fn between(
        vertex_count: usize,
        edges: Vec<[Vertex; 2]>,
        start: Vertex,
        door: Vertex,
    ) -> Self {
        let lengths = vec![1; edges.len()];
        Self::with_lengths(vertex_count, edges, lengths, [start, door])
    }

    /// Edges keep their order, in the graph and at each vertex. They may be parallel.
    pub(crate) fn with_lengths(
        vertex_count: usize,
        ends: Vec<[Vertex; 2]>,
        lengths: Vec<u32>,
        [start, door]: [Vertex; 2],
    ) -> Self {
        let mut offsets = vec![0u32; vertex_count + 1];
        ends.as_flattened().iter().for_each(|&end| offsets[end] += 1);
        for vertex in 0..vertex_count {
            offsets[vertex + 1] += offsets[vertex];
        }
        // Each offset is now the end of its part, and is counted down to the beginning.
        let mut neighbours = vec![Vertex::default(); 2 * ends.len()];
        let mut incident = vec![Edge::default(); 2 * ends.len()];
        for (edge, &[one, other]) in ends.iter().enumerate().rev() {
            for (here, there) in [(one, other), (other, one)] {
                offsets[here] -= 1;
                neighbours[offsets[here] as usize] = there;
                incident[offsets[here] as usize] = Edge::new(edge);
            }
        }
        Self { start, door, offsets, neighbours, incident, ends, lengths, ..Self::default() }
    }

    /// Gives each edge a weight, in their order. With none, each weighs its length.
    pub fn with_weights(self, weights: Vec<Weight>) -> Self {
        assert!([0, self.edge_count()].contains(&weights.len()), "each edge has one weight");
        Self { weights, ..self }
    }

    /// The part of the graph among `members`, in which the k-th of them is vertex k. They must
    /// include the two `terminals`, which are the new start and door.
    pub(crate) fn induced(&self, members: &[Vertex], terminals: [Vertex; 2]) -> Self {
        // 1 plus the new number, so that the pages of a small part's table are never touched.
        let mut numbers = vec![0u32; self.vertex_count()];
        members.iter().zip(1..).for_each(|(&member, number)| numbers[member] = number);
        let mut kept = Vec::new();
        for &member in members {
            let is_earlier = |next: Vertex| (1..numbers[member]).contains(&numbers[next]);
            kept.extend(self.links(member).filter(|link| is_earlier(link.1)).map(|link| link.0));
        }

        let renumbered = |vertex: Vertex| numbers[vertex].checked_sub(1).map(Vertex);
        self.part(members.len(), renumbered, &kept, terminals).with_points_of(self, members)
    }

    /// This graph without the `closed` edges.
    pub fn without(&self, closed: &[Edge]) -> Self {
        let is_closed = self.mark(closed);
        self.with_only(&self.edges().filter(|&edge| !is_closed[edge]).collect::<Vec<_>>())
    }

    /// This graph with only the `kept` edges, in that order.
    pub(crate) fn with_only(&self, kept: &[Edge]) -> Self {
        let graph = self.part(self.vertex_count(), Some, kept, [self.start, self.door]);
        Self { points: self.points.clone(), ..graph }
    }

    /// The `kept` edges with their weights and the rules, on `count` vertices that are `renumbered`.
    fn part(
        &self,
        count: usize,
        renumbered: impl Fn(Vertex) -> Option<Vertex>,
        kept: &[Edge],
        terminals: [Vertex; 2],
    ) -> Self {
        let moved = |pair: [Vertex; 2]| pair.map(|end| renumbered(end).expect("an end is kept"));
        let (ends, lengths) =
            kept.iter().map(|&edge| (moved(self.ends(edge)), self.length(edge))).unzip();
        let has_groups = !self.requirements.edges.is_empty();
        let places = kept.iter().zip((0..).map(Edge)).filter(|_| has_groups).into_group_map();
        let copies = |edge| places.get(&edge).cloned().unwrap_or_default();
        let weights = kept.iter().filter_map(|edge| self.weights.get(edge.index()));
        Self {
            is_directed: self.is_directed,
            requirements: self.requirements.renumbered(&renumbered, copies),
            weights: weights.copied().collect(),
            ..Self::with_lengths(count, ends, lengths, moved(terminals))
                .with_ends_of(self, terminals)
        }
    }

    /// Its start and door were the `terminals` of `parent`. What they stood for there holds if they were its own.
    fn with_ends_of(self, parent: &Self, terminals: [Vertex; 2]) -> Self {
        let is_same = [terminals[0] == parent.start, terminals[1] == parent.door];
        let is_free = [0, 1].map(|end| parent.is_free[end] && is_same[end]);
        Self { is_free, is_split: parent.is_split && is_same == [true; 2], ..self }
    }

    /// This graph with each edge twice as long.
    pub(crate) fn doubled(&self) -> Self {
        Self { lengths: self.lengths.iter().map(|length| 2 * length).collect(), ..self.clone() }
    }

    /// The number of vertices.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// The number of edges.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    /// Every vertex, ascending.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    /// Every edge, ascending.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + Clone + use<> {
        (0..self.edge_count()).map(Edge::new)
    }

    #[inline]
    fn places(&self, vertex: Vertex) -> Range<usize> {
        self.offsets[vertex] as usize..self.offsets[vertex.index() + 1] as usize
    }

    /// The number of edges at `vertex`.
    #[inline]
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.places(vertex).len()
    }

    /// The other end of each edge at `vertex`.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.places(vertex)]
    }

    /// The edges at `vertex`.
    #[inline]
    pub fn incident(&self, vertex: Vertex) -> &[Edge] {
        &self.incident[self.places(vertex)]
    }

    /// Each edge at `vertex`, with its other end.
    #[inline]
    pub fn links(&self, vertex: Vertex) -> impl Iterator<Item = (Edge, Vertex)> + Clone {
        self.incident(vertex).iter().copied().zip(self.neighbours(vertex).iter().copied())
    }

    /// Whether a walk may take `edge` from this end of it.
    #[inline]
    pub fn leaves(&self, edge: Edge, from: Vertex) -> bool {
        !self.is_directed || self.ends[edge][0] == from
    }

    /// The [`links`](Self::links) by which a walk may leave `vertex`.
    #[inline]
    pub fn exits(&self, vertex: Vertex) -> impl Iterator<Item = (Edge, Vertex)> + Clone {
        self.links(vertex).filter(move |&(edge, _)| self.leaves(edge, vertex))
    }

    /// The [`links`](Self::links) by which a walk may enter `vertex`.
    #[inline]
    pub fn entrances(&self, vertex: Vertex) -> impl Iterator<Item = (Edge, Vertex)> + Clone {
        self.links(vertex).filter(|&(edge, before)| self.leaves(edge, before))
    }

    /// An edge that leads from the one vertex to the other, if there is one.
    pub fn edge_between(&self, from: Vertex, to: Vertex) -> Option<Edge> {
        let (near, far) =
            if self.degree(from) <= self.degree(to) { (from, to) } else { (to, from) };
        let leads = |&(edge, next): &(Edge, Vertex)| next == far && self.leaves(edge, from);
        self.links(near).find(leads).map(|(edge, _)| edge)
    }

    /// An edge between each two vertices of `path` that follow each other and have one.
    pub fn edges_along(&self, path: &[Vertex]) -> Vec<Edge> {
        path.windows(2).filter_map(|pair| self.edge_between(pair[0], pair[1])).collect()
    }

    /// The two vertices of `edge`.
    #[inline]
    pub fn ends(&self, edge: Edge) -> [Vertex; 2] {
        self.ends[edge]
    }

    /// Whether `end` is the first or the second end of `edge`.
    #[inline]
    fn side_of(&self, edge: Edge, end: Vertex) -> usize {
        usize::from(self.ends[edge][1] == end)
    }

    /// The other end of `edge`.
    #[inline]
    pub fn across(&self, edge: Edge, from: Vertex) -> Vertex {
        let [one, other] = self.ends[edge];
        if one == from { other } else { one }
    }

    /// The moves that it takes to cross `edge`.
    #[inline]
    pub fn length(&self, edge: Edge) -> u32 {
        self.lengths[edge]
    }

    /// The moves of all of `edges`.
    pub fn total_length(&self, edges: &[Edge]) -> u32 {
        edges.iter().map(|&edge| self.length(edge)).sum()
    }

    /// Whether the edges have weights of their own.
    pub fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// What `edge` adds to a walk's weight.
    #[inline]
    pub fn weight(&self, edge: Edge) -> Weight {
        self.weights.get(edge.index()).copied().unwrap_or_else(|| self.length(edge).into())
    }

    /// The weight of all of `edges`.
    pub fn total_weight(&self, edges: &[Edge]) -> Weight {
        edges.iter().map(|&edge| self.weight(edge)).sum()
    }

    /// Every walk weighs at least the first of these, and at most the second.
    pub(crate) fn weight_range(&self) -> [Weight; 2] {
        let sum = |part: fn(Weight, Weight) -> Weight| {
            let parts = self.weights.iter().map(|&it| part(it, 0));
            parts.fold(0, Weight::saturating_add).clamp(1 - MOST_WEIGHT, MOST_WEIGHT - 1)
        };
        if self.is_weighted() {
            [Weight::min, Weight::max].map(sum)
        } else {
            [1, self.most_moves().into()]
        }
    }

    /// The size of a usual weight, by which methods that compute inexactly divide.
    pub(crate) fn weight_unit(&self) -> Weight {
        let sizes = self.weights.iter().filter(|&&it| it != 0).map(|it| i128::from(it.abs()));
        (sizes.clone().sum::<i128>() / sizes.count().max(1) as i128).max(1) as Weight
    }

    /// No walk has more moves: each ends at a vertex or inside a long edge, and none is entered twice.
    pub(crate) fn most_moves(&self) -> u32 {
        self.lengths.iter().map(|length| length.saturating_sub(1)).sum::<u32>()
            + self.vertex_count() as u32
            - u32::from(!self.is_tour())
    }

    /// Whether the start is the door. Only branch and cut takes such a graph: see [`Folded`].
    #[inline]
    pub(crate) fn is_tour(&self) -> bool {
        self.start == self.door
    }

    /// Whether `vertex` is the start or the door.
    #[inline]
    pub fn is_terminal(&self, vertex: Vertex) -> bool {
        vertex == self.start || vertex == self.door
    }

    /// Those of the start and the door that stand for a free end.
    pub(crate) fn free_ends(&self) -> impl Iterator<Item = Vertex> {
        [self.start, self.door].into_iter().zip(self.is_free).filter(|it| it.1).map(|it| it.0)
    }

    /// The memory of its [`Region`], to be taken off the budget of what runs on that.
    pub fn bytes(&self) -> u64 {
        Region::bytes_for(self.vertex_count() as u64, self.edge_count() as u64)
    }

    /// How many edges a walk uses at `vertex`, if it visits it.
    #[inline]
    pub fn ports(&self, vertex: Vertex) -> i8 {
        2 - i8::from((vertex == self.start) != (vertex == self.door))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {} by", self.start.index(), self.door.index())?;
        let mark = if self.is_directed { '>' } else { '-' };
        self.ends.iter().try_for_each(|[one, other]| write!(f, " {}{mark}{}", one.0, other.0))?;
        write!(f, " {:?} {:?} {:?}", self.is_free, self.weights, self.requirements)
    }
}
