//! Handles on a running question: one calls it off, and one watches it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use by_address::ByAddress;

/// Calls off, from any thread, every question whose limits hold a clone of it. Clones are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cancel(ByAddress<Arc<AtomicBool>>);

impl Cancel {
    /// A handle that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the questions, now and from now on, with [`Stop::Cancelled`](crate::Stop::Cancelled).
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether this handle or a clone of it was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.flag().load(Ordering::Relaxed)
    }

    #[doc(hidden)]
    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }
}

/// News from a running question.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// A longer walk was found.
    Walk {
        /// Its length.
        moves: u64,
        /// The method that found it.
        method: &'static str,
    },
    /// The upper bound fell.
    Bound {
        /// No walk is longer than this.
        moves: u64,
        /// The method that showed it.
        method: &'static str,
    },
    /// A better walk was found, where edges have weights.
    Total {
        /// Its total, rounded.
        total: f64,
        /// The method that found it.
        method: &'static str,
    },
    /// The bound on the total got closer, where edges have weights.
    TotalBound {
        /// No walk is better than this, but for rounding.
        total: f64,
        /// The method that showed it.
        method: &'static str,
    },
    /// This share of a count, from 0 to 1, is done.
    Counted(f64),
    /// `auto` has ended, and one of its methods did this much.
    Spent(Effort),
}

impl Progress {
    pub(crate) fn of_bound(upper: i64, is_weighted: bool, method: &'static str) -> Self {
        match is_weighted {
            true => Self::TotalBound { total: upper as f64, method },
            false => Self::Bound { moves: upper as u64, method },
        }
    }
}

/// What one method of `auto` did for a question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Its name. `METHOD: PART` is a part of a method, and is counted under `METHOD` too.
    pub method: &'static str,
    /// How often it ran.
    pub turns: u64,
    /// Its work, in steps of some nanoseconds.
    pub work: u64,
    /// The longer walks that it found.
    pub walks: u64,
    /// The lower upper bounds that it showed.
    pub bounds: u64,
}

/// A function that is told of [`Progress`], on whichever thread makes it. Clones are equal.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("Observer")]
pub struct Observer(ByAddress<Arc<AssertUnwindSafe<Box<Observe>>>>);

type Observe = dyn Fn(Progress) + Send + Sync;

impl Observer {
    /// The solver waits while `observe` runs, so it should be quick.
    pub fn new(observe: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(ByAddress(Arc::new(AssertUnwindSafe(Box::new(observe)))))
    }

    pub(crate) fn tell(&self, progress: Progress) {
        (self.0.0.0)(progress);
    }
}
