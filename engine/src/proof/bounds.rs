//! Derives two bounds that take no search: the matching and the period.

use super::congruence::Congruence;
use super::model::Model;
use super::presolve::BlockRows;
use super::sum::{ConstraintId, Sum};
use super::writer::Writer;
use crate::bounds::TwoMatching;
use crate::budget::Budget;
use crate::graph::{Edge, Region, Weight};
use crate::halt::Result;

/// A constraint that says that a walk, or a part of it, weighs this much or more. Without weights,
/// those are its moves.
#[derive(Clone, Copy)]
pub(super) struct AtLeast {
    pub id: ConstraintId,
    pub weight: Weight,
}

impl AtLeast {
    pub fn moves(self) -> u32 {
        self.weight as u32
    }
}

/// The degree rows of vertices that keep every walk below `moves`, if the matching bound does.
pub(super) fn matching(model: &Model, moves: u32, budget: &Budget) -> Result<Option<Sum>> {
    let Some(region) = Region::of(model.graph.clone(), budget)? else { return Ok(None) };
    let Some(mut matching) = TwoMatching::new(&region, &[]) else { return Ok(None) };
    let is_below = matching.bound(Some(moves), budget)? < moves;
    let cover = region.graph.vertices().filter(|&vertex| matching.covers(vertex));
    Ok(is_below.then(|| cover.map(|at| model.degree(region.origin(at)).at_most).collect()))
}

/// Raises a bound on the moves in `blocks` to the next that their `period` allows. `walks` has one
/// walk of each.
pub(super) fn round_up(
    bound: AtLeast,
    blocks: &[BlockRows],
    walks: &[Vec<Edge>],
    period: u32,
    out: &mut Writer,
) -> Result<AtLeast> {
    let lengths = blocks.iter().zip(walks).map(|(rows, walk)| rows.block.graph.total_length(walk));
    let beyond = i64::from(lengths.clone().sum::<u32>()) - bound.weight;
    let Some(rise @ 1..) = beyond.checked_rem_euclid(period.into()) else { return Ok(bound) };
    let (mut there, mut back) = (Sum::default(), Sum::default());
    for (rows, length) in blocks.iter().zip(lengths) {
        let congruence = Congruence {
            graph: &rows.block.graph,
            terms: rows.length().map(|(moves, _)| moves).enumerate().collect(),
            residue: length.into(),
            step: period.into(),
            value_of: |_| None,
        };
        for (vertex, multiple) in congruence.multiples() {
            there.add_equation(multiple.into(), rows.degrees[vertex]);
            back.add_equation((-multiple).into(), rows.degrees[vertex]);
        }
    }
    let rounded = there.plus(2, bound.id).rounded(2 * i128::from(period));
    Ok(AtLeast { id: out.sum(&rounded.plus(1, back).over(2))?, weight: bound.weight + rise })
}
