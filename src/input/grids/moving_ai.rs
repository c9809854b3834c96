//! The maps of the Moving AI benchmarks (<https://movingai.com/benchmarks/formats.html>).

use itertools::Itertools;

use super::HEAD_LINES;
use super::cells::Cells;
use crate::input::{
    Found, Key, Line, MapError, Symbols, Tile, filled_lines, graphemes, is_space, words,
};

/// Ground and swamp are floor. Water is a wall, since it cannot be entered from either.
const SYMBOLS: &[(&str, Tile)] = &[(".GS", Tile::Floor), ("@OTW", Tile::Wall)];

/// How many filled lines come before the header, if there is one.
fn find_header<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<usize> {
    let is_key = |line: Line| {
        let first = words(line.text).next().unwrap_or_default();
        ["type", "height", "width"].iter().any(|key| first.eq_ignore_ascii_case(key))
    };
    lines.take(HEAD_LINES).map(is_key).tuple_windows().position(|(one, next)| one && next)
}

pub fn signature(head: &str, _: &Symbols) -> bool {
    find_header(filled_lines(head)).is_some()
}

pub fn read(text: &str, found: &mut Found) -> Result<(), MapError> {
    let key = Key::of_characters(found.notation, SYMBOLS);
    key.check()?;
    let (mut lines, mut title) = (filled_lines(text), find_header(filled_lines(text)).or(Some(0)));
    while let Some(count) = title {
        let above = lines.by_ref().take(count).collect_vec();
        let (mut last, rows, columns) = read_header(&mut lines)?;
        let mut cells = Cells::new(last + 1, rows, columns)?;
        for row in 0..rows {
            let ends_early = || format!("the map ends after {row} of its {rows} rows");
            let line = lines.next().ok_or_else(|| MapError::in_line(last, ends_early()))?;
            cells.push_row(line.number, graphemes(line.text), |cell| key.get(cell))?;
            last = line.number;
        }
        found.push_under(&above, cells.into_map()?)?;
        let is_row = |line: &Line| {
            graphemes(line.text).count() as u64 == columns
                && graphemes(line.text).any(|it| key.knows(it))
        };
        if let Some(line) = lines.clone().next().filter(is_row) {
            return Err(line.fault(format!("more rows than the height, {rows}")));
        }
        title = find_header(lines.clone());
    }
    found.end_with(&lines.take(HEAD_LINES).collect_vec())
}

/// Reads up to the line `map`, and gives that line's number, the height and the width.
fn read_header<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<(u64, u64, u64), MapError> {
    let (mut height, mut width, mut last) = (None, None, 1);
    for Line { number, text } in lines {
        last = number;
        let (key, value) = text.split_once(is_space).unwrap_or((text, ""));
        let size = || {
            let fault = |_| MapError::in_line(number, format!("the {key} is not a whole number"));
            value.trim_matches(is_space).parse::<u64>().map(Some).map_err(fault)
        };
        match (&*key.to_ascii_lowercase(), height, width) {
            ("type", ..) => {}
            ("height", None, _) => height = size()?,
            ("width", _, None) => width = size()?,
            ("map", Some(rows), Some(columns)) if value.is_empty() => {
                return Ok((number, rows, columns));
            }
            _ => break,
        }
    }
    let cause = "a map begins with the lines `type octile`, `height N`, `width M` and `map`";
    Err(MapError::in_line(last, cause))
}
