//! `certify=on`: checks a DRAT or LRAT refutation, from any engine, with code that no solver shares.

mod checker;
pub(crate) mod convert;
mod lrat;
mod steps;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::instance::Instance;
use crate::budget::Budget;
use crate::error::SolveError;
use checker::Checker;
use convert::ProofFormat;
use steps::{Step, Steps};

/// Fails with a false claim unless the file `proof` refutes the formula.
pub(super) fn check_file(
    instance: &dyn Instance,
    proof: &Path,
    budget: &Budget,
) -> Result<(), SolveError> {
    let is_lrat = ProofFormat::of_file(proof, instance)? == ProofFormat::Lrat;
    let (mut drat, mut lrat, mut id) = (Checker::default(), lrat::Checker::default(), 0);
    instance.each_clause(budget, &mut |clause| {
        let clause: Vec<_> = clause.iter().map(|lit| lit.to_dimacs()).collect();
        id += 1;
        if is_lrat { lrat.add(id, &clause) } else { drat.add(&clause) }
    })?;
    let proof = BufReader::with_capacity(1 << 16, File::open(proof).map_err(cannot_read)?);
    if is_lrat { check_lrat(lrat, proof, budget) } else { check(drat, proof, budget) }
}

fn check_lrat(
    mut checker: lrat::Checker,
    proof: impl BufRead,
    budget: &Budget,
) -> Result<(), SolveError> {
    let mut steps = Steps::new(proof).map_err(cannot_read)?;
    let (mut numbers, mut hints) = (Vec::new(), Vec::new());
    while let Some(step) = steps.next_lrat(&mut numbers, &mut hints).map_err(cannot_read)? {
        budget.check()?;
        budget.afford(checker.bytes)?;
        match (step, &numbers[..]) {
            (Step::Add, [id, clause @ ..]) if !checker.allows(clause, &hints) => {
                return Err(invalid(format!("clause {id} does not follow")));
            }
            (Step::Add, [_]) => return Ok(()),
            (Step::Add, [id, clause @ ..]) => checker.add(*id, clause),
            (_, ids) => ids.iter().for_each(|&id| checker.delete(id)),
        }
    }
    Err(invalid("it ends without a contradiction"))
}

fn check(mut checker: Checker, proof: impl BufRead, budget: &Budget) -> Result<(), SolveError> {
    let mut steps = Steps::new(proof).map_err(cannot_read)?;
    let (mut clause, mut number) = (Vec::new(), 0u64);
    while !checker.is_refuted() {
        budget.check()?;
        number += 1;
        let step = steps.next(&mut clause).map_err(cannot_read)?;
        let highest = clause.iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0);
        budget.afford(u64::from(highest) * Checker::BYTES_PER_VARIABLE)?;
        match step {
            Some(Step::Add) if checker.allows(&clause) => checker.add(&clause),
            Some(Step::Add) => return Err(invalid(format!("step {number} does not follow"))),
            Some(Step::Delete) => checker.delete(&clause),
            None => return Err(invalid("it ends without a contradiction")),
        }
    }
    Ok(())
}

fn invalid(why: impl std::fmt::Display) -> SolveError {
    SolveError::FalseClaim(format!("the solver's proof is invalid: {why}"))
}

