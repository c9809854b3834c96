//! One biconnected component of the chain, as junctions and the corridors between them.
//!
//! A path that enters a run of vertices with two neighbours each must follow it to its far end, so
//! the run needs only one variable.

use crate::chain::Link;
use crate::cnf::{Bit, Lit};
use crate::graph::{Edge, Graph, Lists, Vertex, among, distances};

/// A vertex at which a path has a choice, or an end of the component. Numbered within its component.
pub(crate) type Junction = Vertex;

pub(crate) struct Component {
    /// Its vertices are the junctions, of which the first two are its start and door. Its edges are
    /// the corridors, each with its lower end first.
    pub graph: Graph,
    /// What the problem calls each junction.
    names: Vec<Vertex>,
    /// The fewest edges from the start to each junction.
    pub distances: Vec<u32>,
    /// The vertices along each corridor, both ends included.
    corridors: Lists<Vertex>,
    /// Its variables are one for each corridor, then one for each junction but the ends.
    first_variable: usize,
}

impl Component {
    /// `numbers` is scratch space, as for [`among`].
    pub(super) fn new(
        whole: &Graph,
        link: &Link,
        contract: bool,
        first_variable: usize,
        numbers: &mut [u32],
    ) -> Self {
        let members = [&[link.entry, link.exit], &link.others[..]].concat();
        let lists = among(whole, &members, numbers);
        let neighbours = |at: Vertex| lists.get(at.index());
        let all = (0..members.len()).map(Vertex::new);
        let is_junction = |&at: &Vertex| !contract || at.0 < 2 || neighbours(at).len() != 2;
        let kept: Vec<_> = all.filter(is_junction).collect();
        let mut junctions = vec![None; members.len()];
        kept.iter().zip(0..).for_each(|(&at, number)| junctions[at] = Some(Vertex(number)));

        let (mut ends, mut corridors, mut trail) = (Vec::new(), Lists::default(), Vec::new());
        for (from, &vertex) in (0..).map(Vertex).zip(&kept) {
            for &first in neighbours(vertex) {
                let (mut behind, mut here) = (vertex, first);
                trail.splice(.., [behind, here]);
                while junctions[here].is_none() {
                    let pair = neighbours(here);
                    (behind, here) = (here, pair[usize::from(pair[0] == behind)]);
                    trail.push(here);
                }
                // Each corridor is followed from both ends, and kept from the lower.
                if let Some(to) = junctions[here].filter(|&to| from < to) {
                    ends.push([from, to]);
                    corridors.push(trail.iter().map(|&at| members[at]));
                }
            }
        }
        let from_start = distances(members.len(), Vertex(0), neighbours);
        let (names, distances) = kept.iter().map(|&at| (members[at], from_start[at])).unzip();
        let graph = Graph::between(kept.len(), ends, Vertex(0), Vertex(1));
        Self { graph, names, distances, corridors, first_variable }
    }

    pub fn variables(&self) -> usize {
        self.graph.edge_count() + self.graph.vertex_count() - 2
    }

    /// The path takes this corridor.
    pub fn takes(&self, corridor: Edge) -> Lit {
        Lit::variable(self.first_variable + corridor.index())
    }

    /// The path visits this junction.
    pub fn visits(&self, junction: Junction) -> Bit {
        if self.graph.is_terminal(junction) {
            return Bit::Known(true);
        }
        // Solvers try "false" first, and a hard path visits most junctions.
        let skips = self.first_variable + self.graph.edge_count() + junction.index() - 2;
        Bit::Open(!Lit::variable(skips))
    }

    /// Each vertex, with whether the path visits it.
    pub fn vertices(&self) -> impl Iterator<Item = (Vertex, Bit)> {
        let junctions = self.graph.vertices().map(|at| (self.names[at], self.visits(at)));
        junctions.chain(self.graph.edges().flat_map(move |corridor| {
            let inner = &self.along(corridor)[1..self.length(corridor) as usize];
            inner.iter().map(move |&vertex| (vertex, Bit::Open(self.takes(corridor))))
        }))
    }

    /// The vertices of a corridor, both ends included.
    pub fn along(&self, corridor: Edge) -> &[Vertex] {
        self.corridors.get(corridor.index())
    }

    /// The number of edges of a corridor.
    pub fn length(&self, corridor: Edge) -> i64 {
        self.along(corridor).len() as i64 - 1
    }

    /// Follows the `taken` corridors from the start as far as they lead, and adds the vertices
    /// after the start to `path`.
    pub fn follow(&self, mut taken: Vec<bool>, path: &mut Vec<Vertex>) {
        let mut here = self.graph.start;
        while let Some((corridor, to)) = self.graph.links(here).find(|link| taken[link.0]) {
            taken[corridor] = false;
            let vertices = self.along(corridor).iter();
            if here < to {
                path.extend(vertices.skip(1));
            } else {
                path.extend(vertices.rev().skip(1));
            }
            here = to;
        }
    }
}
