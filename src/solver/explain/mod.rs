//! [`Explanation`]: a NO with its numbers, the cells that show it, and a T that works.

mod count;
#[cfg(test)]
mod tests;
mod wording;

use std::fmt;

use super::Solver;
use crate::answer::{Reason, Verdict};
use crate::budget::{Budget, Limits, Pace, Quota};
use crate::error::SolveError;
use crate::maze::{Case, Cell, GraphCase, Maze};
use crate::search::shortest_walk;
use count::Shortage;

/// The search for the nearest T gets this much work, some hundredths of a second.
const NEAREST_WORK: u64 = 4_000_000;
/// It tries at most this many lengths.
const NEAREST_TRIES: usize = 64;
/// In a maze of more cells, one try would use up the work.
const NEAREST_CELLS: usize = 1 << 18;
/// A larger maze is not flooded only to shade it.
const SHADED_CELLS: usize = 1 << 21;

/// Why a case has no walk, in more detail than its [`Reason`]. It displays as a sentence.
///
/// ```
/// use tempter::{Case, Drawing, Explanation, Limits, Solver, Verdict};
///
/// let (case, limits): (Case, _) = ("3 3 8 .S. ... .D.".parse()?, Limits::default());
/// let Verdict::No(reason) = Solver::default().solve(&case, &limits)?.verdict else { panic!() };
/// let why = Explanation::new(&case, reason, &limits)?;
/// assert!(why.to_string().ends_with("T = 8 needs 5 dark cells, and only 4 can be reached"));
/// assert_eq!(why.nearest, Some(6));
/// let drawing = Drawing::new(&case.maze, None).shading(&why.shaded);
/// assert_eq!(drawing.to_string(), ". S▒.\n▒▒. ▒▒\n. D▒.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    sentence: String,
    /// The nearest T that has a walk, the lower of two. `None` if there is none, or if finding it
    /// takes more than a moment.
    pub nearest: Option<u64>,
    /// The cells that show why, if there are such.
    pub shaded: Vec<Cell>,
    /// What the shaded cells are, such as "the cells that S can reach".
    pub legend: &'static str,
}

impl Explanation {
    /// Explains the `reason` that a solver gave for `case`. At a limit, it says less.
    ///
    /// # Errors
    ///
    /// If an invariant breaks in the search for the nearest T.
    pub fn new(case: &Case, reason: Reason, limits: &Limits) -> Result<Self, SolveError> {
        let Case { maze, steps } = case;
        let budget = &Budget { threads: 1, observer: None, ..Budget::start(limits) };
        let (mut sentence, mut most) = (reason.to_string(), maze.floor_count() - 1);
        let within = |moves, legend| {
            let cells = (maze.area() <= SHADED_CELLS).then(|| reached(maze, moves, budget).ok());
            cells.flatten().map(|cells| (cells, legend)).unwrap_or_default()
        };
        let (shaded, legend) = match reason {
            Reason::Unreachable => within(u64::MAX, "the cells that S can reach"),
            Reason::TooFar(_) => within(*steps, "the cells within T moves of S"),
            Reason::Parity => {
                let (mut cells, legend) = within(u64::MAX, "the colour that T moves end on");
                cells.retain(|cell| cell.manhattan(maze.start()) % 2 == steps % 2);
                (cells, legend)
            }
            Reason::TooFewCells | Reason::TooFewOfOneColour => match Shortage::find(case, budget) {
                Ok(Some(shortage)) => {
                    (sentence, most) = (shortage.sentence, shortage.most);
                    (shortage.shaded, shortage.legend)
                }
                Ok(None) | Err(_) => Default::default(),
            },
            Reason::NoneLongerThan(bound) => {
                most = bound;
                Default::default()
            }
            _ => Default::default(),
        };
        // An outside program's NO may be false, and T itself the nearest.
        let nearest = if reason == Reason::Claimed { None } else { nearest(case, most, budget)? };
        Ok(Self { sentence, nearest, shaded, legend })
    }

    /// As [`new`](Self::new), for any graph and any ends.
    ///
    /// # Errors
    ///
    /// As for `new`.
    pub fn of(case: &GraphCase, reason: Reason, limits: &Limits) -> Result<Self, SolveError> {
        if let Some(case) = case.as_case() {
            return Self::new(&case, reason, limits);
        }
        let sentence = wording::sentence(case, reason);
        Ok(Self { sentence, nearest: None, shaded: Vec::new(), legend: "" })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

/// The cells within `moves` of the start.
fn reached(maze: &Maze, moves: u64, budget: &Budget) -> Result<Vec<Cell>, SolveError> {
    // They are held once more, as the shaded ones.
    budget.afford(maze.area() as u64 + 2 * maze.floor_count() * size_of::<Cell>() as u64)?;
    let mut pace = Pace::new(budget);
    let near = maze.flood().take_while(|&(_, needed)| needed <= moves);
    near.map(|(cell, _)| Ok(pace.spend(3).map(|()| cell)?)).collect()
}

/// Tries the lengths up to `most` outwards from T, and gives up at the first that stays open.
fn nearest(case: &Case, mut most: u64, budget: &Budget) -> Result<Option<u64>, SolveError> {
    let Ok(Some(direct)) = shortest_walk(&case.maze, budget) else { return Ok(None) };
    let (shortest, wanted) = (direct.len() as u64, case.steps);
    if wanted <= shortest + 1 {
        return Ok(Some(shortest));
    }
    if case.maze.area() > NEAREST_CELLS {
        return Ok(None);
    }
    let quota = Quota::within(budget, NEAREST_WORK);
    let budget = &Budget { quota: Some(&quota), ..*budget };
    let (solver, mut trial) = (Solver::default(), case.clone());
    let with_parity = |length: u64| length - length.saturating_sub(shortest) % 2;
    let (mut below, mut above) = (wanted - 1, with_parity(wanted).saturating_add(2));
    for _ in (0..NEAREST_TRIES).take_while(|_| budget.check().is_ok()) {
        below = with_parity(below.min(most)).max(shortest);
        if above <= most && above - wanted < wanted - below {
            (trial.steps, above) = (above, above + 2);
        } else if below == shortest {
            return Ok(Some(shortest));
        } else {
            (trial.steps, below) = (below, below - 2);
        }
        match solver.conclude(Some(&trial.maze), solver.backend.solve(&trial, budget))?.verdict {
            Verdict::Yes(_) => return Ok(Some(trial.steps)),
            Verdict::No(Reason::NoneLongerThan(bound)) => most = most.min(bound),
            Verdict::No(_) => {}
            _ => break,
        }
    }
    Ok(None)
}
