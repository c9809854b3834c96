//! Reads mazes and graphs as people have them.
//!
//! Three rules keep a file from being misread. Its format is chosen once, by its signature or by
//! name, from the table in `format`. Nothing is dropped unless it cannot be part of a maze. Where
//! two readings give different mazes, the error names both.
//!
//! `source` picks the format. Judge input and graph6 are then streamed; any other file is read
//! whole, into [`Map`]s, to which `ends` gives their start and door, and `rules` what a walk must visit.

mod bytes;
mod csv;
mod ends;
mod error;
mod format;
mod found;
mod graphs;
mod grids;
mod judge;
mod map;
mod notation;
mod pictures;
mod puzzles;
mod reader;
mod rules;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod window;

pub use error::{MapError, ReadError};
pub use format::Format;
pub use graphs::{Collector, Way, end_columns};
pub use judge::Malformed;
pub use map::{Map, Scenario};
pub use notation::{Blanks, Notation, Numbers, Place};
pub use puzzles::{Puzzle, Puzzles};
pub use reader::Reader;

// What the readers share.
use self::csv::Fields;
use error::invalid;
use found::{Found, Size, numbers};
use map::Marks;
use symbols::{Key, Symbols, Tile, graphemes};
use text::{FENCE, HEAD_BYTES, LINE_ENDS, Line, MAX_BYTES, has_a_word, is_blank, is_space, quote};
use text::{filled_lines, line_ends, lines, name, words};
use window::{Decoded, Lines};
