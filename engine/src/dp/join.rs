//! The states of a node, and how the states of two nodes fit together.
//!
//! Cut down to a node, a walk is some paths that end on the node's boundary. The rest of the graph
//! needs to know only which boundary vertices they end at, in what pairs, and which they cross.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::decomposition::{Boundary, too_wide};
use crate::graph::{Graph, Vertex};
use crate::halt::Result;

const BITS: usize = 5;
/// In a directed graph, the code of the vertex at which a path ends. Only its first vertex names a mate.
const HEAD: usize = (1 << BITS) - 1;
const WIDEST: usize = u128::BITS as usize / BITS;

/// Five bits for each boundary vertex: 0 unused, 1 crossed, or 2 plus the place of its mate, the
/// vertex at the other end of the path that ends here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State(u128);

impl State {
    pub const EMPTY: Self = Self(0);

    /// One path between a boundary's only two vertices: a used edge, or a whole walk.
    pub fn linked(graph: &Graph, [from, to]: [Vertex; 2]) -> Self {
        let head = if graph.is_directed { HEAD << (BITS * usize::from(from < to)) } else { 0 };
        Self((3 | 2 << BITS | head) as u128)
    }

    /// That of a whole walk.
    pub fn whole(graph: &Graph) -> Self {
        Self::linked(graph, [graph.start, graph.door])
    }
}

/// A set of slots. The slots of a join number the vertices of both children's boundaries, those that
/// stay on the boundary first.
type Slots = u64;

/// A state, spelt out in slots.
struct Paths {
    ends: Slots,
    /// The ends at which directed paths stop.
    heads: Slots,
    crossed: Slots,
    mates: [u8; 64],
}

/// The geometry of one join.
pub(super) struct Join {
    /// For each child, the slot of each place on its boundary.
    slots: [SmallVec<[u8; 32]>; 2],
    kept: Slots,
    /// The start and the door, which no path may cross.
    terminals: Slots,
    /// Terminals with no edge left outside, at which a path must end by now.
    due: Slots,
    /// Kept vertices with two or more edges left outside. At the others, crossed and unused are
    /// one state: either way, no more edges can be added. Only at a required vertex does it matter.
    crossable: Slots,
    /// Required vertices that this join closes, and that a path must have crossed by now.
    required: Slots,
    /// All slots, if the graph is directed.
    directed: Slots,
}

impl Join {
    pub fn new(graph: &Graph, children: [&Boundary; 2], whole: &Boundary) -> Result<Self> {
        if whole.len() > WIDEST {
            return Err(too_wide());
        }
        let mut vertices: SmallVec<[_; 64]> = whole.iter().map(|&(vertex, _)| vertex).collect();
        let mut slot_of = |&(vertex, _): &_| {
            vertices.iter().position(|&known| known == vertex).unwrap_or_else(|| {
                vertices.push(vertex);
                vertices.len() - 1
            }) as u8
        };
        let slots = children.map(|child| child.iter().map(&mut slot_of).collect());
        let select = |is_wanted: &dyn Fn(&(Vertex, u32)) -> bool| -> Slots {
            whole.iter().positions(is_wanted).map(|slot| 1 << slot).sum()
        };
        let is_required = |vertex| graph.requirements.visits.binary_search(vertex).is_ok();
        let required: Slots = vertices.iter().positions(is_required).map(|slot| 1 << slot).sum();
        let kept = (1 << whole.len()) - 1;
        Ok(Self {
            slots,
            kept,
            required: required & !kept,
            directed: if graph.is_directed { Slots::MAX } else { 0 },
            terminals: select(&|&(vertex, _)| graph.is_terminal(vertex)),
            due: select(&|&(_, outside)| outside == 0),
            crossable: select(&|&(_, outside)| outside >= 2) | required & kept,
        })
    }

