//! [`Formula`]: a question about a maze or a graph, for any solver.

use std::io::{self, Write};

use tempter_engine::RuleClauses;

use super::dimacs::{write_cnf, write_wcnf};
use super::encoded::Encoded;
use super::encoding::Encoding;
use super::instance::Instance;
use super::legend::Question;
use super::opb::Opb;
use crate::budget::{Budget, Limits};
use crate::error::SolveError;
use crate::maze::{Case, Graph, GraphCase, Maze, Objective, Walk, WalkError};
use crate::spec::SpecError;

const INFALLIBLE: &str = "only a sink can fail";

/// A question about a maze or a graph as CNF, WCNF or OPB. Variables are numbered from 1, and a negative
/// literal is a negation.
///
/// It does not hold its clauses, but makes them when they are asked for. Of the [`Limits`], only
/// `max_clauses` applies.
///
/// ```
/// use tempter::{Formula, Limits};
/// use varisat::{ExtendFormula, Lit, Solver};
///
/// let formula = Formula::new(&"2 3 5 SD. ...".parse()?, "edge".parse()?, &Limits::default())?;
/// let mut solver = Solver::new();
/// for clause in formula.clauses() {
///     let lits = clause.into_iter().map(|literal| Lit::from_dimacs(literal as isize));
///     solver.add_clause(&lits.collect::<Vec<_>>());
/// }
/// assert!(solver.solve()?);
/// let model = solver.model().unwrap().into_iter().map(|lit| lit.to_dimacs() as i32);
/// assert_eq!(formula.decode(model)?.to_string(), "DRRUL");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Formula {{ .. }}")]
pub struct Formula(Form);

enum Form {
    Clauses(Box<Encoded>),
    Rows(Box<Opb>),
}

/// One kind of constraint in a [`Formula`]. [`Formula::constraints`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint {
    /// Such as `degrees`.
    pub name: &'static str,
    /// The variables that it introduces.
    pub variables: u64,
    /// Its clauses, or the rows of OPB.
    pub clauses: u64,
}

impl Formula {
    /// A CNF that is satisfiable exactly if the case has a walk.
    ///
    /// # Errors
    ///
    /// [`SolveError::Refused`] if it would have too many clauses.
    pub fn new(case: &Case, encoding: Encoding, limits: &Limits) -> Result<Self, SolveError> {
        Self::for_graph(&case.clone().into(), encoding, limits)
    }

    /// As [`new`](Self::new), for any graph and any ends.
    pub fn for_graph(
        case: &GraphCase,
        encoding: Encoding,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        Self::encode(Question::new(&case.graph, Some(case.steps)), encoding, limits)
    }

    /// A MaxSAT instance whose best models are the longest walks.
    ///
    /// ```
    /// use tempter::{Case, Formula, Limits};
    ///
    /// let Case { maze, .. } = "2 2 0 SD ..".parse()?;
    /// let formula = Formula::wcnf(&maze, "edge".parse()?, &Limits::default())?;
    /// // The long way round has two cells more.
    /// assert!(matches!(formula.soft_clauses()[..], [(2, _)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new); and if the encoding is not `edge`.
    pub fn wcnf(maze: &Maze, encoding: Encoding, limits: &Limits) -> Result<Self, SolveError> {
        Self::longest_in(&maze.clone().into(), encoding, limits)
    }

    /// As [`wcnf`](Self::wcnf), for any graph and any ends.
    pub fn longest_in(
        graph: &Graph,
        encoding: Encoding,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let name = encoding.name();
        if name != "edge" {
            let misfit = format!("`{name}` is built around one T; WCNF takes the `edge` encoding");
            return Err(SpecError(misfit).into());
        }
        let formula = Self::encode(Question::new(graph, None), encoding, limits)?;
        // Solvers add costs in 63 bits, and a formula for any cycle has each weight many times.
        let sum: u128 = formula.soft_clauses().iter().map(|&(cost, _)| u128::from(cost)).sum();
        let too_long =
            |_| SpecError("the weights have too many digits for WCNF: round them".into());
        i64::try_from(sum).map_err(too_long)?;
        Ok(formula)
    }

    /// The plain pseudo-Boolean model of a walk of `steps` moves or, with `None`, of the longest.
    ///
    /// ```
    /// use tempter::{Case, Formula, Limits};
    ///
    /// let Case { maze, .. } = "1 2 0 SD".parse()?;
    /// let formula = Formula::opb(&maze, Some(1), &Limits::default())?;
    /// assert_eq!((formula.variable_count(), formula.clause_count()), (7, 8));
    /// let mut file = Vec::new();
    /// formula.write_without_comments(&mut file)?;
    /// assert!(file.starts_with(b"* #variable= 7 #constraint= 8 * * #equal= 3 intsize= 3\n+1 x1 = 1 ;\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError::Refused`] if it has more rows than the limit on clauses.
    pub fn opb(maze: &Maze, steps: Option<u64>, limits: &Limits) -> Result<Self, SolveError> {
        Self::opb_in(&maze.clone().into(), steps, limits)
    }

    /// As [`opb`](Self::opb), for any graph and any ends.
    pub fn opb_in(graph: &Graph, steps: Option<u64>, limits: &Limits) -> Result<Self, SolveError> {
        let check = |rows: u64| match limits.max_clauses {
            limit if rows > limit => Err(SolveError::Refused(format!(
                "the OPB model would have {rows} rows, over the limit of {limit}"
            ))),
            _ => Ok(()),
        };
        // Where the graph is modelled as it is, a huge one is refused before it is copied.
        if graph.ends().pair().is_some() {
            let rows = 2 * (graph.vertex_count() + graph.edge_count()) + 1;
            check(rows + u64::from(steps.is_some()))?;
        }
        // Only the clauses for order and times can be far more than the edges.
        let most_bytes = limits.max_clauses.saturating_mul(RuleClauses::BYTES);
        let memory = if graph.is_timed() { most_bytes } else { u64::MAX };
        let opb = Opb::new(Question::new(graph, steps), &Budget { memory, ..Budget::default() })?;
        check(opb.model.rows()).map(|()| Self(Form::Rows(opb.into())))
    }

