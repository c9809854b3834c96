//! The `auto` backend: what the bare grid shows at once, and then the engine's methods.

use std::hash::BuildHasher;
use std::path::Path;

use rustc_hash::FxBuildHasher;
use tempter_engine::auto::{self, Known, Name, Settings};
use tempter_engine::{Params, Region};

use super::bulge::bulge;
use super::{Floor, reduced, shortest_walk, within_reach, word};
use crate::answer::{Answer, Longest, Reason, Undecided, Verdict};
use crate::backend::{Backend, Kind, Prover};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, Graph, GraphCase, Maze, Walk};
use crate::spec::{Options, SpecError, choose};
use crate::{Progress, proof};

pub(crate) const KIND: Kind = Kind {
    name: "auto",
    summary: "whatever answers soonest: all methods together. \
              methods=NAME+NAME picks from bounds, reroute, patching, skeleton, exchange, \
              flips (with kernel), rotations, kernel, branch-and-cut, dp, sat and dfs; \
              no-NAME leaves one out. seed=N. \
              tuning=random draws every tuning value at random, for tests",
    keys: &["methods", "seed", "tuning"],
    build,
    #[cfg(test)]
    tested_specs: || {
        ["auto", "auto:methods=no-dfs,seed=7", "auto:tuning=random"].map(String::from).into()
    },
};

/// The whole maze is handed to the engine, so that a NO can speak of all its walks, if its floor is at
/// most this many times what T moves can reach.
const MOST_FLOOR_PER_REACH: u64 = 8;

#[derive(Default)]
pub(crate) struct Auto {
    settings: Settings,
    is_tuned_at_random: bool,
}

fn build(options: &Options) -> Result<Box<dyn Backend>, SpecError> {
    let mut settings = Settings::default();
    if let Some(text) = options.get("methods") {
        Name::ALL.iter().for_each(|&method| settings.set(method, false));
        let table: Vec<_> = Name::ALL.iter().map(|&method| (method.0, method)).collect();
        choose("method", text, &table)?
            .into_iter()
            .for_each(|(method, is_on)| settings.set(method, is_on));
        if !Name::ALL.iter().any(|&method| settings.allows(method)) {
            return Err(SpecError(format!("`methods={text}` leaves no method")));
        }
    }
    if let Some(seed) = options.get("seed") {
        let not_a_number = |_| SpecError(format!("`seed` is a whole number from 0, not `{seed}`"));
        settings.seed = seed.parse().map_err(not_a_number)?;
    }
    let tuning = options.choice("tuning", [("default", false), ("random", true)])?;
    Ok(Box::new(Auto { settings, is_tuned_at_random: tuning.unwrap_or(false) }))
}

