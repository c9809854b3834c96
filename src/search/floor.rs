//! [`Floor`]: the way from a maze to the engine's graph, and back.

use tempter_engine::{self as engine, Decision, Point, Vertex};

use crate::answer::{Answer, Undecided, Verdict};
use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Maze, Move, Walk};

pub(crate) struct Floor {
    /// The floor cells of a maze in reading order. The k-th is vertex k.
    pub cells: Vec<Cell>,
    /// That k, by [`Maze::bit`].
    numbers: Vec<u32>,
}

impl Floor {
    /// Whether the memory limit has room for the graph of `maze` and the engine's tables on it.
    pub fn fits(maze: &Maze, budget: &Budget) -> bool {
        let cells = maze.floor_count();
        budget.afford(engine::Region::bytes_for(cells, 2 * cells)).is_ok()
    }

    /// The floor, and its graph.
    pub fn of(maze: &Maze, budget: &Budget) -> Result<(Self, engine::Graph), SolveError> {
        if !Self::fits(maze, budget) {
            return Err(crate::Stop::Memory.into());
        }
        let (mut pace, count) = (Pace::new(budget), maze.floor_count() as usize);
        let (mut cells, mut edges) = (Vec::with_capacity(count), Vec::with_capacity(2 * count));
        let mut numbers = maze.table::<u32>();
        let vertex = |numbers: &[u32], cell| Vertex::new(numbers[maze.bit(cell)] as usize);
        for cell in maze.cells() {
            pace.spend(2)?;
            if maze.is_floor(cell) {
                numbers[maze.bit(cell)] = cells.len() as u32;
                for before in [Move::Up.from(cell), Move::Left.from(cell)] {
                    if maze.is_floor(before) {
                        edges.push([vertex(&numbers, before), Vertex::new(cells.len())]);
                    }
                }
                cells.push(cell);
            }
        }
        let points = cells.iter().map(|&Cell { row, column }| Point { row, column }).collect();
        let [start, door] = [maze.start(), maze.door()].map(|end| vertex(&numbers, end));
        let graph = engine::Graph::new(count, edges, start, door).with_points(points);
        Ok((Self { cells, numbers }, graph))
    }

    /// The vertices of `walk`, which must keep to this floor.
    pub fn path(&self, maze: &Maze, walk: &Walk) -> Vec<Vertex> {
        walk.cells(maze).map(|cell| Vertex::new(self.numbers[maze.bit(cell)] as usize)).collect()
    }

    /// Hands the engine's `path` to the verifier.
    pub fn walk(&self, case: &Case, path: &[Vertex]) -> Result<Walk, SolveError> {
        Ok(Walk::through(case, path.iter().map(|&vertex| self.cells[vertex]))?)
    }

    /// The engine's answer, with its walk verified.
    pub fn answer(&self, case: &Case, answer: engine::Answer) -> Result<Answer, SolveError> {
        let verdict = match answer.decision {
            Decision::Yes(path) => Verdict::Yes(self.walk(case, &path)?),
            Decision::No(refutation) => Verdict::No(refutation.into()),
            Decision::Unknown { stop, longest_found, upper_bound } => {
                let [longest_found, upper_bound] =
                    [longest_found, upper_bound].map(|it| it.map(u64::from));
                Verdict::Unknown(Undecided { stop, longest_found, upper_bound })
            }
        };
        let mut verified = Answer::new(answer.method, verdict);
        verified.counters.nodes = answer.nodes;
        Ok(verified)
    }
}
