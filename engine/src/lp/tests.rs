use itertools::Itertools;

use super::*;

const COLUMNS: usize = 8;

fn holds(program: &LinearProgram, values: &[f64]) -> bool {
    let sums = values.iter().copied().chain(program.rows.iter().map(|terms| sum(terms, values)));
    sums.zip(&program.bounds).all(|(sum, &[least, most])| {
        (f64::from(least) - 1e-5..f64::from(most) + 1e-5).contains(&sum)
    })
}

/// A point that keeps every row and meets a certified bound is optimal, so no other solver is
/// needed to check this one.
#[test]
fn programs_that_grow_are_solved_and_certified() {
    let budget = Budget::default();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut optimal, mut refuted) = (0, 0);
    for _ in 0..300 {
        let costs = (0..COLUMNS).map(|_| random.i64(-5..20)).collect_vec();
        let worth =
            |values: &[f64]| values.iter().zip(&costs).map(|(x, &c)| x * c as f64).sum::<f64>();
        let mut program = LinearProgram::new(vec![[0, 1]; COLUMNS]);
        program.set_costs(costs.iter().map(|&cost| cost as f64).collect());
        for round in 0..8 {
            let terms = (0..COLUMNS as u32).map(|column| (column, random.i32(-2..4)));
            let terms = terms.filter(|&(_, factor)| factor != 0).collect();
            program.add_row(terms, [random.i32(-2..3), random.i32(2..5)]);
            program.solve(f64::MIN, 1000, &budget).unwrap();
            if round % 3 == 2 {
                program.set_bounds(random.usize(..COLUMNS), [random.i32(0..2); 2]);
            }
            let outcome = program.solve(f64::MIN, 1000, &budget).unwrap();
            let certificate = Certificate::of(&program, &costs, 1);
            let corners = (0..COLUMNS).map(|_| [0.0, 1.0]).multi_cartesian_product();
            for corner in corners.filter(|corner| holds(&program, corner)) {
                assert!(worth(&corner) <= certificate.bound() as f64);
                for column in (0..COLUMNS).filter(|&at| program.bounds[at] == [0, 1]) {
                    let forced = certificate.forced(column, worth(&corner) as i64);
                    assert!(forced.is_none_or(|value| f64::from(value) == corner[column]));
                }
            }
            if outcome == Outcome::CutOff {
                assert!(certificate.bound() < -1000);
                refuted += 1;
                break;
            }
            let values = &program.values()[..COLUMNS];
            assert!(holds(&program, values));
            assert!((worth(values) - program.objective()).abs() < 1e-6);
            assert!(certificate.bound() as f64 <= worth(values) + 1e-5);
            optimal += 1;
        }
    }
    assert!(optimal > 500 && refuted > 50, "{optimal} {refuted}");
}

#[test]
fn guessed_duals_change_no_optimum() {
    let (budget, mut random) = (Budget::default(), fastrand::Rng::with_seed(2));
    for _ in 0..300 {
        let costs = (0..COLUMNS).map(|_| random.i64(-5..20)).collect_vec();
        let mut row =
            || (0..COLUMNS as u32).map(|column| (column, [-2, -1, 1][random.usize(..3)])).collect();
        let rows: [Terms; 3] = [row(), row(), row()];
        let guesses = [Vec::new(), vec![9.0 * random.f64(), -9.0 * random.f64()]];
        let [plain, guessed] = guesses.map(|duals| {
            let mut program = LinearProgram::new(vec![[0, 1]; COLUMNS]);
            rows.iter().for_each(|terms| program.add_row(terms.clone(), [0, 0]));
            program.set_costs(costs.iter().map(|&cost| cost as f64).collect());
            program.guess_duals(duals);
            assert_eq!(program.solve(f64::MIN, 1000, &budget).unwrap(), Outcome::Optimal);
            let bound = Certificate::of(&program, &costs, 1).bound();
            assert!(bound as f64 <= program.objective() + 1e-5);
            program.objective()
        });
        assert!((plain - guessed).abs() < 1e-6, "{plain} {guessed}");
    }
}
