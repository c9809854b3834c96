//! `--proof` for `auto`: has the engine prove what it found, and keeps the model and the proof.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use tempter_engine::proof::{self, Finding, Output};
use tempter_engine::{self as engine, auto};

use crate::answer::{Answer, Standing};
use crate::backend::{Backend, Prover};
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Graph, GraphCase, Walk};
use crate::sat::{Capped, Opb, ProofFiles, Question, cannot_write, remove_stale};
use crate::search::auto::Auto;

/// The engine first finds what is so, and then derives it. The files are `stem.opb` and `stem.pbp`.
impl Prover for Auto {
    fn prove(&self, case: &GraphCase, budget: &Budget, stem: &Path) -> Result<Answer, SolveError> {
        let mut answer = self.solve(case, budget)?;
        let question = Question::new(&case.graph, Some(case.steps));
        remove_stale(stem, &question)?;
        if answer.verdict.is_yes() == Some(false) {
            // An answer that no one method gave has the name `auto`.
            let method = answer.method.parse().unwrap_or_default();
            let finding = Finding { longest: None, method, seed: self.settings.seed };
            let prove =
                |budget: &Budget| write(&Opb::new(question, budget)?, finding, stem, budget);
            answer.counters.proof_bytes = self.tuned(case, budget, prove)?;
        }
        Ok(answer)
    }

    /// Unless the search was stopped, the files show that its walk is a longest or a best one, or that
    /// there is none. A limit that is reached in the proof becomes its stop.
    fn prove_best(
        &self,
        graph: &Graph,
        budget: &Budget,
        stem: &Path,
    ) -> Result<Standing, SolveError> {
        let (best, question) = (self.best(graph, &[], budget)?, Question::new(graph, None));
        remove_stale(stem, &question)?;
        if best.stop.is_some() {
            return Ok(best);
        }
        let written = self.tuned(graph, budget, |budget| {
            let (opb, seed) = (Opb::new(question, budget)?, self.settings.seed);
            let path = best.walk.as_ref().map(|walk| path_of(walk, &opb, budget)).transpose()?;
            let finding = Finding { longest: path.as_deref(), method: best.bounder, seed };
            write(&opb, finding, stem, budget)
        });
        match written {
            Err(SolveError::Stopped(stop)) => {
                Ok(Standing { stop: Some(stop), method: "auto", ..best })
            }
            outcome => outcome.map(|_| best),
        }
    }
}

/// A path of the model's graph that stands for `walk`. With only the walk's edges left, and those of
/// added vertices, there is next to nothing to search.
fn path_of(walk: &Walk, opb: &Opb, budget: &Budget) -> Result<Vec<engine::Vertex>, SolveError> {
    let whole = opb.model.graph();
    let is_on_it = opb.reduction.edges_of(whole, walk, !whole.is_directed);
    let mut graph = whole
        .without(&whole.edges().filter(|&edge| !is_on_it[edge]).collect_vec())
        .with_weights(Vec::new());
    (graph.requirements.moves, graph.is_free) = (None, [false; 2]);
    auto::find(graph, opb.reduction.length(walk.steps()), &Budget { threads: 1, ..*budget })?
        .ok_or_else(|| SolveError::internal("the longest walk is no path of its model"))
}

/// Returns the size of the proof.
fn write(opb: &Opb, finding: Finding, stem: &Path, budget: &Budget) -> Result<u64, SolveError> {
    let files = ProofFiles::beside(stem)?;
    let name = files.name("pbp");
    let file = Capped::create(&files.proof(), budget).map_err(cannot_write(&name))?;
    let mut output = ProofFile { file, failure: None };
    let proved = proof::prove(&opb.model, finding, &mut output, budget);
    let ProofFile { file, failure } = output;
    drop(file);
    failure.map_or(Ok(()), Err).map_err(cannot_write(&name))?;
    proved?;
    files.keep(["opb", "pbp"], budget, |out| opb.write(out))
}

/// The engine's errors have no room for one of the system, so that is kept here.
struct ProofFile {
    file: Capped,
    failure: Option<io::Error>,
}

impl ProofFile {
    fn stop(&mut self, error: io::Error) -> Stop {
        error.downcast().unwrap_or_else(|failure| {
            self.failure = Some(failure);
            Stop::Cancelled
        })
    }
}

impl Output for ProofFile {
    fn append(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.file.write_all(bytes).map_err(|error| self.stop(error))
    }

    fn truncate(&mut self, length: u64) -> Result<(), Stop> {
        self.file.truncate(length).map_err(|error| self.stop(error))
    }
}
