//! Turns results into tables and plots, one output format per file.

mod chart;
mod csv;
mod html;
mod plots;
mod summary;
mod text;

use std::borrow::Cow;

pub(crate) use self::csv::write_csv;
pub(crate) use html::page;
pub(crate) use plots::plots;
pub(crate) use summary::Report;
pub(crate) use text::Text;

/// A time to three figures, in the unit that suits it.
fn format_seconds(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale * 0.9995).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    let decimals = [99.95, 9.995].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$} {unit}")
}

/// A user's text without the characters that would steer a terminal or make an SVG invalid.
fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_figures() {
        let times = [0.0, 8.7e-8, 0.0009999, 0.01234, 2.0, 1234.6].map(format_seconds);
        assert_eq!(times, ["0.00 ns", "87.0 ns", "1.00 ms", "12.3 ms", "2.00 s", "1235 s"]);
    }
}
