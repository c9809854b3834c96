//! A maze as a picture for the terminal.

use std::fmt;
use std::iter::repeat_n;

use itertools::Itertools;

use super::Picture;
use crate::maze::{Cell, Move};

const SHADE: char = '▒';
/// The line through a cell, by the sides that the walk passes: a bit for each [`Move`].
const LINES: [(u8, char); 6] =
    [(0b0011, '│'), (0b1100, '─'), (0b1010, '┌'), (0b0110, '┐'), (0b1001, '└'), (0b0101, '┘')];

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, has_rooms) = (self.floor(), self.graph.has_thin_walls());
        let mut sides = floor.table::<u8>();
        for (&here, &next) in self.trail.iter().tuple_windows() {
            let step = Move::between(here, next).expect("a walk on a grid is made of moves");
            sides[floor.bit(here)] |= 1 << step as u8;
            sides[floor.bit(next)] |= 1 << step.opposite() as u8;
        }
        let width = self.width();
        let wall = format!("{}+", "-".repeat(width + 2));
        let (gap, passage) = (format!("{:width$}  +", ""), format!(" {:>width$} +", '│'));
        if has_rooms {
            writeln!(f, "+{}", wall.repeat(floor.columns() as usize))?;
        }
        for row in 0..floor.rows() {
            let (mut cells, mut below) = (String::new(), String::new());
            for cell in (0..floor.columns()).map(|column| Cell::new(row, column)) {
                let (sides, is_shaded) = (sides[floor.bit(cell)], self.is_shaded(cell));
                let line = LINES.iter().find(|line| line.0 == sides).map(|line| line.1);
                let symbol = line.unwrap_or(match cell {
                    _ if is_shaded => SHADE,
                    _ if floor.is_floor(cell) => '.',
                    _ => 'X',
                });
                let passes = |side: Move| sides >> side as u8 & 1 == 1;
                let way = |side, otherwise| if passes(side) { '─' } else { otherwise };
                let blank = if is_shaded { SHADE } else { ' ' };
                let label = self.labels.get(&cell);
                let margin = width + usize::from(has_rooms) - label.map_or(1, String::len);
                cells.extend(repeat_n(way(Move::Left, blank), margin));
                match label {
                    Some(label) => cells.push_str(label),
                    None => cells.push(symbol),
                }
                cells.push(way(Move::Right, blank));
                if !has_rooms {
                    continue;
                }
                let is_open = |side: Move| {
                    [cell, side.from(cell)].into_iter().all(|cell| floor.is_floor(cell))
                        && !self.graph.has_thin_wall(cell, side.from(cell))
                };
                cells.push(way(Move::Right, if is_open(Move::Right) { ' ' } else { '|' }));
                below.push_str(match is_open(Move::Down) {
                    _ if passes(Move::Down) => &passage,
                    true => &gap,
                    false => &wall,
                });
            }
            match has_rooms {
                true => writeln!(f, "|{cells}\n+{below}")?,
                false => writeln!(f, "{}", cells.trim_end())?,
            }
        }
        Ok(())
    }
}
