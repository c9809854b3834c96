//! [`Limits`], and the engine's [`Budget`], which is the same with the clock running.

use std::time::{Duration, Instant};

pub use tempter_engine::Stop;
pub(crate) use tempter_engine::{Budget, Pace, Quota};
use tempter_engine::{Cancel, Observer};

/// The limits on solving one case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time; `None`, the default, waits for the answer.
    pub timeout: Option<Duration>,
    /// Bytes of working memory; 2 GiB by default.
    pub memory: u64,
    /// The cores that `auto` may race its methods on; 1 by default.
    pub threads: usize,
    /// The largest formula that `sat` will build; 50 million clauses by default.
    pub max_clauses: u64,
    /// Bytes of proof files for one case; 1 GiB by default.
    pub proof_limit: u64,
    /// A handle that stops the work from another thread.
    pub cancel: Option<Cancel>,
    /// Who is told of each step forward.
    pub observer: Option<Observer>,
}

impl Default for Limits {
    fn default() -> Self {
        let Budget { memory, threads, max_clauses, proof_limit, .. } = Budget::default();
        Self {
            timeout: None,
            memory,
            threads,
            max_clauses,
            proof_limit,
            cancel: None,
            observer: None,
        }
    }
}

/// Starts the clock.
impl<'a> From<&'a Limits> for Budget<'a> {
    fn from(limits: &'a Limits) -> Self {
        Self {
            deadline: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            memory: limits.memory,
            threads: limits.threads.max(1),
            max_clauses: limits.max_clauses,
            proof_limit: limits.proof_limit,
            cancelled: limits.cancel.as_ref().map(Cancel::flag),
            observer: limits.observer.as_ref(),
            ..Self::default()
        }
    }
}
