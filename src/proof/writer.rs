//! [`Writer`]: the one module that knows VeriPB's proof format, version 3.0.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::sum::{Literal, Premise, Sum};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::sat::opb::ConstraintId;
use crate::sat::{Capped, ProofFiles, Within, cannot_write};

pub(super) struct Writer<'a> {
    out: BufWriter<Within<'a, Capped>>,
    name: PathBuf,
    line: Line,
    at: Mark,
}

/// A place in a proof.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    bytes: u64,
    last_id: u64,
    /// The subproofs that are open.
    depth: usize,
}

/// What a finished proof shows.
pub(super) enum Conclusion {
    Unsatisfiable,
    /// The most moves, if there is any walk.
    Optimum(Option<u32>),
}

impl<'a> Writer<'a> {
    /// Begins a proof about a model of this many `inequalities`.
    pub fn new(
        files: &ProofFiles,
        budget: &'a Budget,
        inequalities: u64,
    ) -> Result<Self, SolveError> {
        let name = files.name("pbp");
        let file = Capped::create(&files.proof(), budget).map_err(cannot_write(&name))?;
        let out = BufWriter::with_capacity(1 << 16, Within(budget, file));
        let at = Mark { bytes: 0, last_id: inequalities, depth: 0 };
        let mut this = Self { out, name, line: Line::default(), at };
        this.line.word("pseudo-Boolean proof version 3.0\nf").number(inequalities);
        this.end_line(";")?;
        Ok(this)
    }

    pub fn sum(&mut self, sum: &Sum) -> Result<ConstraintId, SolveError> {
        if sum.0.is_empty() {
            self.line.word("rup >= 0");
        } else {
            self.line.word("pol").sum(sum);
        }
        self.end_constraint(";")
    }

    /// Derives a clause whose negation leads to a conflict by unit propagation.
    pub fn clause(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Result<ConstraintId, SolveError> {
        self.line.word("rup").inequality(literals.into_iter().map(|literal| (1, literal)), 1);
        self.end_constraint(";")
    }

    /// Derives the empty clause.
    pub fn contradiction(&mut self) -> Result<(), SolveError> {
        self.clause([]).map(drop)
    }

    /// Opens a subproof that the sum of `terms` is at most `most`, and assumes that it is more.
    pub fn assume_above(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Literal)>,
        most: i64,
    ) -> Result<ConstraintId, SolveError> {
        let negated = terms.into_iter().map(|(factor, literal)| (-factor, literal));
        self.line.word("pbc").inequality(negated, -most);
        self.at.depth += 1;
        self.end_constraint(": subproof")
    }

    /// Closes a subproof that has reached a contradiction. All that it derived is forgotten.
    pub fn discharge(&mut self) -> Result<ConstraintId, SolveError> {
        self.at.depth -= 1;
        self.end_constraint("qed;")
    }

    /// Lets the checker forget constraints. The format allows that only outside subproofs.
    pub fn delete(&mut self, ids: &[ConstraintId]) -> Result<(), SolveError> {
        if self.at.depth > 0 || ids.is_empty() {
            return Ok(());
        }
        ids.iter().fold(self.line.word("deld"), |line, id| line.number(id.0));
        self.end_line(";")
    }

    /// Logs a solution, and derives that the rest of the proof is about better ones.
    pub fn solution(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Result<ConstraintId, SolveError> {
        literals.into_iter().fold(self.line.word("soli"), Line::literal);
        self.end_constraint(";")
    }

    pub fn mark(&self) -> Mark {
        self.at
    }

    /// Takes back all that was written since `mark`.
    pub fn rewind(&mut self, mark: Mark) -> Result<(), SolveError> {
        self.at = mark;
        self.attempt(|out| {
            out.flush()?;
            out.get_mut().1.truncate(mark.bytes)
        })
    }

    /// Ends a proof whose last constraint is a contradiction.
    pub fn conclude(mut self, conclusion: Conclusion) -> Result<(), SolveError> {
        let id = self.at.last_id;
        let claim = match conclusion {
            Conclusion::Unsatisfiable => format!("UNSAT : {id}"),
            Conclusion::Optimum(Some(moves)) => format!("BOUNDS -{moves} : {id} -{moves}"),
            Conclusion::Optimum(None) => format!("BOUNDS INF : {id} INF"),
        };
        self.end_line(&format!("output NONE;\nconclusion {claim};\nend pseudo-Boolean proof;"))?;
        self.attempt(Write::flush)
    }

    fn end_constraint(&mut self, ending: &str) -> Result<ConstraintId, SolveError> {
        self.end_line(ending)?;
        self.at.last_id += 1;
        Ok(ConstraintId(self.at.last_id))
    }

    fn end_line(&mut self, ending: &str) -> Result<(), SolveError> {
        let mut line = std::mem::take(&mut self.line.0);
        line.extend_from_slice(ending.as_bytes());
        line.push(b'\n');
        self.at.bytes += line.len() as u64;
        self.attempt(|out| out.write_all(&line))?;
        line.clear();
        self.line.0 = line;
        Ok(())
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut BufWriter<Within<'a, Capped>>) -> io::Result<()>,
    ) -> Result<(), SolveError> {
        action(&mut self.out).map_err(cannot_write(&self.name))
    }
}

/// Words, each followed by a blank.
#[derive(Default)]
struct Line(Vec<u8>);

impl Line {
    fn word(&mut self, word: &str) -> &mut Self {
        self.0.extend_from_slice(word.as_bytes());
        self.0.push(b' ');
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    fn literal(&mut self, literal: Literal) -> &mut Self {
        self.0.extend_from_slice(if literal.is_positive { b"x" } else { b"~x" });
        self.number(literal.variable.0)
    }

    fn inequality(&mut self, terms: impl Iterator<Item = (i64, Literal)>, least: i64) {
        terms.for_each(|(factor, literal)| _ = self.number(factor).literal(literal));
        self.word(">=").number(least);
    }

    /// In reverse Polish notation. The checker adds a run of axioms in one go, so they come last.
    fn sum(&mut self, sum: &Sum) {
        let (axioms, others): (Vec<_>, Vec<_>) =
            sum.0.iter().partition(|(_, premise)| matches!(premise, Premise::Axiom(_)));
        self.balanced(&others);
        for (place, axiom) in axioms.into_iter().enumerate() {
            self.multiple(axiom);
            if place + others.len() > 0 {
                self.word("+");
            }
        }
    }

    /// Each addition copies both constraints, so adding one after the other would be quadratic.
    fn balanced(&mut self, multiples: &[&(i128, Premise)]) {
        match multiples {
            [] => {}
            [only] => self.multiple(only),
            _ => {
                let (first, second) = multiples.split_at(multiples.len() / 2);
                self.balanced(first);
                self.balanced(second);
                self.word("+");
            }
        }
    }

    fn multiple(&mut self, (factor, premise): &(i128, Premise)) {
        match premise {
            Premise::Constraint(id) => _ = self.number(id.0),
            Premise::Axiom(literal) => _ = self.literal(*literal),
            Premise::Quotient(sum, divisor) => {
                self.sum(sum);
                self.operation(*divisor, "d");
            }
        }
        self.operation(*factor, "*");
    }

    fn operation(&mut self, operand: i128, operator: &str) {
        if operand != 1 {
            self.number(operand).word(operator);
        }
    }
}
