//! [`Options`]: an encoding, and the choices that go with it.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::at_most_one::AtMostOne;

/// A way to turn a [`Problem`](crate::Problem) into clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Encoding {
    /// A variable for each vertex at each time. The textbook form, for small graphs.
    Time,
    /// A variable for each edge, a counter, and constraints that forbid stray cycles.
    Edge,
    /// As `Edge`, but a stray cycle is forbidden only once a model has had it.
    Lazy,
    /// A successor for each vertex, and a counter that steps along the path.
    Position,
}

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The encoding of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|encoding| encoding.name() == name)
    }

    /// Its name, such as `time`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a model may lead to [more clauses](crate::Reading::Cuts) instead of a path.
    pub fn is_lazy(self) -> bool {
        self == Self::Lazy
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
        // This is the one that measured best with each.
        let at_most_one =
            if encoding == Encoding::Time { AtMostOne::Bimander } else { AtMostOne::Pairwise };
        Self {
            encoding,
            at_most_one,
            prune: true,
            implied: Implied::None,
            counter: Counter::Binary,
        }
    }
}

/// The redundant constraints of the `time` encoding. They lose no path, and shorten refutations.
///
/// ```
/// use tempter_encodings::{Encoding, Implied, Options};
///
/// let mut options = Options::new(Encoding::named("time").unwrap());
/// assert_eq!(options.implied.to_string(), "none");
/// options.implied = Implied::Degree;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Implied {
    /// The textbook formula.
    None,
    /// The number of vertices of each colour that the path visits.
    Count,
    /// That, and two edges at each visited vertex but the ends.
    Degree,
}

/// How the `position` encoding writes a vertex's place along the path.
///
/// ```
/// use tempter_encodings::{Counter, Encoding, Options};
///
/// let mut options = Options::new(Encoding::named("position").unwrap());
/// assert_eq!(options.counter.to_string(), "binary");
/// options.counter = Counter::Crt;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Counter {
    /// A binary number.
    Binary,
    /// The state of a linear-feedback shift register.
    Lfsr,
    /// Residues modulo small primes, which fix a number by the Chinese remainder theorem.
    Crt,
}
