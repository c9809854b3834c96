//! DIMACS graphs, with the lines `t` and `l` of the ICGCA competitions.

use itertools::Itertools;

use super::{LineStream, Numbered, directed, push_edge, whole_number};
use crate::input::found::Found;
use crate::input::symbols::Symbols;
use crate::input::text::{filled_lines, has_a_word, quote, words};
use crate::input::{Map, MapError};
use crate::maze::Vertex;

/// A `p` line, or the comments and edges that belong with one.
pub(in crate::input) fn signature(head: &str, _: &Symbols) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_sign = |text| match words(text).take(5).collect_vec()[..] {
        ["p" | "P", _, one, other] | ["p" | "P" | "e" | "a", one, other] => {
            is_number(one) && is_number(other)
        }
        ["p", "edge" | "col", ..] => true,
        _ => false,
    };
    let is_comment = |text| words(text).next() == Some("c");
    filled_lines(head).any(|line| is_sign(line.text))
        || filled_lines(head).take(100).filter(|line| is_comment(line.text)).count() == 100
}

pub(in crate::input) fn read(mut lines: LineStream, found: &mut Found) -> Result<(), MapError> {
    let mut file = File::default();
    while let Some(line) = lines.next()? {
        file.take(line.number, line.text, found)
            .map_err(|why| MapError::in_line(line.number, why))?;
    }
    let Some((line, stated, numbered)) = file.graph else {
        return Err(MapError::Invalid(NO_HEADER.into()));
    };
    let listed = numbered.edges.len() as u64;
    let graph = numbered.into_graph()?;
    // Many files list each edge both ways. Some of those count lines, and some edges.
    if stated != listed && stated != graph.edge_count() {
        let cause = format!("the header gives {stated} edges, and the file lists {listed}");
        return Err(MapError::in_line(line, cause));
    }
    let mut map = Map::new(graph);
    if let Some([start, door]) = file.ends {
        (map.starts, map.doors) = (vec![start], vec![door]);
    }
    map.most_steps = file.most_steps;
    found.push(map);
    Ok(())
}

const NO_HEADER: &str = "a DIMACS graph begins with a line `p edge VERTICES EDGES`";

#[derive(Default)]
struct File {
    /// The header's line, its count of edges, and the edges so far.
    graph: Option<(u64, u64, Numbered)>,
    ends: Option<[Vertex; 2]>,
    most_steps: Option<u64>,
    has_weights: bool,
}

impl File {
    fn take(&mut self, number: u64, text: &str, found: &mut Found) -> Result<(), String> {
        let mut words = words(text);
        let Some(kind) = words.next() else { return Ok(()) };
        let mut has_weight = false;
        match (kind, &mut self.graph) {
            ("e" | "E", Some((_, _, graph))) => {
                let (one, other) = words.next_tuple().ok_or("an edge is `e U V`")?;
                let edge = [graph.vertex(one)?, graph.vertex(other)?];
                push_edge(&mut graph.edges, edge)?;
                has_weight = words.next().is_some();
            }
            ("t" | "T", Some((_, _, graph))) if self.ends.is_none() => {
                let (start, door) = words.collect_tuple().ok_or("the ends are `t U V`")?;
                self.ends = Some([graph.vertex(start)?, graph.vertex(door)?]);
            }
            ("l" | "L", _) if self.most_steps.is_none() => {
                let (length,) =
                    words.collect_tuple().ok_or("the most edges of a walk are `l L`")?;
                self.most_steps = Some(whole_number(length)?);
            }
            ("p" | "P", None) => {
                let (vertices, edges) = header(&words.take(4).collect_vec())?;
                self.graph = Some((number, edges, Numbered::new(vertices, edges)?));
            }
            ("n" | "v", Some(_)) => has_weight = true,
            ("a" | "A", _) => return Err(directed("an `a` line is an arc")),
            ("p" | "P" | "t" | "T" | "l" | "L", Some(_)) => {
                return Err(format!("a file holds one graph, and this is a second `{kind}` line"));
            }
            _ if kind.starts_with(['c', 'C', '#', '%', '`']) => {}
            (_, None) if kind.len() > 1 && has_a_word([text].into_iter()) => {
                found.skip_title(number)
            }
            (_, None) => return Err(NO_HEADER.into()),
            _ => {
                return Err(format!(
                    "a line begins with `c`, `p`, `e`, `t` or `l`, and not with {}",
                    quote(kind)
                ));
            }
        }
        if has_weight && !std::mem::replace(&mut self.has_weights, true) {
            found.note(format!("line {number}: weights are ignored, since T counts edges"));
        }
        Ok(())
    }
}

/// The counts of vertices and of edges.
fn header(words: &[&str]) -> Result<(u64, u64), String> {
    let kind = words.first().map(|kind| kind.to_ascii_lowercase());
    match (kind.as_deref(), words) {
        (Some("sp" | "max" | "min" | "asn" | "arc"), _) => {
            Err(directed("this `p` line is for arcs"))
        }
        (Some("cnf" | "wcnf"), _) => {
            Err("this is a formula for a SAT solver, and not a graph".into())
        }
        (Some("edge" | "edges" | "col"), [_, vertices, edges]) | (_, [vertices, edges]) => {
            Ok((whole_number(vertices)?, whole_number(edges)?))
        }
        _ => Err(NO_HEADER.into()),
    }
}
