//! [`Cover`]: a choice of edges that need not hang together.

use crate::graph::{Edge, Graph, MOST_WEIGHT, Requirements, Vertex, Weight};

/// Something that takes up ports. Each vertex has two, but the start and the door have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// Using an edge takes a port at each end.
    Use(Edge),
    /// Leaving a vertex out takes both of its ports.
    Skip(Vertex),
}

/// Where every port is taken just once, the used edges are a walk and some cycles apart from it.
#[derive(Clone)]
pub(super) struct Cover<'a> {
    pub graph: &'a Graph,
    used: Vec<bool>,
    skipped: Vec<bool>,
    /// The ports that are taken at a vertex, less those that it has.
    surplus: Vec<i32>,
    /// The worth of all items. If no vertex has a surplus, it is the weight of the used edges, less a
    /// penalty for each required vertex or edge that is left out.
    pub worth: Weight,
    /// What using each edge adds to the worth, and what skipping each vertex does. Both are empty if
    /// only moves count.
    worths: [Vec<Weight>; 2],
    /// The worth of a usual move.
    pub unit: Weight,
    /// The used edges at the start and at the door, and their other ends. The vertex for a free end
    /// has an edge to every other, too many to look through.
    at_terminals: [(Vec<Edge>, Vec<Vertex>); 2],
}

/// A trail is offered at most this many of the edges of one vertex.
const MOST_CHOICES: usize = 32;

/// The usual moves that it costs to leave out what is required.
const PENALTY: Weight = 200;

impl<'a> Cover<'a> {
    /// Uses `edges`, and skips each vertex that none of them touches.
    pub fn of(graph: &'a Graph, edges: impl IntoIterator<Item = Edge>) -> Self {
        let (unit, paid) = (graph.weight_unit(), Weight::from(!graph.is_weighted()));
        let mut worth = paid * (graph.vertex_count() as Weight - Weight::from(!graph.is_tour()));
        let mut worths = [Vec::new(), Vec::new()];
        if graph.is_weighted() || !graph.is_plain() {
            // A walk takes several edges of a larger group, so a reward for each would mislead.
            let Requirements { visits, edges: groups, .. } = &graph.requirements;
            let groups: Vec<_> = groups.iter().filter(|it| it.len() <= 2).collect();
            let most_penalty = MOST_WEIGHT / (1 + visits.len() + 2 * groups.len()) as Weight;
            let penalty = unit.saturating_mul(PENALTY).min(most_penalty);
            worths[0] = graph.edges().map(|edge| graph.weight(edge) - paid).collect();
            worths[1] = vec![-paid; graph.vertex_count()];
            groups.iter().copied().flatten().for_each(|&edge| worths[0][edge] += penalty);
            visits.iter().for_each(|&vertex| worths[1][vertex] -= penalty);
            worth -= penalty * groups.len() as Weight;
        }
        let mut this = Self {
            graph,
            used: vec![false; graph.edge_count()],
            skipped: vec![false; graph.vertex_count()],
            surplus: graph.vertices().map(|at| -i32::from(graph.ports(at))).collect(),
            worth,
            worths,
            unit,
            at_terminals: Default::default(),
        };
        edges.into_iter().for_each(|edge| this.flip(Item::Use(edge)));
        for vertex in graph.vertices() {
            if this.surplus[vertex] == -2 {
                this.flip(Item::Skip(vertex));
            }
        }
        this
    }

