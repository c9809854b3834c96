//! Makes a case of a floor plan, by choosing its ends and its T.

use super::floor_plan::FloorPlan;
use super::{Dice, Generated};
use crate::maze::{Case, Cell, Maze, Move, Walk};

pub(super) fn with_joined_ends(dice: &mut Dice, plan: &FloorPlan) -> Option<Generated> {
    let ends = dice.pick_two(&plan.largest_region())?;
    with_steps(dice, plan.finish(ends))
}

pub(super) fn with_steps(dice: &mut Dice, maze: Maze) -> Option<Generated> {
    let steps = plausible_steps(dice, &maze)?;
    Some(Generated { case: Case { maze, steps }, is_yes: None })
}

/// A T that neither distance, parity nor the number of cells rules out.
pub(super) fn plausible_steps(dice: &mut Dice, maze: &Maze) -> Option<u64> {
    let (shortest, detours) = shortest_and_detours(maze)?;
    Some((shortest + 2 * dice.within(0..=detours)).into())
}

/// The moves of a shortest walk, and how many more pairs of cells the start reaches.
pub(super) fn shortest_and_detours(maze: &Maze) -> Option<(u32, u32)> {
    let mut reached = maze.flood().enumerate();
    let (before, (_, shortest)) = reached.find(|&(_, (cell, _))| cell == maze.door())?;
    Some((shortest, ((before + reached.count()) as u32 - shortest) / 2))
}

/// The case that `cells` answer with YES, if they are at least two.
pub(super) fn with_walk(plan: &FloorPlan, cells: Vec<Cell>) -> Option<Generated> {
    let [start, .., door] = cells[..] else { return None };
    let case = Case { maze: plan.finish([start, door]), steps: cells.len() as u64 - 1 };
    let moves = cells.windows(2).filter_map(|pair| Move::between(pair[0], pair[1])).collect();
    Walk::verify(&case, moves).expect("a family plants only walks");
    Some(Generated { case, is_yes: Some(true) })
}
