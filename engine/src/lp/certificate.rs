//! An upper bound that holds whatever rounding did (Neumaier and Shcherbina, 2004).
//!
//! Take any multiple of each row's equation from the objective: its value at a solution stays the
//! same. Each variable then adds at most its new coefficient times one of its bounds. The simplex
//! method only suggests the multiples; they are rounded, and the sum is exact.

use super::tolerance::RAY_LENGTH;
use super::{LinearProgram, Variable};

/// Keeps every sum far inside an `i128`.
const LARGEST_DUAL: f64 = 1e12;

pub struct Certificate {
    /// Numbers here count in units of one over this. It is even.
    pub scale: i128,
    bound: i128,
    /// The multiple of each row.
    pub duals: Vec<i128>,
    /// The new coefficient of each column.
    reduced_costs: Vec<i128>,
}

impl Certificate {
    /// Bounds the objective with integer `costs`, under the program's rows and bounds. The program's own
    /// costs are those divided by `unit`.
    pub(crate) fn of(program: &LinearProgram, costs: &[i64], unit: i64) -> Self {
        let scale: i128 = 1 << 32u32.saturating_sub(unit.ilog2()).max(1);
        let mut duals = program.point.reduced_costs[costs.len()..].to_vec();
        program.ray.iter().for_each(|&(row, direction)| duals[row] -= RAY_LENGTH * direction);
        let round = |dual: f64| {
            (dual.clamp(-LARGEST_DUAL, LARGEST_DUAL) * (unit as f64 * scale as f64)) as i128
        };
        let duals: Vec<i128> = duals.into_iter().map(round).collect();
        let mut reduced_costs: Vec<i128> =
            costs.iter().map(|&cost| i128::from(cost) * scale).collect();
        for (terms, &dual) in program.rows.iter().zip(&duals).filter(|&(_, &dual)| dual != 0) {
            for &(column, factor) in terms {
                reduced_costs[column as usize] -= dual * i128::from(factor);
            }
        }
        // The new coefficient of a row's own variable is its multiple.
        let variables = reduced_costs.iter().chain(&duals).zip(&program.bounds);
        let most = variables.map(|(&cost, range)| cost * i128::from(range[usize::from(cost > 0)]));
        Self { scale, bound: most.sum(), duals, reduced_costs }
    }

    /// No integer solution is worth more.
    pub fn bound(&self) -> i64 {
        self.bound.div_euclid(self.scale).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// The value that a column with bounds 0 and 1 has in every integer solution worth `least` or
    /// more, if the other value would cost too much.
    pub fn forced(&self, column: Variable, least: i64) -> Option<i32> {
        let reduced_cost = self.reduced_costs[column];
        (self.bound - reduced_cost.abs() < i128::from(least) * self.scale)
            .then_some((reduced_cost > 0).into())
    }
}
