//! The table of encodings, and the choices that go with one.

use crate::at_most_one::{AtMostOne, BIMANDER, PAIRWISE};
use crate::encoder::Fitted;
use crate::graph::Problem;
use crate::settings::{Counter, Implied, Settings};
use crate::{edge, lazy, position, time};

/// A way to turn a [`Problem`] into clauses.
#[derive(Clone, Copy, derive_more::Debug)]
#[debug("{name}")]
pub struct Encoding {
    name: &'static str,
    is_lazy: bool,
    /// The at-most-one encoding that measured best with it.
    at_most_one: AtMostOne,
    /// Takes the most clauses allowed, so that it can give up before any slow work.
    pub(crate) fit: fn(Problem, Settings, u64) -> Fitted,
}

impl Encoding {
    /// Every encoding.
    ///
    /// - `time`: a variable for each vertex at each time. The textbook form, for small graphs.
    /// - `edge`: a variable for each edge, a counter, and constraints that forbid stray cycles.
    /// - `lazy`: `edge`, but a stray cycle is forbidden only once a model has had it.
    /// - `position`: a successor for each vertex, and a counter that steps along the path.
    pub const ALL: &[Self] = &[
        Self { name: "time", is_lazy: false, at_most_one: BIMANDER, fit: time::fit },
        Self { name: "edge", is_lazy: false, at_most_one: PAIRWISE, fit: edge::fit },
        Self { name: "lazy", is_lazy: true, at_most_one: PAIRWISE, fit: lazy::fit },
        Self { name: "position", is_lazy: false, at_most_one: PAIRWISE, fit: position::fit },
    ];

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
    /// The redundant constraints of `time`. Other encodings ignore it.
    pub implied: Implied,
    /// The counter of `position`. Other encodings ignore it.
    pub counter: Counter,
}

impl Options {
    /// The default settings of `encoding`.
    pub fn new(encoding: Encoding) -> Self {
        let (implied, counter) = (Implied::None, Counter::Binary);
        Self { encoding, at_most_one: encoding.at_most_one, prune: true, implied, counter }
    }

    pub(crate) fn settings(self) -> Settings {
        let Self { at_most_one, prune, implied, counter, .. } = self;
        Settings { at_most_one, prune, implied, counter }
    }
}
