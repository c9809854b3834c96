//! The choices that an encoding is given.

use crate::at_most_one::AtMostOne;

/// [`Options`](crate::Options), less the choice of the encoding itself.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub at_most_one: AtMostOne,
    pub prune: bool,
    pub implied: Implied,
    pub counter: Counter,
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
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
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
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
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
