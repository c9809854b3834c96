//! The question itself: mazes, walks, and the text they are read from and drawn as.

mod drawing;
mod grid;
mod map;
mod read;
mod walk;

pub use drawing::Drawing;
pub use grid::{Case, Cell, Maze, MazeError};
pub(crate) use map::Map;
pub(crate) use read::decode_text;
pub use read::{Malformed, ReadError, Reader};
pub use walk::{Move, Walk, WalkError};
