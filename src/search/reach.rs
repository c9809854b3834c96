//! Searches on the bare grid that look no further than they must, so that a short walk in a huge
//! maze costs next to nothing.

use tempter_engine::breadth_first;

use crate::budget::{Budget, Pace};
use crate::error::SolveError;
use crate::maze::{Cell, Maze, Move};

/// The tables and stacks of either search, if it covers all the floor.
const BYTES_PER_CELL: u64 = 12;

/// The moves of a shortest walk, or `None` if walls cut the start off from the door.
///
/// This is A* as Hadlock (1977) has it for grids: a walk is as long as the way without walls, plus
/// two for each move away from the door. So cells are taken by the number of such moves.
pub(crate) fn shortest_walk(maze: &Maze, budget: &Budget) -> Result<Option<Vec<Move>>, SolveError> {
    budget.afford(maze.floor_count() * BYTES_PER_CELL)?;
    let mut pace = Pace::new(budget);
    let door = maze.door();
    // For each cell, 0 until its distance is known, and then 1 plus the move that entered it.
    let mut entered_by = maze.table::<u8>();
    let (mut current, mut later) = (Vec::new(), vec![(maze.start(), Move::Up)]);
    while entered_by[maze.bit(door)] == 0 {
        pace.spend(3)?;
        let Some((here, entry)) = current.pop() else {
            if later.is_empty() {
                return Ok(None);
            }
            std::mem::swap(&mut current, &mut later);
            continue;
        };
        if entered_by[maze.bit(here)] != 0 {
            continue;
        }
        entered_by[maze.bit(here)] = 1 + entry as u8;
        for step in Move::ALL {
            let next = step.from(here);
            if maze.is_floor(next) && entered_by[maze.bit(next)] == 0 {
                let is_closer = next.manhattan(door) < here.manhattan(door);
                if is_closer { &mut current } else { &mut later }.push((next, step));
            }
        }
    }
    let (mut moves, mut here) = (Vec::new(), door);
    while here != maze.start() {
        let entry = Move::ALL[usize::from(entered_by[maze.bit(here)] - 1)];
        moves.push(entry);
        here = entry.opposite().from(here);
    }
    moves.reverse();
    Ok(Some(moves))
}

/// The maze with a wall on each cell that is too far off the way for a walk of `steps` moves or
/// fewer: such a walk covers both the cell's distance from the start and its distance to the door.
/// `None` if no cell is too far.
pub(crate) fn within_reach(
    maze: &Maze,
    steps: u32,
    budget: &Budget,
) -> Result<Option<Maze>, SolveError> {
    let mut pace = Pace::new(budget);
    let at_least = |cell: Cell| Some(cell.manhattan(maze.door()) as u32);
    let (from_start, some_too_far) = distances(maze, maze.start(), steps, at_least, &mut pace)?;
    // All cells on the shortest way from a cell within reach to either end are within reach too.
    let before = |cell| from_start[maze.bit(cell)].checked_sub(1);
    let (to_door, more_too_far) = distances(maze, maze.door(), steps, before, &mut pace)?;
    Ok((some_too_far || more_too_far).then(|| maze.filtered(|bit| to_door[bit] != 0)))
}

/// For each cell, 1 plus its distance from `source`. It is 0 where that distance and `rest` add up to
/// more than `steps`; the flag tells whether the search met such a cell.
fn distances(
    maze: &Maze,
    source: Cell,
    steps: u32,
    rest: impl Fn(Cell) -> Option<u32>,
    pace: &mut Pace,
) -> Result<(Vec<u32>, bool), SolveError> {
    let (mut table, mut is_cut_short) = (maze.table::<u32>(), false);
    let enter = |cell, distance| {
        let is_new = table[maze.bit(cell)] == 0;
        let is_near = is_new && rest(cell).is_some_and(|rest| distance + rest <= steps);
        is_cut_short |= is_new && !is_near;
        is_near.then(|| table[maze.bit(cell)] = 1 + distance).is_some()
    };
    breadth_first(source, |here| maze.neighbours(here), enter).try_for_each(|_| pace.spend(3))?;
    Ok((table, is_cut_short))
}
