//! The scenarios of the Moving AI benchmarks: a start and a goal in each line, as x and y.

use std::io::Read;

use itertools::Itertools;

use crate::input::bytes::unpack;
use crate::input::{Decoded, Line, MapError, Scenario, filled_lines, invalid, is_space, words};
use crate::maze::{Cell, Graph};

const FIELDS: &str = "a line of a scenario has nine fields: bucket, map, width, height, start x, \
                      start y, goal x, goal y and length";

pub fn read(source: impl Read, map: &Graph) -> Result<Scenario, MapError> {
    let text = Decoded::new(unpack(source)?, false).whole()?;
    let is_version = |text| words(text).next().is_some_and(|it| it.eq_ignore_ascii_case("version"));
    let version = filled_lines(&text).position(|line| is_version(line.text));
    let (mut ends, mut total, mut first_skipped) = (Vec::new(), 0, None);
    for line in filled_lines(&text).skip(version.map_or(0, |index| index + 1)) {
        let pair = read_ends(line.text, map).map_err(|why| line.fault(why))?;
        match why_no_case(pair, map) {
            None => ends.push(pair),
            Some(why) => first_skipped = first_skipped.or(Some((line, why))),
        }
        total += 1;
    }
    let skipped = match first_skipped {
        None if ends.is_empty() => return Err(invalid("the scenario has no start and goal")),
        None => None,
        Some((line, why)) if ends.is_empty() => {
            return Err(line.fault(format!("{why}, and no other line can be a case")));
        }
        Some((Line { number, .. }, why)) => Some(format!(
            "skipped {} of {total} lines that cannot be a case; in line {number}, the first, {why}",
            total - ends.len()
        )),
    };
    Ok(Scenario { ends, skipped })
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
    let [_bucket, _map, rest @ .., _length] = &fields[..] else { return Err(FIELDS.into()) };
    let numbers = rest.iter().rev().take(6).map_while(number).collect_array();
    let [goal_y, goal_x, y, x, height, width] = numbers.ok_or(FIELDS)?;
    let (rows, columns) = map.size().ok_or("a scenario is for a grid, and not for a graph")?;
    if (width, height) != (columns, rows) {
        return Err(format!(
            "this is for a map of width {width} and height {height}, and the map has {columns} and {rows}"
        ));
    }
    Ok((Cell::new(y, x), Cell::new(goal_y, goal_x)))
}
