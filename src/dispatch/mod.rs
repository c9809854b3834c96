//! Chooses and combines backends: specs, `auto` and the cross-check.

mod ascent;
mod auto;
mod board;
pub(crate) mod cross_check;
pub(crate) mod lengths;
mod longest;
mod race;
mod solver;
#[cfg(test)]
mod suite;

pub use solver::Solver;
pub(crate) use solver::kinds;
