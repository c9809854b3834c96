//! A maze as a picture for the terminal, or as SVG.

mod svg;

use std::fmt::{self, Write};

use itertools::{Either, Itertools};
use rustc_hash::FxHashMap;

use super::{Cell, Door, Graph, Maze, Move, Walk};
use svg::Svg;

/// Displays a maze, a line for each row, with a walk drawn through it:
///
/// ```text
/// S─┐ X .
/// . └───D
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    maze: &'a Maze,
    /// If there is one, it has the ends and the thin walls, and `maze` is only its floor.
    graph: Option<&'a Graph>,
    walk: Option<&'a Walk>,
    shaded: &'a [Cell],
}

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const SHADE: char = '▒';

impl<'a> Drawing<'a> {
    /// A drawing of `maze`, and of a walk that was verified in it.
    pub fn new(maze: &'a Maze, walk: Option<&'a Walk>) -> Self {
        Self { maze, graph: None, walk, shaded: &[] }
    }

    /// As [`new`](Self::new), for a grid with any ends. A free end is marked where the walk has it.
    /// `None` if `graph` is no grid.
    pub fn of(graph: &'a Graph, walk: Option<&'a Walk>) -> Option<Self> {
        Some(Self { graph: Some(graph), ..Self::new(graph.floor()?, walk) })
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
        let (maze, trail, is_shaded) = (self.maze, self.trail().collect(), self.is_shaded());
        let (marks, thin_walls) = (self.marks(), self.thin_walls().collect());
        Svg { maze, trail, marks, thin_walls, is_shaded, caption }.to_string()
    }

    /// The cells of the walk. A walk of some other maze ends where it leaves the floor.
    fn trail(&self) -> impl Iterator<Item = Cell> {
        let cells = self.walk.into_iter().flat_map(|walk| match self.graph {
            Some(graph) => Either::Left(walk.vertices(graph).filter_map(|at| graph.cell(at))),
            None => Either::Right(walk.cells(self.maze)),
        });
        cells.take_while(|&cell| self.maze.is_floor(cell))
    }

    /// Where `S` and each `D` stand.
    fn marks(&self) -> Vec<(char, Cell)> {
        let Some(graph) = self.graph else {
            return vec![('S', self.maze.start()), ('D', self.maze.door())];
        };
        let ends = graph.ends();
        let start = ends.fixed_start().and_then(|at| graph.cell(at)).or(self.trail().next());
        let last = (ends.door == Door::Any).then(|| self.trail().last()).flatten();
        let doors = ends.doors().iter().filter_map(|&door| graph.cell(door)).chain(last);
        start.map(|cell| ('S', cell)).into_iter().chain(doors.map(|cell| ('D', cell))).collect()
    }

    /// Each thin wall, as the cell above it or left of it and the move that it bars.
    fn thin_walls(&self) -> impl Iterator<Item = (Cell, Move)> {
        let cells = self.graph.filter(|graph| graph.has_thin_walls()).map(|_| self.maze.cells());
        let sides = cells.into_iter().flatten().cartesian_product([Move::Right, Move::Down]);
        sides.filter(|&(cell, step)| {
            self.maze.is_floor(cell)
                && self.maze.is_floor(step.from(cell))
                && !self.is_open(cell, step)
        })
    }

    fn is_open(&self, cell: Cell, step: Move) -> bool {
        self.graph.is_some_and(|graph| {
            let ends = graph.vertex_at(cell).zip(graph.vertex_at(step.from(cell)));
            ends.is_some_and(|(from, to)| graph.has_edge(from, to))
        })
    }

    fn is_shaded(&self) -> Vec<bool> {
        let mut is_shaded = vec![false; self.maze.rows() as usize * self.maze.stride()];
        for &cell in self.shaded.iter().filter(|&&cell| self.maze.is_floor(cell)) {
            is_shaded[self.maze.bit(cell)] = true;
        }
        is_shaded
    }

    /// For each cell, the sides through which the walk passes.
    fn sides(&self) -> Vec<u8> {
        let maze = self.maze;
        let mut sides = vec![0; maze.rows() as usize * maze.stride()];
        let moves = self.walk.map_or(&[][..], Walk::moves);
        for (step, (here, next)) in moves.iter().zip(self.trail().tuple_windows()) {
            let (exit, entry) = match step {
                Move::Up => (UP, DOWN),
                Move::Down => (DOWN, UP),
                Move::Left => (LEFT, RIGHT),
                Move::Right => (RIGHT, LEFT),
            };
            sides[maze.bit(here)] |= exit;
            sides[maze.bit(next)] |= entry;
        }
        sides
    }
}

