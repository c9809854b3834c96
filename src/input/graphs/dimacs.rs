//! DIMACS graphs, with the bare pairs of PACE, and the lines `t` and `l` of ICGCA.

use itertools::Itertools;

use super::{Numbered, Way, whole_number};
use crate::input::{
    Found, Line, Lines, MapError, Symbols, filled_lines, has_a_word, invalid, quote, words,
};

const COMMENTS: [char; 5] = ['c', 'C', '#', '%', '`'];
const NO_HEADER: &str = "a DIMACS graph begins with a line `p edge VERTICES EDGES`";

/// A `p` line, or the comments that belong above one.
pub fn signature(head: &str, _: &Symbols) -> bool {
    let is_sign = |line: Line| match line.text.split_whitespace().take(5).collect_vec()[..] {
        ["p" | "P", kind, count, _] if kind.len() > 1 => whole_number(count).is_ok(),
        ["p" | "P", one, other] => whole_number(one).and(whole_number(other)).is_ok(),
        _ => false,
    };
    let is_comment = |line: &Line| line.text.split_whitespace().next() == Some("c");
    filled_lines(head).filter(|it| !it.text.starts_with(COMMENTS)).take(10).any(is_sign)
        || filled_lines(head).nth(100).is_some() && filled_lines(head).all(|it| is_comment(&it))
}

pub fn read(lines: &mut Lines, found: &mut Found) -> Result<(), MapError> {
    let (mut graph, mut ends, mut most_steps) = (None::<Numbered>, None, None);
    lines.each(|Line { number, text }| {
        let mut rest = words(text);
        let Some(kind) = rest.next() else { return Ok(()) };
        match (kind, &mut graph) {
            ("e" | "E", Some(graph)) => graph.push(rest, Way::Both)?,
            ("a" | "A", Some(graph)) => graph.push(rest, Way::Forward)?,
            ("t" | "T", Some(graph)) if ends.is_none() => {
                let (start, door) = rest.collect_tuple().ok_or("the ends are `t U V`")?;
                ends = Some([graph.vertex(start)?, graph.vertex(door)?]);
            }
            ("l" | "L", _) if most_steps.is_none() => {
                let (most,) = rest.collect_tuple().ok_or("the most edges of a walk are `l L`")?;
                most_steps = Some(whole_number(most)?);
            }
            ("p" | "P", None) => graph = Some(header(&rest.take(4).collect_vec(), found)?),
            ("n" | "v", Some(_)) => found.note("the weights of vertices are not read"),
            ("p" | "P" | "t" | "T" | "l" | "L", Some(_)) => {
                return Err(format!("a file holds one graph, and this is a second `{kind}` line"));
            }
            _ if kind.starts_with(COMMENTS) => {}
            (_, Some(graph)) if whole_number(kind).is_ok() => graph.push(words(text), Way::Both)?,
            (_, None) if kind.len() > 1 && has_a_word([text]) => found.skip_title(number),
            (_, None) => return Err(NO_HEADER.into()),
            _ => return Err(format!("no line of DIMACS begins with {}", quote(kind))),
        }
        Ok(())
    })?;
    let graph = graph.ok_or_else(|| invalid(NO_HEADER))?;
    let (stated, listed, miscount) = (graph.stated, graph.listed(), graph.miscount());
    let mut map = graph.into_map(found)?;
    // Many files list each edge both ways. Some of those count lines, and some edges.
    if stated != listed && stated != map.graph.edge_count() {
        return Err(miscount);
    }
    if let Some([start, door]) = ends {
        (map.marks.starts, map.marks.doors) = (vec![start], vec![door]);
    }
    map.most_steps = most_steps;
    found.maps.push(map);
    Ok(())
}

fn header(words: &[&str], found: &Found) -> Result<Numbered, String> {
    match (words.first().map(|kind| kind.to_ascii_lowercase()).as_deref(), words) {
        (Some("cnf" | "wcnf"), _) => Err("this is a formula for a SAT solver, not a graph".into()),
        (Some("edge" | "edges" | "col" | "tw" | "sp"), [_, vertices, edges])
        | (_, [vertices, edges]) => Numbered::new(vertices, edges, found.notation),
        _ => Err(NO_HEADER.into()),
    }
}
