//! `exec=`: an outside solver, run on a CNF file. With a lazy formula it runs once for each round.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::process::{CommandLine, Scratch, run, watched};
use crate::sat::background::TICK;
use crate::sat::certify::check_file;
use crate::sat::certify::convert::{ProofFormat, normalise};
use crate::sat::dimacs::write_cnf;
use crate::sat::instance::Instance;
use crate::sat::legend::Format;
use crate::sat::meter::Meter;
use crate::sat::model::Model;
use crate::sat::proof_files::check_size;
use crate::sat::solver_output::{CUT_OFF, SolverOutput};
use crate::sat::within::{cannot_write, write_within};

const CNF: &str = "{cnf}";
const RESULT: &str = "{result}";
pub(super) const PROOF: &str = "{proof}";

/// The competition's exit codes. Some solvers give 0 or 30 for any answer.
const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;
const ANSWERED: [i32; 4] = [0, SATISFIABLE, UNSATISFIABLE, 30];

pub(super) struct External<'a> {
    pub command: &'a CommandLine,
    pub budget: &'a Budget<'a>,
    pub meter: &'a Meter,
    pub folder: Scratch,
    pub wanted_proof: Option<&'a Path>,
    pub conflicts: u64,
}

impl External<'_> {
    fn gave_up(&self, how: &str) -> SolveError {
        Stop::GaveUp(format!("`{}` {how}", self.command.program())).into()
    }

    /// Runs the solver, and returns all that it said and its exit code.
    fn run(&self, instance: &dyn Instance) -> Result<(SolverOutput, i32), SolveError> {
        let [cnf, result, spare] =
            ["formula.cnf", "result", "proof.drat"].map(|name| self.folder.path().join(name));
        let write = |out: &mut _| write_cnf(instance, out);
        let written = self.meter.encoding(|| write_within(File::create(&cnf)?, self.budget, write));
        written.map_err(cannot_write(&cnf))?;
        let variables = instance.size().variables as u32;
        let proof = self.wanted_proof.unwrap_or(&spare);
        // What an earlier round left must not pass for this one's.
        for stale in [&result, proof] {
            fs::remove_file(stale).ok();
        }
        let mut command = self.command.with(&[(CNF, &cnf), (RESULT, &result), (PROOF, proof)]);
        if !self.command.mentions(CNF) {
            command.arg(&cnf);
        }
        let silence = move || SolverOutput::new(Format::Cnf, variables);
        let read = move |text: &mut dyn BufRead| {
            let mut output = silence();
            output.read(text).ok().map(|()| output)
        };
        let finished = watching(proof, self.budget, |budget| run(command, &[], budget, read))??;
        let code = finished.code().filter(|code| ANSWERED.contains(code));
        // What a solver printed before it crashed is not an answer.
        let code = code.ok_or_else(|| finished.failure(self.command.program()))?;
        let mut output = finished.output.unwrap_or_else(silence);
        if result.is_file() {
            File::open(&result)
                .and_then(|file| output.read(BufReader::new(file)))
                .map_err(SolveError::cannot("read the solver's result"))?;
        }
        Ok((output, code))
    }

    /// A false model of a lazy formula could earn the same cuts for ever.
    fn check_model(&self, instance: &dyn Instance, model: &Model) -> Result<(), SolveError> {
        let mut is_model = true;
        instance.each_clause(self.budget, &mut |clause| {
            is_model &= clause.iter().any(|lit| model.holds(lit.to_dimacs()));
        })?;
        match (is_model, model.is_cut_off) {
            (true, _) => Ok(()),
            (false, true) => Err(self.gave_up(CUT_OFF)),
            (false, false) => Err(SolveError::FalseClaim(format!(
                "the model from `{}` breaks a clause",
                self.command.program()
            ))),
        }
    }

    /// Leaves DRAT or LRAT in the file `proof`, or gives up.
    fn accept_proof(&self, instance: &dyn Instance, proof: &Path) -> Result<(), SolveError> {
        if !proof.is_file() {
            return Err(self.gave_up("said UNSATISFIABLE but wrote no proof"));
        }
        match normalise(proof, instance, self.budget)? {
            ProofFormat::Other(format) => Err(self.gave_up(&format!(
                "wrote its proof in {format}; have it write DRAT or LRAT, or RUP or FRAT as text"
            ))),
            // A solver that refutes a formula while it reads it has nothing to write.
            ProofFormat::Empty => {
                fs::write(proof, "0\n").map_err(cannot_write(proof))?;
                check_file(instance, proof, self.budget).map_err(|error| match error {
                    SolveError::FalseClaim(_) => self.gave_up(
                        "said UNSATISFIABLE but left its proof empty; see which of its options writes DRAT",
                    ),
                    other => other,
                })
            }
            _ => Ok(()),
        }
    }
}

/// Runs `work` under a budget that also ends once the file `proof` is past its limit.
fn watching<T>(
    proof: &Path,
    budget: &Budget,
    work: impl FnOnce(&Budget) -> T,
) -> Result<T, SolveError> {
    let check = || {
        let bytes = fs::metadata(proof).map_or(0, |file| file.len());
        check_size(bytes, budget.proof_limit).and_then(|()| budget.check())
    };
    let is_over = &AtomicBool::new(false);
    let look = || check().inspect_err(|_| is_over.store(true, Relaxed)).ok().map(|()| TICK);
    let done = watched(TICK, look, || work(&Budget { cancelled: Some(is_over), ..*budget }));
    check()?;
    Ok(done?)
}

impl super::Session for External<'_> {
    fn solve(&mut self, instance: &dyn Instance) -> Result<Option<Model>, SolveError> {
        let (output, code) = self.run(instance)?;
        self.conflicts = self.conflicts.saturating_add(output.conflicts);
        let conclusion = output.conclusion().map_err(|how| self.gave_up(how))?;
        match (&conclusion, code) {
            (None, SATISFIABLE) | (Some(_), UNSATISFIABLE) => {
                return Err(self.gave_up("gave an exit code that contradicts its verdict"));
            }
            (None, _) => {
                self.wanted_proof.map_or(Ok(()), |proof| self.accept_proof(instance, proof))?
            }
            (Some(model), _) if instance.is_lazy() => self.check_model(instance, model)?,
            _ => {}
        }
        Ok(conclusion)
    }

    fn conflicts(&self) -> u64 {
        self.conflicts
    }
}
