//! Writes a case so that tempter reads it back.

use std::fmt;

use itertools::Itertools;

use super::names::printable;
use crate::{Case, Cell, Door, Graph, GraphCase, Vertex};

/// Displays as a file: judge input for a plain maze, a bare grid or a drawing with thin walls for
/// another grid, and DIMACS for a graph. The rest of the question is in [`options`](Self::options).
pub(crate) struct Reproduction<'a>(pub &'a GraphCase);

impl Reproduction<'_> {
    /// What to add to the command that reads the file, unless the file says it all.
    pub fn options(&self) -> Option<String> {
        let GraphCase { graph, steps } = self.0;
        let ends = Some(graph.ends()).filter(|_| graph.as_maze().is_none())?;
        let place = |vertex: Vertex| match graph.cell(vertex) {
            Some(cell) => cell.to_string(),
            None => (vertex.0 + 1).to_string(),
        };
        let start = ends.fixed_start().map_or("any".into(), place);
        let door = match ends.door {
            Door::At(door) => format!(" --door {}", place(door)),
            // Only a grid can have several, and marks them.
            Door::OneOf(_) => String::new(),
            Door::Any => " --door any".into(),
            Door::Tour => " --tour".into(),
        };
        Some(format!("--start {start}{door} --steps {steps}"))
    }
}

impl fmt::Display for Reproduction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.0.graph;
        match (self.0.as_case(), graph.size()) {
            (Some(case), _) => write!(f, "{case}{}", Case::TERMINATOR),
            (_, Some(size)) if graph.has_thin_walls() => write_rooms(f, graph, size),
            (_, Some((rows, columns))) => (0..rows).try_for_each(|row| {
                let cells = (0..columns).map(|column| graph.vertex_at(Cell::new(row, column)));
                let symbols =
                    cells.map(|vertex| vertex.map_or('X', |it| mark(graph, it).unwrap_or('.')));
                writeln!(f, "{}", symbols.format(""))
            }),
            (_, None) => write_dimacs(f, graph),
        }
    }
}

fn mark(graph: &Graph, vertex: Vertex) -> Option<char> {
    let is_start = graph.ends().fixed_start() == Some(vertex);
    is_start.then_some('S').or(graph.ends().is_door(vertex).then_some('D'))
}

/// A wall cell becomes a room with no way in, which no walk can use either.
fn write_rooms(
    f: &mut fmt::Formatter<'_>,
    graph: &Graph,
    (rows, columns): (u32, u32),
) -> fmt::Result {
    let at = |row, column| graph.vertex_at(Cell::new(row, column));
    let is_open = |a: Option<Vertex>, b| a.zip(b).is_some_and(|(a, b)| graph.has_edge(a, b));
    writeln!(f, "+{}", "---+".repeat(columns as usize))?;
    for row in 0..rows {
        let (mut rooms, mut below) = (String::from("|"), String::from("+"));
        for column in 0..columns {
            let here = at(row, column);
            let symbol = here.and_then(|vertex| mark(graph, vertex)).unwrap_or(' ');
            rooms.extend([
                ' ',
                symbol,
                ' ',
                if is_open(here, at(row, column + 1)) { ' ' } else { '|' },
            ]);
            below.push_str(if is_open(here, at(row + 1, column)) { "   +" } else { "---+" });
        }
        writeln!(f, "{rooms}\n{below}")?;
    }
    Ok(())
}

/// Vertices are numbered from 1, and a comment gives each name that is not that number.
fn write_dimacs(f: &mut fmt::Formatter<'_>, graph: &Graph) -> fmt::Result {
    for vertex in graph.vertices() {
        let (number, name) = (vertex.0 + 1, graph.name(vertex).to_string());
        if name != number.to_string() {
            writeln!(f, "c {number} is {}", printable(&name))?;
        }
    }
    writeln!(f, "p edge {} {}", graph.vertex_count(), graph.edge_count())?;
    graph.edges().try_for_each(|[a, b]| writeln!(f, "e {} {}", a.0 + 1, b.0 + 1))
}
