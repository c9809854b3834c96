//! Can a walk through a grid maze go from S to D in exactly T moves, never entering a cell twice?

mod backend;
#[doc(hidden)]
pub mod cli;
mod dispatch;
#[cfg(fuzzing)]
pub mod fuzz;
mod lab;
mod maze;
#[cfg(test)]
mod oracle;

pub use backend::{Answer, Limits, Reason, SolveError, SpecError, Stop, Undecided, Verdict};
pub use dispatch::Solver;
pub use maze::{
    Case, Cell, Drawing, Malformed, Maze, MazeError, Move, ReadError, Reader, Walk, WalkError,
};
