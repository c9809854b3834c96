//! Chooses and combines backends: specs, `auto` and the cross-check.

pub(crate) mod cross_check;
mod solver;

pub use solver::Solver;
pub(crate) use solver::kinds;
