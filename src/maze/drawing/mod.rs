//! A maze as a picture for the terminal, or as SVG.

mod labels;
mod svg;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::{Either, Itertools};

use super::{Cell, Graph, Maze, Walk};

/// Displays a maze, a line for each row, with a walk drawn through it:
///
/// ```text
/// S─┐ X .
/// . └───D
/// ```
///
/// A cell shows its arrow. A required place shows the number k if it must be the walk's k-th cell, its
/// rank if it is one of an order, in brackets if there are both kinds, and otherwise `*`.
#[derive(Clone, Copy, Debug, derive_more::Display)]
#[display("{}", self.picture())]
pub struct Drawing<'a> {
    grid: Either<&'a Maze, &'a Graph>,
    walk: Option<&'a Walk>,
    shaded: &'a [Cell],
}

impl<'a> Drawing<'a> {
    /// A drawing of `maze`, and of a walk that was verified in it.
    pub fn new(maze: &'a Maze, walk: Option<&'a Walk>) -> Self {
        Self { grid: Either::Left(maze), walk, shaded: &[] }
    }

    /// As [`new`](Self::new), for a grid with any ends. A free end is marked where the walk has it.
    /// `None` if `graph` is no grid.
    pub fn of(graph: &'a Graph, walk: Option<&'a Walk>) -> Option<Self> {
        graph.size().map(|_| Self { grid: Either::Right(graph), walk, shaded: &[] })
    }

    /// Shades some cells, such as those of an [`Explanation`](crate::Explanation).
    ///
    /// ```
    /// use tempter::{Cell, Drawing};
    ///
    /// let (maze, cells) = ("S..D".parse()?, [Cell::new(0, 0), Cell::new(0, 2)]);
    /// assert_eq!(Drawing::new(&maze, None).shading(&cells).to_string(), "S▒. ▒▒D\n");
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn shading(self, cells: &'a [Cell]) -> Self {
        Self { shaded: cells, ..self }
    }

    /// The drawing as an SVG document, under a `caption` that may be empty. It follows the
    /// viewer's light or dark theme.
    ///
    /// ```
    /// let svg = tempter::Drawing::new(&"S.# ..D".parse()?, None).svg("A small yard");
    /// assert!(svg.starts_with("<svg ") && svg.contains(">A small yard<"));
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn svg(&self, caption: &str) -> String {
        let mut svg = String::new();
        self.picture().write_svg(&mut svg, caption).expect("a string takes any text");
        svg
    }

    /// The grid alone, as a file that tempter reads: a character for each cell, or rooms if there
    /// are thin walls. Arrows and numbers are read with the options of those names. A rule that no grid
    /// can state leaves a symbol that the reader refuses, such as `*`.
    ///
    /// ```
    /// assert_eq!(tempter::Drawing::new(&"S.# ..D".parse()?, None).to_input(), "S.X\n..D\n");
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn to_input(&self) -> String {
        let picture = Self { walk: None, shaded: &[], ..*self }.picture();
        let text = picture.to_string();
        let is_spaced =
            picture.graph.has_thin_walls() || picture.graph.has_visits() || picture.width() > 1;
        if is_spaced { text } else { text.replace(' ', "") }
    }

    fn picture(&self) -> Picture<'a> {
        let graph = self.grid.either(|maze| Cow::Owned(maze.clone().into()), Cow::Borrowed);
        // A walk of some other maze ends where it leaves the floor.
        let walk = self.walk.filter(|walk| walk.try_moves().is_some());
        let vertices = walk.iter().flat_map(|walk| walk.vertices(&graph)).collect_vec();
        let trail = vertices.iter().filter_map(|&vertex| graph.cell(vertex)).collect();
        let mut is_shaded = vec![false; graph.vertex_bound()];
        for vertex in self.shaded.iter().filter_map(|&cell| graph.vertex_at(cell)) {
            is_shaded[vertex.index()] = true;
        }
        Picture { labels: labels::labels(&graph, &vertices), trail, is_shaded, graph }
    }
}

/// What a drawing shows, worked out once for the text and the SVG.
struct Picture<'a> {
    graph: Cow<'a, Graph>,
    /// The cells of the walk; none if there is no walk.
    trail: Vec<Cell>,
    labels: BTreeMap<Cell, String>,
    /// For each vertex.
    is_shaded: Vec<bool>,
}

