//! Writes a case so that tempter reads it back.

use std::fmt;

use itertools::Itertools;

use super::names::printable;
use crate::maze::Statement;
use crate::{Case, Drawing, Ends, Graph, GraphCase, Link, Vertex, Visits};

/// Displays as a file: judge input for a plain maze, a bare grid or a drawing with thin walls for
/// another grid, and DIMACS for a graph. The rest of the question is in [`options`](Self::options).
pub(crate) struct Reproduction<'a>(pub &'a GraphCase);

impl Reproduction<'_> {
    /// What to add to the command that reads the file, unless the file says it all.
    pub fn options(&self) -> Option<String> {
        let GraphCase { graph, steps } = self.0;
        let statement = Some(Statement::unnamed(graph)).filter(|it| it.version() > 1)?;
        let rules = statement.rules(|place| match place.vertex(graph) {
            Some(vertex) if self.grid_size().is_none() => (vertex.0 + 1).to_string(),
            _ => place.to_string(),
        });
        let options = rules.iter().map(|(keyword, value)| match (*keyword, &*value.join(" ")) {
            ("door", "tour") => "--tour".into(),
            (_, value) => format!("--{keyword} {value}").trim_end().to_owned(),
        });
        let arrows = self.grid_size().filter(|_| graph.is_directed()).map(|_| "--arrows".into());
        Some(format!("{} --steps {steps}", options.chain(arrows).format(" ")))
    }

    /// `None` if the file is DIMACS, as it is for a grid with both arrows and thin walls.
    fn grid_size(&self) -> Option<(u32, u32)> {
        let graph = &self.0.graph;
        graph.size().filter(|_| !(graph.is_directed() && graph.has_thin_walls()))
    }
}

impl fmt::Display for Reproduction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0.graph;
        match (self.0.as_case(), self.grid_size()) {
            (Some(case), _) => write!(f, "{case}{}", Case::TERMINATOR),
            (None, None) => write_dimacs(f, graph),
            (None, Some(_)) => {
                // An `S` or a `D` could hide an arrow, so there only the options have the ends.
                let ends = if graph.is_directed() { Ends::FREE } else { graph.ends().clone() };
                let bare = graph.clone().with_visits(Visits::default());
                let bare = bare.and_then(|it| it.with_ends(ends)).map_err(|_| fmt::Error)?;
                f.write_str(&Drawing::of(&bare, None).ok_or(fmt::Error)?.to_input())
            }
        }
    }
}

/// Vertices are numbered from 1, and a comment gives each name that is not that number. A wall of a
/// grid is a vertex with no edge.
fn write_dimacs(f: &mut fmt::Formatter<'_>, graph: &Graph) -> fmt::Result {
    for vertex in graph.vertices() {
        let (number, name) = (vertex.0 + 1, graph.name(vertex).to_string());
        if name != number.to_string() {
            writeln!(f, "c {number} is {}", printable(&name))?;
        }
    }
    writeln!(f, "p edge {} {}", graph.vertex_bound(), graph.links().count())?;
    graph.links().try_for_each(|Link { from: Vertex(from), to: Vertex(to), is_one_way }| {
        writeln!(f, "{} {} {}", if is_one_way { 'a' } else { 'e' }, from + 1, to + 1)
    })
}
