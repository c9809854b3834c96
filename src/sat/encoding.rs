//! [`Encoding`]: an encoding and its settings, as specs name them.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;
use tempter_encodings::{AtMostOne, Counter, Encoding as Family, Implied};

use crate::spec::{Options, SpecError, look_up};

/// How a case becomes a [`Formula`](crate::Formula), parsed from a spec such as `edge` or
/// `time:implied=degree`. It displays with its defaults filled in.
///
/// ```
/// let encoding: tempter::Encoding = "position:counter=crt".parse()?;
/// assert_eq!(encoding.to_string(), "position:amo=pairwise,prune=on,counter=crt");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Encoding(pub(super) tempter_encodings::Options);

const KEYS: [&str; 4] = ["amo", "prune", "implied", "counter"];

impl Encoding {
    /// The values of each part of a spec: first the `name`, then each key.
    ///
    /// ```
    /// assert!(tempter::Encoding::choices().contains(&("prune", vec!["on", "off"])));
    /// ```
    pub fn choices() -> Vec<(&'static str, Vec<&'static str>)> {
        let families = Family::ALL.iter().filter(|family| !family.is_lazy());
        vec![
            ("name", families.map(|family| family.name()).collect()),
            ("amo", AtMostOne::ALL.iter().map(|known| known.name()).collect()),
            ("prune", vec!["on", "off"]),
            ("implied", Implied::VARIANTS.iter().map(Into::into).collect()),
            ("counter", Counter::VARIANTS.iter().map(Into::into).collect()),
        ]
    }

    /// Unlike a parsed spec, this may be lazy.
    pub(super) fn from_options(name: &str, options: &Options) -> Result<Self, SpecError> {
        let families = Family::ALL.iter().map(|&known| (known.name(), known));
        let mut chosen = tempter_encodings::Options::new(look_up("encoding", name, families)?);
        for (key, owner) in [("implied", "time"), ("counter", "position")] {
            if options.get(key).is_some() && name != owner {
                let misfit =
                    format!("`{key}` is an option of the `{owner}` encoding, not of `{name}`");
                return Err(SpecError(misfit));
            }
        }
        let at_most_ones = AtMostOne::ALL.iter().map(|&known| (known.name(), known));
        chosen.at_most_one = options.choice("amo", at_most_ones)?.unwrap_or(chosen.at_most_one);
        chosen.prune = options.switch("prune")?.unwrap_or(chosen.prune);
        let levels = Implied::VARIANTS.iter().map(|&known| (known.into(), known));
        chosen.implied = options.choice("implied", levels)?.unwrap_or(chosen.implied);
        let counters = Counter::VARIANTS.iter().map(|&known| (known.into(), known));
        chosen.counter = options.choice("counter", counters)?.unwrap_or(chosen.counter);
        Ok(Self(chosen))
    }

    /// The first key of `options` that chooses or sets an encoding.
    pub(super) fn key_among(options: &Options) -> Option<&'static str> {
        KEYS.into_iter().chain(["encoding"]).find(|key| options.get(key).is_some())
    }

    pub(super) fn name(self) -> &'static str {
        self.0.encoding.name()
    }
}

impl FromStr for Encoding {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<Self, SpecError> {
        let (name, options) = Options::split_spec(spec);
        let encoding = Self::from_options(name, &Options::parse(name, options, &KEYS)?)?;
        if encoding.0.encoding.is_lazy() {
            return Err(SpecError(format!(
                "`{name}` adds clauses while it is solved, so it has no formula to export; \
                 `edge` is its static form"
            )));
        }
        Ok(encoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, at_most_one) = (self.name(), self.0.at_most_one.name());
        write!(f, "{name}:amo={at_most_one},prune={}", if self.0.prune { "on" } else { "off" })?;
        if self.0.implied != Implied::None {
            write!(f, ",implied={}", self.0.implied)?;
        }
        if self.0.encoding == Family::Position {
            write!(f, ",counter={}", self.0.counter)?;
        }
        Ok(())
    }
}
