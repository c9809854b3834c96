//! Generates cases. The same settings and seed give the same cases on every platform and in every
//! release.

mod dice;
mod ends;
mod family;
mod floor_plan;
mod halls;
mod lattices;
mod levels;
mod patterns;
mod scattered;
mod steps;
#[cfg(test)]
mod tests;

use std::ops::Range;

use itertools::Itertools;

pub(crate) use dice::{Dice, Share};
pub(crate) use family::{FAMILIES, Family};
pub(crate) use floor_plan::Size;
pub use levels::Levels;
pub use steps::Steps;
#[cfg(feature = "cli")]
pub(crate) use {family::JUDGE, family::JUDGE_WORST, scattered::JUDGE_STEPS, steps::parity_fits};

use crate::maze::{Case, Maze};
use crate::spec::look_up;
use crate::{Limits, SolveError};

/// How many mazes are drawn for one case before the settings count as hopeless. Large mazes get
/// fewer draws, so that the refusal comes soon.
const MOST_DRAWS: u32 = 1000;
const MOST_CELLS_DRAWN: u32 = 10_000_000;

/// Why a [`Generator`] gave no case.
///
/// ```
/// use tempter::{GenerateError, Generator};
///
/// let error = Generator::new("judge")?.with_size(7, 7).unwrap_err();
/// assert!(matches!(error, GenerateError::Invalid(_)));
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A setting is out of range, or does not suit the family.
    #[error("{0}")]
    Invalid(String),
    /// Many mazes were drawn, and none has the T that was asked for.
    #[error("no maze that was drawn {0}")]
    NoSuchMaze(&'static str),
    /// The solver did not find the lengths that T is chosen from, or the walks of a level, as at a limit.
    #[error("cannot work out the case: {0}")]
    Unsolved(SolveError),
}

/// A case from a [`Generator`].
///
/// ```
/// let planted = tempter::Generator::new("planted")?;
/// let generated = planted.cases(1, 0..1, &Default::default()).next().unwrap()?;
/// assert_eq!((generated.case.maze.rows(), generated.is_yes), (12, Some(true)));
/// # Ok::<(), tempter::GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The maze and its T.
    pub case: Case,
    /// The answer, if the way that the case was made establishes it.
    pub is_yes: Option<bool>,
}

/// Draws mazes of one family. These are the cases of
/// `tempter gen random --size 2x6 --walls 0.25 --steps longest --seed 1 --count 3`:
///
/// ```
/// use tempter::{Generator, Limits, Steps};
///
/// let generator =
///     Generator::new("random")?.with_size(2, 6)?.with_walls(0.25)?.with_steps(Steps::Longest)?;
/// let cases: Vec<_> = generator.cases(1, 0..3, &Limits::default()).collect::<Result<_, _>>()?;
/// assert_eq!(cases[0].case.to_string(), "2 6 5\n.X..SD\n..X...\n");
/// assert!(cases.iter().all(|generated| generated.is_yes == Some(true)));
/// # Ok::<(), tempter::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    family: &'static Family,
    size: Option<Size>,
    walls: Option<Share>,
    steps: Steps,
}

impl Generator {
    /// The name of each family, and a line that describes it.
    ///
    /// ```
    /// assert!(tempter::Generator::families().any(|(name, _)| name == "rooms"));
    /// ```
    pub fn families() -> impl Iterator<Item = (&'static str, &'static str)> {
        FAMILIES.iter().map(|family| (family.name, family.summary))
    }

    /// A generator with the family's own size, walls and T.
    ///
    /// ```
    /// assert!(tempter::Generator::new("hall").is_ok() && tempter::Generator::new("cave").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If no family has this name.
    pub fn new(family: &str) -> Result<Self, GenerateError> {
        let found = look_up("family", family, FAMILIES.iter().map(|known| (known.name, known)));
        let found = found.map_err(|error| GenerateError::Invalid(error.to_string()))?;
        Ok(Self { family: found, size: None, walls: None, steps: Steps::Random })
    }

    /// Sets the size of the mazes.
    ///
    /// ```
    /// let strips = tempter::Generator::new("strip")?.with_size(3, 500)?;
    /// let generated = strips.cases(1, 0..1, &Default::default()).next().unwrap()?;
    /// assert_eq!(generated.case.maze.door().column, 499);
    /// # Ok::<(), tempter::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no maze, or none of this family, has this size.
    pub fn with_size(self, rows: u32, columns: u32) -> Result<Self, GenerateError> {
        Maze::check_size(rows.into(), columns.into())
            .map_err(|error| GenerateError::Invalid(error.to_string()))?;
        let [smallest, largest] = [self.family.smallest_side, self.family.largest_side];
        if rows.min(columns) < smallest {
            return Err(self.unsuited(&format!("needs at least {}", Size::square(smallest))));
        } else if rows.max(columns) > largest {
            let fault = format!("goes up to {}: use `random` for more", Size::square(largest));
            return Err(self.unsuited(&fault));
        }
        Ok(Self { size: Some(Size { rows, columns }), ..self })
    }

