//! [`Task`]: one question about one region, with all that the methods have found out. They share
//! nothing else, and whatever one of them claims is held against the others' claims here.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;

use super::record::Record;
use super::settings::Settings;
use super::subproblem::Subproblem;
use crate::answer::{Answer, Decision};
use crate::bounds::{Residues, colour_bound};
use crate::budget::Budget;
use crate::control::{Effort, Observer, Progress};
use crate::graph::{Block, Edge, Region, Vertex, Weight};
use crate::halt::{Halt, Result, invariant};
use crate::method::Method;
use crate::params::Params;
use crate::reason::Reason;

/// What the caller knows already. Nobody is told of it again.
#[derive(Clone, Default)]
pub struct Known<'a> {
    /// A walk to start from, as vertices of the given graph.
    pub path: Option<Vec<Vertex>>,
    /// The moves of a shortest walk. It is used only with a `path`.
    pub shortest: Option<u32>,
    /// No walk is longer.
    pub upper_bound: Option<u32>,
    /// Other work, to be given turns for as long as it says that it has more to do. It is told the least
    /// weight that still matters.
    pub beside: Option<Beside<'a>>,
}

type Beside<'a> = &'a (dyn Fn(Weight, &Budget) -> Result<bool> + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Question {
    /// Is there a walk of this many moves?
    Exactly(u32),
    /// The heaviest walk. One that weighs less than the first of these is of no interest, and one
    /// that weighs the second is enough.
    Heaviest([Weight; 2]),
    AllLengths,
}

/// An answer that the record has no place for.
#[derive(Clone, Debug)]
pub(super) enum Finding {
    /// A walk of T moves.
    Walk(Vec<Edge>),
    /// No walk has T moves.
    Refuted(Reason),
    /// Every length, ascending.
    Lengths(Vec<u32>),
}

/// The largest choice of edges that the matching bound allows.
pub(super) struct Matched {
    pub edges: Vec<Edge>,
    /// Its duals, by vertex.
    pub prices: Vec<f32>,
}

pub(super) struct Task<'a> {
    pub region: &'a Region,
    pub question: Question,
    pub settings: Settings,
    pub beside: Option<Beside<'a>>,
    /// The cores, the memory and the tuning that the methods are planned for.
    pub cores: usize,
    pub memory: u64,
    pub params: &'a Params,
    observer: Option<&'a Observer>,
    pub record: Record,
    /// No walk has fewer moves. In a plain graph, one has so many.
    pub shortest: u32,
    pub residues: OnceLock<Residues>,
    pub matched: OnceLock<Matched>,
    /// Whether flips have made a walk, which patching would not better.
    pub has_flipped: AtomicBool,
    pub subproblems: OnceLock<Vec<Subproblem>>,
    /// What is left to SAT of the question whether a walk visits every vertex.
    pub core: OnceLock<crate::spanning::Core>,
    blocks: OnceLock<Vec<Block>>,
    finding: OnceLock<(Method, Finding)>,
    /// What each method has done, in the order in which they first did anything.
    pub efforts: Mutex<Vec<Effort>>,
}

impl<'a> Task<'a> {
    /// Starts from the `known` walk or a shortest one, if that keeps the rules, and from all that the
    /// graph has as the bound.
    pub fn new(
        region: &'a Region,
        question: Question,
        known: &Known<'a>,
        settings: Settings,
        budget: &Budget<'a>,
    ) -> Result<Self> {
        let (graph, counter, finder) =
            (&region.graph, settings.credit(Method::Bounds), settings.credit(Method::Reroute));
        let shortest = known.path.as_ref().and(known.shortest);
        let direct = if shortest.is_some() { Vec::new() } else { graph.direct_walk(budget)? };
        let (residues, matched, has_flipped, subproblems, blocks, finding, efforts) =
            Default::default();
        let task = Self {
            region,
            question,
            settings,
            beside: known.beside,
            cores: budget.threads.max(budget.params.least_cores),
            memory: budget.memory,
            params: budget.params,
            observer: budget.observer,
            record: Record::new(known.upper_bound.map_or(Weight::MAX, Weight::from), counter),
            shortest: shortest.unwrap_or(direct.len() as u32),
            residues,
            matched,
            has_flipped,
            subproblems,
            core: OnceLock::new(),
            blocks,
            finding,
            efforts,
        };
        match &known.path {
            Some(path) => _ = task.record.offer(graph, finder, &region.edges_along(path)?)?,
            None if graph.is_met_along(&direct) => task.offer(finder, &direct)?,
            None => {}
        }
        task.tighten(counter, graph.weight_range()[1])?;
        match question {
            Question::Exactly(steps) if steps < task.shortest => {
                task.refute(counter, Reason::TooFar(task.shortest.into()))?
            }
            Question::Exactly(steps) if region.has_parity() && (steps ^ task.shortest) & 1 == 1 => {
                task.refute(counter, Reason::Parity)?;
            }
            _ => {}
        }
        Ok(task)
    }

