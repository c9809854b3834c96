//! A [`Statement`] and its T as the comments of an exported formula. `docs/sat.md` lists them.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Shape, StatedObjective, Statement};
use crate::maze::{Graph, Link, Move, Vertex};

/// Some proof checkers fail on a long comment, so a wider row or a longer name takes several lines.
const CELLS_PER_LINE: usize = 160;
const NAME_CHARACTERS_PER_LINE: usize = 25;

/// The keywords that each version added.
const KEYWORDS: [&[&str]; Statement::NEWEST as usize] = [
    &["case", "maze"],
    &["wall", "graph", "numbered", "name", "link", "start", "door"],
    &["one-way", "via", "in-order", "at", "via-edge", "heaviest", "lightest", "weight"],
];

impl Statement {
    /// Writes each comment after `mark`. Without `steps`, the question is for the longest walk.
    pub fn write_comments(
        &self,
        out: &mut dyn Write,
        mark: char,
        steps: Option<u64>,
    ) -> io::Result<()> {
        let steps = steps.map_or("longest".into(), |steps| steps.to_string());
        let mut rules = self.rules(|place| place.to_string());
        let write_pairs = |out: &mut dyn Write, keyword, pairs: &[[Vertex; 2]]| {
            let mut places = pairs.iter().map(|pair| pair.map(|end| self.shape.place(end)));
            places.try_for_each(|[a, b]| writeln!(out, "{mark} {keyword} {a} {b}"))
        };
        match self.shape {
            Shape::Grid { rows, columns, ref cells, ref thin_walls } => {
                writeln!(out, "{mark} case {rows} {columns} {steps}")?;
                let mut cells = cells.clone().into_bytes();
                // Version 1 has no rules: it marks both ends among the cells.
                if let (1, Some(start)) = (self.version(), self.start) {
                    (cells[start.index()], cells[self.doors[0].index()]) = (b'S', b'D');
                    rules.clear();
                }
                for part in cells.chunks(columns as usize).flat_map(|it| it.chunks(CELLS_PER_LINE))
                {
                    writeln!(out, "{mark} maze {}", part.escape_ascii())?;
                }
                write_pairs(out, "wall", thin_walls)?;
            }
            Shape::Graph { vertices, ref edges, ref arcs } => {
                writeln!(out, "{mark} graph {vertices} {steps}")?;
                if let Some(first) = self.numbered {
                    writeln!(out, "{mark} numbered {first}")?;
                }
                // As JSON, so that no name can end its line. An empty name has a line too.
                for (vertex, name) in self.names.iter().enumerate() {
                    let characters = name.chars().collect_vec();
                    for part in characters.chunks(NAME_CHARACTERS_PER_LINE).pad_using(1, |_| &[]) {
                        let quoted = serde_json::Value::from(String::from_iter(part));
                        writeln!(out, "{mark} name {vertex} {quoted}")?;
                    }
                }
                write_pairs(out, "link", edges)?;
                write_pairs(out, "one-way", arcs)?;
            }
        }
        if let Some(StatedObjective { is_lightest, steps, weights }) = &self.objective {
            let aim = if *is_lightest { "lightest" } else { "heaviest" };
            writeln!(out, "{mark} {aim} {} {}", steps.start(), steps.end())?;
            for (link, weight) in weights {
                let [from, to] = [link.from, link.to].map(|end| self.shape.place(end));
                writeln!(out, "{mark} weight {from} {to} {weight}")?;
            }
        }
        rules.iter().try_for_each(|(keyword, values)| {
            let values = String::from_iter(values.iter().map(|value| format!(" {value}")));
            writeln!(out, "{mark} {keyword}{values}")
        })
    }
}

/// Reads the comments back, a line at a time.
pub(crate) struct StatementReader {
    /// The version that the file claims.
    pub version: u8,
    /// With its T, from the `case` or `graph` comment on.
    stated: Option<(Statement, Option<u64>)>,
    /// How often each end was given. One that is missing is damage, and not a free end.
    starts: usize,
    doors: usize,
}

