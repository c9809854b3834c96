//! The `dp` backend.

use super::Floor;
use crate::answer::Answer;
use crate::backend::{Backend, Kind};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::Case;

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
        let (floor, graph) = Floor::of(&case.maze, budget)?;
        floor.answer(case, tempter_engine::dp::decide(graph, case.steps, budget)?)
    }
}
