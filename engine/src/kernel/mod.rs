//! [`Kernel`]: a block, shrunk to a smaller graph whose longest walk is as long.
//!
//! Take a *pocket*: connected vertices, other than the start and the door, that two or three edges
//! join to the rest. A walk can enter it only once, since a second visit would need four such edges.
//! So all that matters is the longest way through it between each two of them. The pocket becomes
//! one vertex, and its edges grow so that each two add up to that way. Corridors are contracted again,
//! and of two parallel edges the shorter goes, since no walk uses both.
//!
//! Pockets nest. Where the grid has many holes, few vertices are left.

mod pockets;
mod shrinking;
#[cfg(test)]
mod tests;
mod ways;

use crate::budget::{Budget, Pace};
use crate::graph::{Block, Edge, Face, Graph, Region, Vertex, faces_beside};
use crate::halt::{Result, invariant};
use shrinking::{Log, Shrinking};

/// Shorter walks are lost, so it is of no use for the set of all lengths.
pub(crate) struct Kernel {
    pub graph: Graph,
    /// The region's vertex for each of the kernel's.
    pub origins: Vec<Vertex>,
    /// The two faces beside each edge. Empty if the block was taken [whole](Self::whole).
    pub faces: Vec<[Face; 2]>,
    /// The block's edge that each of the kernel's has grown from.
    kept: Vec<Edge>,
    log: Log,
}

impl Kernel {
    /// The most memory that it takes to shrink `block` and to keep its kernel.
    pub fn bytes(block: &Block) -> u64 {
        100 * block.graph.edge_count() as u64
    }

    /// The block as it is.
    pub fn whole(block: &Block) -> Self {
        Self {
            graph: block.graph.clone(),
            origins: block.origins.clone(),
            faces: Vec::new(),
            kept: block.graph.edges().collect(),
            log: Log::default(),
        }
    }

    /// Shrinks small pockets first, so that the larger ones have fewer vertices by their turn.
    /// Pockets are found by faces, so only a plain block of a grid shrinks. Large ones need `dp`.
    pub fn of(region: &Region, block: &Block, with_dp: bool, budget: &Budget) -> Result<Self> {
        if !region.is_grid || !block.graph.is_plain() || block.graph.is_weighted() {
            return Ok(Self::whole(block));
        }
        let params = budget.params;
        let largest = if with_dp { params.largest_pocket } else { params.searched_pocket };
        budget.afford(Self::bytes(block))?;
        let pace = &mut Pace::new(budget);
        let mut shrinking = Shrinking::new(&block.graph, faces_beside(region, block, pace)?);
        let mut is_flooded = vec![false; block.graph.vertex_count()];
        let mut most = params.first_pocket.min(largest);
        loop {
            let before = shrinking.edge_count;
            let mut is_cramped = false;
            for ring in pockets::candidates(&shrinking, pace)? {
                match pockets::pocket_behind(&shrinking, &ring, most, &mut is_flooded, pace)? {
                    pockets::Behind::Pocket(pocket) => {
                        if let Some(ways) = ways::longest_ways(&shrinking, &pocket, budget)? {
                            shrinking.contract(&pocket, ways)?;
                        }
                    }
                    pockets::Behind::TooMany => is_cramped = true,
                    pockets::Behind::Nothing => {}
                }
            }
            let is_spent = (before - shrinking.edge_count) * params.least_shrinking_yield <= before;
            if is_spent && (!is_cramped || most >= largest) {
                return Ok(shrinking.into_kernel(block));
            }
            most = largest.min(most * params.pocket_growth);
        }
    }

    /// The region's edges of the walk that `walk` stands for.
    pub fn lift(&self, block: &Block, walk: &[Edge]) -> Result<Vec<Edge>> {
        let mut used = vec![false; block.graph.edge_count()];
        walk.iter().for_each(|&edge| used[self.kept[edge]] = true);
        self.log.unfold(&mut used);
        let edges: Vec<_> = block.graph.edges().filter(|&edge| used[edge]).collect();
        let [lifted, length] = [block.graph.total_length(&edges), self.graph.total_length(walk)];
        invariant!(lifted == length, "a kernel's walk of {length} moves stands for {lifted}");
        Ok(block.lift(&edges).collect())
    }

    /// A walk that is no shorter than the block's part of a walk of the region, which is given as
    /// [`Graph::mark`] gives it.
    pub fn project(&self, block: &Block, used: &[bool]) -> Vec<Edge> {
        let mut used = block.graph.mark(&block.project(used));
        self.log.fold(&mut used);
        self.graph.edges().filter(|&edge| used[self.kept[edge]]).collect()
    }
}
