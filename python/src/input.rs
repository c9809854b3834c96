//! Hands a grid and its keywords to the library's reader. Rows go there as JSON.

use std::ffi::CString;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};
use serde_json::Value;
use tempter::{Graph, MapError, Maze, Notation, Place, Puzzles};

use crate::error::{MazeError, OptionError, raise};
use crate::keywords::Keywords;

/// The one maze of a string, a list of rows or a 2-D array.
pub fn read(grid: &Bound<PyAny>, notation: &Notation) -> PyResult<Graph> {
    let mut text = match grid.cast::<PyString>() {
        Ok(text) => text.to_cow()?,
        Err(_) => json_rows(grid)?.into(),
    };
    // In JSON each character of a string is a cell, but numbers stand between blanks.
    if notation.numbers.is_some()
        && let Ok(rows) = serde_json::from_str::<Vec<String>>(&text)
    {
        text = rows.join("\n").into();
    }
    let mut puzzles = Puzzles::new(text.as_bytes(), notation);
    let mut next = || puzzles.next().transpose().map_err(raise);
    match (next()?, next()?) {
        (None, _) => Err(raise(MapError::Invalid("the input is empty".into()))),
        (Some(_), Some(_)) => {
            Err(MazeError::new_err("expected only one case; read() takes several"))
        }
        (Some(puzzle), None) if puzzle.graph.size().is_none() => {
            Err(MazeError::new_err("this is a graph, which read() takes"))
        }
        (Some(puzzle), None) => warn(grid.py(), puzzles.take_notes()).map(|()| puzzle.graph),
    }
}

/// Turns the reader's notes into warnings.
pub fn warn(py: Python, notes: impl IntoIterator<Item = String>) -> PyResult<()> {
    let warn = |note| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 1);
    notes.into_iter().try_for_each(warn)
}

/// What the keywords of `Maze` and `read` say.
pub fn notation(given: Keywords) -> PyResult<Notation> {
    let (mut notation, any) = (Notation::default(), |name| given.take::<Bound<PyAny>>(name));
    let (word, end) =
        (|name| given.take::<String>(name), |name| any(name)?.as_ref().map(place).transpose());
    (notation.floor, notation.wall) = (symbols(any("floor")?)?, symbols(any("wall")?)?);
    (notation.start, notation.door, notation.tour) =
        (end("start")?, end("door")?, given.flag("tour")?);
    notation.format = word("format")?.map(|it| it.parse().map_err(raise)).transpose()?;
    notation.blanks =
        word("blanks")?.map(|it| it.parse().map_err(OptionError::new_err)).transpose()?;
    notation.numbers =
        word("numbers")?.map(|it| it.parse().map_err(OptionError::new_err)).transpose()?;
    notation.arrows = given.flag("arrows")?;
    (notation.via, notation.in_order, notation.at, notation.via_edges) = given.into_rules(place)?;
    if notation.tour && notation.door.is_some() {
        return Err(MazeError::new_err("a tour has no door"));
    }
    Ok(notation)
}

/// One symbol, or several.
fn symbols(given: Option<Bound<PyAny>>) -> PyResult<Vec<String>> {
    Ok(match given.as_ref().map(json).transpose()? {
        None => Vec::new(),
        Some(Value::Array(several)) => several.into_iter().map(symbol).collect(),
        Some(one) => vec![symbol(one)],
    })
}

/// `(row, column)`, a symbol, a vertex's name or "any".
fn place(given: &Bound<PyAny>) -> PyResult<Place> {
    Ok(match json(given)? {
        pair @ Value::Array(_) => {
            let (row, column) = serde_json::from_value(pair)
                .map_err(|_| PyTypeError::new_err(format!("{given} is not (row, column)")))?;
            Place::At { row, column }
        }
        one => Place::Marked(symbol(one)),
    })
}

fn symbol(value: Value) -> String {
    match value {
        Value::String(symbol) => symbol,
        other => other.to_string(),
    }
}

/// A row at a time, since a `Value` for each cell of a large maze would take gigabytes.
fn json_rows(grid: &Bound<PyAny>) -> PyResult<String> {
    // Iterating over a DataFrame gives the labels of its columns.
    let grid =
        &if grid.hasattr("to_numpy")? { grid.call_method0("to_numpy")? } else { grid.clone() };
    let not_rows = |_| PyTypeError::new_err("a maze is a string, or rows of symbols");
    let mut rows = Vec::new();
    for row in grid.try_iter().map_err(not_rows)? {
        let (row, count) = (row?, grid.len().unwrap_or(rows.len() + 1) as u64);
        let cells = count.saturating_mul(row.len().map_err(not_rows)? as u64);
        // Strings may end in CRLF. The reader keeps the exact limit.
        if cells > Maze::MAX_CELLS.saturating_add(count.min(Maze::MAX_CELLS) * 2) {
            let fault = format!("a maze has at most {} cells", Maze::MAX_CELLS);
            return Err(MazeError::new_err(fault));
        }
        grid.py().check_signals()?;
        rows.push(json(&row)?.to_string());
    }
    Ok(if rows.is_empty() { String::new() } else { format!("[{}]", rows.join(",")) })
}

/// A symbol, or a list of them.
fn json(object: &Bound<PyAny>) -> PyResult<Value> {
    let object = &without_numpy(object)?;
    match scalar(object) {
        Some(symbol) => Ok(symbol),
        None => object.try_iter()?.map(|item| json_symbol(&item?)).collect(),
    }
}

fn json_symbol(object: &Bound<PyAny>) -> PyResult<Value> {
    scalar(&without_numpy(object)?).ok_or_else(|| {
        let fault = format!("{object:?} is no string, number or bool; a maze has two dimensions");
        PyTypeError::new_err(fault)
    })
}

fn without_numpy<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let is_plain = object.is_instance_of::<PyString>() || object.is_instance_of::<PyInt>();
    let tolist = intern!(object.py(), "tolist");
    if is_plain || !object.hasattr(tolist)? {
        Ok(object.clone())
    } else {
        object.call_method0(tolist)
    }
}

fn scalar(object: &Bound<PyAny>) -> Option<Value> {
    if let Ok(text) = object.cast::<PyString>() {
        // The rows of `readlines()` keep their line ends.
        Some(text.to_string_lossy().trim_end_matches(['\r', '\n']).into())
    } else if let Ok(truth) = object.cast::<PyBool>() {
        Some(truth.is_true().into())
    } else if object.is_instance_of::<PyInt>() {
        object.extract::<i64>().ok().map(Value::from)
    } else {
        // Written the shortest way, so that 1.0 and 1 are one symbol.
        Some(object.cast::<PyFloat>().ok()?.value().to_string().into())
    }
}
