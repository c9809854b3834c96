//! One pivot of the dual simplex method, with steepest-edge pricing (Forrest and Goldfarb, 1992)
//! and a ratio test that flips bounds and prefers large pivots (Harris, 1973).

use super::sparse::Sparse;
use super::tolerance::{
    DUAL_TOLERANCE, LEAST_PIVOT, LEAST_WEIGHT, PIVOT_DISAGREEMENT, PRICED_ROWS, PRIMAL_TOLERANCE,
};
use super::{LinearProgram, NOT_BASIC, Outcome, Variable};

/// Vectors that are kept so that a pivot allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    pub inverse_row: Sparse,
    pub change: Sparse,
    /// By variable, how the leaving variable falls as that one grows.
    tableau_row: Sparse,
    column: Sparse,
    candidates: Vec<Candidate>,
    flips: Vec<(Variable, f64)>,
}

/// A variable that can move so as to bring the leaving one towards its bounds.
#[derive(Clone, Copy)]
struct Candidate {
    variable: Variable,
    /// The size of its entry in the tableau row.
    effect: f64,
    /// What the objective loses for each unit that it moves.
    loss: f64,
    range: f64,
    far_bound: f64,
}

impl LinearProgram {
    /// Makes one pivot, or says why not.
    pub(super) fn step(&mut self, cutoff: f64) -> Option<Outcome> {
        self.ray.clear();
        if self.point.objective < cutoff {
            return Some(Outcome::CutOff);
        }
        let Some(position) = self.choose_leaving() else { return Some(Outcome::Optimal) };
        let leaving = self.point.basic[position] as usize;
        let excess = self.excess(leaving);
        self.point.weights[leaving] = self.invert_row(position);
        self.compute_tableau_row();
        let Some(entering) = self.choose_entering(excess) else {
            let ray = self.multipliers(leaving).into_iter();
            self.ray = ray.map(|(row, multiplier)| (row, multiplier / excess)).collect();
            return Some(Outcome::CutOff);
        };
        let flips = std::mem::take(&mut self.scratch.flips);
        if !flips.is_empty() {
            self.move_to(&flips);
        }
        self.scratch.flips = flips;
        self.exchange(position, entering, self.bounds[leaving][usize::from(excess > 0.0)].into());
        None
    }

