//! The rooms and the thin walls of one drawing.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::iter;

use itertools::Itertools;
use num_integer::gcd;
use unicode_width::UnicodeWidthStr;

use super::cells::Cells;
use crate::input::{
    Found, Key, Line, Map, MapError, Notation, Symbols, Tile, graphemes, is_blank, quote,
};
use crate::maze::{Cell, Maze};

/// What micromouse mazes mark their goals with.
const GOAL: &str = "G";
const OTHER_READING: &str = "--from characters reads a cell for each character";

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '─' | '━' | '═' | '–' | '—')
}

/// What the posts of a drawing look like, where its walls meet.
#[derive(Clone, Copy)]
pub(super) enum Pen {
    Post(char),
    BoxDrawing,
}

impl Pen {
    pub fn of_corner(corner: char) -> Option<Self> {
        match corner {
            '+' | 'o' | 'O' | '*' | '.' | '●' | '•' | '·' => Some(Self::Post(corner)),
            _ => Self::BoxDrawing.is_post(corner).then_some(Self::BoxDrawing),
        }
    }

    pub fn is_post(self, character: char) -> bool {
        match self {
            Self::Post(post) => character == post,
            Self::BoxDrawing => {
                ('\u{2500}'..='\u{257F}').contains(&character)
                    && !is_bar(character)
                    && !is_dash(character)
            }
        }
    }

    /// Whether a line holds posts, and only what may stand between them.
    pub fn is_wall_line(self, line: &str, symbols: &Symbols) -> bool {
        let is_wall = |it| self.is_post(it) || is_dash(it) || is_bar(it);
        let has_post = line.trim_start_matches(is_blank).starts_with(|it| self.is_post(it))
            || line.contains(is_dash) && line.contains(is_bar)
            || line.contains(is_bar)
                && matches!(self, Self::BoxDrawing | Self::Post('+'))
                && line.contains(|it| self.is_post(it));
        has_post && line.split(is_wall).all(|gap| self.is_room_line(gap, symbols))
    }

    /// Whether `text` is blanks and known symbols.
    pub fn is_room_line(self, text: &str, symbols: &Symbols) -> bool {
        graphemes(text)
            .all(|it| it.chars().all(is_blank) || it == GOAL || symbols.characters.knows(it))
    }
}

/// What stands in each column of a line. An emoji takes two, of which the second is empty.
fn columns(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches(['\t', '\u{FEFF}']).trim_end_matches(is_blank);
    let padding = |part: &str| if part.len() > 1 { part.width().saturating_sub(1) } else { 0 };
    let padded = |part| iter::once(part).chain(iter::repeat_n("", padding(part)));
    graphemes(line).flat_map(padded).collect()
}

/// A fault which suggests that the text is no drawing.
fn unlike(line: Line, cause: impl Display) -> MapError {
    line.fault(format!("{cause}; {OTHER_READING}"))
}

pub(super) fn read(lines: &[Line], pen: Pen, found: &mut Found) -> Result<Map, MapError> {
    let (top, symbols) = (lines[0], found.symbols);
    let mut walls = lines.iter().positions(|it| pen.is_wall_line(it.text, symbols)).collect_vec();
    if walls.len() < 2 {
        return Err(unlike(top, "this drawing has no bottom wall"));
    }
    // With posts only where walls meet, a line between two rows of rooms may have nothing but bars.
    let is_regular =
        walls.iter().all(|at| at % 2 == 0) && walls.windows(2).any(|it| it[1] - it[0] == 2);
    if is_regular && matches!(pen, Pen::BoxDrawing) {
        walls = (0..lines.len()).step_by(2).collect();
    }
    let heights = walls.iter().tuple_windows().map(|(above, below)| (below - above - 1).max(1));
    if !heights.clone().all_equal() || walls.len() == 2 && lines.len() > 4 {
        return Err(unlike(top, "the rooms of this drawing are not of one height"));
    }
    let mut rooms = Rooms::new(lines, pen, walls.len() - 1, symbols)?;
    // Such posts may be too few to show each column. Rooms are drawn about as wide as high.
    let may_hide_columns = matches!(pen, Pen::BoxDrawing) || rooms.columns == 1;
    if may_hide_columns && rooms.pitch > 3 * (walls[1] - walls[0]).max(2) {
        return Err(top.fault("the width of a room is not clear: draw every post"));
    }
    for (row, &at) in walls.iter().enumerate() {
        rooms.take_wall_line(row, lines[at])?;
        let below = walls.get(row + 1).map_or(&[][..], |&next| &lines[at + 1..next]);
        let is_next = |line: &Line| line.number == lines[at].number + 1;
        if below.is_empty() && lines.get(at + 1).is_some_and(is_next) {
            return Err(unlike(lines[at], "no rooms lie below this wall"));
        }
        for (index, &line) in below.iter().enumerate() {
            rooms.take_room_line(row, line, index == 0)?;
        }
    }
    if symbols.characters.knows("|") {
        found.note(format!("this was read as rooms between thin walls; {OTHER_READING}"));
    }
    rooms.into_map(top, found.notation)
}

