//! What the reader says about input that it cannot take.

use std::ops::Range;

use crate::input::{LINE_ENDS, line_ends, name};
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

type Split<'a> = (&'a str, &'a str);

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
        let in_header = matches!(self.cause, NotANumber(_) | Negative | FourthNumber | Size(_));
        let in_rows = matches!(self.cause, NotACell(_) | RowsMissing { found: 0, .. });
        self.case == 1 && (in_header || in_rows)
    }

    /// A fault in the `length` characters before `at`, where the text at hand is split.
    pub(super) fn new(cause: Cause, case: u64, at: Position, text: Split, length: usize) -> Self {
        let (before, after) = (text.0.rsplit(LINE_ENDS).next().unwrap_or_default(), text.1);
        let last =
            |count| before.char_indices().rev().take(count).last().map_or(before.len(), |it| it.0);
        let (shown, faulty) = (last(Self::CONTEXT), last(length.min(Self::CONTEXT)));
        let after = after.chars().take_while(|it| !LINE_ENDS.contains(it)).take(Self::CONTEXT);
        let excerpt = before[shown..].chars().chain(after).collect();
        let span = faulty - shown..before.len() - shown;
        Self { line: at.line, column: at.column - length as u64, case, cause, excerpt, span }
    }
}

/// A character's place in the text, both counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    /// The place of the byte `at` of a text that begins here.
    pub fn after(self, text: &str, at: usize) -> Self {
        let begins = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map(|end| end + 1);
        let columns = text[begins.unwrap_or(0)..at].chars().count() as u64;
        let column = if begins.is_some() { 1 } else { self.column } + columns;
        Self { line: self.line + line_ends(text, ..at), column }
    }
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
