//! The heaviest and the lightest walks.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tempter::{Best, Graph, GraphError, Link, Objective, Solver, Weight};

use crate::call::Call;
use crate::error::{LimitError, OptionError, raise, raise_at};
use crate::keywords::Keywords;
use crate::site::Site;
use crate::steps;
use crate::walk::{Walk, number};
use crate::weights::Weights;

type Sense = fn(&Graph, &[(Link, Weight)]) -> Result<Objective, GraphError>;

/// A walk or None, or with `top` a list.
pub fn find(
    py: Python,
    site: &Site,
    sense: Sense,
    weight: &str,
    backend: &str,
    given: Keywords,
) -> PyResult<Py<PyAny>> {
    let (steps, top) = (given.take::<Bound<PyAny>>("steps")?, given.take::<usize>("top")?);
    let ((call, proof), graph) = (Call::proving(given)?, site.graph.clone());
    let solver: Solver = backend.parse().map_err(raise)?;
    let steps = steps.map_or(Ok(0..=u64::MAX), |steps| steps::several(&steps, &graph))?;
    let weights = site.weights().unwrap_or(&Weights::default()).column(&graph, weight)?;
    let found: Vec<Best> = call.run(py, move |limits| {
        let objective = &sense(&graph, &weights).map_err(raise)?.with_steps(steps);
        match (top, proof) {
            (Some(_), Some(_)) => Err(OptionError::new_err("a proof is of one walk, not the top")),
            (Some(top), _) => {
                solver.ranking(objective, limits).take(top).map(|it| it.map_err(raise)).collect()
            }
            (_, Some(stem)) => {
                Ok(vec![solver.prove_best(objective, limits, &stem).map_err(raise_at(&stem))?])
            }
            _ => Ok(vec![solver.best(objective, limits).map_err(raise)?]),
        }
    })?;
    let walk = |best: &Best| {
        let total = best.total.as_ref().map(Weight::to_string);
        Some(Walk { total, ..site.walk(best.walk.clone()?) })
    };
    let ranked = Vec::from_iter(found.iter().filter(|it| it.stop.is_none()).filter_map(walk));
    match found.last() {
        Some(last @ Best { stop: Some(stop), bound, .. }) => {
            let bound = bound.as_ref().map(|it| number(py, &it.to_string())).transpose()?;
            let bound = bound.map(Bound::unbind);
            Err(LimitError::new_err((stop.to_string(), walk(last), py.None(), bound, ranked)))
        }
        _ if top.is_some() => ranked.into_py_any(py),
        _ => ranked.into_iter().next().into_py_any(py),
    }
}
