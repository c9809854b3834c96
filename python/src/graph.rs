//! The class `Graph`, which has every question as a method.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyTuple};
use tempter::{Door, Objective, SolveError, Solver, Start, Visits};

use crate::answer::Answer;
use crate::call::{Call, guarded};
use crate::error::{LimitError, MazeError, raise, raise_at};
use crate::formula::{Formula, Recipe};
use crate::keywords::Keywords;
use crate::pickle::Statement;
use crate::site::Site;
use crate::stream::{Item, Stream};
use crate::walk::Walk;
use crate::weights::Weights;
use crate::{best, edges, steps};

/// Most small cases take less time than starting a thread. So the backends that stop cleanly and
/// start no program get this long on the caller's own.
const TRIAL: Duration = Duration::from_millis(2);
const MOST_VERTICES_TRIED: u64 = 10_000;
const TRIED_IN_PLACE: [&str; 3] = ["auto", "dfs", "classic"];

/// A graph, with the ends of a walk in it and the places that it must visit.
///
/// `edges` is a networkx graph, a DataFrame of edges, a mapping of each vertex's neighbours, pairs, or
/// triples that end in a weight or a dict of them. `directed=True` lets each edge go only from its first
/// vertex to its second, and `directed=False` makes each two-way. A vertex is
/// any value that can be hashed. `start` and `door` are a vertex, or "any", the default; `door` may
/// also be a list, of which a walk ends at the first that it meets. With `tour=True` a walk comes
/// back to its start.
///
/// A walk visits each vertex of the list `via`, with `in_order=True` in that order. It stands on
/// `at[k]` after k moves, and takes each pair of `via_edges`.
///
/// The questions take a `timeout` in seconds, `memory` in bytes (2 GiB by default) and `threads`.
/// `steps` is a number, or "all-vertices" or "all-cells" for a walk that visits them all.
#[pyclass(module = "tempter", frozen, subclass)]
pub struct Graph(pub Site);

impl Graph {
    fn stream(
        &self,
        call: Call,
        walks: impl Iterator<Item = Result<tempter::Walk, SolveError>> + Send + 'static,
    ) -> Stream {
        let site = self.0.clone();
        Stream::new(call, walks.map(move |walk| Ok(Item::Walk(site.walk(walk.map_err(raise)?)))))
    }
}

#[pymethods]
impl Graph {
    #[new]
    #[pyo3(signature = (edges, *, start=None, door=None, tour=false, directed=None, **rules))]
    fn new(
        edges: &Bound<PyAny>,
        start: Option<&Bound<PyAny>>,
        door: Option<&Bound<PyAny>>,
        tour: bool,
        directed: Option<bool>,
        rules: Option<Bound<PyDict>>,
    ) -> PyResult<Self> {
        if let Ok(pickled) = edges.cast::<Statement>() {
            return Ok(Self(pickled.get().0.clone()));
        }
        let site = edges::read(edges, directed)?;
        let ends = edges::ends(&site, start, door, tour)?;
        let mut visits = Visits::default();
        (visits.via, visits.in_order, visits.at, visits.edges) =
            Keywords(rules).into_rules(|label| edges::known(&site, label))?;
        let graph = Arc::unwrap_or_clone(site.graph).with_ends(ends);
        let graph = graph.and_then(|graph| graph.with_visits(visits)).map_err(raise)?;
        Ok(Self(Site { graph: Arc::new(graph), ..site }))
    }

    /// Unpickling skips this, and a stored graph may list each edge from one side.
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn __init__(
        &self,
        _arguments: &Bound<PyTuple>,
        _keywords: Option<&Bound<PyDict>>,
    ) -> PyResult<()> {
        let doubt = self.0.labels.as_ref().and_then(|labels| labels.doubt.clone());
        doubt.map_or(Ok(()), |doubt| Err(MazeError::new_err(doubt)))
    }

