//! The SAT solvers, and the loop that calls one until its model is a walk.

#[cfg(feature = "cadical")]
mod cadical;
mod embedded;
mod external;
mod varisat;

use std::path::Path;

use tempter_encodings::{Lit, Reading, Size};

use super::background::in_background;
use super::model::Model;
use super::{Halt, Instance, Meter};
use crate::backend::outside::CommandLine;
use crate::backend::{Budget, Options, SpecError};
use crate::maze::Walk;
use embedded::Embedded;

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
                "the command must say where its DRAT proof goes, \
                 as in `exec=cadical {cnf} {proof}`"
                    .into(),
            )),
            _ => Ok(()),
        }
    }

    /// Finds a walk, or else writes a refutation to `proof`. The instance comes back with its cuts.
    pub fn solve(
        &self,
        mut instance: Instance,
        budget: &Budget,
        proof: Option<&Path>,
        meter: &Meter,
    ) -> Result<(Option<Walk>, Instance), Halt> {
        match *self {
            Self::Embedded(embedded) => {
                let (proof, meter) = (proof.map(Path::to_owned), meter.clone());
                in_background(&instance.case.clone(), budget, move |budget| {
                    let walk = embedded.solve(&mut instance, budget, proof.as_deref(), &meter)?;
                    Ok((walk, instance))
                })
            }
            // Not in the background: its process and files must be gone when this returns.
            Self::External(ref command) => {
                let mut session = external::Session::new(command, budget, proof)?;
                Ok((find_walk(&mut session, &mut instance, meter)?, instance))
            }
        }
    }
}

/// A solver at work on one formula.
trait Session {
    /// Takes the whole formula, and returns its size.
    fn load(&mut self, instance: &Instance) -> Result<Size, Halt>;

    /// Takes the `cuts` that the formula has gained since the last call.
    fn add_cuts(&mut self, instance: &Instance, cuts: &[Vec<Lit>]) -> Result<(), Halt>;

    /// A model, or `None` if the formula is unsatisfiable.
    fn solve(&mut self, instance: &Instance) -> Result<Option<Model>, Halt>;
}

/// Only a lazy formula takes more than one round.
fn find_walk(
    session: &mut dyn Session,
    instance: &mut Instance,
    meter: &Meter,
) -> Result<Option<Walk>, Halt> {
    let book = |size: Size| {
        let mut counters = meter.counters();
        (counters.variables, counters.clauses) = (size.variables, size.clauses);
        counters.rounds += 1;
    };
    book(meter.encoding(|| session.load(instance))?);
    while let Some(model) = session.solve(instance)? {
        match instance.formula.read(&|lit| model.holds(lit.to_dimacs())) {
            Reading::Path(path) => return Ok(Some(instance.verify(&path)?)),
            Reading::Cuts(cuts) => meter.encoding(|| session.add_cuts(instance, &cuts))?,
        }
        book(instance.formula.size());
    }
    Ok(None)
}
