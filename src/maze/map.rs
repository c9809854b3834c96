//! Reads a map of the Moving AI benchmarks (<https://movingai.com/benchmarks/formats.html>).
//!
//! Ground and swamp are floor. Water is a wall, since it cannot be entered from either.

use std::io::{self, Read};

use super::{Cell, Maze, MazeError, decode_text};

/// Room for the most cells, each on a line of its own.
const MAX_BYTES: u64 = 4 * Maze::MAX_CELLS;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
    #[error(transparent)]
    Maze(#[from] MazeError),
    #[error("the {end} {cell} is blocked; the nearest floor is at {nearest}")]
    Blocked { end: &'static str, cell: Cell, nearest: Cell },
    #[error("the map has no floor")]
    NoFloor,
}

/// A grid of floor and walls, without a start or a door.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Map {
    rows: u32,
    columns: u32,
    floor: Vec<bool>,
}

fn malformed<T>(line: usize, cause: impl Into<String>) -> Result<T, MapError> {
    Err(MapError::Malformed { line, cause: cause.into() })
}

impl Map {
    pub fn read(source: impl Read) -> Result<Self, MapError> {
        let text = io::read_to_string(decode_text(source).take(MAX_BYTES))?.replace("\r\n", "\n");
        let numbered = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty());
        let (mut last, rows, columns) = read_header(&mut lines)?;
        let mut floor = Vec::new();
        for row in 0..rows {
            let Some((number, line)) = lines.next() else {
                return malformed(last, format!("the map ends after {row} of its {rows} rows"));
            };
            read_row(number, line, columns, &mut floor)?;
            last = number;
        }
        match lines.next() {
            Some((number, _)) => malformed(number, format!("more rows than the height, {rows}")),
            None => Ok(Self { rows, columns, floor }),
        }
    }

    /// The maze with these ends, which must be floor.
    pub fn maze(&self, start: Cell, door: Cell) -> Result<Maze, MapError> {
        let is_floor = |cell: Cell| self.floor[(cell.row * self.columns + cell.column) as usize];
        let maze = Maze::new(self.rows, self.columns, start, door, is_floor)?;
        for (end, cell) in [("start", start), ("door", door)] {
            if !is_floor(cell) {
                let floor = maze.cells().filter(|&other| is_floor(other));
                let nearest = floor.min_by_key(|other| other.manhattan(cell));
                let blocked = |nearest| MapError::Blocked { end, cell, nearest };
                return Err(nearest.map_or(MapError::NoFloor, blocked));
            }
        }
        Ok(maze)
    }
}

/// Reads up to the line `map`, and gives that line's number, the height and the width.
fn read_header<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, u32, u32), MapError> {
    let (mut height, mut width, mut last) = (None, None, 1);
    for (number, line) in lines {
        last = number;
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let size = || match value.trim().parse::<u64>() {
            Ok(size) => Ok(Some(size)),
            Err(_) => malformed(number, format!("the {key} is not a whole number")),
        };
        match (&*key.to_ascii_lowercase(), height, width) {
            ("type", ..) => {}
            ("height", None, _) => height = size()?,
            ("width", _, None) => width = size()?,
            ("map", Some(rows), Some(columns)) if value.is_empty() => {
                Maze::check_size(rows, columns)?;
                return Ok((number, rows as u32, columns as u32));
            }
            _ => break,
        }
    }
    malformed(last, "a map begins with the lines `type octile`, `height N`, `width M` and `map`")
}

fn read_row(
    number: usize,
    line: &str,
    columns: u32,
    floor: &mut Vec<bool>,
) -> Result<(), MapError> {
    let before = floor.len();
    for (column, symbol) in (1..).zip(line.chars()) {
        floor.push(match symbol {
            '.' | 'G' | 'S' => true,
            '@' | 'O' | 'T' | 'W' => false,
            _ => {
                let cause = format!("{symbol:?} in column {column} is not one of . G S @ O T W");
                return malformed(number, cause);
            }
        });
    }
    match floor.len() - before {
        found if found == columns as usize => Ok(()),
        found => {
            malformed(number, format!("this row has {found} cells, and the width is {columns}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n.GS@.\nOTW..\n";

    fn read(text: &str) -> Result<Map, MapError> {
        Map::read(text.as_bytes())
    }

    #[test]
    fn swamp_is_floor_and_water_is_not() {
        let maze = read(MAP).unwrap().maze(Cell::new(0, 0), Cell::new(1, 4)).unwrap();
        assert_eq!(maze.to_string(), "S..X.\nXXX.D\n");
    }

    #[test]
    fn reads_a_map_however_it_was_saved() {
        for line_end in ["\r\n", "\r", " \n\n"] {
            let text = format!("\u{FEFF}{}", MAP.replace('\n', line_end).trim_end());
            assert_eq!(read(&text).unwrap(), read(MAP).unwrap());
        }
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (from, to, message) in [
            ("height 2", "height two", "line 2: the height is not a whole number"),
            ("height 2", "height 3", "line 6: the map ends after 2 of its 3 rows"),
            ("height 2", "height 1", "line 6: more rows than the height, 1"),
            ("height 2", "height 99999999999", "a maze has from 2 to 16777216 cells"),
            ("width 5\n", "", "line 3: a map begins with"),
            ("OTW..", "OTW.", "line 6: this row has 4 cells, and the width is 5"),
            ("OTW", "OxW", "line 6: 'x' in column 2 is not"),
            (MAP, "", "line 1: a map begins with"),
        ] {
            let error = read(&MAP.replace(from, to)).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn the_ends_must_be_floor() {
        let error = |door| read(MAP).unwrap().maze(Cell::new(0, 0), door).unwrap_err().to_string();
        assert_eq!(error(Cell::new(1, 1)), "the door 1,1 is blocked; the nearest floor is at 0,1");
        assert_eq!(error(Cell::new(2, 0)), "cell 2,0 is outside the maze");
    }
}
