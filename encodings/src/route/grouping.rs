//! The order in which a block's vertices are counted.
//!
//! A solver can only learn "this region wastes three vertices" if some variable counts that
//! region, and the lesson is short only if few corridors cross its border. So regions grow by
//! always joining the two neighbours whose union has the shortest border.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::block::Block;
use super::counter::Tree;

struct Region {
    /// The node of the tree that counts it.
    node: u32,
    junctions: u32,
    /// For each corridor that leaves it, a region that the far end was once in.
    border: Vec<usize>,
}

/// A tree over the block's junctions, then its corridors.
pub(super) fn tree(block: &Block) -> Tree {
    let junctions = block.junctions().len();
    let leaves = junctions + block.corridors.len();
    let mut pairs = Vec::with_capacity(leaves);
    let mut join = |left: u32, right: u32| {
        pairs.push([left, right]);
        (leaves + pairs.len() - 1) as u32
    };

    let mut regions = Vec::with_capacity(2 * junctions);
    for junction in block.junctions() {
        let ways = block.ways(junction);
        let own = ways.iter().filter(|way| junction < way.to);
        let node =
            own.fold(junction.0, |node, way| join(node, (junctions + way.corridor()) as u32));
        let border = ways.iter().map(|way| way.to.index()).collect();
        regions.push(Some(Region { node, junctions: 1, border }));
    }

    let mut grew_into: Vec<_> = (0..2 * junctions).collect();
    let mut unions = BinaryHeap::new();
    (0..junctions).for_each(|index| offer(&mut regions, index, &mut unions));
    while let Some(Reverse((_, _, parts))) = unions.pop() {
        if parts.iter().any(|&part| regions[part].is_none()) {
            continue;
        }
        let index = regions.len();
        let [left, right] = parts.map(|part| {
            grew_into[part] = index;
            regions[part].take().expect("it was just seen")
        });
        let far_ends = left.border.iter().chain(&right.border);
        let border = far_ends.map(|&old| super::root(&mut grew_into, old));
        regions.push(Some(Region {
            node: join(left.node, right.node),
            junctions: left.junctions + right.junctions,
            border: border.filter(|&other| other != index).collect(),
        }));
        offer(&mut regions, index, &mut unions);
    }
    // Without pruning, the graph may be in several pieces.
    regions.iter().flatten().map(|region| region.node).reduce(join);
    Tree(pairs)
}

/// A possible union: its border, its junctions and its two parts.
type Union = Reverse<(usize, u32, [usize; 2])>;

/// Offers the union of a region with each older neighbour.
fn offer(regions: &mut [Option<Region>], index: usize, unions: &mut BinaryHeap<Union>) {
    let (older, [Some(region), ..]) = regions.split_at_mut(index) else { return };
    region.border.sort_unstable();
    for shared in region.border.chunk_by(|a, b| a == b) {
        if let Some(Some(other)) = older.get(shared[0]) {
            let border = region.border.len() + other.border.len() - 2 * shared.len();
            unions.push(Reverse((border, region.junctions + other.junctions, [shared[0], index])));
        }
    }
}
