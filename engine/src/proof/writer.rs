//! [`Writer`]: the one module that knows VeriPB's proof format, version 3.0.

use super::model::Model;
use super::sum::{ConstraintId, Literal, Premise, Sum, Term};
use crate::budget::Budget;
use crate::halt::{Result, Stop};

/// The bytes that are passed on at once.
const BUFFER: usize = 1 << 16;
/// The work of deriving and writing one byte.
const WORK_PER_BYTE: u64 = 3;

/// Where a proof goes. Any failure ends the strategy at hand.
pub trait Output {
    /// Adds `bytes` at the end.
    ///
    /// # Errors
    ///
    /// [`Stop::GaveUp`] if there is no room for them, and any other to end the proof.
    fn append(&mut self, bytes: &[u8]) -> std::result::Result<(), Stop>;

    /// Takes back all but the first `length` bytes.
    ///
    /// # Errors
    ///
    /// As for `append`.
    fn truncate(&mut self, length: u64) -> std::result::Result<(), Stop>;
}

pub(super) struct Writer<'a> {
    output: &'a mut dyn Output,
    /// What has not been passed on yet, which follows the `passed` bytes.
    line: Line,
    passed: u64,
    at: Mark,
    /// The bytes that no budget has been charged for.
    unpaid: u64,
}

/// A place in a proof.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    bytes: u64,
    last_id: u64,
    last_variable: u64,
    /// The subproofs that are open.
    depth: usize,
}

/// What a finished proof shows.
pub(super) enum Conclusion {
    Unsatisfiable,
    /// The greatest weight, if there is any walk.
    Optimum(Option<i64>),
}

impl<'a> Writer<'a> {
    /// Begins a proof about `model`.
    pub fn new(output: &'a mut dyn Output, model: &Model) -> Result<Self> {
        let (last_id, last_variable) = (model.last_id().0, model.variables());
        let at = Mark { bytes: 0, last_id, last_variable, depth: 0 };
        let mut this = Self { output, line: Line::default(), passed: 0, at, unpaid: 0 };
        this.line.word("pseudo-Boolean proof version 3.0\nf").number(last_id);
        this.end_line(";")?;
        Ok(this)
    }

    /// Charges for what was written since the last call, and polls the budget.
    pub fn charge(&mut self, budget: &Budget) -> Result<()> {
        budget.charge(WORK_PER_BYTE * std::mem::take(&mut self.unpaid));
        budget.poll()
    }

    pub fn sum(&mut self, sum: &Sum) -> Result<ConstraintId> {
        if sum.0.is_empty() {
            self.line.word("rup >= 0");
        } else {
            self.line.word("pol").sum(sum);
        }
        self.end_constraint(";")
    }

