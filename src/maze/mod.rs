//! The question itself: mazes, walks, and the text they are read from and drawn as.

mod grid;
mod walk;

pub use grid::{Case, Cell, Maze, MazeError};
pub use walk::{Move, Walk, WalkError};
