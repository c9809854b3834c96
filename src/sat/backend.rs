//! The `sat` backend: a case becomes a formula, and a SAT solver finds a model or refutes it.
//!
//! A model only ever proposes a walk, which the verifier then checks. A refutation is taken on the
//! solver's word, unless its proof is kept or certified.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::background::Background;
use super::certify::{self, convert::ProofFormat};
use super::dimacs::write_refuted_cnf;
use super::encoded::Encoded;
use super::encoding::Encoding;
use super::engine::Engine;
use super::instance::Instance;
use super::legend::Question;
use super::meter::Meter;
use super::proof_files::{ProofFiles, remove_stale};
use super::user_encoder::UserFormula;
use super::within::cannot_write;
use crate::answer::{Answer, DecidedBy, Reason, Verdict};
use crate::backend::{Backend, Kind, Prover};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{GraphCase, Walk};
use crate::process::{CommandLine, Scratch};
use crate::spec::{Options, SpecError};

/// The text for `--help`, which offers a choice of engines only in a build that has one.
macro_rules! summary {
    ($engines:literal) => {
        concat!(
            "a SAT solver. encoding=time|edge|lazy|position, amo=NAME, prune=on|off, \
             implied=none|count|degree, counter=binary|lfsr|crt, or encoder=COMMAND for your own; ",
            $engines,
            "certify=on|off; or last, exec=COMMAND for an outside solver, \
             with {cnf}, {result} and {proof} for its files"
        )
    };
}

pub(crate) const KIND: Kind = Kind {
    name: "sat",
    #[cfg(feature = "cadical")]
    summary: summary!("engine=varisat|cadical, "),
    #[cfg(not(feature = "cadical"))]
    summary: summary!(""),
    keys: &[
        "encoding", "amo", "prune", "implied", "counter", "encoder", "engine", "certify", "exec",
    ],
    build,
    #[cfg(test)]
    tested_specs: super::tests::specs,
};

struct Sat {
    encoder: Encoder,
    engine: Engine,
    certify: bool,
}

enum Encoder {
    BuiltIn(Encoding),
    User(CommandLine),
}

/// A formula with its cuts, and the walk of its model if it has one.
type Solved = (Option<Walk>, Box<dyn Instance>);

fn build(options: &Options) -> Result<Box<dyn Backend>, SpecError> {
    let name = options.get("encoding").unwrap_or("time");
    let encoder = match (options.get("encoder"), Encoding::key_among(options)) {
        (Some(_), Some(key)) => {
            return Err(SpecError(format!(
                "`encoder` replaces the built-in encodings, so `{key}` does not apply"
            )));
        }
        (Some(command), None) => Encoder::User(CommandLine::parse(command)?),
        (None, _) => Encoder::BuiltIn(Encoding::from_options(name, options)?),
    };
    let engine = Engine::from_options(options)?;
    let certify = options.switch("certify")?.unwrap_or(false);
    if certify {
        engine.check_can_prove()?;
    }
    Ok(Box::new(Sat { encoder, engine, certify }))
}

impl Backend for Sat {
    fn solve(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        let scratch = self.certify.then(Scratch::new).transpose()?;
        let proof = scratch.as_ref().map(|folder| folder.path().join("proof"));
        answer(|meter| self.decide(case, budget, proof.as_deref(), meter))
    }

    fn prover(&self) -> Result<&dyn Prover, SpecError> {
        self.engine.check_can_prove().map(|()| self as _)
    }
}

impl Prover for Sat {
    fn prove(&self, case: &GraphCase, budget: &Budget, stem: &Path) -> Result<Answer, SolveError> {
        answer(|meter| {
            remove_stale(stem, &Question::new(&case.graph, Some(case.steps)))?;
            let files = ProofFiles::beside(stem)?;
            let (walk, instance) = self.decide(case, budget, Some(&files.proof()), meter)?;
            if walk.is_none() {
                let format = ProofFormat::of_file(&files.proof(), &*instance)?;
                let [own, other] =
                    if format == ProofFormat::Lrat { ["lrat", "drat"] } else { ["drat", "lrat"] };
                files.keep(["cnf", own], budget, |out| write_refuted_cnf(&*instance, out))?;
                // A proof of the formula that was just replaced must not pass for one of this.
                fs::remove_file(files.name(other)).ok();
            }
            Ok((walk, instance))
        })
    }
}

impl Sat {
    /// If there is no walk, the file `proof` then refutes the formula.
    fn decide(
        &self,
        case: &GraphCase,
        budget: &Budget,
        proof: Option<&Path>,
        meter: &Meter,
    ) -> Result<Solved, SolveError> {
        let GraphCase { graph, steps } = case;
        // A grid's edges are as few as its cells, near enough, and slow to count.
        let edges = if graph.size().is_some() { 0 } else { graph.edge_count() as usize };
        let mut background = Background::new(graph.vertex_bound().max(edges));
        let instance = meter.encoding(|| match self.encoder {
            Encoder::BuiltIn(encoding) => {
                let question = Question::new(graph, Some(*steps));
                let plan = move |budget: &Budget| Encoded::new(question, encoding, budget);
                background.run(0, budget, plan).map(|it| Box::new(it) as Box<dyn Instance>)
            }
            Encoder::User(ref command) => {
                Ok(Box::new(UserFormula::run(command, case, budget)?) as _)
            }
        })?;
        let (walk, mut instance) =
            self.engine.solve(instance, &mut background, budget, proof, meter)?;
        let Some(proof) = proof.filter(|_| walk.is_none()) else { return Ok((walk, instance)) };
        meter.counters().proof_bytes = fs::metadata(proof).map_err(cannot_write(proof))?.len();
        if self.certify {
            let (proof, started) = (proof.to_owned(), Instant::now());
            let checked = background.run(instance.estimate().clauses, budget, move |budget| {
                certify::check_file(&*instance, &proof, budget).map(|()| instance)
            });
            meter.counters().checking_time = started.elapsed();
            instance = checked?;
        }
        Ok((None, instance))
    }
}

/// An UNKNOWN keeps its counters too.
fn answer(decide: impl FnOnce(&Meter) -> Result<Solved, SolveError>) -> Result<Answer, SolveError> {
    let (meter, started) = (Meter::default(), Instant::now());
    let (verdict, decided_by) = match decide(&meter) {
        Ok((Some(walk), _)) => (Verdict::Yes(walk), Some(DecidedBy::Solver)),
        Ok((None, instance)) => {
            let by = instance.contradiction().map_or(DecidedBy::Solver, |_| DecidedBy::Encoder);
            (Verdict::No(Reason::Unsatisfiable), Some(by))
        }
        Err(SolveError::Stopped(stop)) => (stop.into(), None),
        Err(error) => return Err(error),
    };
    let mut counters = *meter.counters();
    counters.solving_time =
        started.elapsed().saturating_sub(counters.encoding_time + counters.checking_time);
    Ok(Answer { counters, decided_by, ..Answer::new(KIND.name, verdict) })
}