    /// Derives a clause whose negation leads to a conflict by unit propagation.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<ConstraintId> {
        self.follows(literals.into_iter().map(|literal| (1, literal)), 1)
    }

    /// Derives in the same way that the sum of `terms` is at least `least`.
    pub fn follows(
        &mut self,
        terms: impl Iterator<Item = Term>,
        least: i64,
    ) -> Result<ConstraintId> {
        self.line.word("rup").inequality(terms, least);
        self.end_constraint(";")
    }

    /// As [`clause`](Self::clause), by propagating only the `hints`, which is far quicker to check.
    pub fn hinted_clause(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        hints: &[ConstraintId],
    ) -> Result<ConstraintId> {
        self.line.word("rup").inequality(literals.into_iter().map(|literal| (1, literal)), 1);
        hints.iter().fold(self.line.word(": ~"), |line, id| line.number(id.0));
        self.end_constraint(";")
    }

    /// As [`clause`](Self::clause), with the help of a `lemma` that is then forgotten.
    pub fn clause_by(&mut self, lemma: &Sum, literals: Vec<Literal>) -> Result<ConstraintId> {
        let (lemma, id) = (self.sum(lemma)?, self.clause(literals)?);
        self.delete(&[lemma]).map(|()| id)
    }

    /// Derives that the sum of `terms` is at least `least`, which is a weaker form of `stronger`.
    pub fn implied(
        &mut self,
        terms: impl Iterator<Item = Term>,
        least: i64,
        stronger: ConstraintId,
    ) -> Result<ConstraintId> {
        self.line.word("ia").inequality(terms, least);
        self.line.word(":").number(stronger.0);
        self.end_constraint(";")
    }

    /// A variable that no constraint has yet.
    pub fn new_variable(&mut self) -> Literal {
        self.at.last_variable += 1;
        Literal::variable(self.at.last_variable)
    }

    /// Adds that the sum of `terms` is at least `least`, since making `witness` true would mend any
    /// solution that breaks it. The format allows that only outside subproofs.
    pub fn redundant(
        &mut self,
        terms: impl Iterator<Item = Term>,
        least: i64,
        witness: Literal,
    ) -> Result<ConstraintId> {
        self.line.word("red").inequality(terms, least);
        let variable = Literal::variable(witness.number);
        self.line.word(":").literal(variable).number(u8::from(witness.is_positive));
        self.end_constraint(";")
    }

    /// Derives the empty clause.
    pub fn contradiction(&mut self) -> Result<()> {
        self.clause([]).map(drop)
    }

    /// Derives the empty clause from a `conflict`, on which unit propagation fails.
    pub fn refute(&mut self, conflict: &Sum) -> Result<()> {
        self.sum(conflict)?;
        self.contradiction()
    }

    /// Opens a subproof that the sum of `terms` is at most `most`, and assumes that it is more.
    pub fn assume_above(
        &mut self,
        terms: impl IntoIterator<Item = Term>,
        most: i64,
    ) -> Result<ConstraintId> {
        let negated = terms.into_iter().map(|(factor, literal)| (-factor, literal));
        self.line.word("pbc").inequality(negated, -most);
        self.at.depth += 1;
        self.end_constraint(": subproof")
    }

    /// Closes a subproof that has reached a contradiction. All that it derived is forgotten.
    pub fn discharge(&mut self) -> Result<ConstraintId> {
        self.at.depth -= 1;
        self.end_constraint("qed;")
    }

    /// Lets the checker forget constraints. The format allows that only outside subproofs.
    pub fn delete(&mut self, ids: &[ConstraintId]) -> Result<()> {
        if self.at.depth > 0 || ids.is_empty() {
            return Ok(());
        }
        ids.iter().fold(self.line.word("deld"), |line, id| line.number(id.0));
        self.end_line(";")
    }

    /// Logs a solution, and derives that the rest of the proof is about better ones.
    pub fn solution(&mut self, literals: impl Iterator<Item = Literal>) -> Result<ConstraintId> {
        literals.fold(self.line.word("soli"), Line::literal);
        self.end_constraint(";")
    }

    pub fn mark(&self) -> Mark {
        self.at
    }

    /// Takes back all that was written since `mark`.
    pub fn rewind(&mut self, mark: Mark) -> Result<()> {
        self.at = mark;
        // Also if the mark is in the buffer, since a write that failed may have left a part behind.
        self.passed = self.passed.min(mark.bytes);
        self.output.truncate(self.passed)?;
        self.line.0.truncate((mark.bytes - self.passed) as usize);
        Ok(())
    }

    /// Ends a proof whose last constraint is a contradiction. An optimum repeats its whole
    /// `solution`, which the checker asks for if it does not check deletions.
    pub fn conclude(
        mut self,
        conclusion: Conclusion,
        solution: impl IntoIterator<Item = Literal>,
    ) -> Result<()> {
        let id = self.at.last_id;
        self.line.word("output NONE;\nconclusion").word(&match conclusion {
            Conclusion::Unsatisfiable => format!("UNSAT : {id}"),
            Conclusion::Optimum(Some(weight)) => format!("BOUNDS {0} : {id} {0} :", -weight),
            Conclusion::Optimum(None) => format!("BOUNDS INF : {id} INF"),
        });
        for literal in solution {
            self.line.literal(literal);
            self.pass_on(BUFFER)?;
        }
        self.end_line(";\nend pseudo-Boolean proof;")?;
        self.pass_on(0)
    }

    fn end_constraint(&mut self, ending: &str) -> Result<ConstraintId> {
        self.end_line(ending)?;
        self.at.last_id += 1;
        Ok(ConstraintId(self.at.last_id))
    }

    fn end_line(&mut self, ending: &str) -> Result<()> {
        self.line.0.extend_from_slice(ending.as_bytes());
        self.line.0.push(b'\n');
        let bytes = self.passed + self.line.0.len() as u64;
        self.unpaid += bytes - std::mem::replace(&mut self.at.bytes, bytes);
        self.pass_on(BUFFER)
    }

    /// Empties the buffer if it holds `least` bytes or more.
    fn pass_on(&mut self, least: usize) -> Result<()> {
        if self.line.0.len() >= least {
            self.output.append(&self.line.0)?;
            self.passed += self.line.0.len() as u64;
            self.line.0.clear();
        }
        Ok(())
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
        self.number(literal.number)
    }

    fn inequality(&mut self, terms: impl Iterator<Item = Term>, least: i64) {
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
