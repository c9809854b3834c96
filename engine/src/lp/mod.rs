//! A dual simplex method for sparse linear programs that change a little at a time.
//!
//! It maximises over columns with integer bounds, under rows with integer coefficients. Each row's
//! sum is a variable too. Every variable has two finite bounds, so any basis becomes dual feasible
//! by moving variables to their other bound, and no first phase is needed.
//!
//! Nothing here is trusted: a bound counts only once [`Certificate`] has redone it in integers.

mod basis;
mod certificate;
mod elimination;
mod inverse;
mod pivot;
mod sparse;
#[cfg(test)]
mod tests;
mod tolerance;

use crate::budget::{Budget, Pace};
use crate::halt::Result;
pub use certificate::Certificate;
use inverse::Inverse;
use sparse::Marks;

/// A column's number, or the number of columns plus a row's.
pub type Variable = usize;

/// The least and the greatest value of a variable.
pub(crate) type Bounds = [i32; 2];

/// Pairs of a column and its coefficient.
pub(crate) type Terms = Vec<(u32, i32)>;

const NOT_BASIC: u32 = u32::MAX;

/// Why the method stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Optimal,
    /// The objective fell below the cutoff, or there is no solution.
    CutOff,
    OutOfPivots,
}

/// All that a pivot changes, but for the inverse.
#[derive(Clone, Default)]
struct Point {
    values: Vec<f64>,
    /// What the objective gains as a variable grows. For a row, this is its dual value.
    reduced_costs: Vec<f64>,
    /// For a basic variable, the squared norm of its row of the inverse. Zero if not yet known.
    weights: Vec<f64>,
    positions: Vec<u32>,
    basic: Vec<u32>,
    /// The positions whose variables are out of bounds.
    violated: Marks,
    objective: f64,
}

#[derive(Default)]
pub(crate) struct LinearProgram {
    rows: Vec<Terms>,
    /// For each column, pairs of a row and a coefficient.
    columns: Vec<Terms>,
    costs: Vec<f64>,
    /// The dual that each of the first rows has for as long as its own variable is basic.
    first_duals: Vec<f64>,
    bounds: Vec<Bounds>,
    point: Point,
    inverse: Inverse,
    /// Whether the inverse and the point fit the rows and costs.
    is_current: bool,
    /// After a proof that there is no solution, the direction in which the duals can go for ever.
    ray: Vec<(usize, f64)>,
    scratch: pivot::Scratch,
    pub pivots: u64,
    /// What the pivots took, in steps of some nanoseconds.
    pub work: u64,
}

