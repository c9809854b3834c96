//! [`Levels`]: puzzles of numbers that have exactly one solution.

use itertools::Itertools;

use super::{Dice, GenerateError, Share, Size};
use crate::maze::{Cell, Door, Ends, Graph, GraphCase, Move, Start, Vertex, Visits};
use crate::spec::look_up;
use crate::{Limits, Solver};

/// A level takes a search for each of its cells.
const LARGEST_SIDE: u32 = 64;
/// After so many turns for each cell, a walk shows nothing of the rows that it began as.
const TURNS_PER_CELL: usize = 50;

/// Draws levels of Zip or Numbrix: open grids with exactly one walk through all cells that keeps
/// their numbers.
///
/// ```
/// let level = tempter::Levels::new("zip", Some((3, 4)), None)?.level(1, 0, &Default::default())?;
/// let walks = tempter::Solver::default().walks_in(&level.graph, level.steps.., &Default::default());
/// assert_eq!(walks.count(), 1);
/// # Ok::<(), tempter::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    /// Whether a number gives the move, as in Numbrix, and not only the order.
    is_timed: bool,
    size: Size,
    /// No number is taken from a level that has only so many.
    pub(crate) clues: usize,
}

impl Levels {
    /// The name of each puzzle, and a line that describes it.
    pub const PUZZLES: [(&str, &str); 2] = [
        ("zip", "a level with one solution, whose numbers are visited in order"),
        ("numbrix", "a level with one solution, in which the number k is the walk's k-th cell"),
    ];

    /// Levels of so many rows and columns, by default 6x6 for Zip and 9x9 for Numbrix. `clues` is the
    /// share of the cells that keep their number, by default 0.3. More do if it takes more.
    ///
    /// # Errors
    ///
    /// If there is no such puzzle, a side is not from 2 to 64, or the share is not from 0 to 1.
    pub fn new(
        puzzle: &str,
        size: Option<(u32, u32)>,
        clues: Option<f64>,
    ) -> Result<Self, GenerateError> {
        let is_timed =
            look_up("puzzle", puzzle, Self::PUZZLES.map(|it| it.0).into_iter().zip([false, true]))
                .map_err(|error| GenerateError::Invalid(error.to_string()))?;
        let (rows, columns) = size.unwrap_or(if is_timed { (9, 9) } else { (6, 6) });
        if rows.min(columns) < 2 || rows.max(columns) > LARGEST_SIDE {
            let largest = Size::square(LARGEST_SIDE);
            return Err(GenerateError::Invalid(format!("a level is from 2x2 to {largest}")));
        }
        let share = clues.unwrap_or(0.3);
        Share::new(share)?;
        let clues = (share * f64::from(rows * columns)).round() as usize;
        Ok(Self { is_timed, size: Size { rows, columns }, clues })
    }

    /// The level of this `index` in a seed's sequence, which counts from 0. Every cell of a random walk
    /// gets its number, and each in random order loses it, unless that admits a second walk.
    ///
    /// # Errors
    ///
    /// If one of these searches reaches the `limits`. They cannot change a level.
    pub fn level(
        &self,
        seed: u64,
        index: u64,
        limits: &Limits,
    ) -> Result<GraphCase, GenerateError> {
        let dice = &mut Dice::new(seed, index.wrapping_add(1));
        let grid =
            Graph::grid(self.size.rows, self.size.columns, |_| true).expect("the size was checked");
        let walk = self.random_walk(dice).into_iter().filter_map(|cell| grid.vertex_at(cell));
        let (mut clues, steps) = ((0..).zip(walk).collect_vec(), grid.steps_over_all());
        // Zip always shows its ends.
        let mut untried =
            (0..=steps).filter(|time| self.is_timed || time % steps != 0).collect_vec();
        while clues.len() > self.clues && !untried.is_empty() {
            let time = untried.swap_remove(dice.below(untried.len() as u32) as usize);
            let fewer = clues.iter().copied().filter(|clue| clue.0 != time).collect_vec();
            // Only the fact counts, and not which walk is found, so a better solver changes no level.
            let walks = Solver::default().walks_in(&self.showing(&grid, &fewer), steps.., limits);
            if walks.take(2).process_results(|it| it.count()).map_err(GenerateError::Unsolved)? == 1
            {
                clues = fewer;
            }
        }
        Ok(GraphCase { graph: self.showing(&grid, &clues), steps })
    }

    /// The `grid` with these cells of a walk, each of which comes with its number of moves.
    fn showing(&self, grid: &Graph, clues: &[(u64, Vertex)]) -> Graph {
        let after = |time| clues.iter().find(|clue| clue.0 == time).map(|clue| clue.1);
        let start = after(0).map_or(Start::Any, Start::At);
        let door = after(grid.steps_over_all()).map_or(Door::Any, Door::At);
        let places = clues.iter().map(|clue| clue.1);
        let visits = match self.is_timed {
            true => Visits { at: clues.to_vec(), ..Visits::default() },
            false => Visits { via: places.collect(), in_order: true, ..Visits::default() },
        };
        let graph = grid.clone().with_ends(Ends { start, door });
        graph.and_then(|graph| graph.with_visits(visits)).expect("the clues lie on one walk")
    }

    /// A walk through all cells. Again and again an end joins a neighbour, and the loop that this closes
    /// is opened on the other side.
    fn random_walk(&self, dice: &mut Dice) -> Vec<Cell> {
        let mut walk = self.size.cells().collect_vec();
        walk.chunks_mut(self.size.columns as usize).step_by(2).for_each(<[_]>::reverse);
        for _ in 0..TURNS_PER_CELL * walk.len() {
            if dice.below(2) == 0 {
                walk.reverse();
            }
            let neighbour = Move::ALL[dice.below(4) as usize].from(walk[0]);
            let before = walk.iter().position(|&cell| cell == neighbour).unwrap_or(0);
            walk[..before].reverse();
        }
        walk
    }
}
