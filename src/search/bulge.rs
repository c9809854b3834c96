//! The simplest detour, made on the bare grid: a move steps aside around one square, which adds two
//! moves. It needs no graph, and touches only the cells near the walk.

use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Cell, Maze, Move};

/// Lengthens the walk of `moves` to at most `goal` moves, in one pass from the start to the door.
pub(crate) fn bulge(
    maze: &Maze,
    moves: &[Move],
    goal: u64,
    budget: &Budget,
) -> Result<Vec<Move>, SolveError> {
    let mut pace = Pace::new(budget);
    let mut is_taken = maze.table::<bool>();
    let mut here = maze.start();
    is_taken[maze.bit(here)] = true;
    for step in moves {
        here = step.from(here);
        is_taken[maze.bit(here)] = true;
    }

    // The moves behind the cursor are final: cells are only ever taken, so no square comes free.
    let mut behind = Vec::with_capacity(moves.len());
    let mut ahead: Vec<Move> = moves.iter().rev().copied().collect();
    here = maze.start();
    while let Some(step) = ahead.pop() {
        pace.spend(3)?;
        let has_room = (behind.len() + ahead.len() + 3) as u64 <= goal;
        let square = |side: Move| [side.from(here), side.from(step.from(here))];
        let is_free = |cell: Cell| maze.is_floor(cell) && !is_taken[maze.bit(cell)];
        let mut sides = Move::ALL
            .into_iter()
            .filter(|&side| has_room && side != step && side != step.opposite());
        if let Some(side) = sides.find(|&side| square(side).into_iter().all(is_free)) {
            square(side).into_iter().for_each(|cell| is_taken[maze.bit(cell)] = true);
            ahead.extend([side.opposite(), step, side]);
        } else {
            behind.push(step);
            here = step.from(here);
        }
    }
    Ok(behind)
}
