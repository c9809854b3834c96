//! The families of mazes. Any change to what one draws from the dice changes every seed's bytes,
//! so a new idea is a new family.

use itertools::Itertools;

use super::plan::Plan;
use super::{Dice, Share, Size};
use crate::maze::{Case, Cell, Maze, Walk};

/// A row of the family table.
#[derive(Debug)]
pub(crate) struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    /// The size when none is given. Without one, each maze gets a size of the judge's.
    pub(super) size: Option<Size>,
    pub(super) smallest_side: u32,
    pub(super) largest_side: u32,
    pub(super) takes_walls: bool,
    /// Gives `None` when the walls leave no room for a walk.
    pub(super) draw: fn(&mut Dice, Size, Option<Share>) -> Option<Drawn>,
}

/// A maze with a random T.
pub(crate) struct Drawn {
    pub case: Case,
    /// The answer, if the way that the case was made establishes it.
    pub is_yes: Option<bool>,
}

/// The largest T that the judge's statement allows.
pub(crate) const JUDGE_STEPS: u32 = 49;

pub(crate) const JUDGE: Family = Family {
    name: "judge",
    summary: "within the judge's limits: 2x2 to 6x6, up to 30% walls, T up to 49",
    size: None,
    smallest_side: 2,
    largest_side: Size::JUDGE.rows,
    takes_walls: true,
    draw: judge,
};

pub(crate) const JUDGE_WORST: Family = Family {
    name: "judge-worst",
    summary: "6x6, almost empty, T near the number of cells: slow for the textbook search",
    size: Some(Size::JUDGE),
    draw: judge_worst,
    ..JUDGE
};

const RANDOM: Family = Family {
    name: "random",
    summary: "random walls (20%), with S and D in the largest region",
    size: Some(Size::square(12)),
    smallest_side: 1,
    largest_side: u32::MAX,
    takes_walls: true,
    draw: |dice, size, walls| {
        let plan = scatter(dice, size, walls.unwrap_or(Share::percent(20)));
        with_joined_ends(dice, &plan)
    },
};

pub(crate) const FAMILIES: &[Family] = &[
    JUDGE,
    JUDGE_WORST,
    RANDOM,
    Family {
        name: "braided",
        summary: "corridors with loops: a perfect maze that keeps some (60%) of its partitions",
        size: Some(Size::square(15)),
        smallest_side: 3,
        draw: braided,
        ..RANDOM
    },
    Family {
        name: "pillars",
        summary: "a lattice of pillars, where lengths come in steps of 4",
        size: Some(Size::square(13)),
        smallest_side: 3,
        takes_walls: false,
        draw: |dice, size, _| {
            let plan = Plan::new(size, |cell| cell.row % 2 == 0 || cell.column % 2 == 0);
            with_joined_ends(dice, &plan)
        },
        ..RANDOM
    },
    Family {
        name: "rings",
        summary: "rings in series, whose lengths are subset sums",
        size: Some(Size { rows: 7, columns: 40 }),
        smallest_side: 3,
        takes_walls: false,
        draw: rings,
        ..RANDOM
    },
    Family {
        name: "planted",
        summary: "random walls (20%) and a long walk between them, so the answer is YES",
        draw: planted,
        ..RANDOM
    },
];

fn scatter(dice: &mut Dice, size: Size, walls: Share) -> Plan {
    Plan::new(size, |_| !dice.chance(walls))
}

/// Random walls, from none up to `most` percent unless given, and ends that may be cut off.
fn judge_maze(dice: &mut Dice, size: Size, walls: Option<Share>, most: u32) -> Option<Maze> {
    let walls = walls.unwrap_or_else(|| Share::percent(dice.within(0..=most)));
    let ends = dice.pick_two(&size.cells().collect_vec())?;
    Some(scatter(dice, size, walls).finish(ends))
}

