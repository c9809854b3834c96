//! The lengths of a maze's walks: all of them, the longest, or how many walks have each.

use itertools::Itertools;
use num_bigint::BigUint;

use super::auto::{self, PATIENCE};
use super::longest::{Longest, Means};
use super::race::{Lane, race};
use crate::backend::bounds::{Period, colour_bound, matching_bound};
use crate::backend::dp::{self, Spectrum};
use crate::backend::graph::{Block, Edge, Region};
use crate::backend::reroute::Reroute;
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
        undecided.longest_found = Some(ascent.lower().into());
        undecided.upper_bound = Some(ascent.upper().into());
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

/// The way up to a longest walk: rerouting as far as it goes, and then the exact methods.
struct Ascent<'a> {
    region: &'a Region,
    blocks: &'a [Block],
    walk: Reroute<'a>,
    bound: u32,
    exact: Option<Longest<'a>>,
}

impl<'a> Ascent<'a> {
    fn new(region: &'a Region, blocks: &'a [Block], budget: &Budget) -> Result<Self, Stop> {
        let walk = Reroute::new(&region.graph, &region.graph.direct_walk(budget)?, budget)?;
        let bound = colour_bound(region).min(matching_bound(region, None, budget)?);
        Ok(Self { region, blocks, bound: bound - (bound - walk.length()) % 2, walk, exact: None })
    }

    fn lower(&self) -> u32 {
        self.exact.as_ref().map_or(self.walk.length(), |exact| exact.lower)
    }

    fn upper(&self) -> u32 {
        self.exact.as_ref().map_or(self.bound, |exact| exact.upper.min(self.bound))
    }

    /// The edges of a longest walk. After a stop, another call goes on from there.
    fn finish(&mut self, budget: &Budget) -> Result<Vec<Edge>, Stop> {
        let exact = match &mut self.exact {
            Some(exact) => exact,
            none => {
                self.walk.approach(self.bound, PATIENCE, budget)?;
                none.insert(Longest::new(self.region, self.blocks, &self.walk.edges(), Means::BOTH))
            }
        };
        while exact.lower < exact.upper.min(self.bound) {
            exact.advance(0, budget)?;
        }
        Ok(exact.walk())
    }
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
        let (shortest, period) = (ascent.lower(), Period::of_chain(blocks, budget)?);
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
        for maze in oracle::varied_mazes(6).take(300) {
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
}