struct Rooms<'a> {
    key: &'a Key,
    /// The column of text of the left wall, and the columns from one wall to the next.
    left: usize,
    pitch: usize,
    rows: usize,
    columns: usize,
    /// For each room, whether it has a wall above it, and whether on its left.
    walls: Vec<[bool; 2]>,
    goals: Vec<usize>,
    /// What is written in each room that is not plain floor.
    marks: BTreeMap<usize, String>,
}

impl<'a> Rooms<'a> {
    fn new(lines: &[Line], pen: Pen, rows: usize, symbols: &'a Symbols) -> Result<Self, MapError> {
        let (mut left, mut right, mut pitch, mut first) = (usize::MAX, 0, 0, None);
        for &line in lines {
            let has_posts = pen.is_wall_line(line.text, symbols);
            let is_upright = |it| is_bar(it) || has_posts && pen.is_post(it);
            for at in columns(line.text).into_iter().positions(|it| it.starts_with(is_upright)) {
                (left, right) = (left.min(at), right.max(at));
                pitch = gcd(pitch, at.abs_diff(*first.get_or_insert(at)));
            }
            if pitch == 1 {
                let cause = "the walls of this line are not in line with those above";
                return Err(unlike(line, cause));
            }
        }
        let columns = right.saturating_sub(left).checked_div(pitch).unwrap_or(0);
        if rows * columns < 2 {
            return Err(unlike(lines[0], "this drawing has only one room"));
        }
        Maze::check_size(rows as u64, columns as u64)?;
        let (key, walls) = (&symbols.characters, vec![[false; 2]; rows * columns]);
        Ok(Self { key, left, pitch, rows, columns, walls, goals: vec![], marks: BTreeMap::new() })
    }