    pub fn allows(&self, method: Method) -> bool {
        self.settings.allows(method)
    }

    /// The work of a method's first turn, if its share is 1.
    pub fn first_turn(&self) -> u64 {
        let vertices = self.region.graph.vertex_count() as u64;
        self.params.first_turn.max(self.params.first_turn_per_vertex * vertices)
    }

    /// The T that is asked for, if one is.
    pub fn target(&self) -> Option<u32> {
        if let Question::Exactly(steps) = self.question { Some(steps) } else { None }
    }

    /// Lighter walks are of no interest.
    pub fn least(&self) -> Weight {
        match self.question {
            Question::Exactly(steps) => steps.into(),
            Question::Heaviest([least, _]) => least,
            Question::AllLengths => 1,
        }
    }

    /// The weight past which a heavier walk is of no use.
    pub fn goal(&self) -> Weight {
        match self.question {
            Question::Exactly(steps) => steps.into(),
            Question::Heaviest([_, enough]) => enough.min(self.record.upper()),
            Question::AllLengths => self.record.upper(),
        }
    }

    /// The same, for a method that counts moves.
    pub fn goal_moves(&self) -> u32 {
        self.goal().max(0) as u32
    }

    /// Whether the goal lies above the best walk and within the bound. Only then is it of use to
    /// better the one or to lower the other.
    pub fn is_bracketed(&self) -> bool {
        let goal = self.goal();
        self.record.lower() < goal && goal.max(self.least()) <= self.record.upper()
    }

    pub fn is_answered(&self) -> bool {
        self.finding.get().is_some()
            || match self.question {
                Question::Exactly(_) => {
                    self.record.lower() == self.goal() || self.record.upper() < self.goal()
                }
                Question::Heaviest(_) => !self.is_bracketed(),
                Question::AllLengths => false,
            }
    }

    /// The greatest length up to `moves` that a walk may have, by what is known of remainders.
    pub fn round_down(&self, moves: u32) -> u32 {
        let Some(residues) = self.residues.get() else {
            return moves
                .saturating_sub((moves ^ self.shortest) & u32::from(self.region.has_parity()));
        };
        let past = moves.saturating_sub(self.shortest);
        residues.round_down(moves - past.checked_rem(residues.period).unwrap_or(past))
    }

    /// The region's blocks. They are worked out when they are first asked for.
    pub fn blocks(&self, budget: &Budget) -> Result<&[Block]> {
        if let Some(blocks) = self.blocks.get() {
            return Ok(blocks);
        }
        let blocks = budget.past_turn(|budget| self.region.blocks(budget))?;
        Ok(self.blocks.get_or_init(|| blocks))
    }

    /// Gives the record a walk of the region.
    pub fn offer(&self, method: Method, edges: &[Edge]) -> Result<()> {
        if self.record.offer(&self.region.graph, method, edges)? {
            self.count(Effort { method: method.name(), walks: 1, ..Effort::default() });
            let (graph, method) = (&self.region.graph, method.name());
            let news = match graph.is_weighted() {
                true => Progress::Total { total: graph.total_weight(edges) as f64, method },
                false => Progress::Walk { moves: edges.len() as u64, method },
            };
            self.observer.inspect(|it| it.tell(news));
        }
        // Another thread may put a longer walk in the record at any moment.
        if Some(edges.len() as u32) == self.target() && !edges.is_empty() {
            self.settle(method, Finding::Walk(edges.to_vec()))?;
        }
        Ok(())
    }

    /// As [`offer`](Self::offer), for a walk of this `weight` that is worth listing only if it is better.
    pub fn offer_if_better(
        &self,
        method: Method,
        weight: impl Into<Weight>,
        edges: impl FnOnce() -> Vec<Edge>,
    ) -> Result<()> {
        if weight.into() > self.record.lower() { self.offer(method, &edges()) } else { Ok(()) }
    }

