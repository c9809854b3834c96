//! Drives a proof. It first derives what takes no search: the blocks, distances, the period and the
//! matching bound. Then the [`Strategy`]s take turns that grow, until one reaches a contradiction.
//! What a strategy wrote in a turn that was too short is taken back.

use std::collections::VecDeque;

use itertools::Itertools;
use num_integer::Integer;

use super::bounds::{self, AtLeast};
use super::dead_ends::Unused;
use super::distance::Distances;
use super::loss::Length;
use super::model::Model;
use super::presolve::{BlockRows, Presolve};
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use super::{cdcl, sweep};
use crate::bounds::Period;
use crate::budget::Budget;
use crate::graph::Edge;
use crate::halt::{Halt, Result};
use crate::method::Method;

/// The factor by which turns grow, and by which the first strategy's are longer than the others'.
const GROWTH: u64 = 4;

/// A way to refute what is left after the presolve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// Branch and cut, under [cases](super::cases) if the length lies in a hole.
    Cuts,
    Sweep,
    Cdcl,
}

impl Strategy {
    /// All that apply to `model`, with that of `method` first.
    pub fn for_method(method: Method, model: &Model) -> &'static [Self] {
        match method {
            _ if model.graph.is_weighted() => &[Self::Cuts],
            Method::Sat | Method::Dfs if !model.is_plain() => &[Self::Cdcl, Self::Cuts],
            _ if !model.is_plain() => &[Self::Cuts, Self::Cdcl],
            Method::Dp => &[Self::Sweep, Self::Cuts, Self::Cdcl],
            Method::Sat => &[Self::Cdcl, Self::Cuts, Self::Sweep],
            _ => &[Self::Cuts, Self::Sweep, Self::Cdcl],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Refutation<'a> {
    pub model: &'a Model,
    /// The length to be refuted, over all edges of the model.
    pub at_least: AtLeast,
    /// If there is such a constraint, it makes that the exact length.
    pub at_most: Option<ConstraintId>,
    /// The edges of a longest walk, marked, if one is known.
    pub longest: Option<&'a [bool]>,
    pub seed: u64,
    pub budget: &'a Budget<'a>,
}

/// What the steps without search leave to refute.
pub(super) struct Rest<'a> {
    pub presolve: Presolve<'a>,
    /// The length over the blocks' edges, raised to the next that their period allows.
    pub wanted: AtLeast,
    /// For each block, one of its walks, and its period.
    pub walks: Vec<Vec<Edge>>,
    pub periods: Vec<u32>,
}

impl<'a> Refutation<'a> {
    /// Derives a contradiction.
    pub fn run(&self, strategies: &[Strategy], out: &mut Writer) -> Result<()> {
        let Some(rest) = self.prepare(vec![None; self.model.graph.edge_count()], out)? else {
            return Ok(());
        };
        let mark = out.mark();
        if strategies[1..].contains(&Strategy::Cuts) {
            match self.glance(&rest, out) {
                Err(halt) if halt == Halt::EndOfTurn || halt.is_local() => out.rewind(mark)?,
                outcome => return outcome,
            }
        }
        let shares = [GROWTH].into_iter().chain(std::iter::repeat(1));
        let works = shares.map(|share| share * self.budget.params.proof_turn);
        let mut turns: VecDeque<_> = strategies.iter().copied().zip(works).collect();
        let mut first_failure = None;
        while let Some((strategy, work)) = turns.pop_front() {
            self.budget.poll()?;
            let allowed = if turns.is_empty() { u64::MAX } else { work };
            match self.within(allowed, |this| this.attempt(strategy, &rest, out)) {
                Err(Halt::EndOfTurn) => turns.push_back((strategy, work.saturating_mul(GROWTH))),
                Err(halt) if halt.is_local() => _ = first_failure.get_or_insert(halt),
                outcome => return outcome,
            }
            out.rewind(mark)?;
        }
        Err(first_failure.unwrap_or_else(|| Halt::internal("a proof has no strategy")))
    }

    fn within<T>(&self, work: u64, turn: impl FnOnce(&Refutation) -> T) -> T {
        self.budget.in_turn_of(work, |budget| turn(&Refutation { budget, ..*self }))
    }

