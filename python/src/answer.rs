//! The class `Answer`.

use std::borrow::Cow;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use tempter::{Cell, Explanation, Reason, Verdict};

use crate::call::Call;
use crate::error::{LimitError, raise};
use crate::graph::Graph;
use crate::site::Site;
use crate::walk::Walk;

/// What `solve` found. It is true for YES and false for NO; for UNKNOWN, `bool` raises
/// `LimitError`, so that a limit is never taken for a NO.
#[pyclass(module = "tempter", frozen)]
pub struct Answer {
    site: Site,
    is_yes: Option<bool>,
    walk: Option<tempter::Walk>,
    method: Cow<'static, str>,
    decided_by: Option<String>,
    /// A NO is explained only if that is asked for, as it may take longer than the NO did.
    unexplained: Option<Unexplained>,
    why: PyOnceLock<Why>,
}

struct Unexplained {
    steps: u64,
    reason: Reason,
    /// What the call left of its limits.
    timeout: Option<Duration>,
    memory: u64,
}

#[derive(Clone, Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Why {
    reason: Option<String>,
    nearest: Option<u64>,
    shaded: Vec<(u32, u32)>,
    legend: String,
}

/// The arguments of `_restore`.
type State = (Site, Option<bool>, Option<Walk>, String, Option<String>, Why);

impl Answer {
    /// `timeout` and `memory` are what is left for the explanation of a NO.
    pub fn new(
        py: Python,
        site: &Site,
        steps: u64,
        answer: tempter::Answer,
        timeout: Option<Duration>,
        memory: u64,
    ) -> Self {
        let (is_yes, method) = (answer.verdict.is_yes(), answer.method.into());
        let decided_by = answer.decided_by.map(|by| by.to_string());
        let (mut walk, mut unexplained, why) = (None, None, PyOnceLock::new());
        match answer.verdict {
            Verdict::Yes(found) => walk = Some(found),
            Verdict::No(reason) => {
                unexplained = Some(Unexplained { steps, reason, timeout, memory })
            }
            Verdict::Unknown(undecided) => {
                _ = why.set(py, Why { reason: Some(undecided.to_string()), ..Why::default() });
            }
            _ => {}
        }
        Self { site: site.clone(), is_yes, walk, method, decided_by, unexplained, why }
    }

    fn why(&self, py: Python) -> PyResult<&Why> {
        self.why.get_or_try_init(py, || {
            let Some(Unexplained { steps, reason, timeout, memory }) = self.unexplained else {
                return Ok(Why::default());
            };
            let (case, mut call) = (self.site.case(steps), Call::new(Default::default())?);
            (call.limits.timeout, call.limits.memory) = (timeout, memory);
            call.run(py, move |limits| {
                let why = Explanation::of(&case, reason, limits).map_err(raise)?;
                let shaded = why.shaded.iter().map(|cell| (cell.row, cell.column)).collect();
                let (reason, legend) = (Some(why.to_string()), why.legend.into());
                Ok(Why { reason, nearest: why.nearest, shaded, legend })
            })
        })
    }
}

#[pymethods]
impl Answer {
    /// "YES", "NO" or "UNKNOWN".
    #[getter]
    fn verdict(&self) -> &'static str {
        self.is_yes.map_or("UNKNOWN", |is_yes| if is_yes { "YES" } else { "NO" })
    }

    /// The walk of a YES, and otherwise None.
    #[getter]
    fn walk(&self) -> Option<Walk> {
        self.walk.clone().map(|walk| self.site.walk(walk))
    }

    /// Why the verdict is NO or UNKNOWN, as a sentence.
    #[getter]
    fn reason(&self, py: Python) -> PyResult<Option<&str>> {
        Ok(self.why(py)?.reason.as_deref())
    }

    /// For a NO, the nearest number of steps that works, where that is cheap to find.
    #[getter]
    fn nearest(&self, py: Python) -> PyResult<Option<u64>> {
        Ok(self.why(py)?.nearest)
    }

    /// The method that decided, such as "dfs" or "branch-and-cut".
    #[getter]
    fn method(&self) -> &str {
        &self.method
    }

    /// For a SAT backend: "solver", or "encoder" if the formula was trivially false.
    #[getter]
    fn decided_by(&self) -> Option<&str> {
        self.decided_by.as_deref()
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        let Some(drawing) = self.site.sketch(None).filter(|_| self.is_yes == Some(false)) else {
            return self.walk().map_or(Ok(None), |walk| walk._repr_svg_());
        };
        let Why { reason, shaded, legend, .. } = self.why(py)?;
        let shaded = Vec::from_iter(shaded.iter().map(|&(row, column)| Cell::new(row, column)));
        let label = if shaded.is_empty() { "" } else { "shaded: " };
        let caption = format!("NO: {}\n{label}{legend}", reason.as_deref().unwrap_or_default());
        Ok(Some(drawing.shading(&shaded).svg(caption.trim_end())))
    }

    fn __bool__(&self, py: Python) -> PyResult<bool> {
        if let Some(is_yes) = self.is_yes {
            return Ok(is_yes);
        }
        let why = self.reason(py)?.unwrap_or_default();
        Err(LimitError::new_err(format!("the verdict is UNKNOWN: {why}")))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let detail = self.walk().map(|walk| walk.__repr__()).or(self.reason(py)?.map(Into::into));
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        Ok(format!("<Answer {}{detail}>", self.verdict()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let (method, decided_by) = (self.method.to_string(), self.decided_by.clone());
        let why = self.why(py)?.clone();
        let state = (self.site.clone(), self.is_yes, self.walk(), method, decided_by, why);
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        class: &Bound<PyType>,
        graph: &Graph,
        is_yes: Option<bool>,
        walk: Option<&Walk>,
        method: String,
        decided_by: Option<String>,
        explained: Why,
    ) -> Self {
        let (site, walk, why) =
            (graph.0.clone(), walk.map(|it| it.walk.clone()), PyOnceLock::new());
        _ = why.set(class.py(), explained);
        Self { site, is_yes, walk, method: method.into(), decided_by, unexplained: None, why }
    }
}
