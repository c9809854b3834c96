//! What is decided about a formula before its graph is built: the cells that matter, and whether it
//! is too large.

use super::encoding::Encoding;
use crate::error::SolveError;
use crate::maze::{Cell, Maze};

/// About the fewest clauses that an encoding spends on a cell with three ways out.
const CLAUSES_PER_JUNCTION: u64 = 40;
/// With no more junctions than this, the encoding's own estimate is quick.
const FEW_JUNCTIONS: u64 = 1 << 20;

/// The maze without the cells that, with pruning, are too far away even without walls. A huge formula
/// is refused here.
pub(super) fn cells_that_matter(
    maze: &Maze,
    steps: Option<u64>,
    encoding: Encoding,
    max_clauses: u64,
) -> Result<Maze, SolveError> {
    let (start, door) = (maze.start(), maze.door());
    let reach = match steps {
        // A walk of T moves stands on T + 1 cells. Without that many, any graph gives the same NO.
        Some(steps) if steps >= maze.floor_count() => 0,
        Some(steps) if encoding.0.prune => steps,
        _ => u64::MAX,
    };
    let matters =
        |cell: Cell| start.manhattan(cell) + cell.manhattan(door) <= reach && maze.is_floor(cell);
    let near = Maze::new(maze.rows(), maze.columns(), start, door, matters);
    let near = near.map_err(|error| SolveError::internal(error.to_string()))?;
    let (mut cells, mut junctions) = (0, 0);
    for cell in near.cells().filter(|&cell| near.is_floor(cell)) {
        (cells, junctions) = (cells + 1, junctions + u64::from(maze.neighbours(cell).count() >= 3));
        if junctions > FEW_JUNCTIONS && junctions * CLAUSES_PER_JUNCTION > max_clauses {
            let clauses = junctions * near.floor_count() / cells * CLAUSES_PER_JUNCTION;
            return Err(refusal(encoding, clauses, max_clauses));
        }
    }
    Ok(near)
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
