//! Maximum matching in a general graph, by Edmonds' method (1965) with blossoms kept as disjoint
//! sets (Gabow and Tarjan, 1985).

use std::collections::VecDeque;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::budget::Pace;
use crate::halt::Result;

pub(super) type Node = u32;
pub(super) type Neighbours = SmallVec<[Node; 6]>;

const SINGLE: Node = Node::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Unreached,
    /// An alternating path of even length leads here from the root.
    Even,
    Odd,
    /// In the tree of a search that failed. No augmenting path will ever pass here.
    Spent,
}

#[derive(Clone, Copy)]
struct State {
    mate: Node,
    label: Label,
    /// Where an alternating path to the root goes on, if it arrives here by a matched edge.
    onward: Node,
    /// Leads to the base of the node's blossom.
    towards_base: Node,
    /// The last climb to the root that passed here.
    climb: u32,
}

/// The graph is not stored: [`Matching::maximise`] asks for each node's neighbours.
pub(super) struct Matching {
    nodes: Vec<State>,
    tree: Vec<Node>,
    queue: VecDeque<Node>,
    climbs: u32,
}

/// What keeps a maximum matching from being perfect.
#[derive(Default)]
pub(super) struct Barrier {
    /// Odd sets, too many for each to have a mate outside. Each is ascending.
    pub blossoms: Vec<Vec<Node>>,
    /// The nodes that some maximum matching leaves single (Gallai and Edmonds).
    pub inessential: Vec<Node>,
}

impl Matching {
    pub const BYTES_PER_NODE: usize = size_of::<State>() + 2 * size_of::<Node>();

    pub fn new(node_count: usize) -> Self {
        let single = |node| State {
            mate: SINGLE,
            label: Label::Unreached,
            onward: node,
            towards_base: node,
            climb: 0,
        };
        Self {
            nodes: (0..node_count as Node).map(single).collect(),
            tree: Vec::new(),
            queue: VecDeque::new(),
            climbs: 0,
        }
    }

    pub fn mate(&self, node: Node) -> Option<Node> {
        Some(self.nodes[node as usize].mate).filter(|&mate| mate != SINGLE)
    }

    pub fn pair(&mut self, one: Node, other: Node) {
        (self.node(one).mate, self.node(other).mate) = (other, one);
    }

    /// Makes the matching as large as can be.
    pub fn maximise(
        &mut self,
        neighbours: impl Fn(Node) -> Neighbours,
        pace: &mut Pace,
    ) -> Result<Barrier> {
        let (mut barrier, mut spent) = (Barrier::default(), Vec::new());
        for root in 0..self.nodes.len() as Node {
            if self.mate(root).is_some() {
                continue;
            }
            let has_grown = self.augment(root, &neighbours, pace)?;
            let mut tree = std::mem::take(&mut self.tree);
            if !has_grown {
                let even =
                    tree.iter().copied().filter(|&at| self.nodes[at as usize].label == Label::Even);
                let first = barrier.inessential.len();
                barrier.inessential.extend(even);
                let by_base = barrier.inessential[first..].iter().map(|&at| (self.base(at), at));
                let mut shrunk: Vec<_> = by_base.filter(|(base, at)| base != at).collect();
                shrunk.sort_unstable();
                let members = |set: &[(Node, Node)]| {
                    set.iter().map(|&(_, at)| at).merge([set[0].0]).collect()
                };
                barrier.blossoms.extend(shrunk.chunk_by(|a, b| a.0 == b.0).map(members));
                spent.extend_from_slice(&tree);
            }
            for node in tree.drain(..) {
                self.node(node).label = if has_grown { Label::Unreached } else { Label::Spent };
                self.node(node).towards_base = node;
            }
            self.tree = tree;
        }
        spent.into_iter().for_each(|node| self.node(node).label = Label::Unreached);
        Ok(barrier)
    }

    fn node(&mut self, node: Node) -> &mut State {
        &mut self.nodes[node as usize]
    }

    fn reach(&mut self, node: Node, label: Label) {
        if std::mem::replace(&mut self.node(node).label, label) == Label::Unreached {
            self.tree.push(node);
        }
        self.queue.extend((label == Label::Even).then_some(node));
    }

