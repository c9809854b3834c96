//! The workbench: stress tests, shrinking, benchmark runs and reports.

pub(crate) mod bench;
pub(crate) mod cross_check;
pub(crate) mod names;
pub(crate) mod report;
mod reproduction;
pub(crate) mod results;
pub(crate) mod stress;

pub(crate) use crate::generate::{JUDGE_STEPS, Size, parity_fits};
pub(crate) use crate::process::signals::handle_signals;
pub(crate) use crate::process::{Scratch, shared_memory};
use crate::solver::Solver;
pub(crate) use reproduction::Reproduction;

/// The backend whose answers stand as the expected ones.
pub(crate) fn reference() -> Solver {
    "auto".parse().expect("it is in the table of backends")
}
