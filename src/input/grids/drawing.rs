//! A drawing with thin walls, `+--+` and `|` or `o---o`. This finds each drawing in a text, and
//! `rooms` reads it.

use itertools::Itertools;

use super::HEAD_LINES;
use super::rooms::{self, Pen, is_bar, is_dash};
use crate::input::{Found, Line, MapError, Symbols, filled_lines, is_blank, lines};
use crate::maze::Maze;

/// The pen of the drawing whose top this is, if it is one.
fn top_pen(line: &str, symbols: &Symbols) -> Option<Pen> {
    let line = line.trim_matches(is_blank);
    let pen = Pen::of_corner(line.chars().next()?)?;
    let is_top = line.contains(is_dash) && line.ends_with(|it| pen.is_post(it));
    (is_top && pen.is_wall_line(line, symbols)).then_some(pen)
}

pub fn signature(head: &str, symbols: &Symbols) -> bool {
    filled_lines(head).take(HEAD_LINES).tuple_windows().any(|(top, next, third)| {
        let Some(pen) = top_pen(top.text, symbols) else { return false };
        // A plain frame round a grid of characters has only its corners for posts.
        let has_two_posts = top.text.matches(|it| pen.is_post(it)).count() == 2;
        let is_wall =
            |line: Line| pen.is_wall_line(line.text, symbols) && line.text.contains(is_dash);
        !(has_two_posts && symbols.characters.knows("-"))
            && (next.text.contains(is_bar) || is_wall(next) || is_wall(third))
    })
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let filled = lines(text).filter(|line| !line.text.chars().all(is_blank));
    let lines = filled.take(Maze::MAX_CELLS as usize + 1).collect_vec();
    if lines.len() > Maze::MAX_CELLS as usize {
        return Err(MapError::too_large());
    }
    let mut rest = &lines[..];
    loop {
        let top_at = |(at, line): (usize, &Line)| Some((at, top_pen(line.text, found.symbols)?));
        let top = rest.iter().enumerate().find_map(top_at);
        let above = rest.split_off(..top.map_or(rest.len(), |(at, _)| at)).unwrap_or_default();
        let is_stray =
            |line: &&Line| line.text.trim_start().starts_with(|it| is_bar(it) || it == '+');
        if let Some(line) = above.iter().find(is_stray) {
            return Err(line.fault("this line lies outside the walls of the drawing"));
        }
        let Some((_, pen)) = top else { return found.end_with(above) };
        let drawing = rest.split_off(..length(rest, pen, found.symbols)).unwrap_or_default();
        let map = rooms::read(drawing, pen, found)?;
        found.push_under(above, map)?;
    }
}

/// The number of lines from the top of a drawing to its bottom.
fn length(lines: &[Line], pen: Pen, symbols: &Symbols) -> usize {
    let is_border = |line: &Line| {
        let sides = line.text.trim().split(|it| pen.is_post(it));
        let gaps = sides.filter(|side| !side.is_empty() && !side.contains(is_dash));
        top_pen(line.text, symbols).is_some() && gaps.count() <= 2
    };
    let mut bottom = 0;
    for (index, line) in lines.iter().enumerate().skip(1) {
        if pen.is_wall_line(line.text, symbols) {
            // Rooms with no wall beside them leave an empty line, and so does a new drawing.
            if index == bottom + 1 && bottom > 0 && is_border(line) && is_border(&lines[bottom]) {
                break;
            }
            bottom = index;
        } else if !line.text.contains(is_bar) && !pen.is_room_line(line.text, symbols) {
            break;
        }
    }
    bottom + 1
}
