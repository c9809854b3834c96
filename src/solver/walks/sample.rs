//! [`Samples`]: draws walks uniformly.

use std::collections::BTreeMap;
use std::iter::FusedIterator;
use std::ops::RangeBounds;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use tempter_engine::dp::below;

use super::count::count_part;
use super::{Question, is_too_wide};
use crate::budget::{Budget, Limits, Quota};
use crate::error::{SolveError, invariant};
use crate::maze::{Case, Graph, Walk};
use crate::reduction::Part;

/// The walks drawn from one filling of the tables have about this many moves in all.
const BATCH_MOVES: u64 = 1 << 23;
/// The memory of a move in a batch, and of a walk apart from its moves.
const BYTES_PER_MOVE: u64 = 10;
const BYTES_PER_WALK: u64 = 200;
/// In a graph that is too wide for tables, the walks are drawn from a listing of at most so many.
const MOST_LISTED: u64 = 10_000_000;
/// Where they are known to be that few, tables get this much work for each walk, about what listing
/// it costs, and for a thousand more.
const WORK_PER_WALK: u64 = 1000;

/// `count` walks of the case, each drawn uniformly and on its own, so that they may repeat. There
/// are none if the case has no walk. The same arguments give the same walks.
///
/// ```
/// use tempter::Limits;
///
/// let case = "3 3 4 S.. ... ..D".parse()?;
/// let walks = tempter::sample_walks(&case, 10, 7, &Limits::default());
/// assert_eq!(walks.collect::<Result<Vec<_>, _>>()?.len(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sample_walks(case: &Case, count: u64, seed: u64, limits: &Limits) -> Samples {
    sample_in(&case.maze.clone().into(), case.steps..=case.steps, count, seed, limits)
}

/// As [`sample_walks`], for any graph. Each walk with a length in `steps` is as likely as any other.
///
/// ```
/// let square = tempter::Graph::grid(2, 2, |_| true)?;
/// assert_eq!(tempter::sample_in(&square, .., 5, 0, &Default::default()).count(), 5);
/// # Ok::<(), tempter::GraphError>(())
/// ```
pub fn sample_in(
    graph: &Graph,
    steps: impl RangeBounds<u64>,
    count: u64,
    seed: u64,
    limits: &Limits,
) -> Samples {
    let (question, random) = (Question::new(graph, steps, limits), fastrand::Rng::with_seed(seed));
    Samples { question, random, left: count, source: None, batch: Vec::new() }
}

/// The walks that [`sample_walks`] draws.
///
/// An error is its last item. That is [`SolveError::Stopped`] at a limit, or if the maze is wide and
/// its walks are many.
///
/// ```
/// use tempter::{Limits, Samples};
///
/// let case = "2 2 3 S. .D".parse()?;
/// let mut samples: Samples = tempter::sample_walks(&case, 5, 0, &Limits::default());
/// assert!(samples.next().is_none(), "no walk has 3 moves");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Samples {{ left: {left}, .. }}")]
pub struct Samples {
    question: Question,
    random: fastrand::Rng,
    left: u64,
    source: Option<Source>,
    /// Drawn already, and yet to be handed out.
    batch: Vec<Walk>,
}

enum Source {
    /// The engine's tables draw from one class at a time.
    Tables(Vec<Class>),
    /// A listing of all walks, which are this many.
    Listing(u64),
}

/// The walks of one length in one part.
struct Class {
    part: Arc<Part>,
    steps: u64,
    /// The walks in this class and those before it. 0 if it is the only class, of a maze or of short
    /// walks, which are drawn without a count.
    total: BigUint,
}

impl Samples {
    fn draw(&mut self) -> Result<Option<Walk>, SolveError> {
        self.question.budget().check()?;
        if self.batch.is_empty() {
            let is_listed = matches!(self.source, Some(Source::Listing(_)));
            self.batch = match self.refill() {
                Err(failure) if is_too_wide(&failure) && !is_listed => {
                    let total: BigUint = self.question.count()?.into_iter().map(|it| it.1).sum();
                    let total = total.try_into().ok().filter(|&total| total <= MOST_LISTED);
                    self.source = Some(Source::Listing(total.ok_or(failure)?));
                    self.refill()?
                }
                batch => batch?,
            };
        }
        Ok(self.batch.pop())
    }