impl StatementReader {
    pub fn new(version: u8) -> Self {
        Self { version, stated: None, starts: 0, doors: 0 }
    }

    /// Takes a comment `line`, whose `words` lack the mark. `None` if the values do not suit the
    /// keyword. Other comments are for people, and so are the keywords of a later version.
    pub fn add(&mut self, words: &[&str], line: &str) -> Option<()> {
        let mut known = KEYWORDS[..self.version.into()].iter().copied().flatten();
        let (shape, steps) = match *words {
            _ if !known.any(|keyword| words.first() == Some(keyword)) => return Some(()),
            ["case", rows, columns, steps] => {
                let (rows, columns) = (rows.parse().ok()?, columns.parse().ok()?);
                (Shape::Grid { rows, columns, cells: String::new(), thin_walls: Vec::new() }, steps)
            }
            ["graph", vertices, steps] => {
                let vertices = vertices.parse().ok()?;
                (Shape::Graph { vertices, edges: Vec::new(), arcs: Vec::new() }, steps)
            }
            _ => return self.add_detail(words, line),
        };
        let steps = if steps == "longest" { None } else { Some(steps.parse().ok()?) };
        // A second question is damage.
        self.stated.replace((Statement::bare(shape), steps)).is_none().then_some(())
    }

    fn add_detail(&mut self, words: &[&str], line: &str) -> Option<()> {
        let Some((statement, _)) = &mut self.stated else { return Some(()) };
        let vertex = |place| statement.shape.vertex(place);
        let pair = match *words {
            [_, a, b] | ["weight", a, b, _] => vertex(a).zip(vertex(b)),
            _ => None,
        };
        match (words, &mut statement.shape) {
            (["maze", symbols], Shape::Grid { cells, .. }) => {
                for symbol in symbols.chars() {
                    match symbol {
                        'S' => statement.start = Some(Vertex(cells.len() as u32)),
                        'D' => statement.doors.push(Vertex(cells.len() as u32)),
                        '.' | 'X' => {}
                        _ => _ = Move::of_arrow(symbol)?,
                    }
                    cells.push(if matches!(symbol, 'S' | 'D') { '.' } else { symbol });
                }
                self.starts += symbols.matches('S').count();
                self.doors += symbols.matches('D').count();
            }
            (["wall", ..], Shape::Grid { thin_walls: pairs, .. })
            | (["link", ..], Shape::Graph { edges: pairs, .. })
            | (["one-way", ..], Shape::Graph { arcs: pairs, .. }) => pairs.push(pair?.into()),
            (&[aim @ ("heaviest" | "lightest"), least, most], _) => {
                let (is_lightest, steps) =
                    (aim == "lightest", least.parse().ok()?..=most.parse().ok()?);
                statement.objective =
                    Some(StatedObjective { is_lightest, steps, weights: Vec::new() });
            }
            (["weight", _, _, weight], _) => {
                let link = pair.map(|(from, to)| Link::arc(from, to))?;
                statement.objective.as_mut()?.weights.push((link, weight.parse().ok()?));
            }
            (["numbered", first], _) => statement.numbered = Some(first.parse().ok()?),
            (["name", vertex, ..], _) => {
                let part: String = serde_json::from_str(&line[line.find('"')?..]).ok()?;
                match statement.names.len().checked_sub(vertex.parse().ok()?)? {
                    0 => statement.names.push(part),
                    1 => statement.names.last_mut()?.push_str(&part),
                    _ => return None,
                }
            }
            _ => {
                self.starts += usize::from(words[0] == "start");
                self.doors += usize::from(words[0] == "door");
                statement.add_rule(words)?;
            }
        }
        Some(())
    }

    /// The graph and its T. `None` if the comments do not add up to a question of their version.
    pub fn finish(self) -> Option<(Graph, Option<u64>)> {
        let (statement, steps) = self.stated?;
        let has_ends = self.starts == 1 && self.doors == statement.doors.len().max(1);
        (has_ends && statement.version() <= self.version)
            .then_some((statement.graph().ok()?, steps))
    }
}
