//! Gomory's cuts (1958), in integers. Add up whole multiples of rows, and count every variable in
//! steps from a bound. Modulo some number the equation still holds, with no negative coefficient, so
//! its left side is its right side's remainder plus a multiple, 0 or more, of the modulus.
//!
//! That is true of any multiples and any modulus. The simplex tableau only suggests good ones.

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::focus::Focus;
use super::journal::Origin;
use super::relaxation::{Cut, Relaxation};
use crate::budget::Pace;
use crate::halt::Result;
use crate::lp::Variable;

pub(super) fn separate(
    relaxation: &mut Relaxation,
    focus: &Focus,
    pace: &mut Pace,
) -> Result<Vec<Cut>> {
    let columns = 0..relaxation.lp.column_count();
    let mut fractional: Vec<_> = columns.filter(|&at| relaxation.is_fractional(at)).collect();
    relaxation.random(relaxation.lp.pivots).shuffle(&mut fractional);
    fractional.retain(|&at| focus.distance(relaxation, at) <= relaxation.params.gomory_reach);
    let mut seen = FxHashSet::default();
    let mut cuts = Vec::new();
    for column in fractional.into_iter().take(relaxation.params.gomory_tries) {
        let multipliers = relaxation.lp.multipliers(column);
        pace.spend(200 + 20 * multipliers.len())?;
        let Some(modulus) = common_denominator(&multipliers, relaxation.params.largest_modulus)
        else {
            continue;
        };
        let whole = |&(row, real): &(usize, f64)| {
            (row, ((real * modulus as f64).round() as i64).rem_euclid(modulus))
        };
        let multiples: Vec<_> =
            multipliers.iter().map(whole).filter(|&(_, multiple)| multiple != 0).collect();
        if seen.insert((modulus, multiples.clone())) {
            let congruence = Congruence::of(relaxation, &multiples, modulus)?;
            pace.spend(40 * multiples.len() + congruence.terms.len() * modulus as usize)?;
            cuts.extend(congruence.deepest(relaxation).and_then(|deepest| deepest.cut(relaxation)));
        }
    }
    Ok(spread_out(cuts, relaxation))
}

fn common_denominator(multipliers: &[(usize, f64)], largest: i64) -> Option<i64> {
    multipliers.iter().try_fold(1, |so_far, &(_, real)| {
        let mut multiples = (so_far..=largest).step_by(so_far as usize);
        multiples.find(|&multiple| ((real * multiple as f64).abs() + 1e-6).fract() < 2e-6)
    })
}

/// The deepest cuts, leaving out those whose fractional columns deeper ones already have.
fn spread_out(cuts: Vec<Cut>, relaxation: &Relaxation) -> Vec<Cut> {
    let efficacy = |cut: &Cut| {
        let norm: f64 = cut.terms.iter().map(|&(_, factor)| f64::from(factor).powi(2)).sum();
        (f64::from(cut.least) - cut.sum(relaxation.lp.values())) / norm.sqrt()
    };
    let mut cuts: Vec<_> = cuts.into_iter().map(|cut| (efficacy(&cut), cut)).collect();
    cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut uses = vec![0u32; relaxation.lp.column_count()];
    let is_new = |(efficacy, cut): &(f64, Cut)| {
        let columns = cut.terms.iter().map(|&(column, _)| column as usize);
        let crowding: u32 = columns.clone().map(|column| uses[column]).sum();
        let is_new = *efficacy > relaxation.params.least_efficacy
            && crowding as usize <= 2 * cut.terms.len();
        columns.for_each(|column| uses[column] += u32::from(is_new));
        is_new
    };
    cuts.into_iter().filter(is_new).map(|(_, cut)| cut).collect()
}

/// The sum of each coefficient times its variable's steps from its origin equals `constant`.
struct Congruence {
    terms: Vec<(Variable, i64)>,
    constant: i64,
    modulus: i64,
}

/// Whether a column counts its steps down from 1 and not up from 0. Either is sound.
fn counts_down(relaxation: &Relaxation, column: Variable) -> bool {
    relaxation.lp.values()[column] > 0.5
}

impl Congruence {
    fn of(relaxation: &Relaxation, multiples: &[(usize, i64)], modulus: i64) -> Result<Self> {
        let lp = &relaxation.lp;
        let mut this = Self { terms: Vec::new(), constant: 0, modulus };
        let mut columns = Vec::new();
        for &(row, multiple) in multiples {
            let variable = lp.column_count() + row;
            this.terms.push((variable, -multiple * i64::from(relaxation.rows[row].step)));
            this.constant += multiple * i64::from(lp.bounds(variable)[0]);
            let scaled = |&(at, factor): &(u32, i32)| (at as usize, multiple * i64::from(factor));
            columns.extend(lp.rows()[row].iter().map(scaled));
        }
        columns.sort_unstable_by_key(|&(column, _)| column);
        for same in columns.chunk_by(|a, b| a.0 == b.0) {
            let (column, factor) = (same[0].0, same.iter().map(|&(_, factor)| factor).sum::<i64>());
            if let Some(value) = relaxation.root_value(column)? {
                this.constant -= factor * i64::from(value);
            } else if counts_down(relaxation, column) {
                this.constant -= factor;
                this.terms.push((column, -factor));
            } else {
                this.terms.push((column, factor));
            }
        }
        Ok(this.times(1))
    }

