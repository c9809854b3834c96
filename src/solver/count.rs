//! The questions that count walks.

use num_bigint::BigUint;

use crate::budget::{Budget, Limits};
use crate::error::SolveError;
use crate::maze::Maze;
use crate::search::Floor;

/// Each T that has a walk, ascending, with the exact number of such walks.
///
/// ```
/// use tempter::{Case, Limits};
///
/// let Case { maze, .. } = "2 3 0 S.. ..D".parse()?;
/// let counts = tempter::count_by_length(&maze, &Limits::default())?;
/// assert_eq!(counts, [(3, 3u8.into()), (5, 1u8.into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SolveError::Stopped`] at a limit, or if the maze is too wide to count.
pub fn count_by_length(maze: &Maze, limits: &Limits) -> Result<Vec<(u64, BigUint)>, SolveError> {
    let budget = &Budget::start(limits);
    let counts = tempter_engine::count(Floor::of(maze, budget)?.1, 0..=u64::MAX, budget)
        .map_err(|halt| SolveError::from(halt).on(maze))?;
    Ok(counts.into_iter().map(|(length, walks)| (length.into(), walks)).collect())
}

/// As [`count_by_length`], for the lengths in `steps`.
///
/// # Errors
///
/// As for `count_by_length`; and if the graph is no maze.
pub fn count_in(
    graph: &crate::Graph,
    steps: impl std::ops::RangeBounds<u64>,
    limits: &Limits,
) -> Result<Vec<(u64, BigUint)>, SolveError> {
    let maze =
        graph.as_maze().ok_or_else(|| SolveError::Refused("only mazes are counted".into()))?;
    Ok(count_by_length(maze, limits)?
        .into_iter()
        .filter(|(length, _)| steps.contains(length))
        .collect())
}