    /// Searches for an alternating path from `root` to another single node, and flips it.
    fn augment(
        &mut self,
        root: Node,
        neighbours: impl Fn(Node) -> Neighbours,
        pace: &mut Pace,
    ) -> Result<bool> {
        self.queue.clear();
        self.reach(root, Label::Even);
        while let Some(here) = self.queue.pop_front() {
            let around = neighbours(here);
            pace.spend(around.len().max(8))?;
            for next in around {
                let label = self.node(next).label;
                match label {
                    Label::Unreached => {
                        self.node(next).onward = here;
                        let Some(mate) = self.mate(next) else {
                            self.flip_path(next);
                            return Ok(true);
                        };
                        self.reach(next, Label::Odd);
                        self.reach(mate, Label::Even);
                    }
                    Label::Even if self.base(here) != self.base(next) => {
                        let base = self.common_base(here, next);
                        self.shrink(here, next, base);
                        self.shrink(next, here, base);
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }

    fn flip_path(&mut self, end: Node) {
        let mut single = Some(end);
        while let Some(node) = single {
            let onward = self.node(node).onward;
            single = self.mate(onward);
            self.pair(node, onward);
        }
    }

    fn base(&mut self, mut node: Node) -> Node {
        while self.node(node).towards_base != node {
            let next = self.node(node).towards_base;
            let further = self.node(next).towards_base;
            self.node(node).towards_base = further;
            node = further;
        }
        node
    }

    /// The base at which the paths from two even nodes to the root meet. They climb in turns.
    fn common_base(&mut self, one: Node, other: Node) -> Node {
        self.climbs += 1;
        let (mut climbers, climb) = ([Some(one), Some(other)], self.climbs);
        loop {
            climbers.reverse();
            let Some(base) = climbers[0].map(|node| self.base(node)) else { continue };
            if std::mem::replace(&mut self.node(base).climb, climb) == climb {
                return base;
            }
            climbers[0] = self.mate(base).map(|mate| self.node(mate).onward);
        }
    }

    /// Takes the path from `node` up to `base` into the blossom that an edge to `across` closes.
    fn shrink(&mut self, mut node: Node, mut across: Node, base: Node) {
        while self.base(node) != base
            && let Some(mate) = self.mate(node)
        {
            self.node(node).onward = across;
            if self.node(mate).label == Label::Odd {
                self.reach(mate, Label::Even);
            }
            for member in [node, mate] {
                if self.node(member).towards_base == member {
                    self.node(member).towards_base = base;
                }
            }
            (node, across) = (self.node(mate).onward, mate);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::BUDGET;

    fn most_pairs(edges: &[(Node, Node)], taken: u32) -> usize {
        let Some((&(one, other), rest)) = edges.split_first() else { return 0 };
        let ends = 1 << one | 1 << other;
        let with = if taken & ends == 0 { 1 + most_pairs(rest, taken | ends) } else { 0 };
        with.max(most_pairs(rest, taken))
    }

    #[test]
    fn the_matching_is_as_large_as_brute_force_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut blossom_count = 0;
        for _ in 0..2000 {
            let count = random.u32(2..15);
            let pairs = (0..count).cartesian_product(0..count);
            let edges = pairs.filter(|(a, b)| a < b && random.u8(..4) == 0).collect_vec();
            let are_adjacent = |a: Node, b: Node| edges.contains(&(a.min(b), a.max(b)));
            let neighbours = |node| (0..count).filter(|&other| are_adjacent(node, other)).collect();
            let mut matching = Matching::new(count as usize);
            let Barrier { blossoms, inessential } =
                matching.maximise(neighbours, &mut Pace::new(BUDGET)).unwrap();
            let is_inessential =
                |node: &Node| most_pairs(&edges, 1 << node) == most_pairs(&edges, 0);
            let expected = (0..count).filter(is_inessential).collect_vec();
            assert_eq!(inessential.into_iter().sorted().collect_vec(), expected);
            let is_pair =
                |&&(a, b): &&_| matching.mate(a) == Some(b) && matching.mate(b) == Some(a);
            assert_eq!(edges.iter().filter(is_pair).count(), most_pairs(&edges, 0));
            assert!(blossoms.iter().all(|blossom| blossom.len() % 2 == 1));
            blossom_count += blossoms.len();
        }
        assert!(blossom_count > 100);
    }
}
