//! The scenarios of the Moving AI benchmarks: a start and a goal in each line, as x and y.

use std::io::Read;

use itertools::Itertools;

use crate::input::text::{Decoded, MAX_BYTES, Pieces, filled_lines, is_space, words};
use crate::input::{MapError, Scenario};
use crate::maze::{Cell, Graph};

pub(in crate::input) fn read(source: impl Read, map: &Graph) -> Result<Scenario, MapError> {
    let mut text = String::new();
    if !Decoded::text(source).fill(&mut text, MAX_BYTES)? {
        return Err(MapError::too_large());
    }
    let is_version = |text| words(text).next().is_some_and(|it| it.eq_ignore_ascii_case("version"));
    let version = filled_lines(&text).position(|line| is_version(line.text));
    let (mut ends, mut skipped, mut first_skipped) = (Vec::new(), 0, None);
    for line in filled_lines(&text).skip(version.map_or(0, |index| index + 1)) {
        let pair = read_ends(line.text, map).map_err(|why| MapError::in_line(line.number, why))?;
        match why_no_case(pair, map) {
            None => ends.push(pair),
            Some(why) => {
                skipped += 1;
                first_skipped.get_or_insert((line.number, why));
            }
        }
    }
    match first_skipped {
        None if ends.is_empty() => {
            Err(MapError::Invalid("the scenario has no start and goal".into()))
        }
        Some((line, why)) if ends.is_empty() => {
            Err(MapError::in_line(line, format!("{why}, and no other line can be a case")))
        }
        first => {
            let total = skipped + ends.len();
            let note = |(line, why)| {
                format!(
                    "skipped {skipped} of {total} lines that cannot be a case; in line {line}, the first, {why}"
                )
            };
            Ok(Scenario { ends, skipped: first.map(note) })
        }
    }
}

fn why_no_case((start, goal): (Cell, Cell), map: &Graph) -> Option<String> {
    for (end, cell @ Cell { row: y, column: x }) in [("start", start), ("goal", goal)] {
        if map.vertex_at(cell).is_none() {
            return Some(format!("the {end} at x,y {x},{y} (row,column {cell}) is not floor"));
        }
    }
    (start == goal)
        .then(|| format!("the start and the goal are both at x,y {},{}", start.column, start.row))
}

fn read_ends(line: &str, map: &Graph) -> Result<(Cell, Cell), String> {
    // The fields are counted from the right, as the map's name may hold blanks. The last is the
    // optimal length, whose decimal mark may be a comma.
    let fields = match line.contains(['\t', ' ']) {
        true => line.split_whitespace().collect_vec(),
        false => words(line).collect(),
    };
    let number = |field: &&str| field.trim_matches(is_space).parse::<u32>().ok();
    let numbers = match &fields[..] {
        [_bucket, _map, rest @ .., _length] => rest.last_chunk::<6>(),
        _ => None,
    };
    let Some([Some(width), Some(height), Some(x), Some(y), Some(goal_x), Some(goal_y)]) =
        numbers.map(|fields| fields.each_ref().map(number))
    else {
        return Err("a line of a scenario has nine fields: bucket, map, width, height, \
                    start x, start y, goal x, goal y and length"
            .into());
    };
    let (rows, columns) = map.size().ok_or("a scenario is for a grid, and not for a graph")?;
    if (width, height) != (columns, rows) {
        return Err(format!(
            "this is for a map of width {width} and height {height}, and the map has {columns} and {rows}"
        ));
    }
    Ok((Cell::new(y, x), Cell::new(goal_y, goal_x)))
}
