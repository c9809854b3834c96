//! An axis: where a value lies on it, and ticks that are few enough not to collide.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

use crate::lab::report::format_seconds;
use crate::lab::results::Row;

const MOST_TICKS: usize = 8;
/// The room past the values at each end, as a share of the axis. The label of a limit needs more.
const MARGIN: f64 = 0.03;
const MARGIN_PAST_LIMIT: f64 = 0.08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// Logarithmic.
    Seconds,
    /// Logarithmic.
    Cells,
    Count,
    Percent,
}

#[derive(Clone)]
pub(super) struct Axis {
    pub label: String,
    scale: Scale,
    pub least: f64,
    pub most: f64,
    /// Whether `most` is the time limit, which is then drawn.
    pub ends_at_limit: bool,
}

impl Axis {
    pub fn new(label: &str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        let (least, most) = values.into_iter().minmax().into_option().unwrap_or((1.0, 1.0));
        let (least, most) = match scale {
            Scale::Cells if most < 4.0 * least => (least / 2.0, most * 2.0),
            Scale::Count | Scale::Percent if least == most => {
                ((least * 0.9 - 1.0).max(0.0).min(least), most + 1.0)
            }
            _ => (least, most),
        };
        Self { label: label.into(), scale, least, most, ends_at_limit: false }
    }

    /// From below the quickest run to the time limit; or, if every run is solved and far from the
    /// limit, to past the slowest.
    pub fn time<'a>(label: &str, rows: impl Iterator<Item = &'a Row>) -> Self {
        let (mut least, mut most, mut limit) = (f64::MAX, 1e-7_f64, 1e-3_f64);
        for row in rows {
            let time = row.solved_in().unwrap_or(f64::MAX);
            (least, most, limit) = (least.min(time), most.max(time), limit.max(row.run.timeout()));
        }
        let most = limit.min(10f64.powf(most.log10().ceil()));
        let least = 10f64.powf(least.min(most / 100.0).max(1e-9).log10().floor());
        Self { ends_at_limit: most == limit, ..Self::new(label, Scale::Seconds, [least, most]) }
    }

    pub fn tick(&self, value: f64) -> String {
        match self.scale {
            Scale::Seconds => format_seconds(value).replace(".00 ", " ").replace(".0 ", " "),
            Scale::Percent => format!("{value:.0}%"),
            _ if value >= 1e6 => format!("{}M", value / 1e6),
            _ => format!("{value:.0}"),
        }
    }

    fn is_logarithmic(&self) -> bool {
        matches!(self.scale, Scale::Seconds | Scale::Cells)
    }

    /// 1, 2 and 5 of each decade where they fit, and otherwise every power of ten, or every few.
    fn logarithmic_ticks(&self) -> Vec<f64> {
        let spaced = |digits: &[f64], decades: i32| {
            let powers = (-9..20).filter(|power| power % decades == 0);
            let ticks =
                powers.cartesian_product(digits).map(|(power, digit)| digit * 10f64.powi(power));
            ticks
                .filter(|tick| (self.least * 0.999..self.most * 1.001).contains(tick))
                .collect_vec()
        };
        let sparser = (1..).map(|decades| spaced(&[1.0], decades));
        let mut choices = [spaced(&[1.0, 2.0, 5.0], 1)].into_iter().chain(sparser);
        choices.find(|ticks| ticks.len() <= MOST_TICKS).unwrap_or_default()
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (from, to): (i32, i32)) -> i32 {
        let values = [self.least, value.max(self.least).min(self.most), self.most];
        let [least, value, most] = if self.is_logarithmic() { values.map(f64::ln) } else { values };
        let last = if self.ends_at_limit { MARGIN_PAST_LIMIT } else { MARGIN };
        let share = MARGIN + (value - least) / (most - least) * (1.0 - MARGIN - last);
        from + (share * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else if self.is_logarithmic() {
            self.logarithmic_ticks()
        } else {
            let ticks = RangedCoordf64::from(0.0..self.most - self.least).key_points(MOST_TICKS);
            let step = ticks.get(1).map_or(1.0, |step| step.round().max(1.0));
            let first = (self.least / step).ceil();
            let ticks = (0..MOST_TICKS).map(|index| (first + index as f64) * step);
            ticks.filter(|&tick| tick <= self.most).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.least..self.most
    }
}

#[cfg(test)]
mod tests {
    use plotters::coord::ranged1d::BoldPoints;

    use super::*;

    #[test]
    fn ticks_are_at_least_two_and_their_labels_keep_apart() {
        const PIXELS_PER_SYMBOL: usize = 8;
        let ends = [1.0, 3.0, 16.0, 37.0, 100.0, 999.0, 5e4, 16_777_216.0];
        let spans = ends.into_iter().array_combinations_with_replacement::<2>();
        let counts = spans.cartesian_product([Scale::Cells, Scale::Count]);
        let times = (-9..0).cartesian_product([10.0, 60.0, 3600.0]);
        let times = times.map(|(power, limit)| ([10f64.powi(power), limit], Scale::Seconds));
        for (span, scale) in counts.chain(times) {
            let axis = Axis::new("", scale, span);
            let ticks = axis.key_points(BoldPoints(10));
            assert!(ticks.len() >= 2, "{span:?} {ticks:?}");
            for (left, right) in ticks.iter().tuple_windows() {
                let gap = axis.map(right, (0, 450)) - axis.map(left, (0, 450));
                let symbols = (axis.tick(*left) + &axis.tick(*right)).chars().count();
                assert!(gap as usize > symbols * PIXELS_PER_SYMBOL / 2, "{span:?} {ticks:?}");
            }
        }
    }
}
