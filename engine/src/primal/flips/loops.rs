//! [`Loops`]: a walk and some cycles, with a label for each.
//!
//! The used edges of a face fall into arcs. In the plane, flipping a face that has `k` arcs of `n`
//! different loops leaves `k - n + 1` loops in their place. The walk counts as a loop, though it may
//! spiral round its own end. Then the count is off, which harms no more than the choice of flips.

use itertools::Itertools;
use smallvec::SmallVec;

use super::perimeters::Side;
use crate::graph::{Edge, Graph, Vertex};

/// A flip may split off only cycles that close within so many edges. The limits are tried in turn,
/// since most cycles are short.
const TRACED_EDGES: [usize; 3] = [8, 32, 128];
/// A face with more arcs is left alone: telling their loops apart takes quadratic time.
const MOST_ARCS: i32 = 64;

type Label = u32;

/// The label of a vertex that no loop visits.
const FREE: Label = 0;

pub(super) struct Loops<'a> {
    graph: &'a Graph,
    used: Vec<bool>,
    labels: Vec<Label>,
    /// A union-find forest, so that a merge relabels nothing. It grows with the flips, so its entries are
    /// narrower than those of [`root`](crate::graph::root).
    parents: Vec<Label>,
}

impl<'a> Loops<'a> {
    pub fn new(graph: &'a Graph, cover: &[Edge]) -> Self {
        let labels = vec![FREE; graph.vertex_count()];
        let mut this = Self { graph, used: graph.mark(cover), labels, parents: vec![FREE] };
        for from in std::iter::once(graph.start).chain(graph.vertices()) {
            let first = graph.incident(from).iter().find(|&&edge| this.used[edge]);
            if let Some(&edge) = first.filter(|_| this.labels[from] == FREE) {
                this.relabel(from, edge);
            }
        }
        this
    }

    pub fn edges(&self) -> Vec<Edge> {
        self.graph.edges().filter(|&edge| self.used[edge]).collect()
    }

    /// Flips `face`, unless that loses more than `leeway` moves, where each cycle costs `penalty`.
    #[inline]
    pub fn try_flip(&mut self, face: &[Side], leeway: f32, penalty: f32) {
        let (mut gain, mut arcs, mut is_blocked) = (0, 0, false);
        for (side, [was_used, is_used]) in sides_of(face, &self.used) {
            gain += if is_used { -side.length } else { side.length };
            arcs += i32::from(is_used & !was_used);
            // A loop that only touches the face would have four edges there.
            is_blocked |= !is_used & !was_used & (self.labels[side.from] != FREE);
        }
        let is_worthwhile = |more: i32| gain as f32 + leeway >= penalty * more as f32;
        let fewest = if arcs == 0 && self.used[face[0].edge] { -1 } else { 1 - arcs };
        if is_blocked || arcs > MOST_ARCS || !is_worthwhile(fewest) {
            return;
        }
        let mut met = SmallVec::<[Label; 8]>::new();
        for side in self.arcs(face) {
            let label = self.find(side.from);
            met.extend((!met.contains(&label)).then_some(label));
        }
        let splits = arcs - met.len() as i32;
        if is_worthwhile(fewest + 2 * splits) {
            self.flip(face, &met, splits as usize);
        }
    }

    /// `met` are the loops on the face. All but one of the loops that they become must be short.
    fn flip(&mut self, face: &[Side], met: &[Label], splits: usize) {
        face.iter().for_each(|side| self.used[side.edge] ^= true);
        let Some(short) = self.short_cycles(face, splits) else {
            return face.iter().for_each(|side| self.used[side.edge] ^= true);
        };
        let label = met.first().copied().unwrap_or_else(|| self.new_label());
        met.iter().for_each(|&other| self.parents[other as usize] = label);
        for (side, [was_used, is_used]) in sides_of(face, &self.used) {
            self.labels[side.from] = if was_used | is_used { label } else { FREE };
        }
        short.into_iter().for_each(|(_, arc)| self.relabel(arc.from, arc.edge));
    }

    /// The first side of each arc.
    fn arcs(&self, face: &[Side]) -> SmallVec<[Side; 8]> {
        let firsts = sides_of(face, &self.used).filter(|&(_, used)| used == [false, true]);
        firsts.map(|(side, _)| side).collect()
    }

    /// Finds `count` short cycles on `face`, each by its least vertex and one of its arcs.
    fn short_cycles(&self, face: &[Side], count: usize) -> Option<SmallVec<[(Vertex, Side); 4]>> {
        let mut cycles = SmallVec::new();
        if count == 0 {
            return Some(cycles);
        }
        let arcs = self.arcs(face);
        for (&most, &arc) in TRACED_EDGES.iter().cartesian_product(&arcs) {
            let mut least = arc.from;
            let vertices = trace(self.graph, &self.used, arc.from, arc.edge).take(most);
            if vertices.inspect(|&at| least = least.min(at)).contains(&arc.from)
                && cycles.iter().all(|&(known, _)| known != least)
            {
                cycles.push((least, arc));
            }
            if cycles.len() == count {
                return Some(cycles);
            }
        }
        None
    }

    /// Gives a new label to the loop that leaves `from` by `edge`.
    fn relabel(&mut self, from: Vertex, edge: Edge) {
        let label = self.new_label();
        self.labels[from] = label;
        for vertex in trace(self.graph, &self.used, from, edge).take_while(|&at| at != from) {
            self.labels[vertex] = label;
        }
    }

    fn new_label(&mut self) -> Label {
        let label = self.parents.len() as Label;
        self.parents.push(label);
        label
    }

    fn find(&mut self, vertex: Vertex) -> Label {
        let mut label = self.labels[vertex];
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            (self.parents[label as usize], label) = (grandparent, grandparent);
        }
        self.labels[vertex] = label;
        label
    }
}

/// Each side, with whether the one before it is used, and whether it is.
fn sides_of(face: &[Side], used: &[bool]) -> impl Iterator<Item = (Side, [bool; 2])> {
    let mut before = used[face[face.len() - 1].edge];
    face.iter().map(move |&side| {
        let is_used = used[side.edge];
        (side, [std::mem::replace(&mut before, is_used), is_used])
    })
}

/// The vertices of the loop that leaves `from` by `edge`. A cycle's go on for ever.
fn trace(graph: &Graph, used: &[bool], from: Vertex, edge: Edge) -> impl Iterator<Item = Vertex> {
    let onward = |&(by, here): &_| graph.links(here).find(|&(edge, _)| edge != by && used[edge]);
    std::iter::successors(Some((edge, graph.across(edge, from))), onward).map(|(_, vertex)| vertex)
}
