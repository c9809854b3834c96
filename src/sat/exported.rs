//! [`Legend`]: reads the comments of an exported formula, and then a solver's output for it.

use std::io::{self, BufRead, Read};

use smallvec::SmallVec;

use super::legend::{Format, Meaning, Question};
use super::solver_output::{CUT_OFF, SolverOutput};
use crate::answer::{Reason, Verdict};
use crate::budget::Stop;
use crate::error::SolveError;
use crate::maze::{Graph, Statement, StatementReader, Weight};

/// No line of a legend is near this long.
const LONGEST_LINE: u64 = 1 << 16;

/// The comments of a file that [`Formula::write`](crate::Formula::write) wrote, in any format and
/// any release. They are all that it takes to read a solver's answer.
///
/// ```
/// use tempter::{Formula, Legend, Limits, Verdict};
///
/// let mut file = Vec::new();
/// Formula::new(&"1 3 2 S.D".parse()?, "time".parse()?, &Limits::default())?.write(&mut file)?;
/// let decoded = Legend::read(&file[..])?.decode("s SATISFIABLE\nv 1 2 3 0\n".as_bytes())?;
/// assert!(matches!(decoded.verdict, Verdict::Yes(walk) if walk.to_string() == "RR"));
/// assert_eq!(decoded.is_longest, None);
///
/// let error = Legend::read("p cnf 1 0\n".as_bytes()).unwrap_err();
/// assert!(matches!(error, tempter::LegendError::Missing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Legend {
    format: Format,
    pub(super) question: Question,
    /// The question's graph without its weights.
    graph: Graph,
    pub(crate) variables: u32,
    meanings: Vec<(i32, Meaning)>,
}

/// What a solver's output comes to. [`Legend`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// A YES has been verified. A NO is the solver's word.
    pub verdict: Verdict,
    /// For a YES to a formula that asks for the longest or the best walk, whether the solver says that
    /// this is one.
    pub is_longest: Option<bool>,
    /// For a YES to a formula with weights, their sum along the walk.
    pub total: Option<Weight>,
}

/// Why a file has no [`Legend`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LegendError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It was written without comments, or is no exported formula.
    #[error("it has no `c tempter-cnf` comment, nor that of another format")]
    Missing,
    /// It is from a later release.
    #[error("its format is version {0:?}, and this release reads up to {newest}: upgrade tempter", newest = Statement::NEWEST)]
    Version(String),
    /// Its comments are damaged in this way.
    #[error("{0}")]
    Damaged(String),
}

impl Legend {
    /// Reads a formula as far as its comments go.
    ///
    /// # Errors
    ///
    /// If they are missing, damaged or from a later release.
    pub fn read(mut formula: impl BufRead) -> Result<Self, LegendError> {
        let (mut stated, mut variables) = (None::<(Format, StatementReader)>, None);
        let (mut meanings, mut bytes, mut has_body) = (Vec::new(), Vec::new(), false);
        for number in 1u64.. {
            bytes.clear();
            if formula.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let words: SmallVec<[_; 6]> = line.split_whitespace().collect();
            if let ["p", "cnf", count, _]
            | ["*", "#variable=", count, ..]
            | ["c", "variables", count] = words[..]
            {
                variables = count.parse().ok().or(variables);
            }
            let taken = match (&words[..], &mut stated) {
                (&["c" | "*", name, version, ..], None) => {
                    stated = open(name, version)?;
                    continue;
                }
                (["c" | "*", "at" | "edge" | "arc", ..], Some(_)) if !line.contains('=') => {
                    Meaning::parse(&words[1..]).map(|meaning| meanings.push(meaning))
                }
                (["c" | "*", ..], Some((_, statement))) => statement.add(&words[1..], &line),
                ([] | ["c" | "*", ..], _) => continue,
                _ => {
                    has_body = true;
                    break;
                }
            };
            taken.ok_or_else(|| {
                damaged(&format!("line {number} is not a valid `{}` comment", words[..2].join(" ")))
            })?;
        }
        let (format, statement) = stated.ok_or(LegendError::Missing)?;
        let variables = variables.filter(|_| has_body).ok_or_else(|| match format {
            Format::Cnf => damaged("it ends before its `p cnf` line"),
            _ => damaged("it ends within its comments, or lacks the number of its variables"),
        })?;
        let fault = match statement.version {
            1 => "its `case` and `maze` comments do not make a maze with one S and one D",
            _ => "its comments do not make a graph with a start and a door",
        };
        let (graph, steps) = statement.finish().ok_or_else(|| damaged(fault))?;
        let question = Question::new(&graph, steps);
        Ok(Self { format, question, graph: graph.with_weights(None), variables, meanings })
    }

    /// The maze or graph that the formula is about, with its ends.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Reads what a solver printed for this formula, or MiniSat's result file. Output with no
    /// verdict, or with a model that is cut off, is [`Verdict::Unknown`].
    ///
    /// # Errors
    ///
    /// If the output cannot be read, or its model is not a walk.
    pub fn decode(&self, output: impl BufRead) -> Result<Decoded, SolveError> {
        let mut said = SolverOutput::new(self.format, self.variables);
        said.read(output).map_err(SolveError::cannot("read the solver's output"))?;
        let is_optimum = said.says_optimum();
        let gave_up = |how| Stop::GaveUp(format!("the solver {how}")).into();
        let verdict = match said.conclusion() {
            Ok(Some(model)) => match self.question.walk_of(self.meanings.iter().copied(), &model) {
                Err(_) if model.is_cut_off => gave_up(CUT_OFF),
                walk => Verdict::Yes(walk?),
            },
            Ok(None) => Verdict::No(Reason::Unsatisfiable),
            Err(how) => gave_up(how),
        };
        let Question { graph, steps } = &self.question;
        let is_offered = steps.is_none() && verdict.is_yes() == Some(true);
        let total = match (&verdict, graph.weights()) {
            (Verdict::Yes(walk), Some(weights)) => Some(weights.total(graph.gain_of(walk))),
            _ => None,
        };
        Ok(Decoded { verdict, is_longest: is_offered.then_some(is_optimum), total })
    }
}

/// `None` if this comment is not the one that names the format.
fn open(name: &str, version: &str) -> Result<Option<(Format, StatementReader)>, LegendError> {
    let Some(format) = Format::ALL.into_iter().find(|format| format.name() == name) else {
        return Ok(None);
    };
    let known = version.parse().ok().filter(|number| (1..=Statement::NEWEST).contains(number));
    let version = known.ok_or_else(|| LegendError::Version(version.into()))?;
    Ok(Some((format, StatementReader::new(version))))
}

fn damaged(fault: &str) -> LegendError {
    LegendError::Damaged(fault.into())
}
