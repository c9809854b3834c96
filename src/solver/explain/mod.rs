//! [`Explanation`]: a NO with its numbers, the cells that show it, and a T that works.

mod count;
mod nearest;
mod places;
#[cfg(test)]
mod tests;
mod wording;

use crate::answer::Reason;
use crate::budget::{Budget, Limits, Pace};
use crate::error::SolveError;
use crate::maze::{Case, Cell, GraphCase, Maze};
use count::Shortage;
use nearest::nearest;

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
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
#[display("{sentence}")]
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
        let (mut sentence, mut most) = (wording::of_maze(reason), maze.floor_count() - 1);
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
        let nearest = match reason {
            Reason::Claimed => None,
            _ => nearest(&case.clone().into(), most, budget)?,
        };
        Ok(Self { sentence, nearest, shaded, legend })
    }

    /// As [`new`](Self::new), for any graph and any ends.
    pub fn of(case: &GraphCase, reason: Reason, limits: &Limits) -> Result<Self, SolveError> {
        if let Some(case) = case.as_case() {
            return Self::new(&case, reason, limits);
        }
        let budget = &Budget { threads: 1, observer: None, ..Budget::start(limits) };
        let nearest = match reason {
            Reason::Unreachable => None,
            Reason::NoneLongerThan(most) => nearest(case, most, budget)?,
            _ => nearest(case, case.graph.steps_over_all(), budget)?,
        };
        let (place, sentence) = places::missed(case, budget).unzip();
        let sentence = sentence.unwrap_or_else(|| wording::sentence(case, reason));
        let shaded = Vec::from_iter(place.and_then(|place| case.graph.cell(place)));
        let legend = if shaded.is_empty() { "" } else { "the required cell" };
        Ok(Self { sentence, nearest, shaded, legend })
    }
}

/// The cells within `moves` of the start.
fn reached(maze: &Maze, moves: u64, budget: &Budget) -> Result<Vec<Cell>, SolveError> {
    // They are held once more, as the shaded ones.
    budget.afford(maze.area() as u64 + 2 * maze.floor_count() * size_of::<Cell>() as u64)?;
    let mut pace = Pace::new(budget);
    let near = maze.flood().take_while(|&(_, needed)| u64::from(needed) <= moves);
    near.map(|(cell, _)| Ok(pace.spend(3).map(|()| cell)?)).collect()
}
