//! `encoder=COMMAND`: the user's own encoding. The command reads one case as judge input, and
//! prints DIMACS with `c at` or `c edge` comments.

use std::io::{self, BufRead, Read, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tempter_encodings::{Lit, Size};

use super::instance::{Instance, Reading, Sink};
use super::legend::{Format, Meaning, Question};
use super::model::Model;
use crate::budget::{Budget, Stop};
use crate::error::SolveError;
use crate::maze::{Case, GraphCase};
use crate::process::{CommandLine, run};
use crate::spec::SpecError;

/// With the one that an empty clause needs, this is as many as the built-in encodings may have.
const MOST_VARIABLES: u64 = (1 << 30) - 2;
const MEANINGS: &str = "`c at LITERAL ROW,COLUMN TIME` or `c edge LITERAL ROW,COLUMN ROW,COLUMN`";

pub(super) struct UserFormula {
    question: Question,
    cnf: Dimacs,
}

impl UserFormula {
    pub fn run(
        command: &CommandLine,
        case: &GraphCase,
        budget: &Budget,
    ) -> Result<Self, SolveError> {
        let refusal = "`encoder=` reads judge input, so it takes only a plain maze: a grid with one start and one door, and no one-way move or required place";
        let plain = case.as_case().ok_or_else(|| SpecError(refusal.into()))?;
        let input = format!("{plain}{}", Case::TERMINATOR);
        let (max_clauses, memory) = (budget.max_clauses, budget.memory);
        let read = move |text: &mut dyn BufRead| Some(Dimacs::read(text, max_clauses, memory));
        let finished = run(command.with(&[]), input.as_bytes(), budget, read)?;
        // What an encoder printed before it crashed is not a formula.
        if !finished.succeeded() {
            return Err(finished.failure(command.program()).into());
        }
        let unclosed = || Stop::GaveUp(format!("`{}` left its output open", command.program()));
        let question = Question::new(&case.graph, Some(case.steps));
        Ok(Self { question, cnf: finished.output.ok_or_else(unclosed)?? })
    }
}

/// A CNF in memory, made fit for strict solvers and proof checkers.
#[derive(Default)]
pub(crate) struct Dimacs {
    /// The counts of the `p cnf` line.
    header: Option<Size>,
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
    meanings: Vec<(i32, Meaning)>,
    has_empty_clause: bool,
    has_opposite_units: bool,
}

fn faulty(fault: impl std::fmt::Display) -> SolveError {
    SolveError::FalseClaim(format!("the encoder's output is invalid: {fault}"))
}

impl Dimacs {
    pub fn read(mut text: impl BufRead, max_clauses: u64, memory: u64) -> Result<Self, SolveError> {
        let (mut cnf, mut bytes, mut clause, mut count) = (Self::default(), vec![], vec![], 0);
        for number in 1u64.. {
            let room = memory
                .checked_sub(cnf.bytes() + size_of_val(&*clause) as u64)
                .ok_or(Stop::Memory)?;
            bytes.clear();
            // A literal takes twice the bytes of its text at most, and the text is held as well.
            let read = text.by_ref().take(room / 4).read_until(b'\n', &mut bytes);
            match read.map_err(SolveError::cannot("read the encoder's output"))? as u64 {
                length if length == room / 4 => return Err(Stop::Memory.into()),
                0 => break,
                _ => {}
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim();
            let misread = |wanted: &str| {
                let start: String = line.chars().take(60).collect();
                faulty(format_args!("line {number} is {start:?}, not {wanted}"))
            };
            match (line.as_bytes().first(), cnf.header) {
                (None, _) => {}
                (Some(b'c'), _) => cnf.add_comment(&line[1..]).ok_or_else(|| misread(MEANINGS))?,
                (_, None) => {
                    let size = header(line).ok_or_else(|| misread("`p cnf VARIABLES CLAUSES`"))?;
                    check_count(size.clauses, "clauses", max_clauses)?;
                    check_count(size.variables, "variables", MOST_VARIABLES)?;
                    cnf.header = Some(size);
                }
                (_, Some(Size { variables, .. })) => {
                    let is_known = |literal: &i32| u64::from(literal.unsigned_abs()) <= variables;
                    let wanted = || misread(&format!("a clause over {variables} variables"));
                    for word in line.split_ascii_whitespace() {
                        let literal = word.parse().ok().filter(is_known).ok_or_else(wanted)?;
                        clause.extend(Lit::from_dimacs(literal));
                        if literal == 0 {
                            cnf.add_clause(&mut clause);
                            count += 1;
                        }
                    }
                }
            }
        }
        match cnf.header {
            None => Err(faulty("it has no `p cnf` line")),
            Some(_) if !clause.is_empty() => Err(faulty("its last clause does not end in 0")),
            Some(Size { clauses, .. }) if clauses != count => Err(faulty(format_args!(
                "its `p cnf` line says {clauses} clauses, and {count} follow"
            ))),
            Some(header) => cnf.finish(header.variables),
        }
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&*self.literals) + size_of_val(&*self.ends) + size_of_val(&*self.meanings))
            as u64
    }

    /// Only a comment that goes on with a number is a meaning: `c at most one` is for people.
    fn add_comment(&mut self, comment: &str) -> Option<()> {
        let words: SmallVec<[_; 5]> = comment.split_whitespace().take(5).collect();
        if matches!(words[..], ["at" | "edge", literal, ..] if literal.parse::<i64>().is_ok()) {
            self.meanings.push(Meaning::parse(&words)?);
        }
        Some(())
    }

    /// Empties `clause`. A repeated literal is dropped, and so is a clause that always holds.
    fn add_clause(&mut self, clause: &mut Vec<Lit>) {
        clause.sort_unstable_by_key(|lit| (lit.to_dimacs().abs(), lit.to_dimacs()));
        clause.dedup();
        if clause.is_empty() {
            self.has_empty_clause = true;
        } else if clause.windows(2).all(|pair| pair[0] != !pair[1]) {
            self.literals.append(clause);
            self.ends.push(self.literals.len());
        }
        clause.clear();
    }

    fn finish(mut self, variables: u64) -> Result<Self, SolveError> {
        let is_stray = |literal: i32| !(1..=variables).contains(&literal.unsigned_abs().into());
        if let Some((literal, _)) = self.meanings.iter().find(|&&(literal, _)| is_stray(literal)) {
            return Err(faulty(format_args!(
                "a comment names {literal}, and there are {variables} variables"
            )));
        }
        if let Some(absurd) =
            Lit::from_dimacs(variables as i32 + 1).filter(|_| self.has_empty_clause)
        {
            [absurd, !absurd].into_iter().for_each(|unit| self.add_clause(&mut vec![unit]));
        }
        let units = self.clauses().filter(|clause| clause.len() == 1).map(|clause| clause[0]);
        let units: FxHashSet<_> = units.collect();
        self.has_opposite_units = units.iter().any(|&unit| units.contains(&!unit));
        Ok(self)
    }

    fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.literals[start..end])
    }
}

