//! [`Floor`]: the way from a maze to the engine's graph, and back.

use tempter_engine::{self as engine, Decision, Point, Vertex};

use crate::answer::{Answer, Undecided, Verdict};
use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Maze, Walk};

/// The floor cells of a maze in reading order. The k-th is vertex k.
pub(crate) struct Floor(pub Vec<Cell>);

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
        // The vertex of each column's last cell, if that is floor.
        let mut latest = vec![None; maze.columns() as usize];
        for cell in maze.cells() {
            pace.spend(2)?;
            let (column, here) =
                (cell.column as usize, maze.is_floor(cell).then(|| Vertex::new(cells.len())));
            if let Some(here) = here {
                let left = column.checked_sub(1).and_then(|left| latest[left]);
                edges.extend(
                    [latest[column], left].into_iter().flatten().map(|there| [there, here]),
                );
                cells.push(cell);
            }
            latest[column] = here;
        }
        let points = cells.iter().map(|&Cell { row, column }| Point { row, column }).collect();
        let floor = Self(cells);
        let [start, door] = [maze.start(), maze.door()].map(|end| floor.vertex(end));
        Ok((floor, engine::Graph::new(count, edges, start, door).with_points(points)))
    }

    fn vertex(&self, cell: Cell) -> Vertex {
        Vertex::new(self.0.partition_point(|&earlier| earlier < cell))
    }

    /// The vertices of `walk`, which must keep to this floor.
    pub fn path(&self, maze: &Maze, walk: &Walk) -> Vec<Vertex> {
        // A neighbour is at most one row's cells away, which is quicker to search than all.
        let (mut at, row) = (self.vertex(maze.start()).index(), maze.columns() as usize);
        let vertex = |cell| {
            let near = at.saturating_sub(row)..self.0.len().min(at + row);
            at = near.start + self.0[near].partition_point(|&earlier| earlier < cell);
            Vertex::new(at)
        };
        walk.cells(maze).map(vertex).collect()
    }

    /// Hands the engine's `path` to the verifier.
    pub fn walk(&self, case: &Case, path: &[Vertex]) -> Result<Walk, SolveError> {
        Ok(Walk::through(case, path.iter().map(|&vertex| self.0[vertex]))?)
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
