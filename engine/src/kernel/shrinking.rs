//! [`Shrinking`]: a graph on its way to being a kernel. Vertices and edges keep their numbers.

use itertools::Itertools;
use smallvec::SmallVec;

use super::Kernel;
use crate::graph::{Block, Edge, Face, Graph, Lists, Vertex};
use crate::halt::{Result, invariant};

/// Connected vertices that only two or three edges join to the rest.
pub(super) struct Pocket {
    pub members: Vec<Vertex>,
    /// Those edges, each with its end in the pocket.
    pub exits: SmallVec<[(Edge, Vertex); 3]>,
}

/// What was done to the edges, in order.
#[derive(Default)]
pub(super) struct Log {
    /// A walk that uses both edges of a pair also uses that pair's list of `hidden` edges.
    pairs: Vec<[Edge; 2]>,
    hidden: Lists<Edge>,
    /// An edge that went, and the parallel one that a walk takes in its place.
    replaced: Vec<[Edge; 2]>,
}

impl Log {
    fn hide(&mut self, between: [Edge; 2], edges: &[Edge]) {
        self.pairs.push(between);
        self.hidden.push(edges.iter().copied());
    }

    /// Adds the edges that the `used` ones of the kernel stand for.
    pub fn unfold(&self, used: &mut [bool]) {
        for (between, hidden) in self.pairs.iter().zip(self.hidden.iter()).rev() {
            if between.iter().all(|&edge| used[edge]) {
                hidden.iter().for_each(|&edge| used[edge] = true);
            }
        }
    }

    /// Adds the edges that replace the `used` ones of the block.
    pub fn fold(&self, used: &mut [bool]) {
        self.replaced.iter().for_each(|&[old, new]| used[new] |= used[old]);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub ends: [Vertex; 2],
    pub length: u32,
    /// They only guide the search for pockets.
    pub faces: [Face; 2],
    pub is_gone: bool,
}

pub(super) struct Shrinking<'a> {
    pub original: &'a Graph,
    /// Empty for a vertex that is gone.
    incident: Vec<SmallVec<[Edge; 4]>>,
    pub corridors: Vec<Corridor>,
    /// The edges that are not gone.
    pub edge_count: usize,
    log: Log,
}

impl<'a> Shrinking<'a> {
    pub fn new(graph: &'a Graph, faces: Vec<[Face; 2]>) -> Self {
        let corridor = |(edge, faces)| Corridor {
            ends: graph.ends(edge),
            length: graph.length(edge),
            faces,
            is_gone: false,
        };
        let mut this = Self {
            original: graph,
            incident: graph.vertices().map(|at| graph.incident(at).into()).collect(),
            corridors: graph.edges().zip(faces).map(corridor).collect(),
            edge_count: graph.edge_count(),
            log: Log::default(),
        };
        graph.vertices().for_each(|vertex| this.simplify(vertex));
        this
    }

    pub fn incident(&self, vertex: Vertex) -> &[Edge] {
        &self.incident[vertex]
    }

    pub fn across(&self, edge: Edge, from: Vertex) -> Vertex {
        let [one, other] = self.corridors[edge].ends;
        if one == from { other } else { one }
    }

    /// Makes `pocket` one vertex. `ways` has a longest way through it for each two of its exits, in
    /// the order of [`Itertools::array_combinations`].
    pub fn contract(&mut self, pocket: &Pocket, ways: Vec<Vec<Edge>>) -> Result<()> {
        let length = |way: &Vec<Edge>| way.iter().map(|&edge| self.corridors[edge].length).sum();
        let lengths: SmallVec<[u32; 3]> = ways.iter().map(length).collect();
        // The three ways end where they began, so on a grid their moves are even. The third exit leads to
        // some vertex on the way between the other two, so no way outweighs the other two together.
        let half = lengths.iter().sum::<u32>() / 2;
        let shares = match *lengths {
            [only] => [only, 0, 0],
            _ => {
                let is_sound = lengths.iter().sum::<u32>() == 2 * half
                    && lengths.iter().all(|&length| length <= half);
                invariant!(is_sound, "no pocket has longest ways of {lengths:?} moves");
                [2, 1, 0].map(|opposite| half - lengths[opposite])
            }
        };
        for ([(one, _), (other, _)], way) in pocket.exits.iter().array_combinations().zip(&ways) {
            self.log.hide([*one, *other], way);
        }
        let hub = pocket.members[0];
        for &member in &pocket.members {
            for edge in std::mem::take(&mut self.incident[member]) {
                if !pocket.exits.contains(&(edge, member)) {
                    self.forget(edge);
                }
            }
        }
        for (&(edge, inner), share) in pocket.exits.iter().zip(shares) {
            let outer = self.across(edge, inner);
            let exit = &mut self.corridors[edge];
            (exit.ends, exit.length) = ([hub, outer], exit.length + share);
            self.incident[hub].push(edge);
        }
        self.simplify(hub);
        Ok(())
    }