    /// A turn for branch and cut before the strategy of another method, since its proofs are by far
    /// the shortest. Most of the turn is for a bound: cases close a hole at once, or seldom at all.
    fn glance(&self, rest: &Rest, out: &mut Writer) -> Result<()> {
        let params = self.budget.params;
        if self.within(params.proof_turn / 2, |this| this.by_longest_walks(rest, out))? {
            return Ok(());
        }
        self.within(params.proof_glance, |this| this.by_cases(rest, 0, out))
    }

    fn attempt(&self, strategy: Strategy, rest: &Rest, out: &mut Writer) -> Result<()> {
        if strategy == Strategy::Cuts {
            return self.by_cuts(rest, 0, out);
        }
        let contracted = |id| out.sum(&Sum::of(id).plus(1, rest.presolve.contraction(-1)));
        let length =
            Length { at_least: rest.wanted, at_most: self.at_most.map(contracted).transpose()? };
        let refute = if strategy == Strategy::Sweep { sweep::refute } else { cdcl::refute };
        refute(&rest.presolve, length, out, self.budget)
    }

    /// Takes the steps without search, given the `unused` edges. `None` after a contradiction.
    pub fn prepare(&self, unused: Unused, out: &mut Writer) -> Result<Option<Rest<'a>>> {
        if !self.model.is_plain() {
            let presolve = Presolve::whole(self.model, out)?;
            let walk = self.longest.map(|used| presolve.blocks[0].block.project(used));
            let walks = vec![walk.unwrap_or_default()];
            return Ok(Some(Rest { presolve, wanted: self.at_least, walks, periods: Vec::new() }));
        }
        let Some(presolve) = self.presolve(unused, out)? else { return Ok(None) };
        let blocks = &presolve.blocks;
        let walks: Vec<_> = blocks.iter().map(|rows| self.first_walk(rows)).try_collect()?;
        let period = |rows: &BlockRows| Period::of(&rows.block.graph, self.budget).map(|it| it.all);
        let periods: Vec<u32> = blocks.iter().map(period).try_collect()?;

        let id = out.sum(&Sum::of(self.at_least.id).plus(1, presolve.contraction(1)))?;
        let period = periods.iter().fold(0, |all: u32, own| all.gcd(own));
        let bound = AtLeast { id, ..self.at_least };
        let wanted = bounds::round_up(bound, blocks, &walks, period, out)?;
        if let Some(conflict) = self.by_bounds(&presolve, wanted)? {
            return out.refute(&conflict).map(|()| None);
        }
        Ok(Some(Rest { presolve, wanted, walks, periods }))
    }

    /// The blocks of the vertices in reach. `None`, after a contradiction, if the door is not.
    fn presolve(&self, mut unused: Unused, out: &mut Writer) -> Result<Option<Presolve<'a>>> {
        while let Some(presolve) = Presolve::derive(self.model, unused, out, self.budget)? {
            let Some(at_most) = self.at_most else { return Ok(Some(presolve)) };
            let distances = Distances::of(&presolve);
            if distances.shortest > self.at_least.moves() {
                let bound = distances.progress_bound(out)?;
                return out.refute(&bound.plus(1, at_most)).map(|()| None);
            }
            match distances.close_beyond_reach(self.at_least.moves(), at_most, out)? {
                Some(more) => unused = more,
                None => return Ok(Some(presolve)),
            }
        }
        Ok(None)
    }

    fn first_walk(&self, rows: &BlockRows) -> Result<Vec<Edge>> {
        match self.longest {
            Some(used) => Ok(rows.block.project(used)),
            None => rows.block.graph.direct_walk(self.budget),
        }
    }

    /// A sum that conflicts with the unused edges, if a bound rules the length out.
    fn by_bounds(&self, presolve: &Presolve, wanted: AtLeast) -> Result<Option<Sum>> {
        let over_all_edges = || Sum::of(wanted.id).plus(1, presolve.contraction(-1));
        if let Some(at_most) = self.at_most.filter(|_| wanted.moves() > self.at_least.moves()) {
            return Ok(Some(over_all_edges().plus(1, at_most)));
        }
        let cover = bounds::matching(self.model, wanted.moves(), self.budget)?;
        Ok(cover.map(|cover| cover.plus(1, over_all_edges())))
    }
}
