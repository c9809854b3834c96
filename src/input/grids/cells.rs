//! The cells of a grid, filled a row at a time.

use crate::input::{Map, MapError, Marks, Tile};
use crate::maze::{Graph, Maze, Vertex};

/// Of a longer unknown symbol, an error keeps this many characters.
const KEPT_CHARACTERS: usize = 20;

pub(super) struct Cells {
    first_line: u64,
    rows: u32,
    columns: u32,
    /// In reading order.
    floor: Vec<bool>,
    marks: Marks,
    /// What a short row is filled up with.
    pub padding: Option<Tile>,
}

impl Cells {
    /// An empty grid, which begins in `line` and will have this size.
    pub fn new(line: u64, rows: u64, columns: u64) -> Result<Self, MapError> {
        Maze::check_size(rows, columns).map_err(|why| MapError::in_line(line, why))?;
        let (floor, marks, padding) = Default::default();
        Ok(Self { first_line: line, rows: 0, columns: columns as u32, floor, marks, padding })
    }

    /// Adds the row that stands in `line`.
    pub fn push_row(
        &mut self,
        line: u64,
        symbols: impl Iterator<Item: AsRef<str>>,
        tile_of: impl Fn(&str) -> Option<Tile>,
    ) -> Result<(), MapError> {
        let (row, width, mut count) = (self.rows.into(), u64::from(self.columns), 0);
        for symbol in symbols {
            let Some(tile) = tile_of(symbol.as_ref()) else {
                let symbol = symbol.as_ref().chars().take(KEPT_CHARACTERS).collect();
                return Err(MapError::UnknownSymbol { line, row, column: count, symbol });
            };
            self.push(tile, symbol.as_ref());
            count += 1;
        }
        if count > width || count < width && self.padding.is_none() {
            let fault = if count < width { "short" } else { "long" };
            let cause =
                format!("row {row} is too {fault}, with a width of {count} and not {width}");
            return Err(MapError::in_line(line, format!("the grid is ragged: {cause}")));
        }
        if let Some(tile) = self.padding {
            (count..width).for_each(|_| self.push(tile, ""));
        }
        self.rows += 1;
        Ok(())
    }

    #[inline]
    fn push(&mut self, tile: Tile, symbol: &str) {
        let vertex = Vertex(self.floor.len() as u32);
        match tile {
            // Two starts are enough for the error.
            Tile::Start if self.marks.starts.len() < 2 => self.marks.starts.push(vertex),
            Tile::Door => self.marks.doors.push(vertex),
            _ => {}
        }
        if tile == Tile::Marked || tile.is_an_end() {
            self.marks.symbols.push((vertex, symbol.trim().into()));
        }
        self.floor.push(tile != Tile::Wall);
    }

    pub fn into_map(self) -> Result<Map, MapError> {
        if !self.floor.contains(&true) {
            return Err(MapError::in_line(self.first_line, "this grid has no floor"));
        }
        let mut floor = self.floor.into_iter();
        let graph = Graph::grid(self.rows, self.columns, |_| floor.next() == Some(true))?;
        Ok(Map { marks: self.marks, line: Some(self.first_line), ..Map::new(graph) })
    }
}
