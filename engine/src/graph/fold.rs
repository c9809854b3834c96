//! Between a tour through one vertex, and a path between two copies of that vertex.

use itertools::Itertools;

use super::{Edge, Graph, Requirements, Vertex, Weight};

/// A [split](Graph::is_split) graph whose start and door are one vertex again. A path and its reverse
/// are then one tour, so a linear program cannot take half of each, and a search need not try both.
pub(crate) struct Folded {
    /// The door's edges are left out. The old door stays, with no edge.
    pub graph: Graph,
    /// For each edge of the split graph, the one here.
    folded: Vec<Edge>,
    /// For each edge here, the one of the split graph, and its twin at the door if it is at the start.
    unfolded: Vec<[Edge; 2]>,
    /// The weight of the heaviest path that only goes there and back, and so is no tour.
    pub lost: Weight,
}

impl Folded {
    /// `None` unless the start and the door have like edges, and direction does not matter.
    pub fn of(split: &Graph) -> Option<Self> {
        let sorted = |end| {
            let key = |(edge, next)| ((next, split.weight(edge), split.length(edge)), edge);
            split.links(end).map(key).sorted_unstable().collect_vec()
        };
        if !split.is_split || split.is_directed || !split.requirements.edges.is_empty() {
            return None;
        }
        let (firsts, lasts) = (sorted(split.start), sorted(split.door));
        if !firsts.iter().map(|it| it.0).eq(lasts.iter().map(|it| it.0)) {
            return None;
        }
        let kept: Vec<_> =
            split.edges().filter(|&edge| !split.ends(edge).contains(&split.door)).collect();
        let (mut folded, mut unfolded) = (vec![Edge::default(); split.edge_count()], Vec::new());
        for &edge in &kept {
            folded[edge] = Edge::new(unfolded.len());
            unfolded.push([edge; 2]);
        }
        for (&(_, first), &(_, last)) in firsts.iter().zip(&lasts) {
            folded[last] = folded[first];
            unfolded[folded[first]][1] = last;
        }
        let mut graph = split.with_only(&kept);
        graph.door = graph.start;
        let Requirements { visits, moves, .. } = &mut graph.requirements;
        visits.retain(|&vertex| vertex != split.door);
        moves.take_if(|moves| *moves.start() <= 3 && *moves.end() >= split.most_moves());
        let lost = 2 * firsts.iter().map(|((_, weight, _), _)| *weight).max()?;
        let is_lost = split.requirements.moves.as_ref().is_none_or(|moves| *moves.start() < 3);
        Some(Self { graph, folded, unfolded, lost: if is_lost { lost } else { super::NO_WALK } })
    }

    /// The tour of `walk`, whose edges are in order. It is empty if that only goes there and back.
    pub fn fold(&self, walk: &[Edge]) -> Vec<Edge> {
        let tour: Vec<_> = walk.iter().map(|&edge| self.folded[edge]).collect();
        if tour.first() == tour.last() { Vec::new() } else { tour }
    }

    /// One of the two paths of `tour`.
    pub fn unfold(&self, tour: &[Edge]) -> Vec<Edge> {
        let last = tour.iter().find(|&&edge| self.unfolded[edge][0] != self.unfolded[edge][1]);
        tour.iter().map(|edge| self.unfolded[*edge][usize::from(Some(edge) == last)]).collect()
    }
}

impl Graph {
    /// This graph with one more vertex as its door, at which the `lasts` end in the place of the start.
    /// They are edges at the start. The other edges keep their ends, and all keep their numbers.
    pub(crate) fn opened(&self, lasts: &[Edge]) -> Self {
        let (door, mut ends) = (Vertex::new(self.vertex_count()), self.ends.clone());
        lasts.iter().for_each(|&last| {
            ends[last] = ends[last].map(|end| if end == self.start { door } else { end })
        });
        Self {
            is_directed: self.is_directed,
            requirements: self.requirements.clone(),
            weights: self.weights.clone(),
            ..Self::with_lengths(door.index() + 1, ends, self.lengths.clone(), [self.start, door])
        }
    }

    /// This graph with a new start and door, which lie apart from it, joined by an edge that is worth
    /// nothing. What else a relaxation takes is then cycles.
    pub(crate) fn without_ends(&self) -> Self {
        let terminals = [0, 1].map(|more| Vertex::new(self.vertex_count() + more));
        let (ends, lengths) =
            ([&self.ends[..], &[terminals]].concat(), [&self.lengths[..], &[0]].concat());
        Self {
            is_directed: self.is_directed,
            requirements: self.requirements.clone(),
            weights: self.weights.iter().copied().chain(self.is_weighted().then_some(0)).collect(),
            ..Self::with_lengths(self.vertex_count() + 2, ends, lengths, terminals)
        }
    }

    /// No cycle among these vertices is heavier: it has two edges at each of them, or none.
    pub(crate) fn room_among(&self, vertices: &[Vertex]) -> Weight {
        let room = |&vertex: &Vertex| {
            let weights = self.incident(vertex).iter().map(|&edge| self.weight(edge));
            weights.k_largest(2).sum::<Weight>().max(0)
        };
        vertices.iter().map(room).sum::<Weight>() / 2
    }

    /// The tours of three edges or more through `anchor`, as paths from it to a copy of it.
    pub(crate) fn split_at(&self, anchor: Vertex) -> Self {
        let doubled = self.incident(anchor).iter().copied().filter(|_| !self.is_directed);
        let mut graph = self.with_only(&self.edges().chain(doubled).collect::<Vec<_>>());
        graph.start = anchor;
        let lasts: Vec<_> = match self.is_directed {
            true => self.entrances(anchor).map(|(edge, _)| edge).collect(),
            false => graph.edges().skip(self.edge_count()).collect(),
        };
        let split = Self { is_split: true, ..graph.opened(&lasts) };
        split.with_points_of(self, &self.vertices().chain([anchor]).collect::<Vec<_>>())
    }
}
