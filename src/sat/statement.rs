//! The comments that state a formula's question: the maze or graph, its ends and T.
//! `docs/sat.md` lists them.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::legend::{Goal, Place};
use crate::maze::{Cell, Door, Ends, Graph, Move, Start, Vertex};

/// Some proof checkers fail on a long comment, so a wider row or a longer name takes several lines.
const CELLS_PER_LINE: usize = 160;
const NAME_CHARACTERS_PER_LINE: usize = 25;

/// Writes the comments, each after `mark`.
pub(super) fn write(out: &mut impl Write, mark: char, graph: &Graph, goal: Goal) -> io::Result<()> {
    let steps = goal.steps().map_or("longest".into(), |steps| steps.to_string());
    match graph.size() {
        Some((rows, columns)) => {
            writeln!(out, "{mark} case {rows} {columns} {steps}")?;
            write_grid(out, mark, graph, rows, columns)?;
        }
        None => {
            writeln!(out, "{mark} graph {} {steps}", graph.vertex_count())?;
            write_network(out, mark, graph)?;
        }
    }
    if graph.as_maze().is_some() {
        return Ok(());
    }
    let ends = graph.ends();
    match ends.start {
        Start::At(start) => writeln!(out, "{mark} start {}", Place::of(graph, start))?,
        Start::Any => writeln!(out, "{mark} start any")?,
    }
    match ends.door {
        Door::Any => writeln!(out, "{mark} door any"),
        Door::Tour => writeln!(out, "{mark} door tour"),
        _ => (ends.doors().iter())
            .try_for_each(|&door| writeln!(out, "{mark} door {}", Place::of(graph, door))),
    }
}

fn write_grid(
    out: &mut impl Write,
    mark: char,
    graph: &Graph,
    rows: u32,
    columns: u32,
) -> io::Result<()> {
    let symbol = |cell| match graph.as_maze() {
        Some(maze) => maze.symbol(cell),
        None => graph.vertex_at(cell).map_or('X', |_| '.'),
    };
    for row in 0..rows {
        for part in &(0..columns).chunks(CELLS_PER_LINE) {
            let symbols: String = part.map(|column| symbol(Cell::new(row, column))).collect();
            writeln!(out, "{mark} maze {symbols}")?;
        }
    }
    if graph.has_thin_walls() {
        for (vertex, step) in graph.vertices().cartesian_product([Move::Right, Move::Down]) {
            let Some(cell) = graph.cell(vertex) else { continue };
            if graph.vertex_at(step.from(cell)).is_some_and(|next| !graph.has_edge(vertex, next)) {
                writeln!(out, "{mark} wall {cell} {}", step.from(cell))?;
            }
        }
    }
    Ok(())
}

fn write_network(out: &mut impl Write, mark: char, graph: &Graph) -> io::Result<()> {
    let name = |vertex| graph.name(vertex).to_string();
    let numbers_from = |&first: &u32| {
        graph.vertices().all(|at| name(at) == (u64::from(first) + u64::from(at.0)).to_string())
    };
    if let Some(first) = name(Vertex(0)).parse().ok().filter(numbers_from) {
        writeln!(out, "{mark} numbered {first}")?;
    } else {
        // As JSON, so that no name can end its line. An empty name has a line too.
        for vertex in graph.vertices() {
            let characters = name(vertex).chars().collect_vec();
            for part in characters.chunks(NAME_CHARACTERS_PER_LINE).pad_using(1, |_| &[]) {
                let quoted = serde_json::Value::from(String::from_iter(part));
                writeln!(out, "{mark} name {} {quoted}", vertex.0)?;
            }
        }
    }
    graph.edges().try_for_each(|[a, b]| writeln!(out, "{mark} link {} {}", a.0, b.0))
}

/// The comments that have been read so far.
#[derive(Default)]
pub(super) struct Statement {
    goal: Option<Goal>,
    size: Option<(u32, u32)>,
    symbols: Vec<u8>,
    walls: FxHashSet<[Place; 2]>,
    vertex_count: Option<u32>,
    first_number: Option<u32>,
    names: Vec<String>,
    links: Vec<[Vertex; 2]>,
    start: Option<String>,
    doors: Vec<String>,
}

