//! The question itself: mazes, walks, and their drawings.

mod cell;
mod drawing;
mod graph;
mod grid;
mod walk;

pub use cell::{Cell, Move};
pub use drawing::Drawing;
pub use graph::{Door, Ends, Graph, GraphCase, GraphError, Start, Vertex};
pub use grid::{Case, Maze, MazeError};
pub use walk::{Walk, WalkError};