    fn times(&self, multiple: i64) -> Self {
        let reduce = |value: i64| (value * multiple).rem_euclid(self.modulus);
        let terms = self.terms.iter().map(|&(variable, factor)| (variable, reduce(factor)));
        let terms = terms.filter(|&(_, factor)| factor != 0).collect();
        Self { terms, constant: reduce(self.constant), modulus: self.modulus }
    }

    /// The multiple of this congruence that cuts off most around the origin.
    fn deepest(&self, relaxation: &Relaxation) -> Option<Self> {
        let efficacy = |multiple: i64| {
            let reduce = |value: i64| value * multiple % self.modulus;
            let weight: i64 = self.terms.iter().map(|&(_, factor)| reduce(factor).pow(2)).sum();
            (reduce(self.constant).pow(2) << 24) / weight.max(1)
        };
        let multiple = (1..self.modulus).max_by_key(|&multiple| efficacy(multiple))?;
        Some(self.times(multiple)).filter(|best| {
            best.constant != 0 && best.terms.len() <= relaxation.params.most_gomory_terms
        })
    }

    /// The cut, written in columns alone.
    fn cut(&self, relaxation: &Relaxation) -> Option<Cut> {
        let lp = &relaxation.lp;
        let row_of = |variable: Variable| variable.checked_sub(lp.column_count());
        let rows = self.terms.iter().filter_map(|&(variable, _)| row_of(variable));
        let scale = rows
            .map(|row| i64::from(relaxation.rows[row].step))
            .try_fold(1, |scale, step| Some(step.lcm(&scale)).filter(|&scale| scale < 1 << 16))?;
        let mut terms = BTreeMap::<u32, i64>::new();
        let mut multiples = Vec::new();
        let mut least = scale * self.constant;
        for &(variable, factor) in &self.terms {
            if let Some(row) = row_of(variable) {
                let factor = factor * scale / i64::from(relaxation.rows[row].step);
                multiples.push((relaxation.rows[row].number, factor));
                least += factor * i64::from(lp.bounds(variable)[0]);
                for &(column, own) in &lp.rows()[row] {
                    *terms.entry(column).or_default() += factor * i64::from(own);
                }
            } else if counts_down(relaxation, variable) {
                least -= factor * scale;
                *terms.entry(variable as u32).or_default() -= factor * scale;
            } else {
                *terms.entry(variable as u32).or_default() += factor * scale;
            }
        }
        terms.retain(|_, factor| *factor != 0);
        let step = scale * self.modulus;
        let divisor = terms.values().fold(step.gcd(&least), |divisor, factor| divisor.gcd(factor));
        let is_small = |value: i64| value.abs() <= relaxation.params.largest_coefficient * divisor;
        if terms.len() > relaxation.params.most_gomory_terms
            || !terms.values().all(|&factor| is_small(factor))
        {
            return None;
        }
        let terms = terms.into_iter().map(|(column, factor)| (column, (factor / divisor) as i32));
        Some(Cut {
            terms: terms.collect(),
            least: (least / divisor).try_into().ok()?,
            step: (step / divisor).try_into().ok()?,
            origin: Origin::Gomory { multiples, divisor },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::oracle;

    /// Real tableaus seldom give coefficients with a divisor that the modulus lacks.
    #[test]
    fn a_cut_holds_wherever_its_congruence_does() {
        let (budget, mut random) = (Budget::default(), fastrand::Rng::with_seed(1));
        let region = oracle::region(&oracle::maze("S.. ... ..D")).unwrap();
        let relaxation = Relaxation::new(&region.graph, 0, &budget).unwrap();
        let mut checked = 0;
        for _ in 0..300 {
            let (modulus, divisor) = (random.i64(2..12), random.i64(1..4));
            let terms = (0..8).map(|column| (column, divisor * random.i64(1..4))).collect();
            let congruence = Congruence { terms, constant: random.i64(1..modulus), modulus };
            let cut = congruence.cut(&relaxation).unwrap();
            for bits in 0..1i64 << 8 {
                let steps = |at| (bits >> at & 1) ^ i64::from(counts_down(&relaxation, at));
                let sum: i64 =
                    congruence.terms.iter().map(|&(at, factor)| factor * steps(at)).sum();
                if sum % modulus == congruence.constant {
                    let point: Vec<_> = (0..8).map(|at| (bits >> at & 1) as f64).collect();
                    let slack = cut.sum(&point) as i32 - cut.least;
                    assert!(slack >= 0 && slack % cut.step == 0, "{cut:?}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 1000, "{checked}");
    }
}