    /// Contracts corridors and drops parallel edges, at `first` and wherever that makes more.
    fn simplify(&mut self, first: Vertex) {
        let mut pending = SmallVec::<[Vertex; 8]>::from_elem(first, 1);
        while let Some(here) = pending.pop() {
            let mut pairs = self.incident[here].iter().copied().array_combinations();
            let between = |pair: [Edge; 2]| {
                let [one, other] = pair.map(|edge| self.across(edge, here));
                let [faces, others] = pair.map(|edge| self.corridors[edge].faces);
                Some((pair, faces.into_iter().find(|face| one == other && others.contains(face))?))
            };
            if let Some((pair, face)) = pairs.find_map(between) {
                pending.extend(self.drop_shorter(pair, face));
            } else if let [one, other] = *self.incident[here]
                && !self.original.is_terminal(here)
            {
                pending.push(self.join([one, other], here));
            }
        }
    }

    /// Of two parallel edges with one face `between` them. Returns their ends.
    fn drop_shorter(&mut self, mut pair: [Edge; 2], between: Face) -> [Vertex; 2] {
        pair.sort_by_key(|&edge| self.corridors[edge].length);
        let beyond = |[one, other]: [Face; 2]| if one == between { other } else { one };
        let [shorter, longer] = pair;
        self.corridors[longer].faces = pair.map(|edge| beyond(self.corridors[edge].faces));
        self.log.replaced.push(pair);
        self.forget(shorter);
        let ends = self.corridors[shorter].ends;
        ends.into_iter().for_each(|end| self.incident[end].retain(|edge| *edge != shorter));
        ends
    }

    /// Extends one of the two edges at `middle` over the other. Returns one of its ends.
    fn join(&mut self, [kept, gone]: [Edge; 2], middle: Vertex) -> Vertex {
        let ends = [kept, gone].map(|edge| self.across(edge, middle));
        self.corridors[kept].ends = ends;
        self.corridors[kept].length += self.corridors[gone].length;
        self.log.hide([kept; 2], &[gone]);
        self.forget(gone);
        self.incident[middle].clear();
        for edge in self.incident[ends[1]].iter_mut().filter(|edge| **edge == gone) {
            *edge = kept;
        }
        ends[1]
    }

    fn forget(&mut self, edge: Edge) {
        self.edge_count -= usize::from(!std::mem::replace(&mut self.corridors[edge].is_gone, true));
    }

    /// `block` is the one whose graph has shrunk.
    pub fn into_kernel(self, block: &Block) -> Kernel {
        let mut members = Vec::new();
        let mut numbers = vec![Vertex::default(); self.incident.len()];
        for vertex in self.original.vertices().filter(|&at| !self.incident[at].is_empty()) {
            numbers[vertex] = Vertex::new(members.len());
            members.push(vertex);
        }
        let terminals = [self.original.start, self.original.door].map(|end| numbers[end]);
        let kept = self.original.edges().filter(|&at| !self.corridors[at].is_gone).collect_vec();
        let corridors = kept.iter().map(|&edge| self.corridors[edge]);
        let (ends, lengths) =
            corridors.map(|it| (it.ends.map(|end| numbers[end]), it.length)).unzip();
        let graph = Graph::with_lengths(members.len(), ends, lengths, terminals)
            .with_points_of(self.original, &members);
        let origins = members.iter().map(|&member| block.origins[member]).collect();
        let faces = kept.iter().map(|&edge| self.corridors[edge].faces).collect();
        Kernel { graph, origins, faces, kept, log: self.log }
    }
}
