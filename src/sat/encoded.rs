//! [`Encoded`]: a question as a path problem and its formula, and the way back to a walk.

use std::io::{self, Write};

use itertools::Itertools;
use tempter_encodings::{self as encodings, Formula, Lit, Problem, Size};

use super::encoding::Encoding;
use super::instance::{Instance, Reading, Sink};
use super::legend::{Format, Meaning, Question};
use super::model::Model;
use super::pruning::{cells_that_matter, refusal};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::reduction::{Part, Parts, Reduction};

/// About what planning a formula holds for each vertex and each edge, at most.
const PLANNING_BYTES: [u64; 2] = [160, 60];

pub(super) struct Encoded {
    pub question: Question,
    encoding: Encoding,
    reduction: Reduction,
    /// The edges that a path has before its walk begins.
    lead: u32,
    is_directed: bool,
    /// Why there is no walk, where the encoder would give a reason that is true only of what it saw.
    excuse: Option<String>,
    /// For the longest walk, clauses against the paths that are too short to stand for one.
    pub too_short: Vec<Vec<Lit>>,
    pub formula: Formula,
}

impl Encoded {
    /// Fails if the formula would have more clauses than the budget allows.
    pub fn new(
        question: Question,
        encoding: Encoding,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let (graph, steps, max_clauses) = (&question.graph, question.steps, budget.max_clauses);
        let maze = graph.as_maze();
        let near = maze.map(|maze| cells_that_matter(maze, steps, encoding, max_clauses));
        let is_pruned = encoding.0.prune && maze.is_none();
        let parts = if is_pruned { Parts::deciding } else { Parts::unpruned }(graph, steps);
        let Part { graph: reduced, reduction } =
            parts.keeping_to(near.transpose()?).joined(budget)?;
        let (start, door, is_directed) = (reduced.start, reduced.door, reduced.is_directed);
        let (vertices, edges) = (reduced.vertex_count() as u64, reduced.edge_count() as u64);
        budget.afford(vertices * PLANNING_BYTES[0] + edges * PLANNING_BYTES[1])?;
        let excuse = match (maze, steps) {
            (Some(maze), Some(steps)) if steps < maze.start().manhattan(maze.door()) => {
                Some(encodings::Contradiction::TooFar.to_string())
            }
            (None, _) if edges == 0 => Some("no edge can be part of such a walk".into()),
            _ => None,
        };
        budget.check()?;
        let formula = match steps {
            Some(steps) => {
                let problem = Problem::new(reduced, start, door, reduction.length(steps));
                Formula::new(problem, encoding.0, max_clauses)
            }
            None => Formula::longest(reduced, start, door, encoding.0, max_clauses),
        };
        let formula = formula.map_err(|size| refusal(encoding, size.clauses, max_clauses))?;
        let lead = reduction.origin(start).is_none().into();
        let may_fall_short =
            steps.is_none() && graph.ends().doors().is_empty() && graph.fewest_steps() != 2;
        let too_short = if may_fall_short { there_and_back(&formula, &reduction) } else { vec![] };
        Ok(Self { question, encoding, reduction, lead, is_directed, excuse, too_short, formula })
    }

    /// What the walk's DIMACS literals say. What is said of an added vertex says nothing of the walk.
    pub fn meanings(&self) -> impl Iterator<Item = (i32, Meaning)> {
        let place = |vertex| self.reduction.place(vertex);
        let link = if self.is_directed { Meaning::Arc } else { Meaning::Edge };
        self.formula.meanings().filter_map(move |(lit, meaning)| {
            let meaning = match meaning {
                encodings::Meaning::At(at, time) => {
                    Meaning::At(place(at)?, time.checked_sub(self.lead)?)
                }
                encodings::Meaning::Edge(a, b) => link(place(a)?, place(b)?),
            };
            Some((lit.to_dimacs(), meaning))
        })
    }
}

/// A path that is too short passes one vertex between two of the same origin: both copies of a
/// tour's start, or the vertices that were added for two free ends.
fn there_and_back(formula: &Formula, reduction: &Reduction) -> Vec<Vec<Lit>> {
    let arcs = formula.meanings().flat_map(|(lit, meaning)| match meaning {
        encodings::Meaning::Edge(a, b) => {
            vec![((a, reduction.origin(b)), lit), ((b, reduction.origin(a)), lit)]
        }
        encodings::Meaning::At(..) => Vec::new(),
    });
    let pairs = arcs.sorted_by_key(|&(key, _)| key).tuple_windows().filter(|(a, b)| a.0 == b.0);
    pairs.map(|((_, a), (_, b))| [!a, !b].into_iter().dedup().collect()).collect()
}

impl Instance for Encoded {
    fn write_legend(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = if self.question.steps.is_some() { Format::Cnf } else { Format::Wcnf };
        let encoding = self.encoding.to_string();
        self.question.write_legend(out, format, Some(&encoding), self.meanings())?;
        if format == Format::Wcnf {
            writeln!(out, "c variables {}", self.size().variables)?;
        }
        Ok(())
    }

    fn is_lazy(&self) -> bool {
        self.encoding.0.encoding.is_lazy()
    }

    fn estimate(&self) -> Size {
        self.formula.estimate()
    }

    fn size(&self) -> Size {
        let mut size = self.formula.size();
        size.clauses += self.too_short.len() as u64;
        size
    }

    fn contradiction(&self) -> Option<String> {
        let why = self.formula.contradiction()?;
        Some(self.excuse.clone().unwrap_or_else(|| why.to_string()))
    }

    fn emit(&self, sink: &mut Sink) -> io::Result<()> {
        self.formula.emit(sink)?;
        self.too_short.iter().try_for_each(|clause| sink(clause))
    }

    fn read(&mut self, model: &Model) -> Result<Reading, SolveError> {
        Ok(match self.formula.read(&|lit| model.holds(lit.to_dimacs())) {
            encodings::Reading::Path(path) => {
                let vertices = path.into_iter().filter_map(|vertex| self.reduction.origin(vertex));
                Reading::Walk(self.question.verify(vertices.collect())?)
            }
            encodings::Reading::Cuts(cuts) => Reading::Cuts(cuts),
        })
    }
}
