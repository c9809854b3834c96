//! The lengths of a maze's walks: all of them, the longest, or how many walks have each.

use itertools::Itertools;
use num_bigint::BigUint;

use super::ascent::Ascent;
use super::auto::{self, PATIENCE};
use super::race::{Lane, race};
use crate::backend::bounds::Period;
use crate::backend::dp::{self, Spectrum};
use crate::backend::graph::{Block, Edge, Region};
use crate::backend::{Budget, Stop, Undecided, Verdict};
use crate::maze::{Case, Maze};

/// Each length that a walk has, ascending, with the number of such walks.
pub(crate) fn count(maze: &Maze, budget: &Budget) -> Result<Vec<(u32, BigUint)>, Stop> {
    let Some(region) = Region::of(maze, budget)? else { return Ok(Vec::new()) };
    dp::count_walks(&region, &budget.without(region.bytes()))
}

/// The length of the longest walk, or `None` if there is no walk.
pub(crate) fn longest(maze: &Maze, budget: &Budget) -> Result<Option<u64>, Undecided> {
    let mut undecided = Undecided { stop: Stop::Time, longest_found: None, upper_bound: None };
    let mut find = || {
        let Some(region) = Region::of(maze, budget)? else { return Ok(None) };
        let budget = &budget.without(region.bytes());
        let blocks = region.blocks(budget)?;
        let mut ascent = Ascent::new(&region, &blocks, budget)?;
        let outcome = ascent.finish(budget);
        undecided.longest_found = Some(ascent.board.lower().into());
        undecided.upper_bound = Some(ascent.board.upper().into());
        verified_length(maze, &region, &outcome?).map(Some)
    };
    find().map_err(|stop| Undecided { stop, ..undecided })
}

/// Every length that a walk has, ascending.
pub(crate) fn all(maze: &Maze, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let Some(region) = Region::of(maze, budget)? else { return Ok(Vec::new()) };
    let budget = &budget.without(region.bytes());
    let blocks = region.blocks(budget)?;
    let mut survey = None;
    let by_table = Lane::new(1, |budget| {
        Ok(Spectrum::of(&region, &blocks, budget)?.lengths().into_iter().map_into().collect())
    });
    let by_survey = Lane::new(1, |budget| match &mut survey {
        Some(survey) => Survey::finish(survey, budget),
        none => none.insert(Survey::new(maze, &region, &blocks, budget)?).finish(budget),
    });
    race(vec![by_table, by_survey], budget)
}

fn verified_length(maze: &Maze, region: &Region, walk: &[Edge]) -> Result<u64, Stop> {
    let case = Case { maze: maze.clone(), steps: walk.len() as u64 };
    let verified = region.verify(&case, walk);
    verified
        .map(|_| case.steps)
        .map_err(|fault| Stop::GaveUp(format!("the walk that was found is invalid: {fault}")))
}

/// All lengths of a maze too wide for a table. A longest walk is shortened step by step, and each
/// length that this skips is put to `auto`.
struct Survey<'a> {
    maze: &'a Maze,
    ascent: Ascent<'a>,
    shortest: u32,
    period: u32,
    /// The lengths found so far, descending.
    lengths: Vec<u64>,
    /// The last length that was settled.
    settled: Option<u32>,
}

impl<'a> Survey<'a> {
    fn new(
        maze: &'a Maze,
        region: &'a Region,
        blocks: &'a [Block],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let ascent = Ascent::new(region, blocks, budget)?;
        let (shortest, period) = (ascent.board.lower(), Period::of_chain(blocks, budget)?);
        Ok(Self { maze, ascent, shortest, period, lengths: Vec::new(), settled: None })
    }

    /// After a stop, another call goes on from there.
    fn finish(&mut self, budget: &Budget) -> Result<Vec<u64>, Stop> {
        let region = self.ascent.region;
        if self.settled.is_none() {
            let longest = self.ascent.finish(budget)?;
            self.ascent.walk.restart(&longest, budget)?;
            self.lengths.push(verified_length(self.maze, region, &longest)?);
            self.settled = Some(longest.len() as u32);
        }
        while let Some(above) = self.settled.filter(|&settled| settled > self.shortest) {
            budget.check()?;
            let steps = above - self.period;
            if self.ascent.walk.approach(steps, PATIENCE, budget)? || self.decide(steps, budget)? {
                self.lengths.push(steps.into());
            }
            self.settled = Some(steps);
        }
        verified_length(self.maze, region, &self.ascent.walk.edges())?;
        Ok(self.lengths.iter().rev().copied().collect())
    }

    /// Whether `steps` is a length. If so, the way down goes on from its walk.
    fn decide(&mut self, steps: u32, budget: &Budget) -> Result<bool, Stop> {
        let case = Case { maze: self.maze.clone(), steps: steps.into() };
        match auto::solve(&case, budget).map_err(|fault| Stop::GaveUp(fault.to_string()))?.verdict {
            Verdict::Unknown(undecided) => Err(undecided.stop),
            Verdict::Yes(walk) => {
                self.ascent.walk.restart(&self.ascent.region.edges_of(self.maze, &walk), budget)?;
                Ok(true)
            }
            verdict => Ok(verdict.is_yes() == Some(true)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Limits;
    use crate::oracle;

    #[test]
    fn every_way_to_the_lengths_agrees_with_brute_force() {
        let budget = Budget::start(&Limits::default());
        for maze in oracle::varied_mazes(6).take(180) {
            let expected = oracle::lengths(&maze);
            assert_eq!(all(&maze, &budget).unwrap(), expected, "{maze}");
            assert_eq!(longest(&maze, &budget).unwrap(), expected.last().copied(), "{maze}");
            if let Some(region) = Region::of(&maze, &budget).unwrap() {
                let blocks = region.blocks(&budget).unwrap();
                let mut survey = Survey::new(&maze, &region, &blocks, &budget).unwrap();
                assert_eq!(survey.finish(&budget).unwrap(), expected, "{maze}");
            }
        }
    }

    #[test]
    fn rival_searches_find_the_longest_walk_that_one_finds() {
        for maze in oracle::random_mazes(17, 44, 44, 10..=25).take(6) {
            let [one, three] = [1, 3].map(|threads| {
                longest(&maze, &Budget::start(&Limits { threads, ..Limits::default() })).unwrap()
            });
            assert_eq!(one, three, "{maze}");
        }
    }

    #[test]
    fn too_little_memory_for_the_longest_walk_is_unknown_with_bounds() {
        let maze = oracle::random_mazes(18, 40, 40, 20..=20).next().unwrap();
        let truth = longest(&maze, &Budget::start(&Limits::default())).unwrap();
        let limits = Limits { memory: 600_000, ..Limits::default() };
        let known = longest(&maze, &Budget::start(&limits)).unwrap_err();
        assert_eq!(known.stop, Stop::Memory);
        assert!(known.longest_found <= truth && truth <= known.upper_bound);
    }
}
