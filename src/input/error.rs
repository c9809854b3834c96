//! Why input is not a maze or a graph.

use std::fmt::Display;
use std::io;

use super::{MAX_BYTES, Malformed, line_ends, quote};
use crate::maze::{GraphError, Maze, MazeError};

/// Why input could not be read.
#[derive(Debug, derive_more::From, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not judge input.
    #[error(transparent)]
    #[from(Malformed)]
    Malformed(Box<Malformed>),
    /// A grid in another format than judge input, or text in no known format, has a fault.
    #[error(transparent)]
    BareGrid(#[from] MapError),
    /// The input is in a format for graphs, and has a fault.
    #[error(transparent)]
    Graph(MapError),
    /// The text is a bare grid, and the reader has no [`default_steps`](crate::Reader::default_steps).
    #[error("this maze has no header `N M T`, so T is not known")]
    NoSteps,
}

/// Why a [`Map`](crate::Map) could not be read, or made into a maze.
///
/// ```
/// use tempter::{Map, MapError, Notation};
///
/// let error = Map::read("S.\nTD".as_bytes(), &Notation::default()).unwrap_err();
/// assert!(matches!(error, MapError::UnknownSymbol { line: 2, .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// No line is a row of known symbols.
    #[error("there is no maze in this text: no line is a row of known symbols")]
    NoGrid,
    /// The [`Notation`](crate::Notation) does not say what this symbol is.
    #[error("line {line}: {} at row,column {row},{column} is not a known symbol", quote(symbol))]
    #[non_exhaustive]
    UnknownSymbol {
        /// The line of the text, from 1.
        line: u64,
        /// The row of the grid, from 0.
        row: u64,
        /// The column of the grid, from 0.
        column: u64,
        /// The symbol, or the start of a long one.
        symbol: String,
    },
    /// No cell is marked as the start, or as the door.
    #[error("the grid{} has no {end}: no cell is {}", in_line(*line), quote(symbol))]
    #[non_exhaustive]
    Unmarked {
        /// `start`, `door`, or `place` for one to visit.
        end: &'static str,
        /// The symbol that was looked for.
        symbol: String,
        /// Where the grid begins, if the text has several.
        line: Option<u64>,
    },
    /// Neither a graph's file nor the [`Notation`](crate::Notation) names this end.
    #[error("the graph has no {end}")]
    #[non_exhaustive]
    Unnamed {
        /// `start` or `door`.
        end: &'static str,
    },
    /// Any other fault, as a sentence.
    #[error("{0}")]
    Invalid(String),
}

impl MapError {
    pub(super) fn in_line(number: u64, cause: impl Display) -> Self {
        Self::Invalid(format!("line {number}: {cause}"))
    }

    /// A fault in the line that has this byte of `text`.
    pub(super) fn at_byte(text: &str, at: usize, cause: impl Display) -> Self {
        Self::in_line(line_ends(text, ..at.min(text.len())) + 1, cause)
    }

    pub(super) fn too_large() -> Self {
        let (cells, mebibytes) = (Maze::MAX_CELLS, MAX_BYTES >> 20);
        Self::Invalid(format!(
            "this text is too long: the most is {cells} cells, in {mebibytes} MiB"
        ))
    }
}

impl From<MazeError> for MapError {
    fn from(fault: MazeError) -> Self {
        Self::Invalid(fault.to_string())
    }
}

impl From<GraphError> for MapError {
    fn from(fault: GraphError) -> Self {
        Self::Invalid(fault.to_string())
    }
}

pub(super) fn invalid(cause: impl Display) -> MapError {
    MapError::Invalid(cause.to_string())
}

fn in_line(line: Option<u64>) -> String {
    line.map(|line| format!(" in line {line}")).unwrap_or_default()
}
