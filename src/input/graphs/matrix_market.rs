//! Matrix Market (<https://math.nist.gov/MatrixMarket/formats.html>): each entry is an edge.

use itertools::Itertools;

use super::{Numbered, Way};
use crate::input::{Found, Lines, MapError, Symbols, filled_lines, invalid, words};

const BANNER: &str = "a graph's matrix begins `%%MatrixMarket matrix coordinate FIELD SYMMETRY`";
const NO_WEIGHT: &str = "an edge of a complex or skew-symmetric matrix has no one weight";

/// Some collections write one `%`.
pub fn signature(head: &str, _: &Symbols) -> bool {
    filled_lines(head).take(10).any(|line| line.text.to_lowercase().contains("%matrixmarket"))
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let (mut way, mut graph, is_weighed) =
        (None, None::<Numbered>, found.notation.weights.is_some());
    lines.each(|line| {
        match (words(line.text).next(), way, &mut graph) {
            (None, ..) => {}
            (_, None, _) => match words(&line.text.to_lowercase()).skip(2).collect_tuple() {
                Some((_, "complex", _) | (.., "skew-symmetric")) if is_weighed => {
                    return Err(NO_WEIGHT.into());
                }
                Some(("coordinate", _, symmetry)) => way = Some(Way::of(symmetry == "general")),
                _ => return Err(BANNER.into()),
            },
            (Some(first), ..) if first.starts_with('%') => {}
            (_, Some(way), Some(graph)) => graph.push(words(line.text), way)?,
            _ => match words(line.text).collect_tuple() {
                Some((n, columns, entries)) if n == columns => {
                    graph = Some(Numbered::new(n, entries, found.notation)?)
                }
                _ => return Err("a graph's matrix is square, so its size is `N N ENTRIES`".into()),
            },
        }
        Ok(())
    })?;
    match graph.ok_or_else(|| invalid(format!("{BANNER}, and then has its size")))? {
        graph if graph.listed() != graph.stated => Err(graph.miscount()),
        graph => graph.into_map(found).map(|map| found.maps.push(map)),
    }
}
