//! [`Formula`]: an encoder, and the cuts that its models have led to.

use std::io;
use std::sync::OnceLock;

use crate::cnf::{Builder, Lit, Size};
use crate::contradiction::Contradiction;
use crate::encoder::{Encoder, Fitted, Meaning, Reading, TooLarge, Unfit};
use crate::graph::{Graph, Problem, Vertex};
use crate::options::{Encoding, Options};
use crate::{edge, lazy, position, time};

const INFALLIBLE: &str = "only a sink can fail";

/// A formula that is satisfiable if its problem has a path and, once a lazy one has all its cuts,
/// only then.
///
/// It does not hold its clauses, but makes them again on each call to [`Formula::emit`]. No clause
/// is empty or has a variable twice.
#[derive(derive_more::Debug)]
#[debug("Formula({:?})", self.estimate())]
pub struct Formula {
    encoder: Result<Box<dyn Encoder>, Contradiction>,
    census: OnceLock<Census>,
    cuts: Vec<Vec<Lit>>,
    cut_variables: u64,
}

/// What making the clauses showed, before any cut.
#[derive(Clone, Copy)]
struct Census {
    size: Size,
    /// The first constraint with an empty clause.
    falsified: Option<&'static str>,
}

impl Formula {
    /// Fits an encoding to a problem.
    ///
    /// # Errors
    ///
    /// If an estimate has more than `max_clauses` clauses, or more variables than DIMACS can name.
    pub fn new(problem: Problem, options: Options, max_clauses: u64) -> Result<Self, TooLarge> {
        // A path has one vertex more than it has edges. Past here, a length fits in 32 bits.
        let fitted = match options.encoding {
            _ if problem.length == 0 => Err(Contradiction::TooFar.into()),
            _ if problem.length >= problem.graph.vertex_count() as u64 => {
                Err(Contradiction::TooFewVertices.into())
            }
            // Each takes the most clauses allowed, so that it can give up before any slow work.
            Encoding::Time => time::fit(problem, options, max_clauses),
            Encoding::Edge => edge::fit(problem, options, max_clauses),
            Encoding::Lazy => lazy::fit(problem, options, max_clauses),
            Encoding::Position => position::fit(problem, options, max_clauses),
        };
        Self::of(fitted, max_clauses)
    }

    /// A MaxSAT instance, whose best models are the longest or the heaviest paths. Its hard clauses are those of
    /// `edge` without the length, whichever encoding `options` names.
    ///
    /// ```
    /// use tempter_encodings::{Encoding, Formula, Graph, Options, Vertex};
    ///
    /// // A square. The long way round from 0 to 3 has two vertices more than the short way.
    /// let edges = [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| (Vertex(a), Vertex(b)));
    /// let options = Options::new(Encoding::named("edge").unwrap());
    /// let formula = Formula::longest(Graph::new(4, edges), Vertex(0), Vertex(3), options, 1000)?;
    /// assert!(matches!(formula.soft_clauses()[..], [(2, _)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Formula::new`].
    ///
    /// # Panics
    ///
    /// As for [`Problem::new`].
    pub fn longest(
        graph: Graph,
        start: Vertex,
        end: Vertex,
        options: Options,
        max_clauses: u64,
    ) -> Result<Self, TooLarge> {
        // No vertex that both ends can reach is too far away for this length.
        let ample = 2 * graph.vertex_count() as u64;
        let problem = Problem::new(graph, start, end, ample);
        Self::of(edge::fit_any_length(problem, options, max_clauses), max_clauses)
    }

    fn of(fitted: Fitted, max_clauses: u64) -> Result<Self, TooLarge> {
        let encoder = match fitted {
            Ok(encoder) => Ok(encoder),
            Err(Unfit::NoPath(why)) => Err(why),
            Err(Unfit::TooLarge(size)) => return Err(size),
        };
        let formula = Self { encoder, census: OnceLock::new(), cuts: vec![], cut_variables: 0 };
        TooLarge::check(formula.estimate(), max_clauses)?;
        Ok(formula)
    }

    /// The size without cuts, near enough, in time that does not grow with the number of clauses.
    pub fn estimate(&self) -> Size {
        self.encoder.as_ref().map_or(Size::new(1, 2), |encoder| encoder.estimate())
    }

    /// The exact size, the cuts so far included. Unless the clauses have been made before, this
    /// makes them to count them.
    pub fn size(&self) -> Size {
        self.census().size + Size::new(self.cut_variables, self.cuts.len() as u64)
    }

    /// Why the formula is trivially false, if the encoder has itself found that there is no path.
    /// It then holds a variable and its negation as clauses. This costs what [`Formula::size`] does.
    pub fn contradiction(&self) -> Option<Contradiction> {
        match self.encoder {
            Ok(_) => self.census().falsified.map(Contradiction::EmptyClause),
            Err(why) => Some(why),
        }
    }

    fn census(&self) -> Census {
        if self.census.get().is_none() {
            self.emit(&mut |_| Ok(())).expect(INFALLIBLE);
        }
        *self.census.get().expect("emitting sets it")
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
        match &self.encoder {
            Ok(encoder) => encoder.emit(&mut cnf)?,
            Err(_) => {
                cnf.begin("plainly no path");
                cnf.clause(&[])?;
            }
        }
        self.census.get_or_init(|| Census { size: cnf.total(), falsified: cnf.falsified });
        if !self.cuts.is_empty() {
            cnf.begin("cuts");
            cnf.reserve(self.cut_variables as usize);
            self.cuts.iter().try_for_each(|cut| cnf.clause(cut))?;
        }
        Ok(cnf.finish())
    }

    /// The soft clauses of [`Formula::longest`], each a weight and one literal. A path has one edge
    /// less, or in a graph with weights one unit less, for each unit of weight that is false. Any
    /// other formula has none.
    pub fn soft_clauses(&self) -> Vec<(u64, Lit)> {
        self.encoder.as_ref().map(|encoder| encoder.soft_clauses()).unwrap_or_default()
    }

    /// The variables that spell out the path. One that stands for a corridor comes once for each
    /// edge of it.
    pub fn meanings(&self) -> impl Iterator<Item = (Lit, Meaning)> {
        self.encoder.iter().flat_map(|encoder| encoder.meanings())
    }

    /// Reads a model, which is given as a test of whether a literal is true. The formula keeps
    /// any cuts that this returns.
    pub fn read(&mut self, model: &dyn Fn(Lit) -> bool) -> Reading {
        let Ok(encoder) = &self.encoder else { return Reading::Path(Vec::new()) };
        let mut cuts = Vec::new();
        let mut keep = |cut: &[Lit]| {
            cuts.push(cut.to_vec());
            Ok(())
        };
        let mut cnf = Builder::new(&mut keep, self.size().variables as usize);
        cnf.begin("cuts");
        if let Some(path) = encoder.read(model, &mut cnf).expect(INFALLIBLE) {
            return Reading::Path(path);
        }
        self.cut_variables += cnf.total().variables;
        self.cuts.extend_from_slice(&cuts);
        Reading::Cuts(cuts)
    }
}