impl Backend for Auto {
    #[inline]
    fn solve(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError> {
        self.tuned(case, budget, |budget| {
            // The judge's sizes end here, with no set-up.
            if self.settings.allows(Name("dfs"))
                && word::fits(case)
                && let Some(answer) =
                    word::search(case, word::RULES, budget.params.word_nodes, budget)
            {
                if let Ok(Answer { verdict: Verdict::Yes(_), method, .. }) = answer {
                    budget.report(Progress::Walk { moves: case.steps, method });
                }
                return answer;
            }
            self.decide(case, budget)
        })
    }

    fn solve_graph(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        if let Some(case) = case.as_case() {
            return self.solve(&case, budget);
        }
        let decide =
            |graph, length, budget: &Budget| auto::decide(graph, length, self.settings, budget);
        self.tuned(case, budget, |budget| reduced::decide(case, KIND.name, budget, decide))
    }

    fn longest(&self, graph: &Graph, budget: &Budget) -> Result<Longest, SolveError> {
        self.tuned(graph, budget, |budget| {
            let Some(maze) = graph.as_maze() else {
                return reduced::longest(graph, KIND.name, budget, |graph, budget| {
                    auto::longest(graph, Known::default(), self.settings, budget)
                });
            };
            let method = self.credit("bounds");
            let mut known = Longest { walk: None, upper_bound: None, stop: None, method };
            match self.close_gap(maze, &mut known, budget) {
                Err(SolveError::Stopped(stop)) => {
                    Ok(Longest { stop: Some(stop), method: KIND.name, ..known })
                }
                outcome => outcome.map(|()| known),
            }
        })
    }

    fn lengths(&self, graph: &Graph, budget: &Budget) -> Result<Vec<u64>, SolveError> {
        self.tuned(graph, budget, |budget| {
            let Some(maze) = graph.as_maze() else {
                return reduced::lengths(graph, budget, |graph, budget| {
                    auto::lengths(graph, Known::default(), self.settings, budget)
                });
            };
            let Some((shortest, first)) = self.first_walk(maze, u64::MAX, budget)? else {
                return Ok(Vec::new());
            };
            let (floor, graph) = Floor::of(maze, budget)?;
            let known = Known {
                path: Some(&floor.path(maze, &first)),
                shortest: Some(shortest as u32),
                upper_bound: None,
            };
            let lengths = auto::lengths(graph, known, self.settings, budget)?;
            Ok(lengths.into_iter().map(u64::from).collect())
        })
    }

    fn prover(&self) -> Result<&dyn Prover, SpecError> {
        Ok(self)
    }
}

impl Auto {
    /// Runs `work` with this backend's tuning. A random one differs from `question` to `question`,
    /// so that one spec tries many.
    #[inline]
    fn tuned<T>(
        &self,
        question: impl std::hash::Hash,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> T,
    ) -> T {
        if !self.is_tuned_at_random {
            return work(budget);
        }
        let params = &Params::random(FxBuildHasher.hash_one((self.settings.seed, question)));
        work(&Budget { params, ..*budget })
    }

