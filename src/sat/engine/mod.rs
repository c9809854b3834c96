//! The SAT solvers, and the loop that calls one until its model is a walk.

#[cfg(feature = "cadical")]
mod cadical;
mod embedded;
mod external;
mod varisat;

use std::path::Path;

use tempter_encodings::Lit;

use super::background::Background;
use super::instance::{Instance, Reading};
use super::meter::Meter;
use super::model::Model;
use super::solver_output::CUT_OFF;
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::Walk;
use crate::process::{CommandLine, Scratch};
use crate::spec::{Options, SpecError};
use embedded::Embedded;
use external::External;

/// Every embedded solver, the default first. One that this build lacks is `None`.
pub(super) const EMBEDDED: &[(&str, Option<Embedded>)] = &[
    ("varisat", Some(varisat::VARISAT)),
    #[cfg(feature = "cadical")]
    ("cadical", Some(cadical::CADICAL)),
    #[cfg(not(feature = "cadical"))]
    ("cadical", None),
];

pub(super) enum Engine {
    Embedded(Embedded),
    External(CommandLine),
}

impl Engine {
    pub fn from_options(options: &Options) -> Result<Self, SpecError> {
        let table = EMBEDDED.iter().map(|&row| (row.0, row));
        match (options.choice("engine", table)?, options.get("exec")) {
            (Some(_), Some(_)) => {
                Err(SpecError("`engine` and `exec` each name a solver: give only one".into()))
            }
            (None, Some(command)) => CommandLine::parse(command).map(Self::External),
            (chosen, None) => {
                let (name, embedded) = chosen.unwrap_or(EMBEDDED[0]);
                embedded.map(Self::Embedded).ok_or_else(|| {
                    SpecError(format!(
                        "this build has no `engine={name}`: build tempter with \
                         `--features {name}`, or run an installed one with `sat:exec={name}`"
                    ))
                })
            }
        }
    }

    pub fn check_can_prove(&self) -> Result<(), SpecError> {
        match self {
            Self::External(command) if !command.mentions(external::PROOF) => Err(SpecError(
                "the command must say where its proof goes, \
                 as in `exec=cadical {cnf} {proof}`"
                    .into(),
            )),
            _ => Ok(()),
        }
    }

    /// Finds a walk, or else writes a refutation to `proof`. The instance comes back with its cuts.
    pub fn solve(
        &self,
        mut instance: Box<dyn Instance>,
        background: &mut Background,
        budget: &Budget,
        proof: Option<&Path>,
        meter: &Meter,
    ) -> Result<(Option<Walk>, Box<dyn Instance>), SolveError> {
        let clauses = instance.estimate().clauses;
        match *self {
            Self::Embedded(embedded) => {
                let (proof, meter) = (proof.map(Path::to_owned), meter.clone());
                background.run(clauses, budget, move |budget| {
                    let walk = embedded.solve(&mut *instance, budget, proof.as_deref(), &meter)?;
                    Ok((walk, instance))
                })
            }
            Self::External(ref command) => {
                // Making the clauses for the first time is slow, and leaves their count known.
                let count =
                    move |it: &Budget| instance.each_clause(it, &mut |_| ()).map(|()| instance);
                let mut instance = meter.encoding(|| background.run(clauses, budget, count))?;
                // The rest stays on this thread: its process and files must be gone on return.
                let folder = Scratch::new()?;
                let session =
                    External { command, budget, meter, folder, wanted_proof: proof, conflicts: 0 };
                Ok((find_walk(Box::new(session), &mut *instance, budget, meter)?, instance))
            }
        }
    }
}

/// A solver at work on one formula.
trait Session {
    /// Takes a clause of the formula, or a cut. A solver that begins anew in each round has no need to.
    fn add(&mut self, _clause: &[Lit]) {}

    /// A model, or `None` if the formula is unsatisfiable.
    fn solve(&mut self, instance: &dyn Instance) -> Result<Option<Model>, SolveError>;

    /// The conflicts of all calls so far, or 0 if the solver does not tell them.
    fn conflicts(&self) -> u64 {
        0
    }
}

/// Only a lazy formula takes more than one round.
fn find_walk(
    mut session: Box<dyn Session + '_>,
    instance: &mut dyn Instance,
    budget: &Budget,
    meter: &Meter,
) -> Result<Option<Walk>, SolveError> {
    loop {
        meter.begin_round(instance.size());
        let solved = session.solve(instance);
        meter.counters().conflicts = session.conflicts();
        let Some(model) = solved? else { return Ok(None) };
        let reading = instance.read(&model).map_err(|error| match model.is_cut_off {
            true => Stop::GaveUp(format!("the solver {CUT_OFF}")).into(),
            false => error,
        });
        match reading? {
            Reading::Walk(walk) => return Ok(Some(walk)),
            Reading::Cuts(cuts) => meter.encoding(|| cuts.iter().for_each(|cut| session.add(cut))),
        }
        budget.check()?;
    }
}
