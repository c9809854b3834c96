//! Finds the longest walk of each maze, which a sweep by share needs and rows do not store.

use std::collections::HashMap;

use crate::lab::reference;
use crate::lab::results::Row;
use crate::{Limits, SolveError};

/// Sets [`Row::longest`] wherever a row holds its maze, and tells `on_row` of each row. It gives
/// the number of mazes in which a limit left only the longest walk found.
pub(crate) fn find_longest_walks(
    rows: &mut [Row],
    limits: &Limits,
    on_row: impl Fn(),
) -> Result<usize, SolveError> {
    let (solver, mut by_maze, mut unsettled) = (reference(), HashMap::new(), 0);
    for row in rows {
        on_row();
        let Some(text) = &row.maze else { continue };
        if !by_maze.contains_key(text) {
            let found = row.stored_maze().map(|maze| solver.longest(&maze, limits)).transpose()?;
            unsettled += usize::from(found.as_ref().is_some_and(|found| found.stop.is_some()));
            let walk = found.and_then(|found| found.walk);
            by_maze.insert(text.clone(), walk.map(|walk| walk.moves().len() as u64));
        }
        row.longest = by_maze[text];
    }
    Ok(unsettled)
}
