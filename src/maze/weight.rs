//! [`Weight`]: a decimal number that is added exactly.

use std::str::FromStr;

use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive};
use derive_more::{Display, From};

/// Past this many places on either side of the point, a number is taken for a fault. A float has fewer.
const MOST_PLACES: u64 = 400;

/// The weight of an edge, or the total of a walk. It displays with no exponent and no trailing zero.
///
/// ```
/// let weight: tempter::Weight = "1.250e2".parse()?;
/// assert_eq!((weight.to_string(), weight.to_f64()), ("125".into(), 125.0));
/// # Ok::<(), tempter::WeightError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, From)]
#[display("{}", _0.normalized().to_plain_string())]
#[from(i64)]
pub struct Weight(BigDecimal);

/// Some text is no [`Weight`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a decimal number")]
pub struct WeightError(String);

impl Weight {
    /// So many units of the decimal place `places` after the point.
    pub(super) fn of_units(units: i64, places: i64) -> Self {
        Self(BigDecimal::new(units.into(), places))
    }

    /// The nearest number of such units, if it fits.
    pub(super) fn units(&self, places: i64) -> Option<i64> {
        let rounded = self.0.with_scale_round(places, RoundingMode::HalfEven);
        rounded.into_bigint_and_exponent().0.to_i64()
    }

    /// The places after the point that it was written with.
    pub(super) fn places(&self) -> i64 {
        self.0.fractional_digit_count()
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }
}

impl FromStr for Weight {
    type Err = WeightError;

    fn from_str(text: &str) -> Result<Self, WeightError> {
        let is_usual = |it: &BigDecimal| {
            it.digits().max(it.fractional_digit_count().unsigned_abs()) <= MOST_PLACES
        };
        let is_finite = text.parse::<f64>().is_ok_and(f64::is_finite);
        let number = text.parse().ok().filter(|it| is_finite && is_usual(it));
        number.map(Self).ok_or_else(|| WeightError(text.into()))
    }
}
