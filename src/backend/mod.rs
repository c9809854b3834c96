//! The methods that answer a case, each behind [`Backend`].
//!
//! Named backends share no pre-filter: if two of them trusted one bound, a cross-check could not
//! find a fault in it. Only `auto` combines methods.

mod budget;
mod options;
mod simplex;
mod verdict;

pub(crate) mod bounds;
pub(crate) mod classic;
pub(crate) mod cut;
pub(crate) mod dp;
pub(crate) mod exchange;
pub(crate) mod graph;
pub(crate) mod outside;
pub(crate) mod reroute;
pub(crate) mod sat;
pub(crate) mod search;

use std::path::Path;

pub(crate) use budget::{Budget, Pace};
pub use budget::{Limits, Stop};
pub use options::SpecError;
pub(crate) use options::{Options, look_up};
pub(crate) use verdict::Counters;
pub use verdict::{Answer, Reason, SolveError, Undecided, Verdict};

use crate::maze::Case;

/// One configured way to answer cases.
pub(crate) trait Backend: Send + Sync {
    /// Answers `case`, or says UNKNOWN within 100 ms of the budget running out.
    fn solve(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError>;

    /// This backend as one that writes proofs, or why it cannot.
    fn prover(&self) -> Result<&dyn Prover, SpecError> {
        Err(SpecError("only a SAT backend writes proofs: add `--backend sat`".into()))
    }
}

/// A backend that can back a NO with files that an outside checker reads.
pub(crate) trait Prover: Sync {
    /// As [`Backend::solve`], and for a NO writes `stem.cnf` and `stem.drat`.
    fn prove(&self, case: &Case, budget: &Budget, stem: &Path) -> Result<Answer, SolveError>;
}

/// A row of the backend table: all that specs, help text and the shared tests know of a backend.
pub(crate) struct Kind {
    pub name: &'static str,
    /// What it is and what its options take, for `--help`.
    pub summary: &'static str,
    pub keys: &'static [&'static str],
    pub build: fn(&Options) -> Result<Box<dyn Backend>, SpecError>,
    /// The specs that the shared test suite checks against brute force.
    #[cfg(test)]
    pub tested_specs: fn() -> Vec<String>,
}
