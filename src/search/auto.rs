//! The `auto` backend: what the bare grid shows at once, and then the engine's methods.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use tempter_engine::auto::{self, Settings};
use tempter_engine::{MOST_WEIGHT, Method, NO_WALK, Params, Region};

use super::best::Contest;
use super::bulge::bulge;
use super::reduced::{Relay, Widened};
use super::{reduced, shortest_walk, within_reach, word};
use crate::Progress;
use crate::answer::{Answer, Reason, Standing, Undecided, Verdict};
use crate::backend::{Backend, Kind, Prover};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::{Case, Graph, GraphCase, Maze, Walk};
use crate::reduction::{Part, Parts, Purpose, is_bipartite};
use crate::spec::{Options, SpecError, choose};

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
    pub settings: Settings,
    is_tuned_at_random: bool,
}

fn build(options: &Options) -> Result<Box<dyn Backend>, SpecError> {
    let mut settings = Settings::default();
    if let Some(text) = options.get("methods") {
        settings.left_out = !choose("method", text, &[])?;
        if settings.left_out == enumset::EnumSet::all() {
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
    fn solve(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        match case.as_case() {
            Some(case) => self.solve_maze(&case, budget),
            None => self.tuned(case, budget, |budget| self.decide(case, None, None, budget)),
        }
    }

    fn solve_maze(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError> {
        self.tuned(case, budget, |budget| {
            // The judge's sizes end here, with no set-up.
            if self.settings.allows(Method::Dfs)
                && word::fits(&case.maze)
                && let Some(answer) =
                    word::search(case, word::RULES, budget.params.word_nodes, budget)
            {
                if let Ok(Answer { verdict: Verdict::Yes(_), method, .. }) = answer {
                    budget.report(Progress::Walk { moves: case.steps, method });
                }
                return answer;
            }
            self.decide_maze(case, budget)
        })
    }

    fn best(
        &self,
        graph: &Graph,
        excluded: &[Walk],
        budget: &Budget,
    ) -> Result<Standing, SolveError> {
        if graph.weights().is_none() {
            return self.longest(graph, budget);
        }
        if let Some(gain) = graph.gain_per_move().filter(|_| excluded.is_empty()) {
            let longest = self.longest(&graph.clone().with_weights(None), budget)?;
            return Ok(Standing { bound: longest.bound.max(0) * gain, ..longest });
        }
        let enough = excluded.last().map_or(MOST_WEIGHT, |walk| graph.gain_of(walk));
        let contest = Contest { wanted: NO_WALK..=enough, excluded, ..self.contest(graph) };
        self.tuned(graph, budget, |budget| contest.run(Standing::new(None, enough), budget))
    }

    fn lengths(&self, graph: &Graph, budget: &Budget) -> Result<Vec<u64>, SolveError> {
        // Any cycle takes a part for each anchor, which ends sooner if the longest is known.
        let is_free = graph.ends().is_tour() && graph.anchor().is_none();
        let longest = is_free.then(|| self.longest(graph, budget)).transpose()?;
        let most = longest.map_or(graph.steps_over_all(), |it| it.bound.max(0) as u64);
        self.tuned(graph, budget, |budget| {
            let widened = graph.as_maze().map(|maze| self.widen(maze, u64::MAX, budget));
            let widened = widened.transpose()?.flatten();
            let is_even = graph.ends().is_tour() && is_bipartite(graph, budget)?;
            let mut parts = Parts::new(graph, 0..=most, Purpose::Compare);
            let (mut found, mut relay) = (BTreeSet::new(), Relay::default());
            while let Some(Part { graph, reduction: part }) = parts.next(budget)? {
                let budget = &relay.on(&part, part.covers_all(), budget);
                let known = reduced::known(widened.as_ref(), &part);
                let lengths = auto::lengths(graph, known, self.settings, budget)?;
                found.extend(lengths.into_iter().filter_map(|length| part.steps(length.into())));
                parts.skip_lengths(|steps| found.contains(&steps) || is_even && steps % 2 == 1);
            }
            Ok(found.into_iter().collect())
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
    pub fn tuned<T>(
        &self,
        question: impl Hash,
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
    fn credit(&self, usual: Method) -> &'static str {
        self.settings.credit(usual).name()
    }

    fn contest<'a>(&self, graph: &'a Graph) -> Contest<'a> {
        let (wanted, settings) = (NO_WALK..=MOST_WEIGHT, self.settings);
        Contest { graph, wanted, excluded: &[], settings, widened: None }
    }

    fn longest(&self, graph: &Graph, budget: &Budget) -> Result<Standing, SolveError> {
        self.tuned(graph, budget, |budget| {
            let widened = match graph.as_maze().map(|maze| self.widen(maze, u64::MAX, budget)) {
                Some(Err(SolveError::Stopped(_))) => None,
                widened => widened.transpose()?.flatten(),
            };
            let walk = widened.as_ref().map(|it| it.walk.clone());
            let most = widened.as_ref().map_or(graph.steps_over_all(), |it| it.upper_bound.into());
            let known = Standing::new(walk, most as i64);
            if widened.is_some() {
                budget.report(Progress::Bound { moves: most, method: self.credit(Method::Bounds) });
            }
            if known.walk.as_ref().map(Walk::steps) == Some(most) {
                return Ok(Standing { method: self.credit(Method::Bounds), ..known });
            }
            Contest { widened: widened.as_ref(), ..self.contest(graph) }.run(known, budget)
        })
    }

    /// What one search of all cycles says of T. That spares a NO the work on each anchor.
    fn decide_any_cycle(
        &self,
        case: &GraphCase,
        parts: &Parts,
        budget: &Budget,
    ) -> Result<Option<Answer>, SolveError> {
        let (GraphCase { graph, steps }, wanted) = (case, case.steps as i64);
        let is_long = *steps > budget.params.short_cycle && self.settings.allows(Method::Bounds);
        let Some(Some(whole)) = is_long.then(|| parts.any_cycle(budget)).transpose()? else {
            return Ok(None);
        };
        if let Some(reason) = auto::off_period(&whole.graph, *steps, budget)? {
            let reason = if graph.is_directed() { Reason::Exhausted } else { reason };
            return Ok(Some(Answer::new(Method::Bounds.name(), Verdict::No(reason))));
        }
        let known = Standing::new(None, MOST_WEIGHT);
        let Standing { walk, bound, method, .. } =
            Contest { wanted: wanted..=wanted, ..self.contest(graph) }.run(known, budget)?;
        let no = (bound < wanted).then(|| Verdict::No(Reason::NoneLongerThan(bound.max(0) as u64)));
        let yes = walk.filter(|walk| walk.steps() == *steps).map(Verdict::Yes);
        Ok(yes.or(no).map(|verdict| Answer::new(method, verdict)))
    }

    /// Widens a shortest walk to at most `goal` moves, if there is any.
    fn widen(
        &self,
        maze: &Maze,
        goal: u64,
        budget: &Budget,
    ) -> Result<Option<Widened>, SolveError> {
        let Some(mut moves) = shortest_walk(maze, budget)? else { return Ok(None) };
        let shortest = moves.len() as u32;
        if self.settings.allows(Method::Reroute) {
            moves = bulge(maze, &moves, goal, budget)?;
        }
        let case = Case { maze: maze.clone(), steps: moves.len() as u64 };
        let walk = Walk::verify(&case, moves)?;
        budget.report(Progress::Walk { moves: case.steps, method: self.credit(Method::Reroute) });
        // The bound takes a pass over the whole maze, which a walk that is found need not wait for.
        let upper_bound = if case.steps < goal { maze.colour_bound() } else { u32::MAX };
        Ok(Some(Widened { walk, shortest, upper_bound }))
    }

    fn decide_maze(&self, case: &Case, budget: &Budget) -> Result<Answer, SolveError> {
        let (maze, steps, floor) = (&case.maze, case.steps, case.maze.floor_count());
        let no = |reason| Ok(Answer::new(self.credit(Method::Bounds), Verdict::No(reason)));
        let has_parity = !word::has_wrong_parity(maze, steps);
        let goal = if has_parity && steps < floor { steps } else { 0 };
        let widened = match self.widen(maze, goal, budget)? {
            None => return no(Reason::Unreachable),
            Some(it) if steps < it.shortest.into() => {
                return no(Reason::TooFar(it.shortest.into()));
            }
            Some(_) if !has_parity => return no(Reason::Parity),
            Some(_) if steps >= floor => return no(Reason::TooFewCells),
            Some(it) if it.walk.steps() == steps => {
                return Ok(Answer::new(self.credit(Method::Reroute), Verdict::Yes(it.walk)));
            }
            Some(widened) => widened,
        };
        let by_engine = || {
            // A walk of half the floor can reach too much of it for the two searches to pay.
            let near = (2 * steps < floor).then(|| within_reach(maze, steps as u32, budget));
            let is_too_large = budget.afford(Region::bytes_for(floor, 2 * floor)).is_err();
            let pays =
                |near: &Maze| is_too_large || floor > MOST_FLOOR_PER_REACH * near.floor_count();
            let near = near.transpose()?.flatten().filter(pays);
            self.decide(&case.clone().into(), near, Some(&widened), budget)
        };
        let longest_found = Some(widened.walk.steps());
        let mut answer = match by_engine() {
            Err(SolveError::Stopped(stop)) => {
                let known = Undecided { stop, longest_found, upper_bound: None };
                Answer::new(KIND.name, Verdict::Unknown(known))
            }
            answer => answer?,
        };
        if let Verdict::Unknown(known @ Undecided { longest_found: Some(_), .. }) =
            &mut answer.verdict
        {
            known.upper_bound.get_or_insert(widened.upper_bound.into());
        }
        Ok(answer)
    }

    /// Asks the engine, about the `near` part of a maze if there is one.
    fn decide(
        &self,
        case: &GraphCase,
        near: Option<Maze>,
        widened: Option<&Widened>,
        budget: &Budget,
    ) -> Result<Answer, SolveError> {
        let can_cut = case.graph.has_free_end() && case.steps < case.graph.steps_over_all();
        let purpose = if can_cut { Purpose::Compare } else { Purpose::Decide };
        let parts = Parts::new(&case.graph, case.steps..=case.steps, purpose).keeping_to(near);
        if let Some(answer) = self.decide_any_cycle(case, &parts, budget)? {
            return Ok(answer);
        }
        reduced::decide(case, parts, KIND.name, budget, |graph, part, budget| {
            let (length, known) = (part.length(case.steps), reduced::known(widened, part));
            Ok(auto::decide(graph, length, known, self.settings, budget)?)
        })
    }
}
