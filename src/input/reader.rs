//! [`Reader`]: the plain mazes of a text, each with its T.

use std::io::Read;
use std::str::FromStr;

use super::{MapError, Notation, Puzzle, Puzzles, ReadError, invalid};
use crate::maze::{Case, Maze};

/// Reads judge input as an iterator of cases, in constant memory.
///
/// A case is yielded as soon as its last row has arrived. The iterator ends at `0 0 0`, at the end
/// of the input, or after an error.
///
/// ```
/// let input = "1 2 1\nSD\n2 2 2\nS.\n.D\n0 0 0\n";
/// let cases = tempter::Reader::new(input.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(cases[1].steps, 2);
/// # Ok::<(), tempter::ReadError>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Reader {{ .. }}")]
pub struct Reader<R> {
    puzzles: Puzzles<R>,
    default_steps: Option<u64>,
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that takes input as people really save or type it: any line ends and blanks,
    /// UTF-16, lower case, a title, no closing `0 0 0`.
    pub fn new(source: R) -> Self {
        Self::with(Puzzles::new(source, &Notation::default()))
    }

    /// A reader that refuses all that the judge's statement does not allow, its limits included.
    pub fn strict(source: R) -> Self {
        Self::with(Puzzles::strict(source, &Notation::default()))
    }

    /// Takes bare grids too, rows with no header, as cases with this T.
    ///
    /// ```
    /// let mut reader = tempter::Reader::new("S..\n#.D\n".as_bytes()).default_steps(3);
    /// assert_eq!(reader.next().unwrap()?.to_string(), "2 3 3\nS..\nX.D\n");
    /// # Ok::<(), tempter::ReadError>(())
    /// ```
    pub fn default_steps(self, steps: u64) -> Self {
        Self { default_steps: Some(steps), ..self }
    }

    fn with(puzzles: Puzzles<R>) -> Self {
        Self { puzzles, default_steps: None, has_failed: false }
    }

    /// The next case, if it can be had without waiting for input.
    ///
    /// ```
    /// let mut reader = tempter::Reader::new("1 2 1\nSD\n1 2 3\nSD\n".as_bytes());
    /// assert!(reader.next_at_hand().is_none()); // Nothing was read yet.
    /// assert!(reader.next().is_some() && reader.next_at_hand().is_some());
    /// ```
    #[inline]
    pub fn next_at_hand(&mut self) -> Option<Result<Case, ReadError>> {
        self.unless_failed()?.next_at_hand().map(|puzzle| self.case_of(puzzle?))
    }

    /// What the user should know of the text that was skipped since the last call.
    ///
    /// ```
    /// let mut reader = tempter::Reader::new("Sample\n1 2 1\nSD\n".as_bytes());
    /// reader.next();
    /// assert!(reader.take_notes()[0].ends_with("skipped as a title"));
    /// ```
    pub fn take_notes(&mut self) -> Vec<String> {
        self.puzzles.take_notes()
    }

    fn unless_failed(&mut self) -> Option<&mut Puzzles<R>> {
        (!self.has_failed).then_some(&mut self.puzzles)
    }

    #[inline]
    fn case_of(&mut self, puzzle: Puzzle) -> Result<Case, ReadError> {
        let steps = puzzle.steps.or(self.default_steps).ok_or(ReadError::NoSteps);
        let fault =
            if puzzle.graph.size().is_some() { ReadError::BareGrid } else { ReadError::Graph };
        let case = puzzle.maze().map_err(fault).and_then(|maze| Ok(Case { maze, steps: steps? }));
        self.has_failed = case.is_err();
        case
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.unless_failed()?.next().map(|puzzle| self.case_of(puzzle?))
    }
}

/// Parses judge input that holds exactly one case, such as `"2 2 2 S. .D"`.
impl FromStr for Case {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        only_case(Reader::new(text.as_bytes()))
    }
}

/// Parses a bare grid, or judge input that holds exactly one case.
///
/// ```
/// let maze: tempter::Maze = "S..\n#.D".parse()?;
/// assert_eq!(maze, "2 3 3 S.. X.D".parse()?);
/// # Ok::<(), tempter::ReadError>(())
/// ```
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(only_case(Reader::new(text.as_bytes()).default_steps(0))?.maze)
    }
}

fn only_case(mut reader: Reader<&[u8]>) -> Result<Case, ReadError> {
    match (reader.next().transpose()?, reader.next().transpose()?) {
        (Some(case), None) => Ok(case),
        (Some(_), Some(_)) => Err(invalid("expected only one case").into()),
        (None, _) => Err(MapError::NoGrid.into()),
    }
}
