//! The rules that choose T. A solver is asked only for facts, such as the longest length, and never
//! for a walk, so that a better solver changes no case.

use std::str::FromStr;

use itertools::Itertools;

use super::{Dice, GenerateError, Generated};
use crate::maze::{Case, Maze};
use crate::{Limits, SolveError, Solver};

const MOST_PERCENT: f64 = 10_000.0;

/// How a [`Generator`](crate::Generator) chooses T. It parses from the words of `gen --steps`.
///
/// ```
/// use tempter::Steps;
///
/// assert_eq!("wrong-parity".parse::<Steps>()?, Steps::WrongParity);
/// assert_eq!("80%".parse::<Steps>()?, Steps::Percent(80.0));
/// assert_eq!("12".parse::<Steps>()?, Steps::Exactly(12));
/// # Ok::<(), tempter::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Steps {
    /// The family's own random choice.
    Random,
    /// The shortest length.
    Shortest,
    /// The longest length.
    Longest,
    /// The longest plus 2, the first NO that parity does not explain.
    Above,
    /// A T of the right parity, between the shortest and the longest, that no walk has.
    Hole,
    /// The longest less 1, in a maze that has a shorter walk too. Only parity rules it out.
    WrongParity,
    /// The T of the right parity nearest to this share of the way from the shortest length to the
    /// longest; of two, the larger. It may pass 100.
    Percent(f64),
    /// One case for each T of the right parity, from the shortest to the longest plus 2.
    All,
    /// This T.
    Exactly(u64),
}

impl FromStr for Steps {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let steps = match text.trim() {
            "random" => Some(Self::Random),
            "shortest" => Some(Self::Shortest),
            "longest" => Some(Self::Longest),
            "above" => Some(Self::Above),
            "hole" => Some(Self::Hole),
            "wrong-parity" => Some(Self::WrongParity),
            "all" => Some(Self::All),
            number => match number.strip_suffix('%') {
                Some(percent) => percent.trim().parse().ok().map(Self::Percent),
                None => number.parse().ok().map(Self::Exactly),
            },
        };
        let valid = "valid: random, shortest, longest, above, hole, wrong-parity, all, \
                     a number, or a share such as 80%";
        steps.ok_or_else(|| GenerateError::Invalid(valid.into()))?.checked()
    }
}

/// Values of T, each with its answer where that is known.
type Choices = Vec<(u64, Option<bool>)>;

impl Steps {
    pub(super) fn checked(self) -> Result<Self, GenerateError> {
        match self {
            Self::Percent(percent) if !(0.0..=MOST_PERCENT).contains(&percent) => {
                Err(GenerateError::Invalid(format!("a share of the way is 0% to {MOST_PERCENT}%")))
            }
            _ => Ok(self),
        }
    }

    /// Gives no choice if the maze has no such T.
    pub(super) fn choose(
        self,
        Generated { case: Case { maze, steps }, is_yes }: &Generated,
        dice: &mut Dice,
        limits: &Limits,
    ) -> Result<Choices, SolveError> {
        let known = |steps: Option<u64>, is_yes| Vec::from_iter(steps.map(|it| (it, Some(is_yes))));
        match self {
            Self::Random => Ok(vec![(*steps, *is_yes)]),
            Self::Exactly(steps) => Ok(vec![(steps, None)]),
            Self::Shortest => Ok(known(maze.shortest_length(), true)),
            Self::Hole => Ok(known(dice.pick(&holes(maze, limits)?), false)),
            Self::Longest => within_span(maze, limits, |_, longest| [longest]),
            Self::Above => within_span(maze, limits, |_, longest| [longest + 2]),
            Self::WrongParity => within_span(maze, limits, |shortest, longest| {
                (shortest < longest).then(|| longest - 1)
            }),
            Self::Percent(percent) => within_span(maze, limits, |shortest, longest| {
                [shortest + 2 * (percent * (longest - shortest) as f64 / 200.0).round() as u64]
            }),
            Self::All => {
                within_span(maze, limits, |shortest, longest| (shortest..=longest + 2).step_by(2))
            }
        }
    }

    /// Why no maze that was drawn had such a T, and what may help.
    pub(super) fn lack(self) -> &'static str {
        match self {
            Self::Hole => "has a hole: try `pillars` or `rings`",
            Self::WrongParity => "has walks of two lengths: use a larger size or fewer walls",
            _ => "has room for a walk: use fewer walls",
        }
    }
}

/// Whether T moves end on the door's colour of the checkerboard.
#[cfg(feature = "cli")]
pub(crate) fn parity_fits(Case { maze, steps }: &Case) -> bool {
    maze.start().manhattan(maze.door()) % 2 == steps % 2
}

/// The values that `pick` takes from the shortest and the longest length.
fn within_span<I: IntoIterator<Item = u64>>(
    maze: &Maze,
    limits: &Limits,
    pick: impl FnOnce(u64, u64) -> I,
) -> Result<Choices, SolveError> {
    let found = Solver::default().longest(maze, limits)?;
    let longest = found.stop.map_or(Ok(found.upper_bound), Err)?;
    let Some((shortest, longest)) = maze.shortest_length().zip(longest) else {
        return Ok(Vec::new());
    };
    let answer = |steps: u64| match steps {
        _ if steps == shortest || steps == longest => Some(true),
        _ if steps > longest || steps % 2 != longest % 2 => Some(false),
        _ => None,
    };
    Ok(pick(shortest, longest).into_iter().map(|steps| (steps, answer(steps))).collect())
}

fn holes(maze: &Maze, limits: &Limits) -> Result<Vec<u64>, SolveError> {
    let gaps = Solver::default().lengths(maze, limits)?.into_iter().tuple_windows();
    Ok(gaps.flat_map(|(below, above)| (below + 2..above).step_by(2)).collect())
}