fn cannot_read(error: io::Error) -> SolveError {
    match error.kind() {
        io::ErrorKind::InvalidData => invalid(error),
        _ => SolveError::cannot("read the proof")(error),
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    /// Every clause over two variables: unsatisfiable, but not by unit propagation.
    const SQUARE: &[&[i32]] = &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

    fn outcome(formula: &[&[i32]], proof: &[u8]) -> Result<(), String> {
        let mut checker = Checker::default();
        formula.iter().for_each(|clause| checker.add(clause));
        check(checker, proof, &Budget::default()).map_err(|error| error.to_string())
    }

    #[test]
    fn text_and_binary_proofs_are_accepted() {
        let with_a_new_variable = b"c RAT\n3 -1 0\r\n3 -2 0\n 3 0 d 7 8 0\n1 0\n";
        for proof in [&b"1 0\n0\n"[..], b"2 0", b"a\x02\0a\0", b"d\x20\x80\x01\0a\x05\0"] {
            assert_eq!(outcome(SQUARE, proof), Ok(()), "{proof:?}");
        }
        assert_eq!(outcome(SQUARE, with_a_new_variable), Ok(()));
        assert_eq!(outcome(&[&[1], &[-1]], b""), Ok(()));
    }

    #[test]
    fn a_gap_or_garbage_is_rejected() {
        for (proof, why) in [
            (&b""[..], "ends without a contradiction"),
            (b"0\n", "step 1 does not follow"),
            (b"d 2 1 0\n1 0\n", "step 2 does not follow"),
            (b"3 0\n-3 0\n", "step 2 does not follow"),
            (b"1 x 0\n", "not DRAT"),
            (b"-2147483648 0\n", "not DRAT"),
            (b"a\xff\xff\xff\xff\xff\x01\0", "not DRAT"),
            (b"a\x01\0", "not DRAT"),
        ] {
            assert!(outcome(SQUARE, proof).unwrap_err().contains(why), "{proof:?}");
        }
    }

    #[test]
    fn lrat_is_checked_by_its_hints() {
        for (proof, fault) in [
            (&b"5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n"[..], None),
            (b"a\x0a\x02\0\x02\x04\0d\x02\x04\0a\x12\0\x0a\x06\x08\0", None),
            // A new variable, and a second clause on it that needs a resolvent.
            (b"5 3 1 0 0\n6 -3 2 0 -5 1 0\n7 1 0 1 2 0\n8 0 7 3 4 0\n", None),
            (b"5 3 0 0\n6 -3 0 0\n7 0 5 6 0\n", Some("clause 6 does not follow")),
            (b"5 3 0 0\n6 -3 0 -5 0\n7 0 5 6 0\n", Some("clause 6 does not follow")),
            (b"5 1 0 1 0\n", Some("clause 5 does not follow")),
            (b"4 d 2 0\n5 1 0 1 2 0\n", Some("clause 5 does not follow")),
            (b"5 0 1 2 3 4 0\n", Some("clause 5 does not follow")),
            (b"5 1 0 1 2 0\n6 0 5 3 4", Some("ends without a contradiction")),
            (b"0 0\n", Some("not DRAT or LRAT")),
        ] {
            let mut checker = lrat::Checker::default();
            (1..).zip(SQUARE).for_each(|(id, clause)| checker.add(id, clause));
            match (check_lrat(checker, proof, &Budget::default()), fault) {
                (Ok(()), None) => {}
                (Err(error), Some(fault)) if error.to_string().contains(fault) => {}
                (outcome, _) => panic!("{}: {outcome:?}", proof.escape_ascii()),
            }
        }
    }

    /// Whatever steps it accepts, it never refutes a formula that has a model.
    #[test]
    fn random_steps_refute_only_unsatisfiable_formulas() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut below = |bound: u32| random.next_u32() % bound;
        let mut refuted = 0;
        for _ in 0..2000 {
            let mut clause = |least: u32, variables: u32| -> Vec<i32> {
                let literals = (0..least + below(2)).map(|_| (below(variables) + 1, below(2)));
                literals.map(|(variable, sign)| variable as i32 * [1, -1][sign as usize]).collect()
            };
            let formula: Vec<_> = (0..16).map(|_| clause(2, 5)).collect();
            let mut checker = Checker::default();
            formula.iter().for_each(|clause| checker.add(clause));
            for _ in 0..80 {
                let lemma = clause(1, 7);
                if checker.allows(&lemma) {
                    checker.add(&lemma);
                }
                checker.delete(&clause(2, 5));
            }
            let holds = |values: u32, lit: i32| (values >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
            let is_model = |values| formula.iter().all(|c| c.iter().any(|&lit| holds(values, lit)));
            assert!(!(checker.is_refuted() && (0..32).any(is_model)), "{formula:?}");
            refuted += u32::from(checker.is_refuted());
        }
        assert!(refuted > 200, "{refuted}");
    }
}
