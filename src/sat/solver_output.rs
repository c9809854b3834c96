//! Reads what an outside solver printed: the `s` and `v` lines of the SAT, pseudo-Boolean and
//! MaxSAT competitions, or MiniSat's result file, which has `SAT`, `UNSAT` or `INDET` and then bare
//! literals. Of several models, the last counts.
//!
//! It goes word by word, since a model can be one line of any length and chatter can be endless.

use std::io::{self, BufRead};

use num_bigint::BigUint;

use super::legend::Format;
use super::model::Model;

/// No word that matters is this long, but for a model of MaxSAT.
const LONGEST_WORD: usize = 24;
/// Ends a sentence that starts with the solver's name.
pub(super) const CUT_OFF: &str = "gave a model that is cut off";

/// All that a solver has said so far.
#[derive(Debug, Default)]
pub(crate) struct SolverOutput {
    format: Format,
    variables: u32,
    /// From its statistics, or 0.
    pub conflicts: u64,
    /// Whether it has said each [`Status`].
    said: [bool; 4],
    model: Option<Model>,
    /// A bit for each variable that has been given a value.
    given: BigUint,
    has_closing_zero: bool,
    has_literals: bool,
}

/// What the rest of a line can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Fresh,
    Status,
    Optimum,
    Values,
    Comment,
    /// `conflicts: N` or `conflicts : N`, with or without a `c` before it.
    Conflicts,
    /// Nothing more, if the word before is to count as a verdict.
    After(Status),
    Ignored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Satisfiable,
    Optimum,
    Unsatisfiable,
    Unknown,
}

impl SolverOutput {
    /// For a formula of so many variables. Any past them are ignored.
    pub fn new(format: Format, variables: u32) -> Self {
        Self { format, variables, ..Self::default() }
    }

    /// Adds the whole of `text`.
    pub fn read(&mut self, text: impl BufRead) -> io::Result<()> {
        let digits = if self.format == Format::Wcnf { self.variables as usize } else { 0 };
        let (mut word, mut line) = (Vec::with_capacity(LONGEST_WORD), Line::Fresh);
        // Only a result file has bare literals, and it opens with its verdict.
        let (mut is_first, mut is_result_file) = (true, false);
        for byte in text.bytes().chain([Ok(b'\n')]) {
            let byte = byte?;
            if !byte.is_ascii_whitespace() {
                if word.len() < LONGEST_WORD.max(digits) {
                    word.push(byte);
                }
                continue;
            }
            if !word.is_empty() {
                is_result_file |= std::mem::take(&mut is_first) && word == b"SAT";
                line = self.take_word(&word, line, is_result_file);
                word.clear();
            }
            if matches!(byte, b'\n' | b'\r')
                && let Line::After(status) = std::mem::replace(&mut line, Line::Fresh)
            {
                self.said[status as usize] = true;
            }
        }
        Ok(())
    }

    fn take_word(&mut self, word: &[u8], line: Line, is_result_file: bool) -> Line {
        match (line, word) {
            (Line::Fresh, b"s") => Line::Status,
            (Line::Fresh, b"v") => Line::Values,
            (Line::Fresh, b"c") => Line::Comment,
            (Line::Fresh | Line::Comment, b"conflicts" | b"conflicts:")
            | (Line::Conflicts, b":") => Line::Conflicts,
            (Line::Conflicts, _) => {
                let count = str::from_utf8(word).ok().and_then(|digits| digits.parse().ok());
                self.conflicts = count.unwrap_or(self.conflicts);
                Line::Ignored
            }
            (Line::Fresh | Line::Status, b"SATISFIABLE" | b"SAT") => {
                Line::After(Status::Satisfiable)
            }
            (Line::Fresh | Line::Status, b"UNSATISFIABLE" | b"UNSAT") => {
                Line::After(Status::Unsatisfiable)
            }
            (Line::Status, b"OPTIMUM") => Line::Optimum,
            (Line::Optimum, b"FOUND") => Line::After(Status::Optimum),
            (Line::Fresh, b"INDET" | b"INDETERMINATE") | (Line::Status, _) => {
                Line::After(Status::Unknown)
            }
            (Line::Fresh, _) if is_result_file => self.take_literal(word),
            (Line::Values, _) if self.is_bit_string(word) => {
                for (variable, &digit) in (1..=i32::MAX).zip(word) {
                    self.assign(if digit == b'1' { variable } else { -variable });
                }
                Line::Ignored
            }
            (Line::Values, _) => self.take_literal(word),
            _ => Line::Ignored,
        }
    }

    /// A MaxSAT solver prints a digit for each variable. Older ones print literals, and
    /// have begun before they come to 10.
    fn is_bit_string(&self, word: &[u8]) -> bool {
        let is_binary = word.len() > 1 && word.iter().all(|digit| b"01".contains(digit));
        self.format == Format::Wcnf && !self.has_literals && is_binary
    }

    fn take_literal(&mut self, word: &[u8]) -> Line {
        let (sign, name) = word.strip_prefix(b"-").map_or((1, word), |name| (-1, name));
        let digits = if self.format == Format::Opb { name.strip_prefix(b"x") } else { Some(name) };
        let number = digits.and_then(|digits| str::from_utf8(digits).ok()?.parse::<u32>().ok());
        let Some(variable) = number else { return Line::Ignored };
        self.has_literals = true;
        self.has_closing_zero = variable == 0;
        self.assign(sign * i32::try_from(variable).unwrap_or(0));
        Line::Values
    }