    fn refill(&mut self) -> Result<Vec<Walk>, SolveError> {
        let Self { question, random, .. } = self;
        let source = match &mut self.source {
            Some(source) => source,
            none => none.insert(Source::Tables(question.classes()?)),
        };
        let (budget, bytes_per_walk) =
            (question.budget(), BYTES_PER_WALK + BYTES_PER_MOVE * question.steps.end());
        let count = (BATCH_MOVES * BYTES_PER_MOVE).min(budget.memory / 4) / bytes_per_walk;
        let count = count.clamp(1, self.left) as usize;
        let budget = &budget.without(count as u64 * bytes_per_walk);
        let mut walks = Vec::new();
        match source {
            Source::Listing(0) => {}
            Source::Listing(total) => {
                let mut draws = (0..count).map(|_| random.u64(..*total)).counts();
                // With more threads the order of a listing could vary, and a sample must not.
                let mut alone = question.clone();
                alone.limits.threads = 1;
                for (index, walk) in (0..).zip(alone.list()) {
                    walks.extend(std::iter::repeat_n(walk?, draws.remove(&index).unwrap_or(0)));
                    if draws.is_empty() {
                        break;
                    }
                }
                invariant!(draws.is_empty(), "fewer walks were listed than the {total} counted");
            }
            Source::Tables(classes) => {
                let draws = match &classes[..] {
                    [] => BTreeMap::new(),
                    [_] => [(0, count)].into(),
                    [.., last] => {
                        let ranks = (0..count).map(|_| below(&last.total, random));
                        let drawn =
                            ranks.map(|rank| classes.partition_point(|class| class.total <= rank));
                        drawn.counts().into_iter().collect()
                    }
                };
                let few = classes.last().and_then(|last| u64::try_from(&last.total).ok());
                let few = few.filter(|total| (1..=MOST_LISTED).contains(total));
                let work = few.map_or(u64::MAX, |total| WORK_PER_WALK * (total + 1000));
                let quota = Quota::within(budget, work);
                let budget = &Budget { quota: Some(&quota), ..*budget };
                for (index, count) in draws {
                    let Class { part, steps, .. } = &classes[index];
                    let (graph, part) = (part.graph.clone(), &part.reduction);
                    let length = part.length(*steps) as u32;
                    for path in tempter_engine::sample(graph, length, count, random, budget)? {
                        walks.push(part.walk(&path)?);
                    }
                }
                if classes.len() == 1 {
                    return Ok(walks);
                }
            }
        }
        random.shuffle(&mut walks);
        Ok(walks)
    }
}

impl Question {
    /// The classes that have a walk.
    fn classes(&self) -> Result<Vec<Class>, SolveError> {
        if self.is_refuted()? {
            return Ok(Vec::new());
        }
        let (mut parts, mut budget) =
            (self.parts(self.steps.clone(), self.purpose())?, self.budget());
        let (mut classes, mut total) = (Vec::new(), BigUint::ZERO);
        while let Some(part) = parts.next(&budget)?.map(Arc::new) {
            let is_short = |steps: u64| steps <= budget.params.most_backtracked_moves.into();
            let is_alone = |&steps: &u64| {
                self.graph.as_maze().is_some() || is_short(steps) && !self.graph.ends().is_tour()
            };
            if let Some(steps) = self.only_length().filter(is_alone) {
                return Ok(vec![Class { part, steps, total }]);
            }
            let counts = count_part(Part::clone(&part), &budget)?;
            budget = budget.without(if counts.is_empty() { 0 } else { part.graph.bytes() });
            for (steps, walks) in counts {
                total += walks;
                classes.push(Class { part: Arc::clone(&part), steps, total: total.clone() });
            }
        }
        Ok(classes)
    }
}

impl Iterator for Samples {
    type Item = Result<Walk, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.left == 0 {
            return None;
        }
        let item = self.draw().map_err(|error| error.on(&self.question.graph)).transpose();
        self.left = if matches!(item, Some(Ok(_))) { self.left - 1 } else { 0 };
        item
    }
}

impl FusedIterator for Samples {}
