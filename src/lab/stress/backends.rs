//! Backends under test against each other.

use std::cell::Cell;

use super::{Subject, rounds};
use crate::answer::Answer;
use crate::budget::Limits;
use crate::error::SolveError;
use crate::generate::Size;
use crate::lab::cross_check::{Claim, disagree};
use crate::maze::GraphCase;
use crate::solver::Solver;

pub(crate) struct Rivals {
    /// Each backend, with the number of cases that it has answered.
    pub solvers: Vec<(Solver, Cell<u64>)>,
    /// The limits on one backend for one case.
    pub limits: Limits,
    pub largest: Size,
}

impl Subject for Rivals {
    type Case = GraphCase;
    /// What each backend said.
    type Evidence = Vec<Result<Answer, SolveError>>;

    fn accept(case: GraphCase) -> Option<GraphCase> {
        Some(case)
    }

    fn input(&self, seed: u64, round: u64) -> Vec<GraphCase> {
        vec![rounds::any_case(seed, round, self.largest)]
    }

    fn test(&self, cases: &[GraphCase]) -> Result<Option<Self::Evidence>, SolveError> {
        for case in cases {
            let mut outcomes = Vec::new();
            for (solver, answered) in &self.solvers {
                let outcome = match solver.solve_graph(case, &self.limits) {
                    Err(error @ SolveError::Io { .. }) => return Err(error),
                    outcome => outcome,
                };
                answered.update(|count| count + u64::from(Claim::of(&outcome) != Claim::Unknown));
                outcomes.push(outcome);
            }
            if disagree(outcomes.iter().map(Claim::of)) {
                return Ok(Some(outcomes));
            }
        }
        Ok(None)
    }
}