fn header(line: &str) -> Option<Size> {
    let Some(("p", "cnf", variables, clauses)) = line.split_whitespace().collect_tuple() else {
        return None;
    };
    let mut size = Size::default();
    (size.variables, size.clauses) = (variables.parse().ok()?, clauses.parse().ok()?);
    Some(size)
}

fn check_count(count: u64, things: &str, limit: u64) -> Result<(), SolveError> {
    let excess =
        || format!("the encoder's formula has {count} {things}, over the limit of {limit}");
    if count > limit { Err(SolveError::Refused(excess())) } else { Ok(()) }
}

impl Instance for UserFormula {
    fn write_legend(&self, out: &mut dyn Write) -> io::Result<()> {
        let meanings = self.cnf.meanings.iter().copied();
        self.question.write_legend(out, Format::Cnf, Some("from an outside encoder"), meanings)
    }

    fn size(&self) -> Size {
        let mut size = self.cnf.header.unwrap_or_default();
        size.variables += u64::from(self.cnf.has_empty_clause);
        size.clauses = self.cnf.ends.len() as u64;
        size
    }

    fn contradiction(&self) -> Option<String> {
        let why = "the encoder wrote an empty clause, or a literal and its negation as clauses";
        self.cnf.has_opposite_units.then(|| why.into())
    }

    fn emit(&self, sink: &mut Sink) -> io::Result<()> {
        self.cnf.clauses().try_for_each(sink)
    }

    fn read(&mut self, model: &Model) -> Result<Reading, SolveError> {
        if self.cnf.meanings.is_empty() {
            return Err(faulty("it has a model, but no `c at` or `c edge` comment to read it by"));
        }
        Ok(Reading::Walk(self.question.walk_of(self.cnf.meanings.iter().copied(), model)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Dimacs, String> {
        Dimacs::read(text.as_bytes(), 100, 1000).map_err(|error| error.to_string())
    }

    #[test]
    fn untidy_dimacs_is_tidied() {
        let text = "\u{feff}c at most one\r\n\np cnf 3 4\r\n2 1\n2 0 3 -3 0\nc at -2 0,1 1\n0 -1 0";
        let cnf = read(text).unwrap();
        let clauses =
            cnf.clauses().map(|clause| clause.iter().map(|lit| lit.to_dimacs()).join(" "));
        assert_eq!(clauses.collect_vec(), ["1 2", "-1", "4", "-4"]);
        assert!(cnf.has_opposite_units && matches!(cnf.meanings[..], [(-2, Meaning::At(_, 1))]));
        assert!(!read("p cnf 2 2\n1 0\n-2 0\n").unwrap().has_opposite_units);
    }

    #[test]
    fn each_fault_is_named() {
        for (text, fault) in [
            ("", "no `p cnf` line"),
            ("1 0\n", "line 1 is \"1 0\", not `p cnf"),
            ("p cnf 1 1\n2 0\n", "not a clause over 1 variables"),
            ("p cnf 1 1\n1", "does not end in 0"),
            ("p cnf 1 2\n1 0\n", "says 2 clauses, and 1 follow"),
            ("c at 1 0 1 1\n", "not `c at LITERAL ROW,COLUMN TIME`"),
            ("c edge 0 0,0 0,1\np cnf 1 0\n", "a comment names 0"),
            ("p cnf 1 101\n", "101 clauses, over the limit of 100"),
            ("p cnf 2147483647 0\n", "variables, over the limit"),
            (&format!("p cnf 1 1\n{}", "1\n".repeat(999)), "memory limit"),
            (&"c".repeat(999), "memory limit"),
        ] {
            let error = read(text).err().unwrap();
            assert!(error.contains(fault), "{text:?}: {error}");
        }
    }
}
