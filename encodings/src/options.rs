//! The table of encodings, and the choices that go with one.

use std::fmt;

use crate::at_most_one::AtMostOne;
use crate::graph::Problem;
use crate::plan::Planned;

/// A way to turn a [`Problem`] into clauses.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub(crate) name: &'static str,
    pub(crate) is_lazy: bool,
    /// The at-most-one encoding that measured best with it.
    pub(crate) at_most_one: AtMostOne,
    /// Takes the most clauses allowed, so that it can give up before any slow work.
    pub(crate) plan: fn(Problem, Options, u64) -> Planned,
}

impl Encoding {
    /// Every encoding.
    ///
    /// - `time`: a variable for each vertex at each time. The textbook form, for small graphs.
    /// - `edge`: a variable for each edge, a counter, and constraints that forbid stray cycles.
    /// - `lazy`: `edge`, but a stray cycle is forbidden only once a model has had it.
    pub const ALL: &[Self] = &[crate::time::TIME, crate::edge::EDGE, crate::lazy::LAZY];

    /// The encoding of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|encoding| encoding.name == name)
    }

    /// Its name, such as `time`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether a model may lead to [more clauses](crate::Reading::Cuts) instead of a path.
    pub fn is_lazy(self) -> bool {
        self.is_lazy
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// An encoding and its settings.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The encoding.
    pub encoding: Encoding,
    /// How "at most one of these" is written.
    pub at_most_one: AtMostOne,
    /// Whether to leave out what distances, parity and the graph's structure rule out. Without it
    /// the formula is larger and harder, but a proof about it presupposes none of that reasoning.
    pub prune: bool,
}

impl Options {
    /// The settings that work best with `encoding`.
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, at_most_one: encoding.at_most_one, prune: true }
    }
}
