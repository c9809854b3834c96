//! The class `Formula`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};

use crate::call::Call;
use crate::error::{os_error, raise};
use crate::graph::Graph;
use crate::site::Site;
use crate::walk::Walk;

/// A question about a maze or a graph, for a SAT or MaxSAT solver. Literals are numbered as in DIMACS.
#[pyclass(module = "tempter", frozen)]
pub struct Formula {
    site: Site,
    recipe: Recipe,
    formula: Arc<tempter::Formula>,
    clauses: PyOnceLock<Py<PyList>>,
}

/// T, or `None` for the longest walk; the encoding; and the most clauses. A pickle holds this in
/// the place of the clauses, which follow from it.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub struct Recipe(pub Option<u64>, pub String, pub Option<u64>);

impl Formula {
    pub fn build(py: Python, site: &Site, recipe: Recipe) -> PyResult<Self> {
        let Recipe(steps, ref encoding, max_clauses) = recipe;
        let (case, encoding) = (site.case(steps.unwrap_or(0)), encoding.parse().map_err(raise)?);
        let mut call = Call::new(Default::default())?;
        call.limits.max_clauses = max_clauses.unwrap_or(call.limits.max_clauses);
        let formula = call.run(py, move |limits| {
            match steps {
                Some(_) => tempter::Formula::for_graph(&case, encoding, limits),
                None => tempter::Formula::longest_in(&case.graph, encoding, limits),
            }
            .map_err(raise)
        })?;
        Ok(Self { site: site.clone(), recipe, formula: formula.into(), clauses: PyOnceLock::new() })
    }
}

#[pymethods]
impl Formula {
    /// The clauses that must hold, as PySAT takes them. They are made when first asked for.
    #[getter]
    fn clauses(&self, py: Python) -> PyResult<&Py<PyList>> {
        self.clauses.get_or_try_init(py, || {
            let (formula, list) = (Arc::clone(&self.formula), PyList::empty(py));
            for clause in Call::new(Default::default())?.run(py, move |_| Ok(formula.clauses()))? {
                py.check_signals()?;
                list.append(clause)?;
            }
            Ok(list.unbind())
        })
    }

    /// The (weight, literal) of each soft clause. Only `encode_longest` makes any.
    #[getter]
    fn soft_clauses(&self) -> Vec<(u64, i32)> {
        self.formula.soft_clauses()
    }

    /// The number of variables.
    #[getter]
    fn variables(&self) -> u64 {
        self.formula.variable_count()
    }

    /// None, or why the encoder itself found that there is no walk. Such a formula tests no solver.
    #[getter]
    fn trivially_false(&self) -> Option<String> {
        self.formula.trivially_false()
    }

    /// The verified walk of a model. A variable that is left out is false.
    fn decode(&self, model: &Bound<PyAny>) -> PyResult<Walk> {
        let literals = model.try_iter()?.map(|literal| literal?.extract::<i32>());
        let walk = self.formula.decode(literals.collect::<PyResult<Vec<_>>>()?);
        Ok(self.site.walk(walk.map_err(raise)?))
    }

    /// Writes the file that `tempter encode` would, for an outside solver and `tempter decode`.
    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let formula = Arc::clone(&self.formula);
        Call::new(Default::default())?.run(py, move |_| {
            let written = File::create(&path).and_then(|file| {
                let mut out = BufWriter::new(file);
                formula.write(&mut out).and_then(|()| out.flush())
            });
            written.map_err(|error| os_error(&error, None, Some(&path)))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Site, Recipe))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.site.clone(), self.recipe.clone())))
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, graph: &Graph, recipe: Recipe) -> PyResult<Self> {
        Self::build(class.py(), &graph.0, recipe)
    }

    fn __repr__(&self) -> String {
        let (variables, clauses) = (self.variables(), self.formula.clause_count());
        format!("<Formula of {variables} variables and {clauses} clauses>")
    }
}