    #[inline]
    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Use(edge) => self.used[edge],
            Item::Skip(vertex) => self.skipped[vertex],
        }
    }

    #[inline]
    pub fn surplus(&self, vertex: Vertex) -> i32 {
        self.surplus[vertex]
    }

    /// What flipping `item` adds to the worth. An edge's last move counts at the vertex it reaches.
    #[inline]
    pub fn gain(&self, item: Item) -> Weight {
        let worth = match item {
            Item::Use(edge) if self.worths[0].is_empty() => {
                Weight::from(self.graph.length(edge)) - 1
            }
            Item::Use(edge) => self.worths[0][edge],
            Item::Skip(vertex) => self.worths[1].get(vertex.index()).copied().unwrap_or(-1),
        };
        if self.has(item) { -worth } else { worth }
    }

    /// The vertices of the two ports that `item` takes.
    #[inline]
    pub fn ends(&self, item: Item) -> [Vertex; 2] {
        match item {
            Item::Use(edge) => self.graph.ends(edge),
            Item::Skip(vertex) => [vertex; 2],
        }
    }

    /// Each item that takes a port of `vertex`, with the vertex of its other port.
    #[inline]
    pub fn around(&self, vertex: Vertex) -> impl Iterator<Item = (Item, Vertex)> + use<'a> {
        let skip = (!self.graph.is_terminal(vertex)).then_some((Item::Skip(vertex), vertex));
        self.graph.links(vertex).map(|(edge, next)| (Item::Use(edge), next)).chain(skip)
    }

    /// Those of [`around`](Self::around) by which a trail may go on from `vertex`, and some others.
    #[inline]
    pub fn choices(
        &self,
        vertex: Vertex,
        is_crowded: bool,
        random: &mut fastrand::Rng,
    ) -> impl Iterator<Item = (Item, Vertex)> + use<'_> {
        let graph = self.graph;
        let (mut edges, mut ends) = (graph.incident(vertex), graph.neighbours(vertex));
        if edges.len() > MOST_CHOICES && !is_crowded {
            let first = random.usize(..=edges.len() - MOST_CHOICES);
            (edges, ends) = (&edges[first..][..MOST_CHOICES], &ends[first..]);
        } else if edges.len() > MOST_CHOICES && graph.is_terminal(vertex) {
            let used = &self.at_terminals[usize::from(vertex == graph.door)];
            (edges, ends) = (&used.0, &used.1);
        }
        let skip = (!graph.is_terminal(vertex)).then_some((Item::Skip(vertex), vertex));
        edges.iter().zip(ends).map(|(&edge, &next)| (Item::Use(edge), next)).chain(skip)
    }

    fn note_at_terminal(&mut self, edge: Edge, terminal: Vertex) {
        let (edges, ends) = &mut self.at_terminals[usize::from(terminal == self.graph.door)];
        if let Some(at) = edges.iter().position(|&used| used == edge) {
            edges.swap_remove(at);
            ends.swap_remove(at);
        } else {
            edges.push(edge);
            ends.push(self.graph.across(edge, terminal));
        }
    }

    pub fn flip(&mut self, item: Item) {
        self.worth += self.gain(item);
        let change = if self.has(item) { -1 } else { 1 };
        for end in self.ends(item) {
            self.surplus[end] += change;
            if let (Item::Use(edge), true) = (item, self.graph.is_terminal(end)) {
                self.note_at_terminal(edge, end);
            }
        }
        match item {
            Item::Use(edge) => self.used[edge] ^= true,
            Item::Skip(vertex) => self.skipped[vertex] ^= true,
        }
    }

    /// The used edge that goes on from `vertex`, having come `by` another, with its far end.
    pub fn onward(&self, (by, vertex): (Edge, Vertex)) -> Option<(Edge, Vertex)> {
        self.graph.links(vertex).find(|&(edge, _)| edge != by && self.used[edge])
    }

    /// Each edge of the cycle through `first`, with the vertex that it leads to.
    pub fn round(&self, first: Edge) -> impl Iterator<Item = (Edge, Vertex)> {
        let onward = move |&at: &_| self.onward(at).filter(|&(edge, _)| edge != first);
        std::iter::successors(Some((first, self.graph.ends(first)[0])), onward)
    }

    /// The items in which `other` differs, as far as they hang together with `seed`. `None` if
    /// flipping them would leave a surplus or lose moves. Their vertices are noted in `seen_from`.
    pub fn patch(
        &self,
        other: &Self,
        seed: Vertex,
        seen_from: &mut [Option<Vertex>],
    ) -> Option<Vec<Item>> {
        let differing =
            |at| other.around(at).filter(|&(item, _)| other.has(item) != self.has(item));
        differing(seed).next()?;
        let (mut items, mut pending, mut is_sound) = (Vec::new(), vec![seed], true);
        while let Some(here) = pending.pop() {
            if seen_from[here].replace(seed) != Some(seed) {
                is_sound &= other.surplus(here) == 0;
                for (item, next) in differing(here) {
                    items.extend((here <= next).then_some(item));
                    pending.push(next);
                }
            }
        }
        let gain: Weight = items.iter().map(|&item| self.gain(item)).sum();
        (is_sound && !items.is_empty() && gain >= 0).then_some(items)
    }
}
