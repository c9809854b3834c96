//! The question itself: mazes, walks, and the text they are read from and drawn as.

mod cell;
mod drawing;
mod graph;
mod grid;
mod map;
mod read;
mod text;
mod walk;

pub use cell::{Cell, Move};
pub use drawing::Drawing;
pub use graph::{Door, Ends, Graph, GraphCase, GraphError, Start, Vertex};
pub use grid::{Case, Maze, MazeError};
pub use map::{Map, MapError, Notation, Place};
pub use read::{Malformed, ReadError, Reader};
pub use walk::{Walk, WalkError};
