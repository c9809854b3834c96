//! [`Formula`]: a plan, with the cuts that it has gained.

use std::sync::OnceLock;
use std::{fmt, io};

use crate::cnf::{Builder, Lit, Size};
use crate::graph::Problem;
use crate::options::Options;
use crate::plan::{Meaning, Plan, Reading, TooLarge};

const INFALLIBLE: &str = "only a sink can fail";

/// A formula that is satisfiable if its problem has a path and, once a lazy one has all its cuts,
/// only then.
///
/// It does not hold its clauses, but makes them again on each call to [`Formula::emit`]. No clause
/// is empty or has a variable twice.
pub struct Formula {
    /// `None` if there is plainly no path.
    plan: Option<Box<dyn Plan>>,
    planned_size: OnceLock<Size>,
    cuts: Vec<Vec<Lit>>,
    cut_variables: u64,
}

impl Formula {
    /// Fits an encoding to a problem.
    ///
    /// # Errors
    ///
    /// If an estimate has more than `max_clauses` clauses, or more variables than DIMACS can name.
    pub fn new(problem: Problem, options: Options, max_clauses: u64) -> Result<Self, TooLarge> {
        // A path has one vertex more than it has edges. Past here, a length fits in 32 bits.
        let plan = if (1..problem.graph.len() as u64).contains(&problem.length) {
            (options.encoding.plan)(problem, options, max_clauses)?
        } else {
            None
        };
        let formula = Self { plan, planned_size: OnceLock::new(), cuts: vec![], cut_variables: 0 };
        TooLarge::check(formula.estimate(), max_clauses)?;
        Ok(formula)
    }

    /// The size without cuts, near enough, in time that does not grow with the number of clauses.
    pub fn estimate(&self) -> Size {
        self.plan.as_ref().map_or(Size::new(1, 2), |plan| plan.estimate())
    }

    /// The exact size, the cuts so far included. Unless the clauses have been made before, this
    /// makes them to count them.
    pub fn size(&self) -> Size {
        if self.planned_size.get().is_none() {
            self.emit(&mut |_| Ok(())).expect(INFALLIBLE);
        }
        let planned = *self.planned_size.get().expect("emitting sets it");
        planned + Size::new(self.cut_variables, self.cuts.len() as u64)
    }

    /// Gives `sink` every clause, the cuts so far included, and returns the exact size of each
    /// constraint by name.
    ///
    /// # Errors
    ///
    /// The first that `sink` returns.
    pub fn emit(
        &self,
        sink: &mut dyn FnMut(&[Lit]) -> io::Result<()>,
    ) -> io::Result<Vec<(&'static str, Size)>> {
        let mut cnf = Builder::new(sink, 0);
        match &self.plan {
            Some(plan) => plan.emit(&mut cnf)?,
            None => {
                cnf.begin("plainly no path");
                cnf.clause(&[])?;
            }
        }
        if !self.cuts.is_empty() {
            cnf.begin("cuts");
            cnf.reserve(self.cut_variables as usize);
            self.cuts.iter().try_for_each(|cut| cnf.clause(cut))?;
        }
        let tally = cnf.finish();
        if self.cuts.is_empty() {
            self.planned_size.get_or_init(|| total(&tally));
        }
        Ok(tally)
    }

    /// The variables that spell out the path. One that stands for a corridor comes once for each
    /// edge of it.
    pub fn meanings(&self) -> impl Iterator<Item = (Lit, Meaning)> {
        self.plan.iter().flat_map(|plan| plan.meanings())
    }

    /// Reads a model, which is given as a test of whether a literal is true. The formula keeps
    /// any cuts that this returns.
    pub fn read(&mut self, model: &dyn Fn(Lit) -> bool) -> Reading {
        let Some(plan) = &self.plan else { return Reading::Path(Vec::new()) };
        let mut cuts = Vec::new();
        let mut keep = |cut: &[Lit]| {
            cuts.push(cut.to_vec());
            Ok(())
        };
        let mut cnf = Builder::new(&mut keep, self.size().variables as usize);
        cnf.begin("cuts");
        if let Some(path) = plan.read(model, &mut cnf).expect(INFALLIBLE) {
            return Reading::Path(path);
        }
        self.cut_variables += total(&cnf.finish()).variables;
        self.cuts.extend_from_slice(&cuts);
        Reading::Cuts(cuts)
    }
}

fn total(tally: &[(&str, Size)]) -> Size {
    tally.iter().map(|&(_, size)| size).sum()
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula").field("estimate", &self.estimate()).finish_non_exhaustive()
    }
}
