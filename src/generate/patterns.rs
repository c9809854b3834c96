//! The families with a regular pattern of walls, which are hard near the longest walk while small.

use super::ends::{shortest_and_detours, with_joined_ends};
use super::floor_plan::FloorPlan;
use super::{Dice, Generated, Share, Size};
use crate::maze::Cell;

const SHELF_DEPTH: u32 = 2;
/// The longest side of a city block.
const BLOCK_SIDE: u32 = 3;

/// Lone walls, one in each `period` cells of a row, and shifted from row to row so that they spread
/// evenly. At 20% they are a knight's move apart.
pub(super) fn lattice(dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Generated> {
    let period = walls.map_or(5, Share::one_in);
    // The square root, rounded.
    let shift = (4 * period).isqrt().div_ceil(2);
    let phase = u64::from(dice.below(period.min(u32::MAX.into()) as u32));
    let plan = FloorPlan::new(size, |Cell { row, column }| {
        !(shift * u64::from(row) + u64::from(column) + phase).is_multiple_of(period)
    });
    let mut drawn = with_joined_ends(dice, &plan)?;
    // The longest walk misses only some cells along the border, so T lies on either side of it.
    let (shortest, detours) = shortest_and_detours(&drawn.case.maze)?;
    let spared = dice.within(0..=(size.rows + size.columns) / 4);
    drawn.case.steps = (shortest + 2 * detours.saturating_sub(spared)).into();
    Some(drawn)
}

/// Rows of shelves that are 1, 3 or 5 cells long, with aisles of one cell between and around them.
pub(super) fn warehouse(dice: &mut Dice, size: Size, _: Option<Share>) -> Option<Generated> {
    let pitch = 2 * dice.within(1..=3);
    let is_aisle = |at: u32, pitch: u32, side: u32| at.is_multiple_of(pitch) || at == side - 1;
    let plan = FloorPlan::new(size, |Cell { row, column }| {
        is_aisle(row, SHELF_DEPTH + 1, size.rows) || is_aisle(column, pitch, size.columns)
    });
    with_joined_ends(dice, &plan)
}

/// A ring road around one block, which streets divide again and again across its longer side.
pub(super) fn streets(dice: &mut Dice, size: Size, _: Option<Share>) -> Option<Generated> {
    let inside = [1..size.rows - 1, 1..size.columns - 1];
    let mut plan = FloorPlan::new(size, |cell| {
        !(inside[0].contains(&cell.row) && inside[1].contains(&cell.column))
    });
    let mut blocks = vec![inside];
    while let Some(block) = blocks.pop() {
        let longer = usize::from(block[1].len() > block[0].len());
        let (first, end) = (block[longer].start, block[longer].end);
        if end - first <= BLOCK_SIDE {
            continue;
        }
        let street = dice.within(first + 1..=end - 2);
        for along in block[1 - longer].clone() {
            let [row, column] = if longer == 0 { [street, along] } else { [along, street] };
            plan.set(Cell::new(row, column), true);
        }
        for part in [first..street, street + 1..end] {
            let mut smaller = block.clone();
            smaller[longer] = part;
            blocks.push(smaller);
        }
    }
    with_joined_ends(dice, &plan)
}