fn judge(dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Drawn> {
    let maze = judge_maze(dice, size, walls, 30)?;
    let plausible = plausible_steps(dice, &maze).filter(|_| dice.chance(Share::percent(75)));
    let steps = plausible.unwrap_or_else(|| dice.within(1..=JUDGE_STEPS).into());
    Some(Drawn { case: Case { maze, steps }, is_yes: None })
}

fn judge_worst(dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Drawn> {
    let maze = judge_maze(dice, size, walls, 5)?;
    let (shortest, detours) = room(&maze)?;
    let steps = shortest + 2 * detours.saturating_sub(dice.below(2));
    Some(Drawn { case: Case { maze, steps: steps.into() }, is_yes: None })
}

/// Rooms stand at even rows and columns, pillars at odd ones, and partitions between two rooms.
fn braided(dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Drawn> {
    let walls = walls.unwrap_or(Share::percent(60));
    let mut plan = Plan::new(size, |cell| match cell.row % 2 + cell.column % 2 {
        0 => true,
        1 => !dice.chance(walls),
        _ => false,
    });
    let rooms = Size { rows: size.rows.div_ceil(2), columns: size.columns.div_ceil(2) };
    Plan::new(rooms, |_| true).wander(Cell::new(0, 0), dice, |trail| {
        if let [.., from, to] = trail {
            plan.set(Cell::new(from.row + to.row, from.column + to.column), true);
        }
    });
    with_joined_ends(dice, &plan)
}

/// A corridor along the top, from which a ring of random depth hangs at every fourth column.
/// The depths share a factor, so that the lengths have holes all along and not only at the ends.
fn rings(dice: &mut Dice, size: Size, _: Option<Share>) -> Option<Drawn> {
    let deepest = size.rows - 1;
    let unit = dice.within(2..=(deepest / 2).max(2));
    let depths = (0..(size.columns + 1) / 4).map(|_| unit * dice.within(1..=deepest / unit));
    let depths = depths.collect_vec();
    let plan = Plan::new(size, |Cell { row, column }| {
        let depth = depths.get(column as usize / 4).copied().unwrap_or(0);
        row == 0 || (column % 2 == 0 && row <= depth) || (column % 4 == 1 && row == depth)
    });
    with_steps(dice, plan.finish([Cell::new(0, 0), Cell::new(0, size.columns - 1)]))
}

/// The walk is the deepest trail of a random depth-first search.
fn planted(dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Drawn> {
    let plan = scatter(dice, size, walls.unwrap_or(Share::percent(20)));
    let start = dice.pick(&plan.largest_region())?;
    let (mut deepest, mut shared) = (vec![start], 1);
    plan.clone().wander(start, dice, |trail| {
        // Only what changed since the last record is copied, which keeps this linear.
        shared = shared.min(trail.len() - 1);
        if trail.len() > deepest.len() {
            deepest.truncate(shared);
            deepest.extend(&trail[shared..]);
            shared = trail.len();
        }
    });
    let &door = deepest[1..].last()?;
    let case = Case { maze: plan.finish([start, door]), steps: deepest.len() as u64 - 1 };
    Walk::through(&case, deepest).expect("a depth-first trail is a walk");
    Some(Drawn { case, is_yes: Some(true) })
}

fn with_joined_ends(dice: &mut Dice, plan: &Plan) -> Option<Drawn> {
    let ends = dice.pick_two(&plan.largest_region())?;
    with_steps(dice, plan.finish(ends))
}

fn with_steps(dice: &mut Dice, maze: Maze) -> Option<Drawn> {
    let steps = plausible_steps(dice, &maze)?;
    Some(Drawn { case: Case { maze, steps }, is_yes: None })
}

/// A T that neither distance, parity nor the number of cells rules out.
fn plausible_steps(dice: &mut Dice, maze: &Maze) -> Option<u64> {
    let (shortest, detours) = room(maze)?;
    Some((shortest + 2 * dice.within(0..=detours)).into())
}

/// The moves of a shortest walk, and how many more pairs of cells the start reaches.
fn room(maze: &Maze) -> Option<(u32, u32)> {
    let mut shortest = None;
    let reached = Plan::of(maze).flood(maze.start(), |cell, distance| {
        if cell == maze.door() {
            shortest = Some(distance);
        }
    });
    shortest.map(|shortest| (shortest, (reached.len() as u32 - 1 - shortest) / 2))
}