    /// Gives the record a bound on the walks of the region.
    pub fn tighten(&self, method: Method, upper: impl Into<Weight>) -> Result<()> {
        let (upper, is_weighted) = (upper.into(), self.region.graph.is_weighted());
        let upper = if is_weighted { upper } else { self.round_down(upper.max(0) as u32).into() };
        if self.record.tighten(method, upper)? {
            let method = method.name();
            self.count(Effort { method, bounds: 1, ..Effort::default() });
            if is_weighted || !self.region.is_partial {
                self.observer.inspect(|it| it.tell(Progress::of_bound(upper, is_weighted, method)));
            }
        }
        Ok(())
    }

    pub fn refute(&self, method: Method, reason: Reason) -> Result<()> {
        self.settle(method, Finding::Refuted(reason))
    }

    /// Takes `finding` as the answer. If another thread was first, the two must agree.
    pub fn settle(&self, method: Method, finding: Finding) -> Result<()> {
        if let Finding::Walk(edges) = &finding {
            let moves = self.region.graph.check_walk(edges)?.len() as u32;
            invariant!(Some(moves) == self.target(), "{method} gave {moves} moves for another T");
        }
        let (first, known) = self.finding.get_or_init(|| (method, finding.clone()));
        let agree = match (known, &finding) {
            (Finding::Lengths(one), Finding::Lengths(other)) => one == other,
            (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
        };
        invariant!(agree, "{first} and {method} contradict each other");
        Ok(())
    }

    /// Holds `lengths`, which claim to be all, against the walks and the bound that are known.
    pub fn check_lengths(&self, method: Method, lengths: &[u32]) -> Result<()> {
        let best = self.record.best();
        let holds = (lengths.first() == Some(&self.shortest) || !self.region.graph.is_plain())
            && (best.walk.is_empty() || lengths.binary_search(&(best.lower as u32)).is_ok())
            && lengths.last().is_none_or(|&longest| best.upper >= longest.into());
        invariant!(
            holds,
            "the lengths that {method} gave do not fit walks of {} and {} moves and a bound of {}",
            self.shortest,
            best.lower,
            best.upper
        );
        Ok(())
    }

    /// The answer to [`Question::AllLengths`], once all methods have ended.
    pub fn lengths(&self) -> Result<Vec<u32>> {
        let Some((method, Finding::Lengths(lengths))) = self.finding.get() else {
            return Err(Halt::internal("the methods ended with no lengths"));
        };
        self.check_lengths(*method, lengths).map(|()| lengths.clone())
    }

    /// The answer for T = `steps`, if there is one, once all methods have ended.
    pub fn answer(&self, steps: u32) -> Result<Option<Answer>> {
        let (region, best) = (self.region, self.record.best());
        if best.lower == steps.into() {
            self.settle(best.finder, Finding::Walk(best.walk.clone()))?;
        } else if best.upper < steps.into() {
            let lacks_a_colour = || colour_bound(region).is_some_and(|most| steps > most);
            let reason = match steps {
                _ if best.upper < self.shortest.into() => Reason::Unreachable,
                _ if steps as usize >= region.graph.vertex_count() => Reason::TooFewCells,
                _ if lacks_a_colour() => Reason::TooFewOfOneColour,
                _ => Reason::NoneLongerThan(best.upper as u64),
            };
            self.refute(best.bounder, reason)?;
        }
        let Some((method, finding)) = self.finding.get() else { return Ok(None) };
        let decision = match finding {
            Finding::Walk(edges) => Decision::Yes(region.path(edges)?),
            Finding::Refuted(reason) if region.is_partial => Decision::No(reason.within_reach()),
            Finding::Refuted(reason) => Decision::No(*reason),
            Finding::Lengths(_) => return Ok(None),
        };
        Ok(Some(Answer::new(*method, decision)))
    }

    /// Adds to what a method, or a part of one, has done.
    pub fn count(&self, more: Effort) {
        let mut efforts = self.efforts.lock();
        let Some(sum) = efforts.iter_mut().find(|effort| effort.method == more.method) else {
            return efforts.push(more);
        };
        (sum.turns, sum.work) = (sum.turns + more.turns, sum.work + more.work);
        (sum.walks, sum.bounds) = (sum.walks + more.walks, sum.bounds + more.bounds);
    }
}
