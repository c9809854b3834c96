//! The `dp` backend.

use super::reduced;
use crate::answer::Answer;
use crate::backend::{Backend, Kind};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, GraphCase};

pub(crate) const KIND: Kind = Kind {
    name: "dp",
    summary: "dynamic programming over a decomposition of the maze or graph",
    keys: &[],
    build: |_| Ok(Box::new(Dp)),
    #[cfg(test)]
    tested_specs: || vec!["dp".into()],
};

struct Dp;

impl Backend for Dp {
    fn solve(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError> {
        self.solve_graph(&case.clone().into(), budget)
    }

    fn solve_graph(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        reduced::decide(case, KIND.name, budget, tempter_engine::dp::decide)
    }
}
