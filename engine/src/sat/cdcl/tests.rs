use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::oracle::in_turns;
use crate::params::Params;

/// Clauses that the solver hears of only once they are false.
#[derive(Default)]
struct Hidden(Vec<Vec<Lit>>);

impl Theory for Hidden {
    fn propagate(&mut self, trail: &mut Trail, _: &mut usize) -> Option<Vec<Lit>> {
        self.0.iter().find(|clause| clause.iter().all(|&lit| trail.is_false(lit))).cloned()
    }

    fn explain(&mut self, _: Lit, _: &mut Vec<Lit>) {
        unreachable!("it implies nothing");
    }

    fn backtrack(&mut self, _: usize) {}
}

#[test]
fn it_agrees_with_a_truth_table_as_clauses_and_assumptions_come() {
    let mut answers = [0, 0];
    for seed in 0..400 {
        let (mut random, params) = (Rng::with_seed(seed), &Params::random(seed));
        let count = random.usize(4..=12);
        let mut solver = Solver::new(Hidden(Vec::new()));
        (0..count).for_each(|_| _ = solver.add_variable(random.bool()));
        let holds = |row: u32, lit: &Lit| (row >> lit.variable() & 1 == 1) == lit.is_positive();
        let mut models = (0..1u32 << count).collect_vec();
        while !models.is_empty() {
            for _ in 0..2 * count {
                let size =
                    if random.u8(..30) == 0 { random.usize(1..=2) } else { random.usize(3..=4) };
                let variables = random.choose_multiple(0..count, size);
                let clause =
                    variables.into_iter().map(|it| Lit::new(it, random.bool())).collect_vec();
                models.retain(|&row| clause.iter().any(|lit| holds(row, lit)));
                if random.bool() {
                    solver.add_clause(&clause)
                } else {
                    solver.theory.0.push(clause)
                }
            }
            let assumption = random.bool().then(|| Lit::new(random.usize(..count), random.bool()));
            let budget = &Budget { params, ..Budget::default() };
            let is_satisfiable = in_turns(budget, |budget| solver.solve(assumption, budget));
            let mut wanted =
                models.iter().filter(|&&row| assumption.iter().all(|it| holds(row, it)));
            match is_satisfiable {
                true => {
                    assert!(wanted.any(|&row| solver.trail.lits().iter().all(|it| holds(row, it))))
                }
                false => assert_eq!(wanted.next(), None, "{seed}"),
            }
            answers[usize::from(is_satisfiable)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 200), "{answers:?}");
}

#[test]
fn seven_pigeons_fit_seven_holes_but_not_six_however_often_clauses_are_forgotten() {
    for (holes, seed) in [6, 7].into_iter().cartesian_product(0..20) {
        let mut solver = Solver::new(Hidden(Vec::new()));
        solver.wanderer = Some(Rng::with_seed(seed));
        let mut row = |_| (0..holes).map(|_| solver.add_variable(true)).collect_vec();
        let pigeons = (0..7).map(&mut row).collect_vec();
        pigeons.iter().for_each(|pigeon| solver.add_clause(pigeon));
        for [one, other] in pigeons.iter().array_combinations() {
            one.iter().zip(other).for_each(|(&a, &b)| solver.add_clause(&[!a, !b]));
        }
        let budget = &Budget { params: &Params::random(seed), ..Budget::default() };
        assert_eq!(solver.solve(None, budget), Ok(holes == 7));
    }
}