    /// Indexes the second child's states, so that those that fit one of the first are found at once.
    pub fn hashed(&self, second: &[State]) -> HashJoin<'_> {
        let mut by_ends = FxHashMap::<_, Vec<_>>::default();
        for (index, &state) in second.iter().enumerate() {
            let paths = self.spell_out(1, state);
            by_ends.entry(paths.ends & !self.kept).or_default().push((index as u32, paths));
        }
        HashJoin { join: self, by_ends }
    }

    fn spell_out(&self, child: usize, State(mut bits): State) -> Paths {
        let slots = self.slots[child].as_slice();
        let mut paths = Paths { ends: 0, heads: 0, crossed: 0, mates: [0; 64] };
        for &slot in slots {
            let code = bits as usize & ((1 << BITS) - 1);
            bits >>= BITS;
            paths.crossed |= Slots::from(code == 1) << slot;
            paths.ends |= Slots::from(code >= 2) << slot;
            paths.heads |= Slots::from(code == HEAD) << slot;
            if let Some(&mate) = slots.get(code.wrapping_sub(2)) {
                (paths.mates[usize::from(slot)], paths.mates[usize::from(mate)]) = (mate, slot);
            }
        }
        paths
    }

    /// The state of both children together, unless they overlap, close a cycle or strand a path.
    fn glue(&self, children: [&Paths; 2]) -> Option<State> {
        let [one, other] = children;
        let overlap = one.crossed & (other.crossed | other.ends) | other.crossed & one.ends;
        let joints = one.ends & other.ends;
        let ends = one.ends ^ other.ends;
        let (crossed, head_on) =
            (one.crossed | other.crossed | joints, joints & !(one.heads ^ other.heads));
        let faults = overlap | joints & self.terminals | head_on & self.directed;
        if faults | self.due & !ends | self.required & !crossed != 0 {
            return None;
        }
        let mut bits = 0;
        let (mut loose_ends, mut loose_joints) = (ends, joints);
        while loose_ends != 0 {
            let from = loose_ends.trailing_zeros() as usize;
            let mut child = (other.ends >> from & 1) as usize;
            let mut to = usize::from(children[child].mates[from % 64]);
            while joints >> to & 1 == 1 {
                loose_joints &= !(1 << to);
                child ^= 1;
                to = usize::from(children[child].mates[to % 64]);
            }
            let pair = 1 << from | 1 << to;
            // Once the start is linked to the door, any other path is stranded.
            if pair == self.terminals && pair != ends {
                return None;
            }
            loose_ends &= !pair;
            bits |= (to as u128 + 2) << (BITS * from) | (from as u128 + 2) << (BITS * to);
        }
        // A joint that no path from an end has passed lies on a cycle.
        if loose_joints != 0 {
            return None;
        }
        for (mut slots, code) in
            [(crossed & self.crossable, 1), ((one.heads | other.heads) & ends, HEAD)]
        {
            while slots != 0 {
                bits |= (code as u128) << (BITS * slots.trailing_zeros() as usize);
                slots &= slots - 1;
            }
        }
        Some(State(bits))
    }
}

/// A join with its second child's states, by their path ends on the vertices that the join closes.
/// There the two children must agree, since a path cannot end inside a node.
pub(super) struct HashJoin<'a> {
    join: &'a Join,
    by_ends: FxHashMap<Slots, Vec<(u32, Paths)>>,
}

impl HashJoin<'_> {
    pub const BYTES_PER_STATE: usize = 2 * size_of::<(u32, Paths)>();

    /// Calls `found` with each state of the second child that fits `first`, by its index, and with
    /// the state that they make. Returns how many were tried.
    pub fn for_each_fit(&self, first: State, mut found: impl FnMut(usize, State)) -> usize {
        let paths = self.join.spell_out(0, first);
        let Some(candidates) = self.by_ends.get(&(paths.ends & !self.join.kept)) else { return 0 };
        for (index, other) in candidates {
            if let Some(state) = self.join.glue([&paths, other]) {
                found(*index as usize, state);
            }
        }
        candidates.len()
    }
}
