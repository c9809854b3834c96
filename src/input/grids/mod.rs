//! The formats of grids in text.
//!
//! Most have one row to a line. Those only say how a line is cut into cells: `outline` then finds
//! the grids among titles and sizes, and `block` fills each.

mod blanks;
mod block;
mod brackets;
mod cells;
pub(super) mod characters;
pub(super) mod csv;
pub(super) mod drawing;
mod entries;
mod labels;
pub(super) mod list;
pub(super) mod markdown;
pub(super) mod moving_ai;
mod nested;
mod outline;
mod rooms;
pub(super) mod scenario;
pub(super) mod spaced;
mod syntax;
mod table;

/// A signature looks at no more than so many lines.
const HEAD_LINES: usize = 500;
