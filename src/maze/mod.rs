//! The question itself: mazes and graphs, walks, their drawings, and how they are written down.

mod cell;
mod drawing;
mod graph;
mod grid;
mod objective;
mod statement;
mod walk;
mod weight;

use std::ops::{Bound, RangeBounds, RangeInclusive};

pub use cell::{Cell, Move};
pub use drawing::Drawing;
pub(crate) use graph::NameList;
pub use graph::{Door, Ends, Graph, GraphCase, GraphError, Link, Start, Vertex, Visits};
pub use grid::{Case, Maze, MazeError};
pub use objective::Objective;
pub(crate) use statement::{Place, Statement, StatementReader};
pub use walk::{Walk, WalkError};
pub use weight::{Weight, WeightError};

/// Any range of lengths, by its first and its last.
pub(crate) fn inclusive(steps: impl RangeBounds<u64>) -> RangeInclusive<u64> {
    let least = match steps.start_bound() {
        Bound::Included(&least) => least,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let most = match steps.end_bound() {
        Bound::Included(&most) => most,
        Bound::Excluded(&above) => above.saturating_sub(1),
        Bound::Unbounded => u64::MAX,
    };
    least..=most
}
