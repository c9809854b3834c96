//! The basic solution: working it out from a fresh factorisation, and moving it.

use itertools::Either;

use super::sparse::Sparse;
use super::tolerance::{INDIFFERENCE, PRIMAL_TOLERANCE};
use super::{LinearProgram, NOT_BASIC, Point, Terms, Variable};
use crate::budget::Pace;
use crate::halt::Result;

impl LinearProgram {
    /// Pairs of a row and the variable's coefficient in `sum of terms - row's variable = 0`.
    fn entries(columns: &[Terms], variable: Variable) -> impl Iterator<Item = (u32, f64)> {
        match columns.get(variable) {
            Some(terms) => Either::Left(terms.iter().map(|&(row, factor)| (row, factor.into()))),
            None => Either::Right(std::iter::once(((variable - columns.len()) as u32, -1.0))),
        }
    }

    /// Factors the basis, and works out the point anew, which also clears rounding errors.
    pub(super) fn refresh(&mut self, pace: &mut Pace) -> Result<()> {
        self.is_current = false;
        self.factor(pace)?;
        pace.spend(self.rows.len())?;
        self.compute_reduced_costs();
        pace.spend(self.rows.len())?;
        self.compute_values();
        for position in 0..self.rows.len() {
            let variable = self.point.basic[position] as usize;
            if self.point.weights[variable] == 0.0 {
                pace.spend(100)?;
                self.point.weights[variable] = self.invert_row(position);
            }
        }
        self.is_current = true;
        Ok(())
    }

    fn factor(&mut self, pace: &mut Pace) -> Result<()> {
        loop {
            pace.spend(self.inverse.size())?;
            let basic: Vec<_> = (0..self.bounds.len()).filter(|&at| self.is_basic(at)).collect();
            let entries = (0..).zip(&basic).flat_map(|(column, &variable)| {
                Self::entries(&self.columns, variable).map(move |(row, value)| (row, column, value))
            });
            let swaps = self.inverse.factor(basic.len(), entries, pace)?;
            let Point { basic: ordered, positions, weights, .. } = &mut self.point;
            if swaps.is_empty() {
                *ordered = self.inverse.columns().map(|at| basic[at] as u32).collect();
                (0..).zip(&*ordered).for_each(|(at, &variable)| positions[variable as usize] = at);
                return Ok(());
            }
            swaps.iter().for_each(|&(column, _)| positions[basic[column]] = NOT_BASIC);
            swaps.iter().for_each(|&(_, row)| positions[self.columns.len() + row] = 0);
            weights.fill(0.0);
        }
    }

    fn compute_reduced_costs(&mut self) {
        let duals = &mut self.scratch.inverse_row;
        duals.reset(self.rows.len());
        for (position, &variable) in self.point.basic.iter().enumerate() {
            if let Some(&cost) = self.costs.get(variable as usize) {
                duals.add(position, cost);
            } else if let Some(&dual) = self.first_duals.get(variable as usize - self.costs.len()) {
                duals.add(position, -dual);
            }
        }
        self.inverse.solve_row(duals);
        let reduced_costs = &mut self.point.reduced_costs;
        reduced_costs.clone_from(&self.costs);
        for (terms, &rank) in self.rows.iter().zip(&self.inverse.ranks) {
            let dual = duals.get(rank as usize);
            if dual != 0.0 {
                terms.iter().for_each(|&(column, factor)| {
                    reduced_costs[column as usize] -= dual * f64::from(factor)
                });
            }
            reduced_costs.push(dual);
        }
    }

    /// Puts each variable outside the basis at the bound that its reduced cost favours.
    fn compute_values(&mut self) {
        let mut targets = Vec::new();
        for (variable, bounds) in self.bounds.iter().enumerate() {
            let reduced_cost = self.point.reduced_costs[variable];
            let value = std::mem::take(&mut self.point.values[variable]);
            let is_indifferent = reduced_cost.abs() < INDIFFERENCE;
            let is_high =
                if is_indifferent { value >= bounds[1].into() } else { reduced_cost > 0.0 };
            if !self.is_basic(variable) && bounds[usize::from(is_high)] != 0 {
                targets.push((variable, bounds[usize::from(is_high)].into()));
            }
        }
        self.point.objective = 0.0;
        self.point.violated.reset(self.rows.len());
        self.move_to(&targets);
        (0..self.rows.len()).for_each(|position| self.update_violation(position));
    }

    /// Moves variables outside the basis, and the basic ones with them.
    pub(super) fn move_to(&mut self, targets: &[(Variable, f64)]) {
        let mut change = std::mem::take(&mut self.scratch.change);
        change.reset(self.rows.len());
        for &(variable, value) in targets {
            let step = value - std::mem::replace(&mut self.point.values[variable], value);
            self.point.objective += step * self.point.reduced_costs[variable];
            self.add_column(&mut change, variable, step);
        }
        self.inverse.solve_column(&mut change);
        change.for_each(|position, step| {
            self.point.values[self.point.basic[position] as usize] -= step;
            self.update_violation(position);
        });
        self.scratch.change = change;
    }

    pub(super) fn add_column(&self, vector: &mut Sparse, variable: Variable, multiple: f64) {
        for (row, factor) in Self::entries(&self.columns, variable) {
            vector.add(self.inverse.ranks[row as usize] as usize, multiple * factor);
        }
    }

    /// How far `variable` is above its upper bound, or, if negative, below its lower one.
    #[inline]
    pub(super) fn excess(&self, variable: Variable) -> f64 {
        let ([least, most], value) =
            (self.bounds[variable].map(f64::from), self.point.values[variable]);
        (value - most).max(0.0) + (value - least).min(0.0)
    }

    #[inline]
    pub(super) fn update_violation(&mut self, position: usize) {
        let excess = self.excess(self.point.basic[position] as usize);
        self.point.violated.set(position, excess.abs() > PRIMAL_TOLERANCE);
    }
}
