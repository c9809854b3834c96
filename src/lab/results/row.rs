//! One line of `results.jsonl`. Users keep these files, so a field never changes its meaning, and
//! one that is added needs a default.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::time::Duration;

use bytesize::ByteSize;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use crate::lab::cross_check::Claim;
use crate::lab::names::shorten;
use crate::maze::Statement;
use crate::{Case, DecidedBy, Door, Graph, Visits};

/// A vertex's name is cut to this, so that a row stays short enough to be read.
const LONGEST_NAME: usize = 200;

/// That of a row on a question with one-way moves or required places, which an earlier release must
/// not take for one without them. Any other row has format 1.
pub(super) const NEWEST_FORMAT: u64 = 2;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    /// Comes first, which is how a torn row is told from a line of some other file.
    pub(super) format: u64,
    #[serde(flatten)]
    pub run: Run,
    #[serde(flatten)]
    pub measured: Measured,
    #[serde(flatten)]
    pub origin: Origin,
    /// The cells that are walls. The first release stored neither this nor `shortest`.
    pub walls: Option<u64>,
    /// The moves of a shortest walk, if there is one.
    pub shortest: Option<u64>,
    /// These three describe a case that is not a plain maze. The ends are in words, for people.
    pub vertices: Option<u64>,
    pub edges: Option<u64>,
    pub ends: Option<String>,
    /// The kinds of rule that it has beyond its ends, in words.
    pub rules: Option<String>,
    /// What the backend was made of. Older rows have none, and are taken to be up to date.
    pub fingerprint: Option<Fingerprint>,
    /// The rows of the maze, each ending in a newline, for a report to draw.
    pub maze: Option<String>,
    /// In the place of `maze`, for a case that is not a plain maze.
    pub graph: Option<Box<Statement>>,
    /// The moves of a longest walk, once a report has worked it out.
    #[serde(skip)]
    pub longest: Option<u64>,
}

/// What was run. Two equal values are the same run, so one need not be repeated.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The input file, as it was named.
    pub suite: String,
    pub case: u64,
    /// The start of the SHA-256 of the case as clean judge input, or else as JSON.
    pub digest: String,
    /// 0 for a graph that is no grid, like `columns`.
    pub rows: u32,
    pub columns: u32,
    pub steps: u64,
    pub backend: String,
    pub timeout_ms: u64,
    pub memory_limit_bytes: u64,
    pub max_clauses: u64,
    /// If there is one, the run is scored by CPU time.
    pub cpu_limit_ms: Option<u64>,
    /// Only if it is not the default, so that rows from before there was one are the same runs.
    pub proof_limit_bytes: Option<u64>,
}

/// The digest of each file that a backend's results depend on, by the file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Fingerprint(pub BTreeMap<String, String>);

impl Fingerprint {
    /// The names of the files that differ, or that only one of the two has.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let names = self.0.keys().merge(other.0.keys()).dedup();
        names.filter(|&name| self.0.get(name) != other.0.get(name)).cloned().collect()
    }
}

/// The start of a hash, as rows store it.
pub(crate) fn short_digest(hash: &[u8]) -> String {
    format!("{:02x}", hash[..8].iter().format(""))
}

/// How a run went. Times are means over `repeats`; a counter that the backend lacks is 0.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub verdict: Claim,
    pub ending: Ending,
    /// The method that decided.
    pub method: String,
    /// The reason for any verdict but YES.
    pub detail: String,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub peak_memory_bytes: u64,
    pub repeats: u32,
    pub nodes: u64,
    pub variables: u64,
    pub clauses: u64,
    pub rounds: u64,
    pub encoding_seconds: f64,
    pub solving_seconds: f64,
    /// For a SAT backend that answered, in any release but the first.
    pub decided_by: Option<DecidedBy>,
    /// For a SAT solver that reports them.
    pub conflicts: Option<u64>,
    /// The size of the proof that `certify=on` checked.
    pub proof_bytes: Option<u64>,
    pub checking_seconds: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The release of tempter.
    pub version: String,
    /// The hardware and system, without the host's name, since results get published.
    pub machine: String,
}

impl Origin {
    pub fn here() -> Self {
        let wanted = RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        let cpu = system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim());
        let (cores, memory) = (system.cpus().len(), ByteSize(system.total_memory()));
        let machine = format!("{cpu}, {cores} cores, {memory}, {OS} {ARCH}");
        Self { version: env!("CARGO_PKG_VERSION").into(), machine }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Answered,
    Timeout,
    Memory,
    /// The case is past a stated limit of the backend.
    Refused,
    /// The method cannot take the case, or an outside program crashed or gave no verdict.
    GaveUp,
    #[default]
    Crash,
}

impl Row {
    pub fn new(run: Run, measured: Measured, origin: Origin) -> Self {
        Self { format: 1, run, measured, origin, ..Self::default() }
    }