impl LinearProgram {
    /// A program with these columns, no rows and no costs.
    pub fn new(bounds: Vec<Bounds>) -> Self {
        let count = bounds.len();
        let point = Point {
            values: bounds.iter().map(|bounds| bounds[0].into()).collect(),
            weights: vec![0.0; count],
            positions: vec![NOT_BASIC; count],
            ..Point::default()
        };
        let (columns, costs) = (vec![Vec::new(); count], vec![0.0; count]);
        Self { columns, costs, bounds, point, ..Self::default() }
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn rows(&self) -> &[Terms] {
        &self.rows
    }

    pub fn bounds(&self, variable: Variable) -> Bounds {
        self.bounds[variable]
    }

    pub fn values(&self) -> &[f64] {
        &self.point.values
    }

    /// What the objective would gain for each unit that each row's sum grew.
    pub fn duals(&self) -> &[f64] {
        &self.point.reduced_costs[self.columns.len()..]
    }

    /// What the objective gains as each variable grows.
    pub fn reduced_costs(&self) -> &[f64] {
        &self.point.reduced_costs
    }

    pub fn objective(&self) -> f64 {
        self.point.objective
    }

    pub fn is_basic(&self, variable: Variable) -> bool {
        self.point.positions[variable] != NOT_BASIC
    }

    /// Whether nothing but bounds has changed since the last solution.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Whether the point and the duals are free of NaN and infinity.
    pub fn is_finite(&self) -> bool {
        let Point { values, reduced_costs, objective, .. } = &self.point;
        let ray = self.ray.iter().map(|(_, direction)| direction);
        values.iter().chain(reduced_costs).chain(ray).chain([objective]).all(|x| x.is_finite())
    }

    /// Roughly the memory held.
    pub fn bytes(&self) -> u64 {
        let terms: usize = self.rows.iter().map(Vec::len).sum();
        (250 * self.bounds.len() + 32 * terms + 200 * self.inverse.size()) as u64
    }

    pub fn set_costs(&mut self, costs: Vec<f64>) {
        (self.costs, self.is_current) = (costs, false);
    }

    /// Starts the duals of the first rows, which must be equations with a sum of 0, from a guess.
    /// That only adds multiples of them to the objective, and a row that is guessed right needs no pivot.
    pub fn guess_duals(&mut self, duals: Vec<f64>) {
        (self.first_duals, self.is_current) = (duals, false);
    }

    pub fn set_bounds(&mut self, variable: Variable, bounds: Bounds) {
        self.bounds[variable] = bounds;
        if !self.is_current {
            return;
        }
        if self.is_basic(variable) {
            self.update_violation(self.point.positions[variable] as usize);
        } else {
            let value = f64::from(bounds[usize::from(self.point.reduced_costs[variable] > 0.0)]);
            if value != self.point.values[variable] {
                self.move_to(&[(variable, value)]);
            }
        }
    }

    pub fn add_row(&mut self, terms: Terms, bounds: Bounds) {
        for &(column, coefficient) in &terms {
            self.columns[column as usize].push((self.rows.len() as u32, coefficient));
        }
        self.point.positions.push(0);
        self.point.values.push(0.0);
        // Before the first pivot the basis is the identity.
        self.point.weights.push(if self.pivots == 0 { 1.0 } else { 0.0 });
        self.bounds.push(bounds);
        self.rows.push(terms);
        self.is_current = false;
    }

    /// Drops the rows that are not `kept`, all of which must be basic.
    pub fn retain_rows(&mut self, kept: &[bool]) {
        let first = self.columns.len();
        retain(&mut self.rows, 0, kept);
        retain(&mut self.bounds, first, kept);
        retain(&mut self.point.positions, first, kept);
        retain(&mut self.point.values, first, kept);
        retain(&mut self.point.weights, first, kept);
        self.columns.iter_mut().for_each(Vec::clear);
        for (row, terms) in (0..).zip(&self.rows) {
            for &(column, factor) in terms {
                self.columns[column as usize].push((row, factor));
            }
        }
        self.is_current = false;
    }

    /// Pivots until the point is optimal or the objective is below `cutoff`. If the budget runs
    /// out, a later call goes on from there.
    pub fn solve(&mut self, cutoff: f64, most_pivots: u64, budget: &Budget) -> Result<Outcome> {
        let mut pace = Pace::new(budget);
        for _ in 0..most_pivots {
            if !self.is_current || self.inverse.needs_refactoring() {
                self.refresh(&mut pace)?;
            }
            let before = self.work;
            let outcome = self.step(cutoff);
            pace.spend(self.cost_since(before))?;
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
        Ok(Outcome::OutOfPivots)
    }

    /// The objective after a few pivots with `variable` fixed at `value`, or `cutoff` if it falls
    /// that far. The program is left as it was.
    pub fn try_value(
        &mut self,
        variable: Variable,
        value: i32,
        cutoff: f64,
        pivots: usize,
        budget: &Budget,
    ) -> f64 {
        let before = self.work;
        let (point, updates) = (self.point.clone(), self.inverse.update_count());
        let bounds = self.bounds[variable];
        self.set_bounds(variable, [value; 2]);
        let outcome = (0..pivots).find_map(|_| self.step(cutoff));
        let objective = if outcome == Some(Outcome::CutOff) { cutoff } else { self.objective() };
        self.inverse.roll_back(updates);
        self.ray.clear();
        (self.point, self.bounds[variable], self.is_current) = (point, bounds, true);
        budget.charge((self.cost_since(before) + self.bounds.len()) as u64);
        objective
    }

    /// The multiples of rows whose sum has `variable`, which is basic, as its only basic variable.
    pub fn multipliers(&mut self, variable: Variable) -> Vec<(usize, f64)> {
        let mut multipliers = Vec::new();
        self.invert_row(self.point.positions[variable] as usize);
        (self.scratch.inverse_row)
            .for_each(|rank, value| multipliers.push((self.inverse.rows[rank] as usize, value)));
        multipliers
    }

    /// What to charge a budget for the pivots since [`Self::work`] was `before`.
    fn cost_since(&self, before: u64) -> usize {
        100 + 2 * (self.work - before) as usize
    }
}

/// What `terms` add up to if the columns have these `values`.
pub(crate) fn sum(terms: &Terms, values: &[f64]) -> f64 {
    terms.iter().map(|&(column, factor)| values[column as usize] * f64::from(factor)).sum()
}

/// Of the items from `first` on, keeps those that are `kept`.
fn retain<T>(items: &mut Vec<T>, first: usize, kept: &[bool]) {
    let mut verdicts = std::iter::repeat_n(&true, first).chain(kept);
    items.retain(|_| verdicts.next() == Some(&true));
}
