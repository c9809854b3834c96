//! What the reader says about input that it cannot take, or skips.

use std::ops::Range;

use crate::input::text::name;
use crate::maze::{Cell, MazeError};

/// A place where text is not judge input. It displays with the cause.
///
/// ```
/// use tempter::{Case, ReadError};
///
/// let Err(ReadError::Malformed(fault)) = "1 3 2\nSoD".parse::<Case>() else { panic!() };
/// assert!(fault.cause().starts_with("`o` is not a cell"));
/// assert_eq!(fault.excerpt(), ("SoD", 1..1));
/// assert!(fault.may_be_another_notation());
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}, column {column}, case {case}: {cause}")]
pub struct Malformed {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The case, from 1.
    pub case: u64,
    cause: Cause,
    excerpt: String,
    span: Range<usize>,
}

impl Malformed {
    /// The characters shown on each side of a fault.
    const CONTEXT: usize = 60;

    /// What is wrong, as a sentence.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }

    /// The line, or of a long one the part around the fault, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.excerpt, self.span.clone())
    }

    /// Whether the text may be a grid that [`Map`](crate::Map) can read.
    pub fn may_be_another_notation(&self) -> bool {
        use Cause::{FourthNumber, Negative, NotACell, NotANumber, RowsMissing, Size};
        self.case == 1
            && matches!(
                self.cause,
                NotANumber(_)
                    | Negative
                    | FourthNumber
                    | Size(_)
                    | NotACell(_)
                    | RowsMissing { found: 0, .. }
            )
    }

    /// Takes the text at hand, split at the character where the parser stopped.
    pub(super) fn new(fault: Fault, (before, after): (&str, &str)) -> Self {
        let in_line = |character: &char| !matches!(character, '\n' | '\r');
        let mut before: Vec<char> =
            before.chars().rev().take_while(in_line).take(Self::CONTEXT).collect();
        before.reverse();
        let (lead, token) = before.split_at(before.len().saturating_sub(fault.token_length));
        let mut excerpt = String::from_iter(lead);
        let start = excerpt.len();
        excerpt.extend(token);
        let end = excerpt.len();
        excerpt.extend(after.chars().take_while(in_line).take(Self::CONTEXT));
        let column = fault.at.column - fault.token_length as u64;
        let Fault { at, case, cause, .. } = fault;
        Self { line: at.line, column, case, cause, excerpt, span: start..end }
    }
}

/// A character's place in the text, both counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub line: u64,
    pub column: u64,
}

/// A [`Malformed`] without its excerpt.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: Position,
    /// How many characters before `at` the faulty text begins.
    pub token_length: usize,
    pub case: u64,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the header `N M T` takes three whole numbers, and {} is not a digit", name(*.0))]
    NotANumber(char),
    #[error("the numbers of the header `N M T` cannot be negative")]
    Negative,
    #[error("this number is above {}", u64::MAX)]
    NumberTooLarge,
    #[error("the header `N M T` has three numbers, and this is a fourth")]
    FourthNumber,
    #[error("expected a header `N M T`, found cells: has the case before more rows than its N?")]
    CellsAfterLastRow,
    #[error(transparent)]
    Size(#[from] MazeError),
    #[error("{} is not a cell: use `.` for floor, `X` for a wall, `S` and `D`", name(*.0))]
    NotACell(char),
    #[error("this row is too short: it has {found} of the M = {columns} cells{}", swapped(*.found == *.rows))]
    RowTooShort { found: u32, rows: u32, columns: u32 },
    #[error("this row is too long: it has more than M = {columns} cells{}", swapped(.rows > .columns && *.is_first))]
    RowTooLong { rows: u32, columns: u32, is_first: bool },
    #[error("found a number after only {found} of the N = {rows} rows")]
    RowsMissing { found: u32, rows: u32 },
    #[error("a second `{symbol}`: the first is at {first}")]
    SecondEnd { symbol: char, first: Cell },
    #[error("the maze has no start `S`")]
    NoStart,
    #[error("the maze has no door `D`")]
    NoDoor,
    #[error("the input ends inside the header `N M T`")]
    EndsInHeader,
    #[error("the input ends after {found} of the N = {rows} rows")]
    EndsInRows { found: u32, rows: u32 },
    #[error("{} does not belong in text: save the file as UTF-8, or as UTF-16 with its mark", name(*.0))]
    NotText(char),
    #[error("the judge's statement {0}")]
    Strict(&'static str),
}

fn swapped(is_likely: bool) -> &'static str {
    if is_likely { " (are N and M swapped?)" } else { "" }
}

/// Text that was skipped, or not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Note {
    #[error("the text from line {0} to the next case was skipped as a title")]
    Title(u64),
    #[error("the text after `0 0 0`, from line {0}, was not read: is it a second file?")]
    AfterTerminator(u64),
    #[error("the input is empty")]
    Empty,
    #[error("there is no case before `0 0 0`")]
    NoCases,
}
