//! [`Plain`]: the graph and the two ends that an encoder is given.

use tempter_encodings as encodings;

use super::encoding::Encoding;
use super::legend::Goal;
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Cell, Graph, Maze, Move, Vertex};
use crate::reduction::Reduction;

/// About what planning a formula holds for each cell, at most.
const PLANNING_BYTES_PER_CELL: u64 = 160;
/// The same for each edge of a graph.
const PLANNING_BYTES_PER_EDGE: u64 = 60;
/// About the fewest clauses that an encoding spends on a cell with three ways out.
const CLAUSES_PER_JUNCTION: u64 = 40;
/// With no more junctions than this, the encoding's own estimate is quick.
const FEW_JUNCTIONS: u64 = 1 << 20;

pub(super) struct Plain {
    pub graph: encodings::Graph,
    pub ends: [encodings::Vertex; 2],
    /// The user's vertex for each of these. `None` for one that the reduction added.
    pub origins: Vec<Option<Vertex>>,
    /// A path has this many more edges than its walk.
    pub shift: u64,
    /// Why there is no walk, where the encoder would give a reason that is not true of the graph.
    pub excuse: Option<String>,
}

impl Plain {
    pub fn of_maze(
        graph: &Graph,
        maze: &Maze,
        goal: Goal,
        encoding: Encoding,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let cells = cells_that_matter(maze, goal, encoding, budget.max_clauses)?;
        budget.afford(cells.len() as u64 * PLANNING_BYTES_PER_CELL)?;
        let vertex = |cell| encodings::Vertex(cells.partition_point(|&other| other < cell) as u32);
        // The cells that are too far away were left out, so the graph may also seem too small.
        let is_too_far =
            goal.steps().is_some_and(|steps| steps < maze.start().manhattan(maze.door()));
        Ok(Self {
            graph: grid_graph(&cells),
            ends: [maze.start(), maze.door()].map(vertex),
            origins: cells.iter().map(|&cell| graph.vertex_at(cell)).collect(),
            shift: 0,
            excuse: is_too_far.then(|| encodings::Contradiction::TooFar.to_string()),
        })
    }

    pub fn reduced(
        graph: &Graph,
        goal: Goal,
        encoding: Encoding,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let reduction = match encoding.0.prune {
            true => Reduction::of(graph, goal.steps(), budget)?,
            false => Reduction::unpruned(graph, goal.steps(), budget)?,
        };
        let (count, edges) = (reduction.vertex_count, &reduction.edges);
        budget.afford(
            u64::from(count) * PLANNING_BYTES_PER_CELL
                + edges.len() as u64 * PLANNING_BYTES_PER_EDGE,
        )?;
        let pairs = edges.iter().map(|&[a, b]| (encodings::Vertex(a), encodings::Vertex(b)));
        Ok(Self {
            graph: encodings::Graph::new(count, pairs),
            ends: [reduction.start, reduction.door].map(encodings::Vertex),
            origins: (0..count).map(|vertex| reduction.origin(vertex)).collect(),
            shift: reduction.length(0),
            excuse: edges.is_empty().then(|| "no edge can be part of such a walk".into()),
        })
    }
}

/// The ends and the floor, less, with pruning, cells too far away even without walls. A huge
/// formula is refused here, before its graph is built.
fn cells_that_matter(
    maze: &Maze,
    goal: Goal,
    encoding: Encoding,
    max_clauses: u64,
) -> Result<Vec<Cell>, SolveError> {
    let (start, door) = (maze.start(), maze.door());
    let reach = match goal {
        // A walk of T moves stands on T + 1 cells. Without that many, any graph gives the same NO.
        Goal::Steps(steps) if steps >= maze.floor_count() => {
            return Ok(vec![start.min(door), start.max(door)]);
        }
        Goal::Steps(steps) if encoding.0.prune => steps,
        _ => u64::MAX,
    };
    let is_near = |cell: Cell| start.manhattan(cell) + cell.manhattan(door) <= reach;
    let matters = |cell| cell == start || cell == door || is_near(cell) && maze.is_floor(cell);
    let (mut cells, mut junctions) = (Vec::new(), 0);
    for cell in maze.cells().filter(|&cell| matters(cell)) {
        cells.push(cell);
        junctions += u64::from(maze.neighbours(cell).count() >= 3);
        if junctions > FEW_JUNCTIONS && junctions * CLAUSES_PER_JUNCTION > max_clauses {
            let all = maze.cells().filter(|&cell| matters(cell)).count() as u64;
            let clauses = junctions * all / cells.len() as u64 * CLAUSES_PER_JUNCTION;
            return Err(refusal(encoding, clauses, max_clauses));
        }
    }
    Ok(cells)
}

/// The cells are ascending, and so are the cells to their right and those below them.
fn grid_graph(cells: &[Cell]) -> encodings::Graph {
    use encodings::Vertex;
    let mut cursors = [(Move::Right, 0), (Move::Down, 0)];
    let edges = cells.iter().zip(0..).flat_map(|(&cell, index)| {
        cursors.each_mut().map(|(step, cursor)| {
            let next = step.from(cell);
            *cursor += cells[*cursor..].iter().take_while(|&&other| other < next).count();
            (cells.get(*cursor) == Some(&next)).then_some((Vertex(index), Vertex(*cursor as u32)))
        })
    });
    encodings::Graph::new(cells.len() as u32, edges.flatten())
}

pub(super) fn refusal(encoding: Encoding, clauses: u64, max_clauses: u64) -> SolveError {
    let name = encoding.name();
    let smaller = match name {
        _ if !encoding.0.prune => "; `prune=on` makes it smaller",
        "time" => "; the `edge` encoding is far smaller",
        "edge" => "; `sat:encoding=lazy` is smaller",
        _ => "",
    };
    let excess = match clauses > max_clauses {
        true => format!("over the limit of {max_clauses}"),
        false => "with more variables than DIMACS can number".into(),
    };
    SolveError::Refused(format!(
        "the `{name}` formula would have about {clauses} clauses or more, {excess}{smaller}"
    ))
}