    fn assign(&mut self, literal: i32) {
        let model = self.model.get_or_insert_default();
        if (1..=self.variables).contains(&literal.unsigned_abs()) {
            model.set(literal);
            self.given.set_bit(literal.unsigned_abs().into(), true);
        }
    }

    pub fn says_optimum(&self) -> bool {
        self.said[Status::Optimum as usize]
    }

    /// A model, or `None` for "unsatisfiable". The error ends a sentence that starts with the
    /// solver's name.
    pub fn conclusion(self) -> Result<Option<Model>, &'static str> {
        let [satisfiable, optimum, unsatisfiable, unknown] = self.said;
        match (satisfiable || optimum, unsatisfiable, unknown, self.model) {
            (true, false, false, Some(mut model)) => {
                let lacks_some = self.given.count_ones() < self.variables.into();
                model.is_cut_off = lacks_some && !self.has_closing_zero;
                Ok(Some(model))
            }
            (false, true, false, None) => Ok(None),
            (true, false, false, None) => Err(
                "said SATISFIABLE but gave no model; MiniSat writes one only to a second file, \
                 as in `minisat {cnf} {result}`, and rc2.py prints one only with -vv",
            ),
            (false, false, true, _) => Err("gave up"),
            (false, false, false, _) => Err("gave no verdict"),
            _ => Err("contradicted itself"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(format: Format, text: &str) -> SolverOutput {
        let mut output = SolverOutput::new(format, 5);
        output.read(text.as_bytes()).unwrap();
        output
    }

    #[test]
    fn conflicts_are_read_from_the_statistics() {
        for (text, conflicts) in [
            ("c conflicts:      1234      99.5    per second", 1234),
            ("conflicts             : 56             (inf /sec)", 56),
            ("c conflicts : 7\nc no conflicts: 8\nc conflicts in all", 7),
        ] {
            assert_eq!(output(Format::Cnf, text).conflicts, conflicts, "{text}");
        }
    }

    #[test]
    fn the_last_model_of_an_optimiser_is_read_and_a_cut_is_noticed() {
        for (format, text, is_cut_off) in [
            (Format::Opb, "v x2 x4\no -2\nv x1 -x2 x3\nv -x4 -x5\ns OPTIMUM FOUND", false),
            (Format::Opb, "s SATISFIABLE\nv x1 -x2 x3 -x", true),
            (Format::Wcnf, "v 01111\ns OPTIMUM FOUND\nv 10100\n", false),
            (Format::Wcnf, "s OPTIMUM FOUND\nv 101", true),
            (Format::Wcnf, "s OPTIMUM FOUND\nv 1 -2 3 -4 -5\nv 11\n", false),
            (Format::Cnf, "s SATISFIABLE\nv 1 3 0", false),
            (Format::Cnf, "s SATISFIABLE\nv 1 -2 3 -4 -4", true),
        ] {
            let model = output(format, text).conclusion().unwrap().unwrap();
            let values = [1, 2, 3, 4, 5].map(|variable| model.holds(variable));
            assert_eq!(values, [true, false, true, false, false], "{text:?}");
            assert_eq!(model.is_cut_off, is_cut_off, "{text:?}");
        }
    }

    #[test]
    fn a_model_is_read_in_every_dialect() {
        for text in [
            "c hello\ns SATISFIABLE\nv 1 -2 3 -4 -5 0\n",
            "s SATISFIABLE\r\nv 1\r\nc 2 4\r\nv -2\tx 4\r\n  v 3 0",
            "v 3 1 6 2147483647 -2147483648 0\rs SATISFIABLE\r",
            "SAT\n1 -2\n3 0\n",
            "4 restarts\nc s UNSATISFIABLE\ns SATISFIABLE\n2 seconds\nv 1 3 0\ns SATISFIABLE\n",
        ] {
            let model = output(Format::Cnf, text).conclusion().unwrap().unwrap();
            let values = [1, 2, 3, 4, 5, 6].map(|variable| model.holds(variable));
            assert_eq!(values, [true, false, true, false, false, false], "{text:?}");
        }
    }

    #[test]
    fn only_one_plain_verdict_is_a_no() {
        for text in ["s UNSATISFIABLE", "UNSAT\n", "| 1 2 |\n\nUNSATISFIABLE\r\n"] {
            assert_eq!(output(Format::Cnf, text).conclusion(), Ok(None), "{text:?}");
        }
        for (text, reason) in [
            ("", "gave no verdict"),
            ("c UNKNOWN\nc UNSATISFIABLE\n", "gave no verdict"),
            ("UNSAT core not found\ns UNSATISFIABLE under assumptions\n", "gave no verdict"),
            ("s UNKNOWN\n", "gave up"),
            ("s INDETERMINATE\n", "gave up"),
            ("INDET\n", "gave up"),
            ("s UNSATISF", "gave up"),
            ("s SATISFIABLE\n", "said SATISFIABLE but gave no model"),
            ("s UNSATISFIABLE\ns SATISFIABLE\nv 1 0\n", "contradicted itself"),
            ("s UNSATISFIABLE\ns UNKNOWN\n", "contradicted itself"),
            ("s UNSATISFIABLE\nv 1 0\n", "contradicted itself"),
        ] {
            let fault = output(Format::Cnf, text).conclusion().unwrap_err();
            assert!(fault.starts_with(reason), "{text:?}");
        }
    }
}