    /// The name for what the bare grid shows, where the method that would show it is `usual`.
    fn credit(&self, usual: &'static str) -> &'static str {
        self.settings.credit(Name(usual)).0
    }

    /// The moves of a shortest walk, and that walk widened to at most `goal` moves, if there is any.
    fn first_walk(
        &self,
        maze: &Maze,
        goal: u64,
        budget: &Budget,
    ) -> Result<Option<(u64, Walk)>, SolveError> {
        let Some(mut moves) = shortest_walk(maze, budget)? else { return Ok(None) };
        let shortest = moves.len() as u64;
        if self.settings.allows(Name("reroute")) {
            moves = bulge(maze, &moves, goal, budget)?;
        }
        let case = Case { maze: maze.clone(), steps: moves.len() as u64 };
        let walk = Walk::verify(&case, moves)?;
        budget.report(Progress::Walk { moves: case.steps, method: self.credit("reroute") });
        Ok(Some((shortest, walk)))
    }

    fn decide(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError> {
        let (maze, steps) = (&case.maze, case.steps);
        let no = |reason| Ok(Answer::new(self.credit("bounds"), Verdict::No(reason)));
        let has_parity = !word::has_wrong_parity(case);
        let goal = if has_parity && steps < maze.floor_count() { steps } else { 0 };
        let (shortest, first) = match self.first_walk(maze, goal, budget)? {
            None => return no(Reason::Unreachable),
            Some((shortest, _)) if steps < shortest => return no(Reason::TooFar(shortest)),
            Some(_) if !has_parity => return no(Reason::Parity),
            Some(_) if steps >= maze.floor_count() => return no(Reason::TooFewCells),
            Some(found) => found,
        };
        let found = first.moves().len() as u64;
        if found == steps {
            return Ok(Answer::new(self.credit("reroute"), Verdict::Yes(first)));
        }
        let upper_bound = colour_bound(maze);
        let by_engine = || {
            let (floor, region) = region_in_reach(case, budget)?;
            let known = Known {
                path: Some(&floor.path(maze, &first)),
                shortest: Some(shortest as u32),
                upper_bound: region.is_partial.then_some(upper_bound),
            };
            floor.answer(case, auto::decide_in(&region, steps, known, self.settings, budget)?)
        };
        by_engine().or_else(|error| match error {
            SolveError::Stopped(stop) => {
                let known = Undecided {
                    stop,
                    longest_found: Some(found),
                    upper_bound: Some(upper_bound.into()),
                };
                Ok(Answer::new(KIND.name, Verdict::Unknown(known)))
            }
            error => Err(error),
        })
    }

    /// Improves what is `known` of the longest walk. It stays true if a limit is reached.
    fn close_gap(
        &self,
        maze: &Maze,
        known: &mut Longest,
        budget: &Budget,
    ) -> Result<(), SolveError> {
        let Some((shortest, first)) = self.first_walk(maze, u64::MAX, budget)? else {
            return Ok(());
        };
        let (first, upper_bound) = (known.walk.insert(first), colour_bound(maze));
        known.upper_bound = Some(upper_bound.into());
        budget.report(Progress::Bound { moves: upper_bound.into(), method: known.method });
        if first.moves().len() == upper_bound as usize {
            return Ok(());
        }
        let (floor, graph) = Floor::of(maze, budget)?;
        let start = Known {
            path: Some(&floor.path(maze, first)),
            shortest: Some(shortest as u32),
            upper_bound: Some(upper_bound),
        };
        let tempter_engine::Longest { path, upper_bound, stop, method } =
            auto::longest(graph, start, self.settings, budget)?;
        let verify = |path: Vec<_>| {
            floor.walk(&Case { maze: maze.clone(), steps: path.len() as u64 - 1 }, &path)
        };
        *known = Longest {
            walk: path.map(verify).transpose()?,
            upper_bound: upper_bound.map(u64::from),
            stop,
            method,
        };
        Ok(())
    }
}

/// No walk has more moves than this, because it alternates between the colours of a checkerboard. The
/// maze must have a walk.
pub(super) fn colour_bound(maze: &Maze) -> u32 {
    let (start, mut counts) = (maze.start().colour(), [0u32; 2]);
    maze.cells()
        .filter(|&cell| maze.is_floor(cell))
        .for_each(|cell| counts[cell.colour() ^ start] += 1);
    let [like_start, unlike] = counts;
    if start == maze.door().colour() {
        2 * unlike.min(like_start - 1)
    } else {
        2 * unlike.min(like_start) - 1
    }
}

/// The cells that a walk of T moves could use. A T close to the shortest leaves a narrow band of even a
/// large maze. The case's maze must have a walk of at most T moves.
fn region_in_reach(
    Case { maze, steps }: &Case,
    budget: &Budget,
) -> Result<(Floor, Region), SolveError> {
    let region_of = |maze| {
        let (floor, graph) = Floor::of(maze, budget)?;
        let region = Region::of(graph, budget)?
            .ok_or_else(|| SolveError::internal("the reduction lost every walk"))?;
        Ok::<_, SolveError>((floor, region))
    };
    // A walk of half the floor can reach too much of it for the two searches to pay.
    let near = (2 * steps < maze.floor_count()).then(|| within_reach(maze, *steps as u32, budget));
    let Some(near) = near.transpose()?.flatten() else { return region_of(maze) };
    if maze.floor_count() <= MOST_FLOOR_PER_REACH * near.floor_count() && Floor::fits(maze, budget)
    {
        let (floor, whole) = region_of(maze)?;
        if whole.graph.vertices().all(|vertex| near.is_floor(floor.cells[whole.origin(vertex)])) {
            return Ok((floor, whole));
        }
    }
    let (floor, mut region) = region_of(&near)?;
    region.is_partial = true;
    Ok((floor, region))
}

/// The engine finds what is so, and then [`proof`] derives it.
impl Prover for Auto {
    fn prove(&self, case: &GraphCase, budget: &Budget, stem: &Path) -> Result<Answer, SolveError> {
        let answer = self.solve_graph(case, budget)?;
        self.tuned(case, budget, |budget| {
            proof::of_answer(case, answer, self.settings.seed, stem, budget)
        })
    }

    fn prove_longest(
        &self,
        graph: &Graph,
        budget: &Budget,
        stem: &Path,
    ) -> Result<Longest, SolveError> {
        let longest = self.longest(graph, budget)?;
        self.tuned(graph, budget, |budget| {
            proof::of_longest(graph, longest, self.settings.seed, stem, budget)
        })
    }
}
