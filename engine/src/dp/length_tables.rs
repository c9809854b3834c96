//! [`LengthTables`]: the lengths across a chain of blocks, which are the sums of the blocks' own.

use num_integer::Integer;

use super::cost::work;
use super::decomposition::Decomposition;
use super::length_set::{LengthSet, Sumsets};
use super::semiring::{Semiring, Traceable};
use super::tables::{Keep, Tables};
use crate::bounds::Period;
use crate::budget::{Budget, Pace};
use crate::graph::{Block, Edge};
use crate::halt::{Halt, Result, started};

/// Every length that a region's walks have, and the means to find a walk of each.
pub(crate) struct LengthTables<'a> {
    chain: &'a [Block],
    /// For each block, the usual gap between the lengths of a state.
    strides: Vec<u32>,
    /// Each block that is done, with its tables and its own lengths.
    blocks: Vec<(&'a Block, Tables<'a, Sumsets>, LengthSet)>,
    /// How far the next block has got.
    decomposition: Option<Decomposition<'a>>,
    filling: Option<Tables<'a, Sumsets>>,
    semiring: Sumsets,
    /// The lengths across the first `k` blocks, for each `k` from 0.
    sums: Vec<LengthSet>,
    /// The memory of the blocks that are done.
    held: usize,
    seed: u64,
}

impl<'a> LengthTables<'a> {
    /// With no table filled yet.
    pub fn new(chain: &'a [Block], seed: u64, budget: &Budget) -> Result<Self> {
        let (mut stride, mut strides) = (0, Vec::new());
        for block in chain {
            let period = Period::of(&block.graph, budget)?;
            stride = period.all.gcd(&stride);
            strides.push(period.inner);
        }
        let semiring = Sumsets::with_stride(stride);
        let (blocks, decomposition, filling, held) = Default::default();
        let sums = vec![semiring.single(0)];
        Ok(Self { chain, strides, blocks, decomposition, filling, semiring, sums, held, seed })
    }

    /// Fills all tables. After the end of a turn, another call goes on from there.
    pub fn fill(&mut self, budget: &Budget) -> Result<()> {
        while let Some(block) = self.chain.get(self.blocks.len()) {
            let (left, done) = (&budget.without(self.held as u64), self.blocks.len());
            left.poll()?;
            if self.filling.is_none() {
                let draft = || Decomposition::of(&block.graph, self.seed, left);
                started(&mut self.decomposition, draft)?
                    .improve(left.params.most_annealing, left)?;
                let semiring = Sumsets::with_stride(self.strides[done]);
                let keep = Keep::Checkpoints { bytes_beside: self.held };
                self.filling = self.decomposition.take().map(|it| Tables::new(it, semiring, keep));
            }
            self.filling.iter_mut().try_for_each(|tables| tables.fill(left, drop))?;
            if let Some(tables) = self.filling.take() {
                let lengths = tables.total()?.map(|it| tables.semiring.ascending(it));
                let own = self.semiring.set_of(&lengths.unwrap_or_default());
                let mut sum = LengthSet::new();
                self.semiring.add_product(&mut sum, &self.sums[done], &own);
                self.held += tables.bytes() + Sumsets::heap_bytes(&sum);
                self.sums.push(sum);
                self.blocks.push((block, tables, own));
            }
        }
        Ok(())
    }

    /// The memory that the tables hold.
    pub fn bytes(&self) -> u64 {
        (self.held + self.filling.as_ref().map_or(0, Tables::bytes)) as u64
    }

    /// Ascending.
    pub fn lengths(&self) -> Vec<u32> {
        self.semiring.ascending(&self.sums[self.blocks.len()])
    }

    /// The region's edges of a walk of `steps` moves, if there is one.
    pub fn walk(&self, steps: u64, budget: &Budget) -> Result<Option<Vec<Edge>>> {
        let all = &self.sums[self.blocks.len()];
        let Some(mut left) = u32::try_from(steps).ok().filter(|&t| self.semiring.contains(all, t))
        else {
            return Ok(None);
        };
        let mut pace = Pace::new(budget);
        let mut edges = Vec::new();
        for ((block, tables, own), before) in self.blocks.iter().zip(&self.sums).rev() {
            pace.spend(work::NODE + before.len())?;
            let [length, _] = self.semiring.share(left, own, before).ok_or_else(|| {
                Halt::internal(format!("dp cannot share {left} moves among blocks"))
            })?;
            edges.extend(block.lift(&tables.walk(length, budget)?));
            left -= length;
        }
        Ok(Some(edges))
    }

    /// The states of all tables.
    pub fn states(&self) -> u64 {
        self.blocks.iter().map(|(_, tables, _)| tables.states).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, BUDGET};

    #[test]
    fn a_sum_that_the_blocks_do_not_make_up_is_an_internal_error() {
        let region = oracle::region(&oracle::maze("S.D .X. ...")).unwrap();
        let blocks = region.blocks(BUDGET).unwrap();
        let mut tables = LengthTables::new(&blocks, 0, BUDGET).unwrap();
        tables.fill(BUDGET).unwrap();
        assert_eq!(tables.walk(4, BUDGET).unwrap(), None);
        tables.sums[1] = tables.semiring.single(4);
        assert!(matches!(tables.walk(4, BUDGET), Err(Halt::Internal(_))));
    }
}
