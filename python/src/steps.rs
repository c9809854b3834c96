//! The argument `steps`.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods, PyString};
use tempter::Graph;

use crate::error::OptionError;

/// A number, or "all-cells".
pub fn one(steps: &Bound<PyAny>, graph: &Graph) -> PyResult<u64> {
    let Ok(word) = steps.cast::<PyString>() else { return steps.extract() };
    match &*word.to_cow()? {
        "all-cells" | "all-vertices" => Ok(graph.steps_over_all()),
        word => Err(OptionError::new_err(format!(
            "steps is a number, \"all-cells\" or \"all-vertices\", not {word:?}"
        ))),
    }
}

/// As [`one`], or a `range`, or "any".
pub fn several(steps: &Bound<PyAny>, graph: &Graph) -> PyResult<RangeInclusive<u64>> {
    if let Ok(range) = steps.cast::<PyRange>() {
        if range.step()? != 1 {
            return Err(OptionError::new_err("a range of steps must go up by 1"));
        }
        // No walk has 0 moves, so that length may stand for an empty range.
        return Ok(range.start()?.max(0) as u64..=range.stop()?.max(1) as u64 - 1);
    }
    if steps.is_instance_of::<PyString>() && steps.eq("any")? {
        return Ok(0..=u64::MAX);
    }
    one(steps, graph).map(|steps| steps..=steps)
}
