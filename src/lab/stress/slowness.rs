//! Finds out by experiment which cases make a solution too slow, and whether parity is the cause.

use std::time::{Duration, Instant};

use super::solution::{Fault, Solution};
use super::{Counterexample, PATIENCE, Subject, rounds, shrink};
use crate::error::SolveError;
use crate::generate::{JUDGE_STEPS, parity_fits};
use crate::maze::Case;

/// Where the time goes in an input that is too slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slowness {
    /// Even the smallest case is too slow.
    Always,
    /// The input is one case.
    OneCase { is_parity: bool },
    /// Neither half of the input is too slow. `slowest` counts from 0, and takes `time` alone.
    Together { slowest: usize, time: Duration, is_parity: bool },
}

type Found = Counterexample<Solution>;

/// Shrinks an input that is too slow, and notes its [`Slowness`]. Each step that keeps a time-out
/// takes the whole time limit, so this halves the input and does not try to drop each case.
pub(super) fn isolate(solution: &Solution, found: Found) -> Result<Found, SolveError> {
    let (mut found, slowness) = locate(solution, found)?;
    found.evidence.slowness = Some(slowness);
    Ok(found)
}

fn locate(solution: &Solution, mut found: Found) -> Result<(Found, Slowness), SolveError> {
    let too_slow = |cases: &[Case]| -> Result<_, SolveError> {
        let failure = solution.test(cases)?.filter(|failure| failure.fault == Fault::TooSlow);
        Ok(failure.map(|evidence| Counterexample { cases: cases.to_vec(), evidence }))
    };
    if let Some(found) = too_slow(&[rounds::smallest_case()])? {
        return Ok((found, Slowness::Always));
    }
    while found.cases.len() > 1 {
        let (front, back) = found.cases.split_at(found.cases.len() / 2);
        let half = match too_slow(front)? {
            None => too_slow(back)?,
            front => front,
        };
        if let Some(half) = half {
            found = half;
            continue;
        }
        let (slowest, time) = slowest_case(solution, &found)?;
        let Some(alone) = too_slow(&found.cases[slowest..=slowest])? else {
            let is_parity = is_parity(solution, &found)?;
            return Ok((found, Slowness::Together { slowest, time, is_parity }));
        };
        found = alone;
    }
    let found = shrink::shrink(solution, found)?;
    let is_parity = is_parity(solution, &found)?;
    Ok((found, Slowness::OneCase { is_parity }))
}

fn slowest_case(solution: &Solution, found: &Found) -> Result<(usize, Duration), SolveError> {
    let (started, mut slowest) = (Instant::now(), (0, Duration::ZERO));
    for (index, case) in found.cases.chunks(1).enumerate() {
        let time = solution.run(case, found.evidence.layout)?.wall_time;
        if time > slowest.1 {
            slowest = (index, time);
        }
        if started.elapsed() > PATIENCE {
            break;
        }
    }
    Ok(slowest)
}

/// Whether every case is of the wrong parity, and the same mazes take under half the time when T
/// is one more. The cases are a NO by parity either way, but that alone does not make it the cause.
fn is_parity(solution: &Solution, found: &Found) -> Result<bool, SolveError> {
    if found.cases.iter().any(parity_fits) {
        return Ok(false);
    }
    let mend = |Case { maze, steps }: &Case| Case {
        maze: maze.clone(),
        steps: if *steps < JUDGE_STEPS.into() { steps + 1 } else { steps - 1 },
    };
    let mended = Vec::from_iter(found.cases.iter().map(mend));
    // The quickest of a few, since a busy machine only ever adds time.
    for _ in 0..3 {
        let run = solution.run(&mended, found.evidence.layout)?;
        if run.succeeded() && solution.limits.timeout.is_some_and(|limit| run.wall_time < limit / 2)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
