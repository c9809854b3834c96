//! Makes a failing input smaller while it still fails: fewer cases, and then simpler ones.

use std::time::Instant;

use super::simpler::simpler_cases;
use super::{Counterexample, Subject};
use crate::error::SolveError;

pub(super) fn shrink<S: Subject>(
    subject: &S,
    counterexample: Counterexample<S>,
) -> Result<Counterexample<S>, SolveError> {
    let mut shrinker = Shrinker { subject, best: counterexample, started: Instant::now() };
    shrinker.drop_cases()?;
    while shrinker.simplify_a_case()? {
        shrinker.drop_cases()?;
    }
    Ok(shrinker.best)
}

struct Shrinker<'a, S: Subject> {
    subject: &'a S,
    best: Counterexample<S>,
    started: Instant,
}

impl<S: Subject> Shrinker<'_, S> {
    fn has_time(&self) -> bool {
        self.started.elapsed() < self.subject.patience(&self.best.evidence)
    }

    /// Keeps `cases` if they fail as the best input does.
    fn attempt(&mut self, cases: Vec<S::Case>) -> Result<bool, SolveError> {
        match self.subject.test(&cases)? {
            Some(evidence) if S::is_alike(&evidence, &self.best.evidence) => {
                self.best = Counterexample { cases, evidence };
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Tries to drop each half of the cases, then each quarter, and so on.
    fn drop_cases(&mut self) -> Result<(), SolveError> {
        let mut run = self.best.cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut end = self.best.cases.len();
            while end > 0 && self.has_time() {
                let start = end.saturating_sub(run);
                let rest = [&self.best.cases[..start], &self.best.cases[end..]].concat();
                if !rest.is_empty() {
                    self.attempt(rest)?;
                }
                end = start;
            }
        }
        Ok(())
    }

    fn simplify_a_case(&mut self) -> Result<bool, SolveError> {
        for (index, case) in self.best.cases.clone().iter().enumerate() {
            for simpler in simpler_cases(&case.clone().into()).filter_map(S::accept) {
                if !self.has_time() {
                    return Ok(false);
                }
                let mut cases = self.best.cases.clone();
                cases[index] = simpler;
                if self.attempt(cases)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::stress::{hunt, rounds};
    use crate::{Case, GraphCase};

    /// Fails on the inputs that its function picks.
    struct FailsOn(fn(&[Case]) -> bool);

    impl Subject for FailsOn {
        type Case = Case;
        type Evidence = ();

        fn accept(case: GraphCase) -> Option<Case> {
            case.as_case()
        }

        fn input(&self, seed: u64, _: u64) -> Vec<Case> {
            rounds::judge_file(seed, 99)
        }

        fn test(&self, cases: &[Case]) -> Result<Option<()>, SolveError> {
            Ok(self.0(cases).then_some(()))
        }
    }

    fn shrunk(seed: u64, fails: fn(&[Case]) -> bool) -> Vec<(u32, u32, u64, u64)> {
        let found = hunt(&FailsOn(fails), &[], seed, Default::default(), |_| ()).unwrap().unwrap();
        let shape = |Case { maze, steps }| (maze.rows(), maze.columns(), maze.floor_count(), steps);
        found.cases.into_iter().map(shape).collect()
    }

    #[test]
    fn all_that_the_failure_does_not_need_is_removed() {
        for seed in 0..10 {
            let wide_and_long = |cases: &[Case]| {
                cases.iter().any(|case| case.maze.columns() >= 5 && case.steps >= 7)
            };
            assert_eq!(shrunk(seed, wide_and_long), [(2, 5, 10, 7)]);
            assert_eq!(shrunk(seed, |cases| cases.len() >= 3), [(2, 2, 4, 1); 3]);
        }
    }

    /// Fails on a tour through a vertex of three edges, in a grid or in another graph.
    struct FailsOnTours {
        in_grids: bool,
    }

    impl Subject for FailsOnTours {
        type Case = GraphCase;
        type Evidence = ();

        fn accept(case: GraphCase) -> Option<GraphCase> {
            Some(case)
        }

        fn input(&self, seed: u64, round: u64) -> Vec<GraphCase> {
            vec![rounds::any_case(seed, round + 999, crate::generate::Size::square(7))]
        }

        fn test(&self, cases: &[GraphCase]) -> Result<Option<()>, SolveError> {
            let GraphCase { graph, steps } = &cases[0];
            let forks = graph.vertices().any(|vertex| graph.neighbours(vertex).count() >= 3);
            let is_kind = graph.ends().is_tour() && graph.size().is_some() == self.in_grids;
            Ok((is_kind && forks && *steps >= 3).then_some(()))
        }
    }

    #[test]
    fn a_graph_loses_what_the_failure_does_not_need_and_keeps_its_kind_of_ends() {
        for (seed, in_grids) in itertools::iproduct!(0..10, [false, true]) {
            let time = std::time::Duration::from_secs(60);
            let found = hunt(&FailsOnTours { in_grids }, &[], seed, time, |_| ()).unwrap().unwrap();
            let GraphCase { graph, steps } = &found.cases[0];
            let expected = if in_grids { (6, 7, 3) } else { (4, 3, 3) };
            assert_eq!((graph.vertex_count(), graph.edge_count(), *steps), expected, "{seed}");
        }
    }
}
