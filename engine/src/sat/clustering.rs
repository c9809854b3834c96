//! The order in which a component's vertices are counted.
//!
//! A solver can only learn "this cluster wastes three vertices" if some variable counts that
//! cluster, and the lesson is short only if few corridors cross its border. So clusters grow by
//! always joining the two neighbours whose union has the shortest border.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::graph::{Graph, Vertex, root};

/// A junction of a higher degree is on no border, and joins at the end. It would otherwise take in
/// its neighbours one at a time, and go over its whole border for each.
const HUB_DEGREE: usize = 64;

struct Cluster {
    /// The node of the tree that counts it.
    node: u32,
    junctions: u32,
    /// For each corridor that leaves it, a cluster that the far end was once in.
    border: Vec<usize>,
}

/// The order in which a counter adds, for a graph whose edges may be parallel. The leaves are its
/// vertices and then its edges, and each pair makes the next node.
pub fn cluster_tree(graph: &Graph) -> Vec<[u32; 2]> {
    let (junctions, leaves) = (graph.vertex_count(), graph.vertex_count() + graph.edge_count());
    let mut pairs = Vec::with_capacity(leaves);
    let mut join = |left: u32, right: u32| {
        pairs.push([left, right]);
        (leaves + pairs.len() - 1) as u32
    };

    let is_hub = |junction: Vertex| graph.degree(junction) > HUB_DEGREE;
    let mut clusters = Vec::with_capacity(2 * junctions);
    for junction in graph.vertices() {
        let own = graph.links(junction).filter(|&(_, to)| junction < to);
        let node = own.fold(junction.0, |node, (edge, _)| join(node, junctions as u32 + edge.0));
        let far_ends = graph.neighbours(junction).iter().filter(|&&to| !is_hub(to));
        let border = far_ends.filter(|_| !is_hub(junction)).map(|to| to.index()).collect();
        clusters.push(Some(Cluster { node, junctions: 1, border }));
    }

    let mut grew_into: Vec<_> = (0..2 * junctions).collect();
    let mut unions = BinaryHeap::new();
    (0..junctions).for_each(|index| offer(&mut clusters, index, &mut unions));
    while let Some(Reverse((_, _, parts))) = unions.pop() {
        if parts.iter().any(|&part| clusters[part].is_none()) {
            continue;
        }
        let index = clusters.len();
        let [left, right] = parts.map(|part| {
            grew_into[part] = index;
            clusters[part].take().expect("it was just seen")
        });
        let far_ends = left.border.iter().chain(&right.border);
        let border = far_ends.map(|&old| root(&mut grew_into, old));
        clusters.push(Some(Cluster {
            node: join(left.node, right.node),
            junctions: left.junctions + right.junctions,
            border: border.filter(|&other| other != index).collect(),
        }));
        offer(&mut clusters, index, &mut unions);
    }
    // Several clusters are left if there are hubs, or if an unpruned graph is in pieces.
    let mut roots: VecDeque<_> = clusters.iter().flatten().map(|cluster| cluster.node).collect();
    while let (Some(left), Some(right)) = (roots.pop_front(), roots.pop_front()) {
        roots.push_back(join(left, right));
    }
    pairs
}

/// A possible union: its border, its junctions and its two parts.
type Union = Reverse<(usize, u32, [usize; 2])>;

/// Offers the union of a cluster with each older neighbour.
fn offer(clusters: &mut [Option<Cluster>], index: usize, unions: &mut BinaryHeap<Union>) {
    let (older, [Some(cluster), ..]) = clusters.split_at_mut(index) else { return };
    cluster.border.sort_unstable();
    for shared in cluster.border.chunk_by(|a, b| a == b) {
        if let Some(Some(other)) = older.get(shared[0]) {
            let border = cluster.border.len() + other.border.len() - 2 * shared.len();
            unions.push(Reverse((border, cluster.junctions + other.junctions, [shared[0], index])));
        }
    }
}