impl Picture<'_> {
    fn floor(&self) -> &Maze {
        self.graph.floor().expect("only a grid has a drawing")
    }

    /// The characters of the longest label.
    fn width(&self) -> usize {
        self.labels.values().map(String::len).max().unwrap_or(1)
    }

    fn is_shaded(&self, cell: Cell) -> bool {
        self.graph.vertex_at(cell).is_some_and(|vertex| self.is_shaded[vertex.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Move::{Down, Left, Right, Up};
    use crate::maze::{Case, Door, Ends, Start, Vertex, Visits};

    #[test]
    fn draws_every_kind_of_turn() {
        let case: Case = "3 4 9 S... .X.. ...D".parse().unwrap();
        let moves = vec![Down, Down, Right, Right, Up, Up, Right, Down, Down];
        let walk = Walk::verify(&case, moves).unwrap();
        let drawing = Drawing::new(&case.maze, Some(&walk));
        assert_eq!(drawing.to_string(), "S . ┌─┐\n│ X │ │\n└───┘ D\n");
    }

    #[test]
    fn joins_the_ends_to_a_walk_that_runs_leftwards() {
        let case: Case = "1 3 2 D.S".parse().unwrap();
        let walk = Walk::verify(&case, vec![Left, Left]).unwrap();
        assert_eq!(Drawing::new(&case.maze, Some(&walk)).to_string(), "D───S\n");
        assert_eq!(Drawing::new(&case.maze, None).to_string(), "D . S\n");
    }

    #[test]
    fn marks_every_kind_of_end() {
        let drawn = |start, door, walk| {
            let graph = Graph::grid(2, 3, |_| true).unwrap();
            let graph = graph.with_ends(Ends { start, door }).unwrap();
            let walk = Walk::read(&graph, None, walk).ok();
            let drawing = Drawing::of(&graph, walk.as_ref()).unwrap();
            let (svg, text) = (drawing.svg(""), drawing.to_string());
            assert_eq!(svg.matches(">D<").count(), text.matches('D').count());
            text
        };
        let doors = Door::OneOf(vec![Vertex(2), Vertex(3)]);
        assert_eq!(drawn(Start::Any, Door::Any, "1,0 RUR"), ". ┌─D\nS─┘ .\n");
        assert_eq!(drawn(Start::Any, Door::Any, ""), ". . .\n. . .\n");
        assert_eq!(drawn(Start::At(Vertex(0)), doors, "RR"), "S───D\nD . .\n");
        assert_eq!(drawn(Start::At(Vertex(1)), Door::Tour, "RDLU"), ". S─┐\n. └─┘\n");
    }

    #[test]
    fn every_rule_is_drawn() {
        let arrow = |cell| (cell == Cell::new(0, 1)).then_some(Right);
        let (via, at) = (vec![Vertex(1), Vertex(4)], vec![(10, Vertex(6))]);
        let visits = Visits { via, in_order: true, at, edges: vec![[Vertex(7), Vertex(8)]] };
        let graph = Graph::grid(4, 3, |_| true).unwrap().with_arrows(arrow);
        assert_eq!(Drawing::of(&graph, None).unwrap().to_input(), ".>.\n...\n...\n...\n");
        let graph = graph.with_visits(visits).unwrap();
        let walk = Walk::read(&graph, None, "0,0 RRDLDRDLLU").unwrap();
        let drawing = Drawing::of(&graph, Some(&walk)).unwrap();
        let rows = ["   S─(1)>────┐", "   .  (2)────┘", " D11    *────*", "   └─────────┘\n"];
        assert_eq!(drawing.to_string(), rows.join("\n"));
        assert!([">(1)→<", ">D11<", ">*<"].iter().all(|label| drawing.svg("").contains(label)));
    }

    #[test]
    fn thin_walls_stand_between_rooms() {
        let graph = Graph::from("SD ..".parse::<Maze>().unwrap())
            .with_thin_walls(|_, to| to == Cell::new(0, 1));
        let walk = Walk::read(&graph, None, "DRU").unwrap();
        let drawing = Drawing::of(&graph, Some(&walk)).unwrap();
        assert_eq!(drawing.to_string(), "+---+---+\n| S | D |\n+ │ + │ +\n| └───┘ |\n+---+---+\n");
        assert!(drawing.svg("").contains(r#"d="M0 0h2v2h-2zM1 0v1""#));
    }
}
