//! Makes the names that users give safe to show.

use std::borrow::Cow;

use itertools::Itertools;

/// A user's text without the characters that would steer a terminal or make an SVG invalid.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// Cuts out the middle of a long name, since specs and paths tend to differ at their ends.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    let symbols = printable(text).chars().collect_vec();
    if symbols.len() <= most {
        return symbols.into_iter().collect();
    }
    let (head, tail) = (&symbols[..most / 2 - 1], &symbols[symbols.len() - most / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
