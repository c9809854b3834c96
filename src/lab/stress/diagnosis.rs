//! Shrinks a solution's failure. If it is too slow, this finds out by experiment which cases make it
//! so, and whether parity is the cause.

use std::time::{Duration, Instant};

use super::{Failure, Fault, Layout, PATIENCE, Solution, rounds, shrink};
use crate::generate::{JUDGE_STEPS, parity_fits};
use crate::{Case, GraphCase, SolveError};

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

/// A smaller input that fails alike and, if it is too slow, where the time goes.
pub(crate) fn diagnose(
    solution: &Solution,
    mut found: Failure,
) -> Result<(Failure, Option<Slowness>), SolveError> {
    let slowness = match (found.fault, found.layout) {
        (_, Layout::Given) => None,
        (Fault::TooSlow, _) => Some(isolate(solution, &mut found)?),
        _ => simplify(solution, &mut found, PATIENCE).map(|()| None)?,
    };
    Ok((found, slowness))
}

/// Takes `cases` for the failing input if they fail as it does, so that shrinking does not swap one
/// failure for another. Another layout is blamed only while the tidy one passes.
fn adopt(solution: &Solution, found: &mut Failure, cases: &[Case]) -> Result<bool, SolveError> {
    let layouts = if found.layout == Layout::Tidy { &[Layout::Tidy][..] } else { &Layout::ALL };
    let new = solution.test(cases, layouts)?;
    let alike = new.filter(|new| (new.fault, new.layout) == (found.fault, found.layout));
    Ok(alike.map(|new| *found = new).is_some())
}

fn simplify(
    solution: &Solution,
    found: &mut Failure,
    patience: Duration,
) -> Result<(), SolveError> {
    shrink(found.cases.iter().cloned().map(GraphCase::from).collect(), patience, |cases| {
        adopt(solution, found, &Vec::from_iter(cases.iter().filter_map(GraphCase::as_case)))
    })
}

/// Each step that keeps a time-out takes the whole time limit, so this halves the input and does not
/// try to drop each case.
fn isolate(solution: &Solution, found: &mut Failure) -> Result<Slowness, SolveError> {
    if adopt(solution, found, &[rounds::smallest_case()])? {
        return Ok(Slowness::Always);
    }
    while found.cases.len() > 1 {
        let cases = found.cases.clone();
        let (front, back) = cases.split_at(cases.len() / 2);
        if adopt(solution, found, front)? || adopt(solution, found, back)? {
            continue;
        }
        let (slowest, time) = slowest_case(solution, found)?;
        if !adopt(solution, found, &cases[slowest..=slowest])? {
            let is_parity = is_parity(solution, found)?;
            return Ok(Slowness::Together { slowest, time, is_parity });
        }
    }
    simplify(solution, found, solution.limits.timeout.map_or(PATIENCE, |it| it.saturating_mul(5)))?;
    Ok(Slowness::OneCase { is_parity: is_parity(solution, found)? })
}

fn slowest_case(solution: &Solution, found: &Failure) -> Result<(usize, Duration), SolveError> {
    let (started, mut slowest) = (Instant::now(), (0, Duration::ZERO));
    for (index, case) in found.cases.chunks(1).enumerate() {
        let time = solution.run(&found.layout.write(case))?.wall_time;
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
fn is_parity(solution: &Solution, found: &Failure) -> Result<bool, SolveError> {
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
        let run = solution.run(&found.layout.write(&mended))?;
        if run.succeeded() && solution.limits.timeout.is_some_and(|limit| run.wall_time < limit / 2)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
