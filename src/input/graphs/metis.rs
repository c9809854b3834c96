//! METIS: `N M`, and then a line of neighbours for each vertex, which is empty if it has none.

use itertools::Itertools;

use super::{Numbered, Way, whole_number};
use crate::input::{Found, Lines, MapError, invalid, words};

const HEADER: &str = "a METIS graph begins with `N M`, `N M FORMAT` or `N M FORMAT CONSTRAINTS`";

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let (mut file, mut vertex) = (None, 0u64);
    lines.each(|line| {
        let mut rest = words(line.text).peekable();
        match (rest.peek(), &mut file) {
            (Some(first), _) if first.starts_with('%') => {}
            (None, None) => {}
            (_, None) => file = Some(header(&rest.take(5).collect_vec(), found)?),
            (_, Some((graph, skipped, has_weights))) => {
                vertex += 1;
                let (from, mut rest) = (vertex.to_string(), rest.skip(*skipped));
                while let Some(to) = rest.next() {
                    let weight = has_weights.then(|| rest.next().ok_or("an edge lacks its weight"));
                    graph.push([&from, to].into_iter().chain(weight.transpose()?), Way::Both)?;
                }
            }
        }
        Ok(())
    })?;
    let (graph, ..) = file.ok_or_else(|| invalid(HEADER))?;
    let (stated, listed, map) = (graph.stated, graph.listed(), graph.into_map(found)?);
    if listed != 2 * stated || map.graph.edge_count() != stated {
        let edges = format!("the header's {stated} edges, each from both ends");
        return Err(invalid(format!("these lines do not list {edges}")));
    }
    found.maps.push(map);
    Ok(())
}

/// The graph, how many numbers come before a vertex's neighbours, and whether edges have weights.
fn header(words: &[&str], found: &Found) -> Result<(Numbered, usize, bool), String> {
    let ([vertices, edges, more @ ..], ..=4) = (words, words.len()) else {
        return Err(HEADER.into());
    };
    let number = |at: usize| more.get(at).map_or(Ok(0), |word| whole_number(word));
    // Its digits stand for sizes of vertices, weights of vertices, and weights of edges.
    let format @ (0 | 1 | 10 | 11 | 100 | 101 | 110 | 111) = number(0)? else {
        return Err(HEADER.into());
    };
    let skipped = (format / 100).saturating_add(format / 10 % 10 * number(1)?.max(1));
    Ok((Numbered::new(vertices, edges, found.notation)?, skipped as usize, format % 10 == 1))
}
