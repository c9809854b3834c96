//! Turns results into tables and plots, one output format per file.

mod accounts;
mod csv;
mod html;
mod latex;
mod longest;
mod markdown;
mod plot;
mod quantiles;
mod score;
mod summary;
mod sweep;
mod table;
mod text;

pub(crate) use self::csv::write_csv;
use super::names::{printable, shorten};
pub(crate) use html::page;
pub(crate) use latex::Latex;
pub(crate) use longest::find_longest_walks;
pub(crate) use markdown::Markdown;
pub(crate) use plot::plots;
pub(crate) use summary::Report;
pub(crate) use sweep::{Parameter, Sweep};
pub(crate) use table::Table;
pub(crate) use text::Text;

/// A time to three figures, in the unit that suits it.
pub(crate) fn format_seconds(seconds: f64) -> String {
    let (scale, unit) = unit_for(seconds);
    format!("{} {unit}", three_figures(seconds / scale))
}

/// The largest unit of which `seconds` is at least one: its own seconds, and its name.
fn unit_for(seconds: f64) -> (f64, &'static str) {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    units.into_iter().find(|&(scale, _)| seconds >= scale * 0.9995).unwrap_or((1e-9, "ns"))
}

fn three_figures(value: f64) -> String {
    let bounds = (0..9).map(|place| 99.94 / 10f64.powi(place));
    let decimals = if value > 0.0 { bounds.filter(|&bound| value < bound).count() } else { 2 };
    format!("{value:.decimals$}")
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
