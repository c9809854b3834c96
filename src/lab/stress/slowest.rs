//! Searches for the legal case that a solution takes longest on, by hill climbing.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};

use super::{Failure, Fault, Interruption, Layout, Solution, rounds};
use crate::generate::{Dice, JUDGE_STEPS, JUDGE_WORST, Size, parity_fits};
use crate::maze::{Case, Cell, Maze};

/// A case is timed in a file of so many copies that they take this long beyond the program's start.
const MEASURABLE: Duration = Duration::from_millis(10);
const MOST_COPIES: u32 = 4096;
/// Of the user's own cases, this many are among the first to be timed.
const MOST_GIVEN: usize = 8;

pub(crate) struct Slowest {
    pub case: Case,
    /// What each copy of the case adds to a run.
    pub time: Duration,
    /// What a run takes with no work to do.
    pub start_up: Duration,
}

impl Slowest {
    /// The fewest copies of the case that take longer than `limit`, if they take any time.
    pub fn copies_over(&self, limit: Duration) -> Option<u128> {
        let room = limit.saturating_sub(self.start_up).as_nanos();
        room.checked_div(self.time.as_nanos()).map(|copies| copies + 1)
    }
}

/// Searches for about `time`, beginning with those of `given` that are legal.
pub(crate) fn find_slowest(
    solution: &Solution,
    given: &[Case],
    seed: u64,
    time: Duration,
) -> Result<Slowest, Interruption> {
    let started = Instant::now();
    let smallest = rounds::smallest_case();
    let start_up = time_copies(solution, &smallest, 1)?.min(time_copies(solution, &smallest, 1)?);
    let mut slowest = Slowest { case: smallest, time: Duration::ZERO, start_up };
    let given = given.iter().filter(|case| is_legal(case)).take(MOST_GIVEN).cloned();
    let mut openings = given.chain(open_mazes());
    let (mut dice, mut tried) = (Dice::new(seed, u64::MAX), HashSet::new());
    loop {
        let candidate = openings.next().or_else(|| match dice.below(3) {
            0 => JUDGE_WORST.case(&mut dice, Size::JUDGE, None),
            _ => mutate(&mut dice, &slowest.case),
        });
        if let Some(case) = candidate.filter(|case| tried.insert(case.to_string()))
            && let Some(time) = time_above(solution, &case, &slowest)?
        {
            slowest = Slowest { case, time, ..slowest };
        }
        if started.elapsed() >= time {
            return Ok(slowest);
        }
    }
}

/// The time of one copy of `case`, if it is more than the record.
fn time_above(
    solution: &Solution,
    case: &Case,
    &Slowest { time: record, start_up, .. }: &Slowest,
) -> Result<Option<Duration>, Interruption> {
    let mut copies = 1;
    loop {
        let whole = time_copies(solution, case, copies)?;
        let net = whole.saturating_sub(start_up);
        let is_measurable = net >= MEASURABLE.max(start_up / 2) || copies == MOST_COPIES;
        if whole / copies <= record || is_measurable && net / copies <= record {
            return Ok(None);
        } else if is_measurable {
            // A busy machine only ever adds time, so a new record must be set twice.
            let net = net.min(time_copies(solution, case, copies)?.saturating_sub(start_up));
            if net >= MEASURABLE / 2 || copies == MOST_COPIES {
                return Ok(Some(net / copies).filter(|&time| time > record));
            }
        }
        copies *= 16;
    }
}

/// The wall time for a file of these copies. Only one copy alone can be too slow: with enough
/// of them, any solution is.
fn time_copies(solution: &Solution, case: &Case, copies: u32) -> Result<Duration, Interruption> {
    let cases = vec![case.clone(); copies as usize];
    let finished = solution.run(&Layout::Tidy.write(&cases))?;
    let time = finished.wall_time;
    let failure = Failure::of(&cases, Layout::Tidy, finished)?;
    let failure = failure.filter(|found| copies == 1 || found.fault != Fault::TooSlow);
    failure.map_or(Ok(time), |found| Err(Interruption::Failed(found.into())))
}

fn is_legal(Case { maze, steps }: &Case) -> bool {
    let sides = 2..=Size::JUDGE.rows;
    sides.contains(&maze.rows())
        && sides.contains(&maze.columns())
        && (1..=JUDGE_STEPS.into()).contains(steps)
}

/// Where backtracking is slowest, depending on what it checks first: the largest maze with no
/// wall, and a T that is too long for it, or that needs nearly all of it.
fn open_mazes() -> impl Iterator<Item = Case> {
    let ends = [[(0, 0), (0, 5)], [(0, 0), (5, 5)], [(0, 0), (0, 1)], [(2, 2), (0, 0)]];
    iproduct!(ends, [JUDGE_STEPS.into(), 35]).filter_map(|(ends, most)| {
        let [start, door] = ends.map(|(row, column)| Cell::new(row, column));
        let maze = Maze::new(Size::JUDGE.rows, Size::JUDGE.columns, start, door, |_| true).ok()?;
        Some(with_fitting_parity(maze, most))
    })
}

/// A legal case like `case`, with one end moved, one wall added or removed, or another T.
fn mutate(dice: &mut Dice, Case { maze, steps }: &Case) -> Option<Case> {
    let cell = dice.pick(&maze.cells().collect_vec())?;
    let (mut start, mut door, mut flipped, mut most) = (maze.start(), maze.door(), None, steps + 1);
    match dice.below(4) {
        0 => start = cell,
        1 => door = cell,
        2 => flipped = Some(cell),
        _ => most = dice.pick(&[steps.saturating_sub(2), steps + 2, maze.floor_count() - 1])?,
    }
    let is_floor = |cell| maze.is_floor(cell) != (flipped == Some(cell));
    let maze = Maze::new(maze.rows(), maze.columns(), start, door, is_floor).ok()?;
    let most = most.clamp(2, JUDGE_STEPS.into()) - u64::from(dice.below(2));
    Some(with_fitting_parity(maze, most)).filter(is_legal)
}

/// The case whose T is `most` or one less, whichever parity allows.
fn with_fitting_parity(maze: Maze, most: u64) -> Case {
    let case = Case { maze, steps: most };
    Case { steps: most - u64::from(!parity_fits(&case)), ..case }
}
