//! A maze as a picture for the terminal.

use std::fmt::{self, Write};

use super::{Maze, Move, Walk};

/// Displays a maze, a line for each row, with a walk drawn through it:
///
/// ```text
/// S─┐ X .
/// . └───D
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    maze: &'a Maze,
    walk: Option<&'a Walk>,
}

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

impl<'a> Drawing<'a> {
    /// A drawing of `maze`, and of a walk that was verified in it.
    pub fn new(maze: &'a Maze, walk: Option<&'a Walk>) -> Self {
        Self { maze, walk }
    }

    /// For each cell, the sides through which the walk passes.
    fn sides(&self) -> Vec<u8> {
        let maze = self.maze;
        let mut sides = vec![0; maze.rows() as usize * maze.stride()];
        let mut here = maze.start();
        for step in self.walk.map_or(&[][..], Walk::moves) {
            let next = step.from(here);
            if !maze.is_floor(next) {
                break; // The walk is of some other maze.
            }
            let (exit, entry) = match step {
                Move::Up => (UP, DOWN),
                Move::Down => (DOWN, UP),
                Move::Left => (LEFT, RIGHT),
                Move::Right => (RIGHT, LEFT),
            };
            sides[maze.bit(here)] |= exit;
            sides[maze.bit(next)] |= entry;
            here = next;
        }
        sides
    }
}

/// The line that joins two sides of a cell.
fn line(sides: u8) -> Option<char> {
    const LINES: [(u8, char); 6] = [
        (UP | DOWN, '│'),
        (LEFT | RIGHT, '─'),
        (DOWN | RIGHT, '┌'),
        (DOWN | LEFT, '┐'),
        (UP | RIGHT, '└'),
        (UP | LEFT, '┘'),
    ];
    LINES.iter().find(|&&(joined, _)| joined == sides).map(|&(_, line)| line)
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides();
        for cell in self.maze.cells() {
            let sides = sides[self.maze.bit(cell)];
            f.write_char(line(sides).unwrap_or_else(|| self.maze.symbol(cell)))?;
            f.write_char(match sides & RIGHT {
                _ if cell.column + 1 == self.maze.columns() => '\n',
                0 => ' ',
                _ => '─',
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Case;
    use Move::{Down, Left, Right, Up};

    #[test]
    fn draws_every_kind_of_turn() {
        let case: Case = "3 4 9 S... .X.. ...D".parse().unwrap();
        let moves = vec![Down, Down, Right, Right, Up, Up, Right, Down, Down];
        let walk = Walk::verify(&case, moves).unwrap();
        let drawing = Drawing::new(&case.maze, Some(&walk));
        assert_eq!(drawing.to_string(), "S . ┌─┐\n│ X │ │\n└───┘ D\n");
    }

    #[test]
    fn joins_the_ends_to_a_walk_that_runs_leftwards() {
        let case: Case = "1 3 2 D.S".parse().unwrap();
        let walk = Walk::verify(&case, vec![Left, Left]).unwrap();
        assert_eq!(Drawing::new(&case.maze, Some(&walk)).to_string(), "D───S\n");
        assert_eq!(Drawing::new(&case.maze, None).to_string(), "D . S\n");
    }
}