    /// Every vertex.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.graph.vertices().map(|vertex| self.0.label(py, vertex)).collect()
    }

    /// Where a walk begins, or "any".
    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.0.graph.ends().start {
            Start::At(start) => self.0.label(py, start),
            Start::Any => "any".into_bound_py_any(py),
        }
    }

    /// Where a walk ends, a list of such doors, or "any". None for a tour.
    #[getter]
    fn door<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let label = |&door| self.0.label(py, door);
        match &self.0.graph.ends().door {
            Door::At(door) => label(door),
            Door::OneOf(doors) => {
                doors.iter().map(label).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            Door::Any => "any".into_bound_py_any(py),
            Door::Tour => Ok(py.None().into_bound(py)),
        }
    }

    /// Whether a walk comes back to its start.
    #[getter]
    fn tour(&self) -> bool {
        self.0.graph.ends().is_tour()
    }

    /// Is there a walk of exactly `steps` moves? At a limit the verdict is "UNKNOWN".
    ///
    /// `backend` is a spec such as "auto", "dp" or "sat:encoding=edge". With `proof="name"`, a NO
    /// writes name.opb and name.pbp for VeriPB, or from SAT name.cnf and name.drat. They may
    /// take `proof_limit` bytes, by default 1 GiB.
    #[pyo3(signature = (steps, backend="auto", **limits))]
    fn solve(
        &self,
        py: Python,
        steps: &Bound<PyAny>,
        backend: &str,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Answer> {
        let solver: Solver = backend.parse().map_err(raise)?;
        let steps = steps::one(steps, &self.0.graph)?;
        let case = self.0.case(steps);
        let (mut call, proof) = Call::proving(Keywords(limits))?;
        let (clock, memory) =
            (call.limits.timeout.map(|all| (all, Instant::now())), call.limits.memory);
        let time_left = || clock.map(|(all, started)| all.saturating_sub(started.elapsed()));
        let answered = |answer| Answer::new(py, &self.0, steps, answer, time_left(), memory);
        let is_small = case.graph.vertex_count() <= MOST_VERTICES_TRIED;
        if proof.is_none() && is_small && TRIED_IN_PLACE.contains(&backend) {
            let mut limits = call.limits.clone();
            limits.timeout = Some(limits.timeout.unwrap_or(TRIAL).min(TRIAL));
            let answer =
                py.detach(|| guarded(|| solver.solve_graph(&case, &limits).map_err(raise)))?;
            if answer.verdict.is_yes().is_some() {
                return Ok(answered(answer));
            }
        }
        call.limits.timeout = time_left();
        let answer = call.run(py, move |limits| match proof {
            Some(stem) => solver.prove_graph(&case, limits, &stem).map_err(raise_at(&stem)),
            None => solver.solve_graph(&case, limits).map_err(raise),
        });
        answer.map(answered)
    }

    /// A walk of the most moves, or None if there is no walk.
    ///
    /// At a limit it raises `LimitError`, which has the best `walk` found and an `upper_bound`.
    /// With `proof="name"`, it writes name.opb and name.pbp for VeriPB.
    #[pyo3(signature = (backend="auto", **limits))]
    fn longest(
        &self,
        py: Python,
        backend: &str,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Option<Walk>> {
        let solver: Solver = backend.parse().map_err(raise)?;
        let graph = Arc::clone(&self.0.graph);
        let (call, proof) = Call::proving(Keywords(limits))?;
        let longest = call.run(py, move |limits| match proof {
            Some(stem) => solver.prove_longest_in(&graph, limits, &stem).map_err(raise_at(&stem)),
            None => solver.longest_in(&graph, limits).map_err(raise),
        })?;
        let (undecided, walk) = (longest.undecided(), longest.walk.map(|walk| self.0.walk(walk)));
        match undecided {
            Some(why) => Err(LimitError::new_err((why.to_string(), walk, why.upper_bound))),
            None => Ok(walk),
        }
    }

    /// The walk whose edges have the greatest sum of the attribute or column `weight`, or None if there
    /// is no walk. Only walks of `steps` moves compete, which may be a `range`. With `top`, it gives a
    /// list of so many, the best first. `proof` is as for `longest`.
    ///
    /// At a limit it raises `LimitError`, which has the best `walk` found and a `bound` on the total.
    #[pyo3(signature = (weight="weight", backend="auto", **keywords))]
    fn heaviest(
        &self,
        py: Python,
        weight: &str,
        backend: &str,
        keywords: Option<Bound<PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        best::find(py, &self.0, Objective::heaviest, weight, backend, Keywords(keywords))
    }

    /// As `heaviest`, for the least sum.
    #[pyo3(signature = (weight="weight", backend="auto", **keywords))]
    fn lightest(
        &self,
        py: Python,
        weight: &str,
        backend: &str,
        keywords: Option<Bound<PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        best::find(py, &self.0, Objective::lightest, weight, backend, Keywords(keywords))
    }

    /// Every number of steps that has a walk, ascending.
    #[pyo3(signature = (backend="auto", **limits))]
    fn lengths(
        &self,
        py: Python,
        backend: &str,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Vec<u64>> {
        let solver: Solver = backend.parse().map_err(raise)?;
        let graph = Arc::clone(&self.0.graph);
        Call::new(Keywords(limits))?
            .run(py, move |limits| solver.lengths_in(&graph, limits).map_err(raise))
    }

    /// The exact number of walks of `steps` moves. Here, in `walks` and in `sample`, `steps` may
    /// also be a `range`, or "any".
    #[pyo3(signature = (steps, **limits))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        steps: &Bound<PyAny>,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (steps, graph) = (steps::several(steps, &self.0.graph)?, Arc::clone(&self.0.graph));
        let counts = Call::new(Keywords(limits))?
            .run(py, move |limits| tempter::count_in(&graph, steps, limits).map_err(raise))?;
        int(py, &counts.into_iter().map(|(_, count)| count).sum())
    }

    /// The exact number of walks of each length that has any.
    #[pyo3(signature = (**limits))]
    fn counts<'py>(
        &self,
        py: Python<'py>,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let graph = Arc::clone(&self.0.graph);
        let counts = Call::new(Keywords(limits))?
            .run(py, move |limits| tempter::count_in(&graph, .., limits).map_err(raise))?;
        let by_length = PyDict::new(py);
        for (length, count) in counts {
            by_length.set_item(length, int(py, &count)?)?;
        }
        Ok(by_length)
    }

    /// Iterates over the walks of `steps` moves. They are found as they are asked for, so there may
    /// be far too many to count. `timeout` is for the whole listing.
    #[pyo3(signature = (steps, backend="auto", **limits))]
    fn walks(
        &self,
        steps: &Bound<PyAny>,
        backend: &str,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Stream> {
        let solver: Solver = backend.parse().map_err(raise)?;
        let call = Call::new(Keywords(limits))?;
        let walks =
            solver.walks_in(&self.0.graph, steps::several(steps, &self.0.graph)?, &call.limits);
        Ok(self.stream(call, walks))
    }

    /// Iterates over `count` walks of `steps` moves, each drawn uniformly, so they may repeat.
    #[pyo3(signature = (steps, count=1, *, seed, **limits))]
    fn sample(
        &self,
        steps: &Bound<PyAny>,
        count: u64,
        seed: u64,
        limits: Option<Bound<PyDict>>,
    ) -> PyResult<Stream> {
        let call = Call::new(Keywords(limits))?;
        let steps = steps::several(steps, &self.0.graph)?;
        let walks = tempter::sample_in(&self.0.graph, steps, count, seed, &call.limits);
        Ok(self.stream(call, walks))
    }

    /// A CNF whose models are the walks of `steps` moves. `encoding` is a spec such as "edge" or
    /// "time:implied=degree". Past `max_clauses`, by default 50 million, it raises `LimitError`.
    #[pyo3(signature = (steps, encoding="time", *, max_clauses=None))]
    fn encode(
        &self,
        py: Python,
        steps: &Bound<PyAny>,
        encoding: &str,
        max_clauses: Option<u64>,
    ) -> PyResult<Formula> {
        let steps = Some(steps::one(steps, &self.0.graph)?);
        Formula::build(py, &self.0, Recipe(steps, encoding.into(), max_clauses))
    }

    /// A MaxSAT formula whose best models are the longest walks.
    #[pyo3(signature = (encoding="edge", *, max_clauses=None))]
    fn encode_longest(
        &self,
        py: Python,
        encoding: &str,
        max_clauses: Option<u64>,
    ) -> PyResult<Formula> {
        Formula::build(py, &self.0, Recipe(None, encoding.into(), max_clauses))
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        self.0.is_same(py, &other.0)
    }

    fn __hash__(&self) -> u64 {
        hash(&self.0.graph)
    }

    fn __repr__(&self) -> String {
        let (graph, weights) =
            (&self.0.graph, self.0.weights().map(Weights::names).unwrap_or_default());
        let (vertices, edges) = (graph.vertex_count(), graph.links().count());
        let weights =
            if weights.is_empty() { String::new() } else { format!(", with weights {weights:?}") };
        format!("<Graph of {vertices} vertices and {edges} edges{}{weights}>", self.0.rules())
    }

    fn __getnewargs__(&self) -> (Statement,) {
        (Statement(self.0.clone()),)
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn int<'py>(py: Python<'py>, count: &BigUint) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (count.to_bytes_be(), "big"))
}
