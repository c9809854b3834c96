//! The Hamiltonian cycle problems of TSPLIB (G. Reinelt, "TSPLIB 95", section 1).

use super::{Numbered, Way};
use crate::input::{
    FENCE, Found, Lines, Map, MapError, Symbols, filled_lines, invalid, is_space, quote, words,
};
use crate::maze::Visits;

/// A keyword in upper case, and its value.
fn entry(line: &str) -> (String, &str) {
    let line = line.trim_matches(is_space);
    let (keyword, value) = line.split_once(|it| it == ':' || is_space(it)).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), value.trim_matches(|it| it == ':' || is_space(it)))
}

pub fn signature(head: &str, _: &Symbols) -> bool {
    filled_lines(head).take(100).any(|line| match entry(line.text) {
        (keyword, value) if keyword == "TYPE" => {
            ["HCP", "TSP", "ATSP", "SOP", "CVRP", "TOUR"].contains(&&*value.to_ascii_uppercase())
        }
        (keyword, _) => keyword == "EDGE_DATA_SECTION",
    })
}

/// The part of a file that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Edges,
    /// Those that every tour takes.
    FixedEdges,
}

fn section(line: &str) -> Option<Section> {
    // Most lines are numbers, and need no copy in upper case.
    let (keyword, value) =
        line.trim_start().starts_with(char::is_alphabetic).then(|| entry(line))?;
    match (&*keyword, value) {
        ("EDGE_DATA_SECTION", "") => Some(Section::Edges),
        ("FIXED_EDGES_SECTION" | "FIXED_EDGES", "") => Some(Section::FixedEdges),
        _ => None,
    }
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let (mut graph, has_lists, first) = header(lines, found)?;
    // `from` is the vertex whose edge, or whose list of neighbours, is not complete.
    let (mut open, mut from, mut visits) = (Some(first), None, Visits::default());
    lines.each(|line| {
        if let (Some(next), None) = (section(line.text), from) {
            open = Some(next);
            return Ok(());
        }
        let are_lists = has_lists && open == Some(Section::Edges);
        for word in words(line.text) {
            match (word, from) {
                (FENCE, None) => {}
                ("EOF" | "eof" | "-1", None) => open = None,
                _ if open.is_none() => {
                    return Err(format!("{} follows the end of the edges", quote(word)));
                }
                ("-1", Some(_)) if are_lists => from = None,
                (_, None) => from = Some(graph.vertex(word)?),
                (_, Some(vertex)) => {
                    let ends = [vertex, graph.vertex(word)?];
                    visits.edges.extend((open == Some(Section::FixedEdges)).then_some(ends));
                    graph.collector.push(ends, Way::Both)?;
                    from = from.filter(|_| are_lists);
                }
            }
        }
        match from {
            Some(_) if !are_lists => Err("an edge of an EDGE_LIST is two vertices".into()),
            _ => Ok(()),
        }
    })?;
    if open.is_some() {
        let cause = "the edges end without `-1` or `EOF`: is the file cut short?";
        return Err(MapError::in_line(lines.line, cause));
    }
    let map = graph.into_map(found)?;
    found.maps.push(Map { graph: map.graph.with_visits(visits)?, ..map });
    Ok(())
}

/// Reads up to the first section, and tells whether the edges are lists of neighbours.
fn header(lines: &mut Lines, found: &mut Found) -> Result<(Numbered, bool, Section), MapError> {
    let (mut graph, mut are_lists) = (None, false);
    while let Some(line) = lines.next_line()? {
        if let Some(first) = section(line.text) {
            let graph = graph.ok_or_else(|| line.fault("no DIMENSION comes before the edges"))?;
            return Ok((graph, are_lists, first));
        }
        let (keyword, value) = entry(line.text);
        let fault = |cause: String| Err(line.fault(cause));
        match (&*keyword, &*value.to_ascii_uppercase()) {
            ("" | "NAME" | "COMMENT", _) | ("TYPE", "HCP") => {}
            ("EDGE_WEIGHT_TYPE" | "NODE_COORD_TYPE" | "DISPLAY_DATA_TYPE", _) => {}
            ("TYPE", _) => fault(format!("only `TYPE : HCP` is read, and not {}", quote(value)))?,
            ("DIMENSION", _) if graph.is_none() => {
                graph =
                    Some(Numbered::new(value, "0", found.notation).map_err(|it| line.fault(it))?)
            }
            ("EDGE_DATA_FORMAT", "EDGE_LIST") => are_lists = false,
            ("EDGE_DATA_FORMAT", "ADJ_LIST") => are_lists = true,
            ("EDGE_DATA_FORMAT", _) => fault("the format is EDGE_LIST or ADJ_LIST".into())?,
            _ if graph.is_none() && !keyword.ends_with("_SECTION") => found.skip_title(line.number),
            _ => fault(format!("expected EDGE_DATA_SECTION, and found {}", quote(&keyword)))?,
        }
    }
    Err(invalid("a TSPLIB graph has an EDGE_DATA_SECTION, and this has none"))
}
