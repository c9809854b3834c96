//! Makes a failing input smaller while it still fails: fewer cases, then in each case fewer rows
//! and columns, fewer walls and a smaller T. An input within the judge's limits stays within them.

use std::time::Instant;

use itertools::Itertools;

use super::{Counterexample, Subject};
use crate::error::SolveError;
use crate::maze::{Case, Cell, Maze};

pub(super) fn shrink<S: Subject>(
    subject: &S,
    counterexample: Counterexample<S::Evidence>,
) -> Result<Counterexample<S::Evidence>, SolveError> {
    let mut shrinker = Shrinker { subject, best: counterexample, started: Instant::now() };
    shrinker.drop_cases()?;
    while shrinker.simplify_a_case()? {
        shrinker.drop_cases()?;
    }
    Ok(shrinker.best)
}

struct Shrinker<'a, S: Subject> {
    subject: &'a S,
    best: Counterexample<S::Evidence>,
    started: Instant,
}

impl<S: Subject> Shrinker<'_, S> {
    fn has_time(&self) -> bool {
        self.started.elapsed() < self.subject.patience(&self.best.evidence)
    }

    /// Keeps `cases` if they fail as the best input does.
    fn attempt(&mut self, cases: Vec<Case>) -> Result<bool, SolveError> {
        match self.subject.test(&cases)? {
            Some(evidence) if S::is_alike(&evidence, &self.best.evidence) => {
                self.best = Counterexample { cases, evidence };
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Tries to drop each half of the cases, then each quarter, and so on.
    fn drop_cases(&mut self) -> Result<(), SolveError> {
        let mut run = self.best.cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut end = self.best.cases.len();
            while end > 0 && self.has_time() {
                let start = end.saturating_sub(run);
                let rest = [&self.best.cases[..start], &self.best.cases[end..]].concat();
                if !rest.is_empty() {
                    self.attempt(rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    fn simplify_a_case(&mut self) -> Result<bool, SolveError> {
        for (index, case) in self.best.cases.clone().iter().enumerate() {
            for simpler in simpler_cases(case) {
                if !self.has_time() {
                    return Ok(false);
                }
                let mut cases = self.best.cases.clone();
                cases[index] = simpler;
                if self.attempt(cases)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Each has less area, or the same area and fewer walls, or only a smaller T, so shrinking ends.
fn simpler_cases(case: &Case) -> impl Iterator<Item = Case> {
    let Case { maze, steps } = case;
    let rows = (0..maze.rows()).filter_map(|row| without(maze, Some(row), None));
    let columns = (0..maze.columns()).filter_map(|column| without(maze, None, Some(column)));
    let smaller = rows.chain(columns).flat_map(move |smaller| {
        // A walk that crossed the lost line is a little shorter, and one that filled it much so.
        let lost = maze.floor_count().saturating_sub(smaller.floor_count());
        with_fewer_steps(smaller, *steps, [lost, lost + 1, 2, 1, 0])
    });
    let opened = maze.cells().filter(|&cell| !maze.is_floor(cell)).filter_map(move |wall| {
        let is_floor = |cell| cell == wall || maze.is_floor(cell);
        let maze = Maze::new(maze.rows(), maze.columns(), maze.start(), maze.door(), is_floor);
        Some(Case { maze: maze.ok()?, steps: *steps })
    });
    let cuts = [steps.saturating_sub(1), steps / 2, steps / 4 * 2, 2, 1];
    let shorter = with_fewer_steps(maze.clone(), *steps, cuts).filter(|new| new.steps < *steps);
    smaller.chain(opened).chain(shorter)
}

fn with_fewer_steps(maze: Maze, steps: u64, cuts: [u64; 5]) -> impl Iterator<Item = Case> {
    let choices = cuts.into_iter().filter(move |&cut| cut < steps).unique();
    choices.map(move |cut| Case { maze: maze.clone(), steps: steps - cut })
}

/// The maze less a row or a column. A start or door on that line moves to the one beside it.
fn without(maze: &Maze, row: Option<u32>, column: Option<u32>) -> Option<Maze> {
    let shorten = |side: u32, line: Option<u32>| match line {
        Some(_) => (side > 2).then(|| side - 1),
        None => Some(side),
    };
    let (rows, columns) = (shorten(maze.rows(), row)?, shorten(maze.columns(), column)?);
    let is_past = |at: u32, line: Option<u32>| u32::from(line.is_some_and(|line| at >= line));
    let new = |old: Cell| {
        Cell::new(
            old.row.saturating_sub(is_past(old.row, row)),
            old.column.saturating_sub(is_past(old.column, column)),
        )
    };
    let old = |new: Cell| {
        Cell::new(new.row + is_past(new.row, row), new.column + is_past(new.column, column))
    };
    Maze::new(rows, columns, new(maze.start()), new(maze.door()), |cell| maze.is_floor(old(cell)))
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::stress::{hunt, rounds};

    /// Fails on the inputs that its function picks.
    struct FailsOn(fn(&[Case]) -> bool);

    impl Subject for FailsOn {
        type Evidence = ();

        fn input(&self, seed: u64, _: u64) -> Vec<Case> {
            rounds::judge_file(seed, 99)
        }

        fn test(&self, cases: &[Case]) -> Result<Option<()>, SolveError> {
            Ok(self.0(cases).then_some(()))
        }
    }

    fn shrunk(seed: u64, fails: fn(&[Case]) -> bool) -> Vec<(u32, u32, u64, u64)> {
        let found = hunt(&FailsOn(fails), &[], seed, Default::default(), |_| ()).unwrap().unwrap();
        let shape = |Case { maze, steps }| (maze.rows(), maze.columns(), maze.floor_count(), steps);
        found.cases.into_iter().map(shape).collect()
    }

    #[test]
    fn all_that_the_failure_does_not_need_is_removed() {
        for seed in 0..10 {
            let wide_and_long = |cases: &[Case]| {
                cases.iter().any(|case| case.maze.columns() >= 5 && case.steps >= 7)
            };
            assert_eq!(shrunk(seed, wide_and_long), [(2, 5, 10, 7)]);
            assert_eq!(shrunk(seed, |cases| cases.len() >= 3), [(2, 2, 4, 1); 3]);
        }
    }
}