    /// Far parts of a large program hardly affect each other, so the best of some rows will do.
    fn choose_leaving(&self) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        self.point.violated.for_some(self.pivots as usize, PRICED_ROWS, |position| {
            let variable = self.point.basic[position] as usize;
            let (square, weight) = (self.excess(variable).powi(2), self.point.weights[variable]);
            if square > best_score * weight {
                (best, best_score) = (Some(position), square / weight);
            }
        });
        best
    }

    /// Puts a row of the inverse in the scratch space, and returns its squared norm.
    pub(super) fn invert_row(&mut self, position: usize) -> f64 {
        let row = &mut self.scratch.inverse_row;
        row.reset(self.rows.len());
        row.add(position, 1.0);
        self.inverse.solve_row(row);
        let mut norm = 0.0;
        row.for_each(|_, value| norm += value * value);
        norm
    }

    fn compute_tableau_row(&mut self) {
        let Scratch { inverse_row, tableau_row, .. } = &mut self.scratch;
        tableau_row.reset(self.bounds.len());
        inverse_row.for_each(|rank, multiplier| {
            let row = self.inverse.rows[rank] as usize;
            self.work += 2 * self.rows[row].len() as u64;
            tableau_row.add(self.columns.len() + row, -multiplier);
            for &(column, factor) in &self.rows[row] {
                tableau_row.add(column as usize, multiplier * f64::from(factor));
            }
        });
    }

    /// Goes through the candidates from the least loss per effect. Those that cannot remove the
    /// excess even at their far bound are flipped to it, and the first that can enters.
    fn choose_entering(&mut self, excess: f64) -> Option<Variable> {
        let Scratch { tableau_row, candidates, flips, .. } = &mut self.scratch;
        candidates.clear();
        flips.clear();
        tableau_row.for_each(|variable, entry| {
            let [least, most] = self.bounds[variable].map(f64::from);
            let rises = entry * excess > 0.0;
            let far_bound = if rises { most } else { least };
            if self.point.positions[variable] == NOT_BASIC
                && self.point.values[variable] != far_bound
                && entry.abs() > LEAST_PIVOT
            {
                let reduced_cost = self.point.reduced_costs[variable];
                let loss = if rises { -reduced_cost } else { reduced_cost }.max(0.0);
                let (effect, range) = (entry.abs(), most - least);
                candidates.push(Candidate { variable, effect, loss, range, far_bound });
            }
        });
        let mut left = excess.abs();
        loop {
            let ratios = candidates.iter().map(|one| (one.loss + DUAL_TOLERANCE) / one.effect);
            let limit = ratios.reduce(f64::min)?;
            let is_tied = |one: &Candidate| one.loss <= limit * one.effect;
            let tied = candidates.iter().copied().filter(is_tied);
            left -= tied.clone().map(|one| one.effect * one.range).sum::<f64>();
            if left < PRIMAL_TOLERANCE {
                return tied.max_by(|a, b| a.effect.total_cmp(&b.effect)).map(|one| one.variable);
            }
            flips.extend(tied.map(|one| (one.variable, one.far_bound)));
            let before = candidates.len();
            candidates.retain(|one| !is_tied(one));
            if candidates.len() == before {
                return None;
            }
        }
    }

    /// Makes `entering` basic at `position`, whose variable goes to `bound`.
    fn exchange(&mut self, position: usize, entering: Variable, bound: f64) {
        let mut column = std::mem::take(&mut self.scratch.column);
        column.reset(self.rows.len());
        self.add_column(&mut column, entering, 1.0);
        self.inverse.solve_column(&mut column);
        let pivot = column.get(position);
        // The row and the column must agree on the pivot. If not, rounding errors have piled up.
        self.is_current &=
            (pivot / self.scratch.tableau_row.get(entering) - 1.0).abs() < PIVOT_DISAGREEMENT;
        if pivot.abs() < LEAST_PIVOT / 2.0 {
            return;
        }

        let leaving = self.point.basic[position] as usize;
        let step = (self.point.values[leaving] - bound) / pivot;
        let dual_step = self.point.reduced_costs[entering] / pivot;
        self.point.objective += step * self.point.reduced_costs[entering];
        (self.scratch.tableau_row)
            .for_each(|at, entry| self.point.reduced_costs[at] -= dual_step * entry);
        let guess =
            leaving.checked_sub(self.columns.len()).and_then(|row| self.first_duals.get(row));
        self.point.reduced_costs[entering] = 0.0;
        self.point.reduced_costs[leaving] = guess.unwrap_or(&0.0) - dual_step;

        let weight = self.point.weights[leaving];
        self.inverse.solve_column(&mut self.scratch.inverse_row);
        column.for_each(|at, entry| {
            let (variable, share) = (self.point.basic[at] as usize, entry / pivot);
            let change = share * (share * weight - 2.0 * self.scratch.inverse_row.get(at));
            self.point.weights[variable] =
                (self.point.weights[variable] + change).max(LEAST_WEIGHT);
            self.point.values[variable] -= step * entry;
            self.update_violation(at);
            self.work += 4;
        });
        self.point.weights[entering] = (weight / (pivot * pivot)).max(LEAST_WEIGHT);
        self.point.values[entering] += step;
        self.point.values[leaving] = bound;
        self.point.basic[position] = entering as u32;
        (self.point.positions[entering], self.point.positions[leaving]) =
            (position as u32, NOT_BASIC);
        self.update_violation(position);
        self.inverse.update(position, &column);
        self.scratch.column = column;
        self.pivots += 1;
        self.work += 250 + self.inverse.update_count() as u64;
    }
}
