//! Derives two bounds that take no search: the matching and the period.

use super::congruence::Congruence;
use super::floor::Floor;
use super::reduction::Stage;
use super::sum::Sum;
use super::writer::Writer;
use crate::budget::Budget;
use crate::error::SolveError;
use crate::sat::opb::ConstraintId;
use tempter_engine::bounds::TwoMatching;
use tempter_engine::graph::Region;

/// A constraint that says that a walk, or a part of it, has this many moves or more.
#[derive(Clone, Copy)]
pub(super) struct AtLeast {
    pub id: ConstraintId,
    pub moves: u32,
}

/// The degree rows of cells that keep every walk below `moves`, if the matching bound does.
pub(super) fn matching(
    floor: &Floor,
    moves: u32,
    budget: &Budget,
) -> Result<Option<Sum>, SolveError> {
    let Some(region) = Region::of(floor.graph.clone(), budget)? else { return Ok(None) };
    let Some(mut matching) = TwoMatching::new(&region, &[]) else { return Ok(None) };
    let is_below = matching.bound(Some(moves), budget)? < moves;
    let cover = region.graph.vertices().filter(|&vertex| matching.covers(vertex));
    Ok(is_below.then(|| cover.map(|at| floor.degree(region.origin(at)).at_most).collect()))
}

/// Raises a bound on the moves in `stages` to the next that their `period` allows. Each has a walk
/// of one of the `lengths`.
pub(super) fn round_up(
    bound: AtLeast,
    stages: &[Stage],
    lengths: &[u32],
    period: u32,
    out: &mut Writer,
) -> Result<AtLeast, SolveError> {
    let beyond = i64::from(lengths.iter().sum::<u32>()) - i64::from(bound.moves);
    let Some(rise @ 1..) = beyond.checked_rem_euclid(period.into()) else { return Ok(bound) };
    let (mut there, mut back) = (Sum::default(), Sum::default());
    for (stage, &length) in stages.iter().zip(lengths) {
        let congruence = Congruence {
            graph: &stage.block.graph,
            terms: stage.length().map(|(moves, _)| moves).enumerate().collect(),
            residue: length.into(),
            step: period.into(),
            value_of: |_| None,
        };
        for (vertex, multiple) in congruence.multiples() {
            there.add_equation(multiple.into(), stage.degrees[vertex]);
            back.add_equation((-multiple).into(), stage.degrees[vertex]);
        }
    }
    let rounded = there.plus(2, bound.id).rounded(2 * i128::from(period));
    Ok(AtLeast { id: out.sum(&rounded.plus(1, back).over(2))?, moves: bound.moves + rise as u32 })
}