    /// Sets the chance that a cell, or in corridors a partition, is a wall.
    ///
    /// ```
    /// let empty = tempter::Generator::new("hall")?.with_walls(0.0)?;
    /// let generated = empty.cases(1, 0..1, &Default::default()).next().unwrap()?;
    /// assert!(!generated.case.to_string().contains('X'));
    /// # Ok::<(), tempter::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `share` is not from 0 to 1, or the family has no random walls.
    pub fn with_walls(self, share: f64) -> Result<Self, GenerateError> {
        let walls = Share::new(share)?;
        if !self.family.takes_walls {
            return Err(self.unsuited("has no random walls"));
        }
        Ok(Self { walls: Some(walls), ..self })
    }

    /// Sets the rule for T.
    ///
    /// ```
    /// let holes = tempter::Generator::new("rings")?.with_steps("hole".parse()?)?;
    /// let generated = holes.cases(1, 0..1, &Default::default()).next().unwrap()?;
    /// assert_eq!(generated.is_yes, Some(false));
    /// # Ok::<(), tempter::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a percentage is not from 0 to 10,000.
    pub fn with_steps(self, steps: Steps) -> Result<Self, GenerateError> {
        Ok(Self { steps: steps.checked()?, ..self })
    }

    /// The cases of these `mazes` of a seed's sequence, which counts from 0. Each maze gives one
    /// case, or several under [`Steps::All`].
    ///
    /// `limits` bound the solving that T needs, for each maze. They can put an error in the place
    /// of a maze's cases, but cannot change a case.
    ///
    /// ```
    /// use tempter::{Generator, Limits, Steps};
    ///
    /// let ring = Generator::new("rings")?.with_size(3, 3)?.with_steps(Steps::All)?;
    /// let limits = Limits::default();
    /// let steps = ring.cases(1, 0..1, &limits).map(|generated| Ok(generated?.case.steps));
    /// assert_eq!(steps.collect::<Result<Vec<_>, _>>()?, [2, 4, 6, 8]);
    /// # Ok::<(), tempter::GenerateError>(())
    /// ```
    pub fn cases(
        self,
        seed: u64,
        mazes: Range<u64>,
        limits: &Limits,
    ) -> impl Iterator<Item = Result<Generated, GenerateError>> + use<> {
        let limits = limits.clone();
        mazes.map(move |index| self.draw(&mut Dice::new(seed, index + 1), &limits)).flatten_ok()
    }

    fn draw(
        self,
        dice: &mut Dice,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Generated> + use<>, GenerateError> {
        let usual = self.size.or(self.family.size);
        let area = usual.map_or(1, |size| size.rows * size.columns);
        for _ in 0..(MOST_CELLS_DRAWN / area).clamp(1, MOST_DRAWS) {
            let size = usual.unwrap_or_else(|| Size {
                rows: dice.within(2..=Size::JUDGE.rows),
                columns: dice.within(2..=Size::JUDGE.columns),
            });
            let Some(drawn) = (self.family.draw)(dice, size, self.walls) else { continue };
            let choices =
                self.steps.choose(&drawn, dice, limits).map_err(GenerateError::Unsolved)?;
            if !choices.is_empty() {
                let mazes = std::iter::repeat_n(drawn.case.maze, choices.len());
                let cases = mazes.zip(choices);
                return Ok(cases.map(|(maze, (steps, is_yes))| Generated {
                    case: Case { maze, steps },
                    is_yes,
                }));
            }
        }
        Err(GenerateError::NoSuchMaze(self.steps.lack()))
    }

    fn unsuited(self, fault: &str) -> GenerateError {
        GenerateError::Invalid(format!("the family `{}` {fault}", self.family.name))
    }
}

#[cfg(feature = "cli")]
impl Family {
    /// A case with the family's own T, unless it cannot have this size or these walls.
    pub fn case(&'static self, dice: &mut Dice, size: Size, walls: Option<Share>) -> Option<Case> {
        let usual = Generator { family: self, size: None, walls, steps: Steps::Random };
        let suits = walls.is_none() || self.takes_walls;
        let sized = usual.with_size(size.rows, size.columns).ok().filter(|_| suits)?;
        Some(sized.draw(dice, &Limits::default()).ok()?.next()?.case)
    }
}