    /// Fills in what a row says of its maze or graph, however large that is.
    pub fn describe(&mut self, graph: &Graph) {
        let area = graph.size().map(|(rows, columns)| u64::from(rows) * u64::from(columns));
        self.walls = area.map(|area| area - graph.vertex_count());
        if let Some(maze) = graph.as_maze() {
            self.shortest = maze.shortest_length();
            return;
        }
        (self.vertices, self.edges) = (Some(graph.vertex_count()), Some(graph.edge_count()));
        let name = |vertex| shorten(&graph.name(vertex).to_string(), LONGEST_NAME);
        let start = graph.ends().fixed_start().map_or("any".into(), name);
        self.ends = Some(match &graph.ends().door {
            Door::At(door) => format!("from {start} to {}", name(*door)),
            Door::OneOf(doors) => format!("from {start} to one of {} doors", doors.len()),
            Door::Any => format!("from {start} to any"),
            Door::Tour => format!("a tour from {start}"),
        });
        let Visits { via, in_order, at, edges } = graph.visits();
        let kinds = [
            (graph.is_directed(), "one-way moves"),
            (!via.is_empty(), if *in_order { "places in order" } else { "required places" }),
            (!at.is_empty(), "places at given moves"),
            (!edges.is_empty(), "required edges"),
        ];
        let rules = kinds.iter().filter_map(|&(has, kind)| has.then_some(kind)).join(", ");
        if !rules.is_empty() {
            (self.format, self.rules) = (NEWEST_FORMAT, Some(rules));
        }
    }

    /// Has the row hold its maze or graph.
    pub fn store(&mut self, graph: &Graph) {
        if let Some(maze) = graph.as_maze() {
            self.maze = Some(maze.to_string());
            return;
        }
        let names = &mut self.graph.insert(Statement::of(graph).into()).names;
        names.iter_mut().for_each(|name| *name = shorten(name, LONGEST_NAME));
    }

    pub fn claim(&self) -> Claim {
        self.measured.verdict
    }

    /// The time that the run is scored by.
    pub fn seconds(&self) -> f64 {
        let Measured { cpu_seconds, wall_seconds, .. } = self.measured;
        if self.run.cpu_limit_ms.is_some() { cpu_seconds } else { wall_seconds }
    }

    /// The maze or graph, if the row holds it.
    pub fn stored_graph(&self) -> Option<Graph> {
        let Some(maze) = &self.maze else { return self.graph.as_ref()?.graph().ok() };
        let case = format!("{} {} 0\n{maze}", self.run.rows, self.run.columns);
        case.parse::<Case>().ok().map(|case| case.maze.into())
    }

    /// The cells of a grid, or the vertices of another graph.
    pub fn size(&self) -> u64 {
        match u64::from(self.run.rows) * u64::from(self.run.columns) {
            0 => self.vertices.unwrap_or(0),
            cells => cells,
        }
    }

    /// The same in words, such as `3x4` or `10 vertices`.
    pub fn size_name(&self) -> String {
        match self.run.rows {
            0 => format!("{} vertices", self.size()),
            rows => format!("{rows}x{}", self.run.columns),
        }
    }

    /// The seconds that it took to say YES or NO, if it did so within its time limit.
    pub fn solved_in(&self) -> Option<f64> {
        Some(self.seconds()).filter(|&time| self.claim().is_answer() && time <= self.run.timeout())
    }

    /// Whether it was solved with no work for a SAT solver, the formula being trivially false.
    pub fn is_solved_by_encoder(&self) -> bool {
        self.measured.decided_by == Some(DecidedBy::Encoder) && self.solved_in().is_some()
    }
}

impl Measured {
    /// Whether the wall time is so far above the CPU time that it says little of the backend.
    pub fn waited(&self) -> bool {
        let idle = self.wall_seconds - self.cpu_seconds;
        idle > self.wall_seconds / 3.0 && idle * f64::from(self.repeats) > 0.01
    }
}

impl Run {
    /// The limit that the run is scored against, in milliseconds on its [`clock`](Self::clock).
    pub fn limit_ms(&self) -> u64 {
        self.cpu_limit_ms.unwrap_or(self.timeout_ms)
    }

    /// The same in seconds.
    pub fn timeout(&self) -> f64 {
        self.limit_ms() as f64 / 1000.0
    }

    pub fn clock(&self) -> &'static str {
        if self.cpu_limit_ms.is_some() { "CPU time" } else { "time" }
    }

    /// What tells one case from another. A case that was edited is another case.
    pub fn case_key(&self) -> (&str, u64, &str) {
        (&self.suite, self.case, &self.digest)
    }
}

/// A time limit as it is stored: rounded up, and at most the largest that fits.
pub(crate) fn milliseconds(limit: Duration) -> u64 {
    limit.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(u64::MAX)
}
