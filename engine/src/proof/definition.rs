//! New variables, which the proof defines by the redundance rule. A definition loses no solution of
//! the model, since the new variable can always be given the value that it asks for.

use super::sum::{ConstraintId, Equation, Literal, Sum, Term};
use super::writer::Writer;
use crate::halt::Result;

/// A variable that is true exactly if a sum of terms reaches some value. Adding up the halves of
/// such definitions shows how they imply each other, as the terms cancel.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub reached: Literal,
    /// If it is true, the sum is at least the value.
    pub if_true: ConstraintId,
    /// If it is false, the sum is less.
    pub if_false: ConstraintId,
}

impl Threshold {
    pub fn define(terms: &[Term], value: i64, out: &mut Writer) -> Result<Self> {
        let extreme =
            |pick: fn(i64, i64) -> i64| terms.iter().map(|term| pick(term.0, 0)).sum::<i64>();
        let reached = out.new_variable();
        let excuse = ((value - extreme(i64::min)).max(1), !reached);
        let if_true = out.redundant(terms.iter().copied().chain([excuse]), value, !reached)?;
        let excuse = ((extreme(i64::max) - value + 1).max(1), reached);
        let if_false = out.redundant(negated(terms).chain([excuse]), 1 - value, reached)?;
        Ok(Self { reached, if_true, if_false })
    }

    pub fn ids(self) -> [ConstraintId; 2] {
        [self.if_true, self.if_false]
    }
}

fn negated(terms: &[Term]) -> impl Iterator<Item = Term> {
    terms.iter().map(|&(factor, literal)| (-factor, literal))
}

/// Defines a binary number that equals the sum of `terms`, whose factors are positive and which by
/// `bound` is `most` at most. Returns its bits, and that it less the sum is 0. From the top, each bit
/// takes its share of what is left.
pub(super) fn binary(
    terms: &[Term],
    most: i64,
    bound: ConstraintId,
    out: &mut Writer,
) -> Result<(Vec<Term>, Equation)> {
    let width = most.checked_ilog2().map_or(0, |top| top + 1);
    let at_least = out.implied(negated(terms), 1 - (1 << width), bound)?;
    let mut equation = Equation { at_least, at_most: out.sum(&Sum::default())? };
    let (mut left, mut bits, mut served) = (terms.to_vec(), Vec::new(), Vec::new());
    for weight in (0..width).rev().map(|place| 1 << place) {
        let bit = out.new_variable();
        left.push((-weight, bit));
        bits.push((weight, bit));
        served.extend([equation.at_least, equation.at_most]);
        equation.at_most = out.redundant(left.iter().copied(), 0, !bit)?;
        equation.at_least = out.redundant(negated(&left), 1 - weight, bit)?;
    }
    out.delete(&served)?;
    Ok((bits, equation))
}