    /// The parts of a line from the left wall to the right one, and an error if it has others.
    fn parts<'t>(&self, line: Line<'t>) -> Result<Vec<&'t str>, MapError> {
        let (mut parts, end) = (columns(line.text), self.left + self.columns * self.pitch + 1);
        let mut outside = parts.iter().take(self.left).chain(parts.iter().skip(end));
        if let Some(part) = outside.find(|part| !part.chars().all(is_blank)).map(|it| quote(it)) {
            return Err(line.fault(format!("{part} lies outside the walls of the drawing")));
        }
        parts.resize(end, " ");
        Ok(parts.split_off(self.left))
    }

    fn take_wall_line(&mut self, row: usize, line: Line) -> Result<(), MapError> {
        let parts = self.parts(line)?;
        for (column, side) in parts[1..].chunks(self.pitch).enumerate() {
            let side = &side[..self.pitch - 1];
            let dashes = side.iter().map(|part| part.starts_with(is_dash)).collect_vec();
            let is_wall = dashes.contains(&true);
            // A blank may set a wall off from its posts, as in `+ - +`.
            let margin = usize::from(side.len() > 2);
            if is_wall && dashes[margin..side.len() - margin].contains(&false) {
                let cause = format!("the wall above or below column {column} is only half drawn");
                return Err(line.fault(cause));
            }
            if row < self.rows {
                self.walls[row * self.columns + column][0] = is_wall;
            }
            let room = Cell::new(row.min(self.rows - 1) as u32, column as u32);
            for part in side.iter().filter(|part| !part.starts_with(is_dash)) {
                self.take_in_gap(part, [0, self.rows].contains(&row).then_some(room), line)?;
            }
        }
        Ok(())
    }

    fn take_room_line(&mut self, row: usize, line: Line, is_first: bool) -> Result<(), MapError> {
        for (at, part) in self.parts(line)?.into_iter().enumerate() {
            let column = at / self.pitch;
            let room = Cell::new(row as u32, column.min(self.columns - 1) as u32);
            if at % self.pitch != 0 {
                self.take_in_room(part, room, line)?;
                continue;
            }
            let is_wall = part.starts_with(is_bar);
            let is_inner = (1..self.columns).contains(&column);
            if is_inner {
                let wall = &mut self.walls[row * self.columns + column][1];
                if std::mem::replace(wall, is_wall) != is_wall && !is_first {
                    let cause = format!("the wall left of row,column {room} is only half drawn");
                    return Err(unlike(line, cause));
                }
            }
            if !is_wall {
                self.take_in_gap(part, (!is_inner).then_some(room), line)?;
            }
        }
        Ok(())
    }

    /// A mark in an opening of the outer wall belongs to the `room` behind it.
    fn take_in_gap(&mut self, part: &str, room: Option<Cell>, line: Line) -> Result<(), MapError> {
        match (self.key.get(part), room) {
            (tile, _) if tile == Some(Tile::Floor) || part.chars().all(is_blank) => Ok(()),
            (None | Some(Tile::Start | Tile::Door), Some(at)) => self.take_in_room(part, at, line),
            _ => Err(unlike(line, format!("{} stands between two rooms", quote(part)))),
        }
    }

    fn take_in_room(&mut self, part: &str, room: Cell, line: Line) -> Result<(), MapError> {
        let index = room.row as usize * self.columns + room.column as usize;
        match self.key.get(part) {
            tile if tile == Some(Tile::Floor) || part.chars().all(is_blank) => {}
            Some(tile) if [Tile::Floor, tile].contains(&self.tile(self.mark(index))) => {
                self.marks.entry(index).or_default().push_str(part)
            }
            Some(_) => {
                let cause = format!("the room at row,column {room} holds two symbols");
                return Err(unlike(line, cause));
            }
            None if part == GOAL => self.goals.push(index),
            None => {
                let (row, column, symbol) = (room.row.into(), room.column.into(), part.into());
                return Err(MapError::UnknownSymbol { line: line.number, row, column, symbol });
            }
        }
        Ok(())
    }

    fn mark(&self, index: usize) -> &str {
        self.marks.get(&index).map_or("", String::as_str)
    }

    /// The parts of a mark are all of one kind. The only one that the key lacks is a goal.
    fn tile(&self, mark: &str) -> Tile {
        graphemes(mark).next().map_or(Tile::Floor, |it| self.key.get(it).unwrap_or(Tile::Door))
    }

    fn into_map(mut self, top: Line, notation: &Notation) -> Result<Map, MapError> {
        let is_gap = |at: usize| {
            self.walls.chunks(self.columns).all(|row| row[at] == [false, true] && row[at + 1][1])
        };
        if self.rows > 1 && (1..self.columns.saturating_sub(1)).any(is_gap) {
            return Err(top.fault("these are two drawings side by side: put one below the other"));
        }
        if notation.door.is_none() && !notation.tour && !self.goals.is_empty() {
            let has_door = self.marks.values().any(|mark| self.tile(mark) == Tile::Door);
            if has_door || self.goals.iter().any(|at| self.marks.contains_key(at)) {
                return Err(top.fault("the door is `D` (--door D), or `G` (--door G)"));
            }
            self.marks.extend(self.goals.iter().map(|&at| (at, GOAL.into())));
        }
        let mut cells = Cells::new(top.number, self.rows as u64, self.columns as u64)?;
        for first in (0..self.walls.len()).step_by(self.columns) {
            let marks = (first..first + self.columns).map(|at| self.mark(at));
            cells.push_row(top.number, marks, |mark| Some(self.tile(mark)))?;
        }
        let mut map = cells.into_map()?;
        map.graph = map.graph.with_thin_walls(|one, other| {
            self.walls[other.row as usize * self.columns + other.column as usize]
                [usize::from(one.row == other.row)]
        });
        Ok(map)
    }
}