    /// As [`wcnf`](Self::wcnf), for the best walk by an objective. Costs count in the last decimal place
    /// in which any weight has a digit other than 0.
    pub fn best_wcnf(
        objective: &Objective,
        encoding: Encoding,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        Self::longest_in(&objective.graph, encoding, limits)
    }

    /// The same as OPB.
    ///
    /// # Errors
    ///
    /// As for [`opb`](Self::opb).
    pub fn best_opb(objective: &Objective, limits: &Limits) -> Result<Self, SolveError> {
        Self::opb_in(&objective.graph, None, limits)
    }

    fn encode(question: Question, encoding: Encoding, limits: &Limits) -> Result<Self, SolveError> {
        let budget =
            Budget { max_clauses: limits.max_clauses, memory: u64::MAX, ..Budget::default() };
        Ok(Self(Form::Clauses(Encoded::new(question, encoding, &budget)?.into())))
    }

    fn encoded(&self) -> Option<&Encoded> {
        match &self.0 {
            Form::Clauses(encoded) => Some(encoded),
            Form::Rows(..) => None,
        }
    }

    /// The number of variables.
    pub fn variable_count(&self) -> u64 {
        match &self.0 {
            Form::Clauses(encoded) => encoded.size().variables,
            Form::Rows(opb) => opb.model.variables(),
        }
    }

    /// The number of clauses, soft ones included, or of the rows of OPB.
    pub fn clause_count(&self) -> u64 {
        match &self.0 {
            Form::Clauses(encoded) => encoded.size().clauses + self.soft_clauses().len() as u64,
            Form::Rows(opb) => opb.model.rows(),
        }
    }

    /// The clauses that must hold. OPB has none.
    pub fn clauses(&self) -> Vec<Vec<i32>> {
        let mut clauses = Vec::new();
        if let Some(encoded) = self.encoded() {
            let made = encoded.emit(&mut |clause| {
                clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect());
                Ok(())
            });
            made.expect(INFALLIBLE);
        }
        clauses
    }

    /// The soft clauses of WCNF, each a weight and one literal. Other formats have none.
    pub fn soft_clauses(&self) -> Vec<(u64, i32)> {
        let soft = self.encoded().into_iter().flat_map(|encoded| encoded.formula.soft_clauses());
        soft.map(|(weight, lit)| (weight, lit.to_dimacs())).collect()
    }

    /// What the variables and clauses are spent on.
    ///
    /// ```
    /// use tempter::{Formula, Limits};
    ///
    /// let formula = Formula::new(&"1 3 2 S.D".parse()?, "time".parse()?, &Limits::default())?;
    /// let ends = formula.constraints()[1];
    /// assert_eq!((ends.name, ends.variables, ends.clauses), ("ends", 0, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn constraints(&self) -> Vec<Constraint> {
        let row = |name, variables, clauses| Constraint { name, variables, clauses };
        let Some(encoded) = self.encoded() else {
            return vec![row("plain model", self.variable_count(), self.clause_count())];
        };
        let hard = encoded.formula.emit(&mut |_| Ok(())).expect(INFALLIBLE).into_iter();
        let soft = row("soft clauses", 0, self.soft_clauses().len() as u64);
        let hard = hard.map(|(name, size)| row(name, size.variables, size.clauses));
        let too_short = row("no walk too short", 0, encoded.too_short.len() as u64);
        hard.chain([too_short, soft].into_iter().filter(|row| row.clauses > 0)).collect()
    }

    /// Why the formula is trivially false, if the encoder has itself found that there is no walk.
    /// Such a formula is no test of a solver.
    ///
    /// ```
    /// use tempter::{Formula, Limits};
    ///
    /// let formula = Formula::new(&"2 2 3 S. .D".parse()?, "time".parse()?, &Limits::default())?;
    /// assert_eq!(formula.trivially_false().unwrap(), "T has the wrong parity");
    /// assert_eq!(formula.clauses(), [[1], [-1]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trivially_false(&self) -> Option<String> {
        self.encoded()?.contradiction()
    }

    /// Streams the file, with the comments that [`Legend`](crate::Legend) reads. `out` should be
    /// buffered.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.0 {
            Form::Clauses(encoded) => encoded.write_legend(out)?,
            Form::Rows(opb) => return opb.write(out),
        }
        self.write_without_comments(out)
    }

    /// As [`write`](Self::write), for a file that will not be decoded.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_without_comments(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.0 {
            Form::Clauses(encoded) if encoded.question.steps.is_none() => write_wcnf(encoded, out),
            Form::Clauses(encoded) => write_cnf(&**encoded, out),
            Form::Rows(opb) => opb.model.write(out, |_| Ok(())),
        }
    }

    /// The verified walk of a model, given as its true literals. A variable left out is false.
    ///
    /// # Errors
    ///
    /// If the literals do not spell a walk.
    pub fn decode(&self, model: impl IntoIterator<Item = i32>) -> Result<Walk, WalkError> {
        let variables = self.variable_count();
        let known = |literal: &i32| u64::from(literal.unsigned_abs()) <= variables;
        let model = model.into_iter().filter(known).collect();
        match &self.0 {
            Form::Clauses(encoded) => encoded.question.walk_of(encoded.meanings(), &model),
            Form::Rows(opb) => opb.question.walk_of(opb.meanings(), &model),
        }
    }
}
