//! Reads the steps of a DRAT or LRAT proof, in text or binary.

use std::io::{self, BufRead, Bytes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Add,
    Delete,
}

pub(super) struct Steps<R> {
    bytes: Bytes<R>,
    is_binary: bool,
}

/// Each binary step ends in a zero byte, which text never has. A long first step is not ASCII.
pub(super) fn is_binary(head: &[u8]) -> bool {
    head.contains(&0) || matches!(head, [b'a' | b'd', ..]) && !head.is_ascii()
}

fn malformed() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is not DRAT or LRAT")
}

impl<R: BufRead> Steps<R> {
    pub fn new(mut proof: R) -> io::Result<Self> {
        let is_binary = is_binary(proof.fill_buf()?);
        Ok(Self { bytes: proof.bytes(), is_binary })
    }

    /// Reads one step of DRAT, with its literals into `clause`. `None` at the end.
    pub fn next(&mut self, clause: &mut Vec<i32>) -> io::Result<Option<Step>> {
        self.step(clause, 0)
    }

    /// Reads one step of LRAT. `numbers` gets a new clause's own number and then its literals, or
    /// the numbers of the clauses to delete.
    pub fn next_lrat(
        &mut self,
        numbers: &mut Vec<i32>,
        hints: &mut Vec<i32>,
    ) -> io::Result<Option<Step>> {
        let step = self.step(numbers, 1)?;
        hints.clear();
        if step != Some(Step::Add) {
            return Ok(step);
        }
        let ended = if self.is_binary {
            self.binary_numbers(step, hints)?
        } else {
            self.next_text(hints, usize::MAX)?
        };
        if numbers.is_empty() { Err(malformed()) } else { Ok(ended) }
    }

    /// In text, the `d` of a deletion follows `before_d` numbers that mean nothing.
    fn step(&mut self, numbers: &mut Vec<i32>, before_d: usize) -> io::Result<Option<Step>> {
        numbers.clear();
        if !self.is_binary {
            return self.next_text(numbers, before_d);
        }
        let step = match self.byte()? {
            Some(b'a') => Step::Add,
            Some(b'd') => Step::Delete,
            Some(_) => return Err(malformed()),
            None => return Ok(None),
        };
        self.binary_numbers(Some(step), numbers)
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        self.bytes.next().transpose()
    }

    fn next_text(&mut self, clause: &mut Vec<i32>, before_d: usize) -> io::Result<Option<Step>> {
        let (mut step, mut sign, mut number) = (Step::Add, 1, None::<i32>);
        loop {
            let byte = self.byte()?;
            match (byte, number) {
                (Some(digit @ b'0'..=b'9'), _) => {
                    let tens = number.unwrap_or(0).checked_mul(10);
                    let sum = tens.and_then(|tens| tens.checked_add((digit - b'0').into()));
                    number = Some(sum.ok_or_else(malformed)?);
                }
                (Some(b'-'), None) => sign = -1,
                (Some(b'd'), None) if clause.len() == before_d => {
                    clause.clear();
                    step = Step::Delete;
                }
                (Some(b'c'), None) => while !matches!(self.byte()?, None | Some(b'\n')) {},
                (Some(other), _) if !other.is_ascii_whitespace() => return Err(malformed()),
                (_, Some(0)) => return Ok(Some(step)),
                (_, Some(variable)) => {
                    clause.push(sign * variable);
                    (sign, number) = (1, None);
                }
                (Some(_), None) => {}
                (None, None) => return Ok(None),
            }
        }
    }

    /// Returns `step` if its numbers are whole. Each is doubled, plus one if negative, and written
    /// in groups of seven bits.
    fn binary_numbers(
        &mut self,
        step: Option<Step>,
        clause: &mut Vec<i32>,
    ) -> io::Result<Option<Step>> {
        let (mut code, mut shift) = (0u64, 0);
        while let Some(byte) = self.byte()? {
            code |= u64::from(byte & 0x7f) << shift;
            shift += 7;
            match (byte & 0x80 != 0, i32::try_from(code / 2)) {
                (true, _) if shift < 35 => {}
                (false, _) if code == 0 => return Ok(step),
                (false, Ok(variable @ 1..)) => {
                    clause.push(if code % 2 == 1 { -variable } else { variable });
                    (code, shift) = (0, 0);
                }
                _ => return Err(malformed()),
            }
        }
        Ok(None)
    }
}