impl Statement {
    /// Takes a comment `line`, whose `words` lack the mark. `None` if the values do not suit the
    /// keyword. Other comments are for people, and so in version 1 are the keywords of version 2.
    pub fn add(&mut self, words: &[&str], line: &str, is_version_1: bool) -> Option<()> {
        let goal = |steps: &str| match steps {
            "longest" => Some(Goal::Longest),
            _ => steps.parse().ok().map(Goal::Steps),
        };
        match *words {
            ["case", rows, columns, steps] => {
                self.size = Some((rows.parse().ok()?, columns.parse().ok()?));
                self.goal = Some(goal(steps)?);
            }
            ["maze", symbols] if symbols.bytes().all(|symbol| b"SDX.".contains(&symbol)) => {
                self.symbols.extend(symbols.bytes());
            }
            ["case" | "maze", ..] => return None,
            _ if is_version_1 => {}
            ["wall", a, b] => _ = self.walls.insert([Place::parse(a)?, Place::parse(b)?]),
            ["graph", count, steps] => {
                (self.vertex_count, self.goal) = (Some(count.parse().ok()?), Some(goal(steps)?));
            }
            ["numbered", first] => self.first_number = Some(first.parse().ok()?),
            ["name", vertex, ..] => {
                let part: String = serde_json::from_str(&line[line.find('"')?..]).ok()?;
                match self.names.len().checked_sub(vertex.parse().ok()?)? {
                    0 => self.names.push(part),
                    1 => self.names.last_mut()?.push_str(&part),
                    _ => return None,
                }
            }
            ["link", a, b] => self.links.push([a.parse().ok()?, b.parse().ok()?].map(Vertex)),
            ["start", place] => self.start = Some(place.into()),
            ["door", place] => self.doors.push(place.into()),
            ["wall" | "graph" | "numbered" | "name" | "link" | "start" | "door", ..] => {
                return None;
            }
            _ => {}
        }
        Some(())
    }

    /// `None` if the comments do not add up to a question.
    pub fn finish(self) -> Option<(Graph, Goal)> {
        let graph = match (self.size, self.vertex_count) {
            (Some((rows, columns)), None) => self.grid(rows, columns)?,
            (None, Some(count)) => {
                let graph = Graph::new(count, self.links.iter().copied()).ok()?;
                match self.first_number {
                    Some(first) => graph.numbered_from(first),
                    None => graph.named(&self.names).ok()?,
                }
            }
            _ => return None,
        };
        let marked = |wanted| {
            let index = self.symbols.iter().positions(|&it| it == wanted).exactly_one().ok()?;
            Some(Vertex(index as u32))
        };
        let vertex = |text: &str| Place::parse(text)?.vertex(&graph);
        let start = match self.start.as_deref() {
            None => Start::At(marked(b'S')?),
            Some("any") => Start::Any,
            Some(place) => Start::At(vertex(place)?),
        };
        let door = match &self.doors[..] {
            [] => Door::At(marked(b'D')?),
            [word] if word == "any" => Door::Any,
            [word] if word == "tour" => Door::Tour,
            places => Door::OneOf(places.iter().map(|place| vertex(place)).collect::<Option<_>>()?),
        };
        Some((graph.with_ends(Ends { start, door }).ok()?, self.goal?))
    }

    fn grid(&self, rows: u32, columns: u32) -> Option<Graph> {
        if u64::from(rows) * u64::from(columns) != self.symbols.len() as u64 {
            return None;
        }
        let mut symbols = self.symbols.iter();
        let grid = Graph::grid(rows, columns, |_| symbols.next() != Some(&b'X')).ok()?;
        Some(match self.walls.is_empty() {
            true => grid,
            false => grid.with_thin_walls(|a, b| self.walls.contains(&[a, b].map(Place::Cell))),
        })
    }
}
