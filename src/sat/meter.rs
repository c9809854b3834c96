//! [`Meter`]: the counters of one case.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use tempter_encodings::Size;

use crate::answer::Counters;

/// They are shared so that a run cut short still reports them.
#[derive(Clone, Default)]
pub(super) struct Meter(Arc<Mutex<Counters>>);

impl Meter {
    pub fn counters(&self) -> MutexGuard<'_, Counters> {
        self.0.lock()
    }

    pub fn begin_round(&self, size: Size) {
        let mut counters = self.counters();
        (counters.variables, counters.clauses) = (size.variables, size.clauses);
        counters.rounds += 1;
    }

    /// Books the time of `work` as encoding. All other time, but checking, is solving.
    pub fn encoding<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let value = work();
        self.counters().encoding_time += started.elapsed();
        value
    }
}