/// The line that joins two sides of a cell.
fn line(sides: u8) -> Option<char> {
    const LINES: [(u8, char); 6] = [
        (UP | DOWN, '│'),
        (LEFT | RIGHT, '─'),
        (DOWN | RIGHT, '┌'),
        (DOWN | LEFT, '┐'),
        (UP | RIGHT, '└'),
        (UP | LEFT, '┘'),
    ];
    LINES.iter().find(|&&(joined, _)| joined == sides).map(|&(_, line)| line)
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sides, is_shaded) = (self.sides(), self.is_shaded());
        let marks: FxHashMap<_, _> =
            self.marks().into_iter().map(|(mark, at)| (at, mark)).collect();
        let look = |cell: Cell| {
            let (sides, is_shaded) = (sides[self.maze.bit(cell)], is_shaded[self.maze.bit(cell)]);
            let symbol = marks.get(&cell).copied().or(line(sides)).unwrap_or(match cell {
                _ if is_shaded => SHADE,
                _ if self.maze.is_floor(cell) => '.',
                _ => 'X',
            });
            Look { symbol, sides, is_shaded }
        };
        if self.graph.is_some_and(Graph::has_thin_walls) {
            return self.write_rooms(f, look);
        }
        for cell in self.maze.cells() {
            let Look { symbol, sides, is_shaded } = look(cell);
            let ends_row = cell.column + 1 == self.maze.columns();
            f.write_char(symbol)?;
            match sides & RIGHT {
                0 if is_shaded => f.write_char(SHADE)?,
                0 if ends_row => {}
                0 => f.write_char(' ')?,
                _ => f.write_char('─')?,
            }
            if ends_row {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

/// What the text shows of a cell.
struct Look {
    symbol: char,
    sides: u8,
    is_shaded: bool,
}

impl Drawing<'_> {
    /// Each cell as a room, with `+---+` and `|` for its walls.
    fn write_rooms(&self, f: &mut fmt::Formatter<'_>, look: impl Fn(Cell) -> Look) -> fmt::Result {
        let columns = self.maze.columns();
        writeln!(f, "+{}", "---+".repeat(columns as usize))?;
        for row in 0..self.maze.rows() {
            let (mut rooms, mut below) = (String::from("|"), String::from("+"));
            for cell in (0..columns).map(|column| Cell::new(row, column)) {
                let Look { symbol, sides, is_shaded } = look(cell);
                let blank = if is_shaded { SHADE } else { ' ' };
                let way = |side, blank| if sides & side == 0 { blank } else { '─' };
                let right = way(RIGHT, if self.is_open(cell, Move::Right) { ' ' } else { '|' });
                rooms.extend([way(LEFT, blank), symbol, way(RIGHT, blank), right]);
                below.push_str(match sides & DOWN {
                    0 if self.is_open(cell, Move::Down) => "   +",
                    0 => "---+",
                    _ => " │ +",
                });
            }
            writeln!(f, "{rooms}\n{below}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Case, Ends, Start, Vertex};
    use Move::{Down, Left, Right, Up};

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
            let graph =
                Graph::grid(2, 3, |_| true).unwrap().with_ends(Ends { start, door }).unwrap();
            let walk = Walk::read(&graph, None, walk).ok();
            let drawing = Drawing::of(&graph, walk.as_ref()).unwrap();
            assert_eq!(
                drawing.svg("").matches(">D<").count(),
                drawing.to_string().matches('D').count()
            );
            drawing.to_string()
        };
        let doors = Door::OneOf(vec![Vertex(2), Vertex(3)]);
        assert_eq!(drawn(Start::Any, Door::Any, "1,0 RUR"), ". ┌─D\nS─┘ .\n");
        assert_eq!(drawn(Start::Any, Door::Any, ""), ". . .\n. . .\n");
        assert_eq!(drawn(Start::At(Vertex(0)), doors, "RR"), "S───D\nD . .\n");
        assert_eq!(drawn(Start::At(Vertex(1)), Door::Tour, "RDLU"), ". S─┐\n. └─┘\n");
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
