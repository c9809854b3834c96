//! [`Statement`]: the one way to write down a graph and what is asked of a walk in it.
//!
//! Serde spells it for results, pickles and the child process of `bench`. [`comments`] spells it
//! for exported formulas, and a reproduction takes its options from [`Statement::rules`].
//!
//! A new rule is a field that serde skips while it is unused, so that other questions keep their
//! bytes and digests. It is set in `unnamed`, applied in `graph`, spelt in `rules`, read back in
//! `add_rule`, and given a `version`, under which [`comments`] lists its keyword.

mod comments;
mod place;

use std::ops::{Not, RangeInclusive};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::graph::Names;
use super::{
    Cell, Door, Ends, Graph, GraphError, Link, Move, Objective, Start, Vertex, Visits, Weight,
};
pub(crate) use comments::StatementReader;
pub(crate) use place::Place;

/// A field that this release does not know is an error, since to ignore it would be to ask another
/// question.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Statement {
    shape: Shape,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// Without names, the vertices go by the numbers from this one on, or else from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    numbered: Option<u32>,
    start: Option<Vertex>,
    /// Empty for a free end, and for a tour.
    doors: Vec<Vertex>,
    tour: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    via: Vec<Vertex>,
    #[serde(default, skip_serializing_if = "Not::not")]
    in_order: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    at: Vec<(u64, Vertex)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    via_edges: Vec<[Vertex; 2]>,
    /// Only a formula has one.
    #[serde(skip)]
    objective: Option<StatedObjective>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct StatedObjective {
    is_lightest: bool,
    steps: RangeInclusive<u64>,
    /// One for each move.
    weights: Vec<(Link, Weight)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Shape {
    /// `cells` has a `.`, an `X` or an arrow for each, in reading order.
    Grid { rows: u32, columns: u32, cells: String, thin_walls: Vec<[Vertex; 2]> },
    Graph {
        vertices: u32,
        edges: Vec<[Vertex; 2]>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        arcs: Vec<[Vertex; 2]>,
    },
}

impl Statement {
    /// The highest [`version`](Self::version).
    pub const NEWEST: u8 = 3;

    pub fn of(graph: &Graph) -> Self {
        let mut statement = Self::unnamed(graph);
        match graph.names() {
            Some(&Names::From(first)) => statement.numbered = Some(first),
            Some(Names::Listed(list)) => statement.names = list.all().map(String::from).collect(),
            None => {}
        }
        statement
    }

    /// All but the names, which no answer depends on.
    pub fn unnamed(graph: &Graph) -> Self {
        let shape = match graph.as_grid() {
            Some(grid) => {
                let (rows, columns) = (grid.floor.rows(), grid.floor.columns());
                let symbol = |vertex| graph.arrow(vertex).map_or('.', Move::arrow);
                let cells = grid.floor.cells().map(|it| graph.vertex_at(it).map_or('X', symbol));
                let walls = graph.thin_walls().map(|wall| wall.map(|cell| grid.vertex(cell)));
                Shape::Grid { rows, columns, cells: cells.collect(), thin_walls: walls.collect() }
            }
            None => {
                let [edges, arcs] = [false, true].map(|is_one_way| {
                    let links = graph.links().filter(|link| link.is_one_way == is_one_way);
                    links.map(|link| [link.from, link.to]).collect()
                });
                Shape::Graph { vertices: graph.vertex_count() as u32, edges, arcs }
            }
        };
        let objective = graph.weights().map(|weights| {
            let weigh = |[a, b]: [_; 2]| (Link::arc(a, b), weights.total(graph.gain(a, b)));
            let (is_lightest, steps) = (weights.is_lightest, weights.steps.clone());
            StatedObjective { is_lightest, steps, weights: graph.moves().map(weigh).collect() }
        });
        let ends = graph.ends();
        let (start, doors, tour) = (ends.fixed_start(), ends.doors().to_vec(), ends.is_tour());
        let Visits { via, in_order, at, edges: via_edges } = graph.visits().clone();
        Self { start, doors, tour, via, in_order, at, via_edges, objective, ..Self::bare(shape) }
    }

    /// With no names and no rules.
    fn bare(shape: Shape) -> Self {
        let (names, numbered, start, doors, tour, via, in_order, at, via_edges, objective) =
            Default::default();
        Self { shape, names, numbered, start, doors, tour, via, in_order, at, via_edges, objective }
    }

    pub fn graph(&self) -> Result<Graph, GraphError> {
        let graph = match self.shape {
            Shape::Grid { rows, columns, ref cells, ref thin_walls } => {
                if cells.len() as u64 != u64::from(rows) * u64::from(columns) {
                    return Err(GraphError::Damaged);
                }
                let walls = FxHashSet::from_iter(thin_walls);
                let vertex = |cell: Cell| Vertex(cell.row * columns + cell.column);
                let symbol = |cell| char::from(cells.as_bytes()[vertex(cell).index()]);
                let arrow = |cell| Move::of_arrow(symbol(cell));
                let grid =
                    Graph::grid(rows, columns, |it| symbol(it) == '.' || arrow(it).is_some())?;
                let grid = grid.with_arrows(arrow);
                match walls.is_empty() {
                    true => grid,
                    false => grid.with_thin_walls(|a, b| walls.contains(&[a, b].map(vertex))),
                }
            }
            Shape::Graph { vertices, ref edges, ref arcs } => {
                let edges = edges.iter().map(|&[a, b]| Link::edge(a, b));
                let arcs = arcs.iter().map(|&[a, b]| Link::arc(a, b));
                Graph::from_links(vertices, &Vec::from_iter(edges.chain(arcs)))?
            }
        };
        let graph = match self.names[..] {
            [] => graph.numbered_from(self.numbered.unwrap_or(0)),
            _ => graph.named(&self.names)?,
        };
        let start = self.start.map_or(Start::Any, Start::At);
        let door = match (self.tour, &self.doors[..]) {
            (true, []) => Door::Tour,
            (true, _) => return Err(GraphError::Damaged),
            (false, []) => Door::Any,
            (false, doors) => Door::OneOf(doors.to_vec()),
        };
        let (via, at, edges) = (self.via.clone(), self.at.clone(), self.via_edges.clone());
        let visits = Visits { via, in_order: self.in_order, at, edges };
        let graph = graph.with_ends(Ends { start, door })?.with_visits(visits)?;
        let Some(StatedObjective { is_lightest, steps, weights }) = &self.objective else {
            return Ok(graph);
        };
        Ok(Objective::new(&graph, weights, *is_lightest)?.with_steps(steps.clone()).graph)
    }

    /// The lowest version of a file that can hold it: 1 for a plain maze, 3 for a graph with direction,
    /// required places or weights, and 2 for any other.
    pub fn version(&self) -> u8 {
        let has_visits = self.via.len() + self.at.len() + self.via_edges.len() > 0;
        match (&self.shape, self.start, &self.doors[..]) {
            _ if has_visits || self.objective.is_some() => 3,
            (Shape::Graph { arcs, .. }, ..) if !arcs.is_empty() => 3,
            (Shape::Grid { cells, .. }, ..) if cells.contains(Move::ALL.map(Move::arrow)) => 3,
            (Shape::Grid { thin_walls, .. }, Some(_), [_]) if thin_walls.is_empty() => 1,
            _ => 2,
        }
    }

    /// What is asked of a walk, as keywords with their values, if any. Each is a comment of a formula, and
    /// an option of a reproduction. `place` spells a vertex.
    pub fn rules(&self, place: impl Fn(Place) -> String) -> Vec<(&'static str, Vec<String>)> {
        let place = |vertex| place(self.shape.place(vertex));
        let mut rules = vec![("start", vec![self.start.map_or("any".into(), place)])];
        rules.extend(self.doors.iter().map(|&door| ("door", vec![place(door)])));
        if self.doors.is_empty() {
            rules.push(("door", vec![if self.tour { "tour" } else { "any" }.into()]));
        }
        rules.extend(self.via.iter().map(|&via| ("via", vec![place(via)])));
        rules.extend(self.in_order.then_some(("in-order", Vec::new())));
        let timed = |&(time, at): &(u64, _)| ("at", vec![format!("{time}={}", place(at))]);
        rules.extend(self.at.iter().map(timed));
        rules.extend(self.via_edges.iter().map(|edge| ("via-edge", edge.map(place).into())));
        rules
    }

    /// Reads one of the [`rules`](Self::rules) back. `None` if the words are not such a rule.
    fn add_rule(&mut self, words: &[&str]) -> Option<()> {
        let vertex = |place| self.shape.vertex(place);
        match *words {
            ["start" | "door", "any"] => {}
            ["start", place] => self.start = Some(vertex(place)?),
            ["door", "tour"] => self.tour = true,
            ["door", place] => self.doors.push(vertex(place)?),
            ["via", place] => self.via.push(vertex(place)?),
            ["in-order"] => self.in_order = true,
            ["at", value] => {
                let (time, place) = value.split_once('=')?;
                self.at.push((time.parse().ok()?, vertex(place)?));
            }
            ["via-edge", a, b] => self.via_edges.push([vertex(a)?, vertex(b)?]),
            _ => return None,
        }
        Some(())
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Statement::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Statement::deserialize(deserializer)?.graph().map_err(de::Error::custom)
    }
}

impl Shape {
    fn place(&self, Vertex(at): Vertex) -> Place {
        match *self {
            Self::Grid { columns, .. } => Place::Cell(Cell::new(at / columns, at % columns)),
            Self::Graph { .. } => Place::Number(at),
        }
    }

    fn vertex(&self, place: &str) -> Option<Vertex> {
        match (self, Place::parse(place)?) {
            (&Self::Grid { columns, .. }, Place::Cell(cell)) if cell.column < columns => {
                cell.row.checked_mul(columns)?.checked_add(cell.column).map(Vertex)
            }
            (Self::Graph { .. }, Place::Number(number)) => Some(Vertex(number)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::all_graphs;

    #[test]
    fn a_graph_is_restored_with_its_edges_names_and_ends() {
        let names = ["7", "8", "9", "", "a b", "\"", "1", "2", "3", "4", "5", "6"];
        for graph in all_graphs(1, 8).take(1000) {
            let named = graph.clone().named(&names[..graph.vertex_count() as usize]);
            for graph in named.into_iter().chain([graph]) {
                let json = serde_json::to_string(&graph).unwrap();
                assert_eq!(serde_json::from_str::<Graph>(&json).unwrap(), graph, "{json}");
                let with_a_later_rule = json.replace("\"tour\":", "\"later\":1,\"tour\":");
                assert!(serde_json::from_str::<Graph>(&with_a_later_rule).is_err());
            }
        }
    }
}
