//! Finds an alternating trail, as in matching: a vertex with a port to spare takes an item, which
//! leaves another with one too many, which gives an item up, and so on until a fault cancels.
//!
//! The search is best first and never reopens a node, so it can miss the best trail, or any.

use std::collections::BinaryHeap;

use super::cover::{Cover, Item};
use crate::graph::{NO_WALK, Vertex, Weight};
use crate::params::Params;

/// A move of length, in the units of the search's priorities.
pub(super) const MOVE: i32 = 4096;

/// A node of the search tree: a trail, by its last item.
#[derive(Clone, Copy)]
struct Step {
    item: Item,
    /// Where the fault has got to.
    head: Vertex,
    is_crowded: bool,
    before: u32,
    gain: Weight,
    /// A small random charge for each item, which keeps trails short and varied.
    toll: i32,
}

pub(super) struct Trails {
    /// What one more port at each vertex would be worth, in [`MOVE`]s. It steers the search.
    pub prices: Vec<i32>,
    /// Whether a relaxation would use each edge. Empty if there is none.
    pub advice: Vec<bool>,
    /// Added to the toll of each item, so that a short trail that loses moves comes before a long one.
    pub haste: i32,
    pub random: fastrand::Rng,
    /// The steps taken in all searches.
    pub work: u64,
    advice_discount: i32,
    steps: Vec<Step>,
    /// A priority, inverted, above the number of its step. One word is compared with no branch.
    queue: BinaryHeap<i64>,
    /// The step that reached each vertex with a port to spare, and the one that crowded it.
    reached: Vec<[u32; 2]>,
}

const UNREACHED: u32 = u32::MAX;

impl Trails {
    pub fn new(vertex_count: usize, params: &Params) -> Self {
        Self {
            advice_discount: params.advice_discount,
            prices: vec![0; vertex_count],
            random: fastrand::Rng::with_seed(0),
            work: 0,
            haste: 0,
            steps: Vec::new(),
            queue: BinaryHeap::new(),
            reached: vec![[UNREACHED; 2]; vertex_count],
            advice: Vec::new(),
        }
    }

    /// The items of a trail that begins with `first`, ends where all ports are right again and
    /// gains at least `least`, with what it gains.
    pub fn close(
        &mut self,
        cover: &mut Cover,
        first: Item,
        least: Weight,
        effort: usize,
    ) -> Option<(Vec<Item>, Weight)> {
        let (gain, head) = (cover.gain(first), cover.ends(first)[self.random.usize(..2)]);
        cover.flip(first);
        let found = self.search(cover, head, Some(first), least - gain, effort);
        cover.flip(first);
        let (mut items, rest) = found?;
        items.push(first);
        Some((items, gain + rest))
    }

    /// The items of a trail from the fault at `source` to another.
    pub fn mend(&mut self, cover: &Cover, source: Vertex, effort: usize) -> Option<Vec<Item>> {
        self.search(cover, source, None, NO_WALK, effort).map(|(items, _)| items)
    }

    fn search(
        &mut self,
        cover: &Cover,
        source: Vertex,
        barred: Option<Item>,
        least: Weight,
        effort: usize,
    ) -> Option<(Vec<Item>, Weight)> {
        self.work += self.steps.len() as u64;
        self.steps.drain(..).for_each(|step| self.reached[step.head] = [UNREACHED; 2]);
        self.queue.clear();
        // The further the search may go, the more steps it takes to outweigh a move.
        let most_toll = (MOVE / (2 * effort.isqrt() as i32)).max(4) + self.haste;
        let discount = if self.random.bool() { self.advice_discount } else { 1 };
        let per_unit = MOVE as f32 / cover.unit as f32;
        let (item, is_crowded) = (Item::Skip(source), cover.surplus(source) > 0);
        self.steps.push(Step { item, head: source, is_crowded, before: 0, gain: 0, toll: 0 });
        self.queue.push(0);
        while let Some(key) = self.queue.pop().filter(|_| self.steps.len() < effort) {
            let at = key as u32;
            let step = self.steps[at as usize];
            let reached = &mut self.reached[step.head][usize::from(step.is_crowded)];
            if *reached != UNREACHED {
                continue;
            }
            *reached = at;
            for (item, head) in cover.choices(step.head, step.is_crowded, &mut self.random) {
                let is_crowded = !step.is_crowded;
                if cover.has(item) == is_crowded
                    || self.reached[head][usize::from(is_crowded)] != UNREACHED
                    || barred == Some(item)
                    || self.is_on_trail(item, at)
                {
                    continue;
                }
                let gain = step.gain + cover.gain(item);
                let discount = if self.is_advised(cover, item) { discount } else { 1 };
                let toll = step.toll + self.random.i32(1..=most_toll) / discount;
                self.steps.push(Step { item, head, is_crowded, before: at, gain, toll });
                let last = self.steps.len() as u32 - 1;
                let sign = if is_crowded { 1 } else { -1 };
                if sign * cover.surplus(head) >= -i32::from(head == source) {
                    let priority = toll - in_units(gain, per_unit) + sign * self.prices[head];
                    self.queue.push(i64::from(!priority) << 32 | i64::from(last));
                } else if gain >= least {
                    return Some((self.trail(last).map(|step| step.item).collect(), gain));
                }
            }
        }
        None
    }

    /// Whether `item` is an edge that the advice would flip.
    pub fn is_advised(&self, cover: &Cover, item: Item) -> bool {
        let Item::Use(edge) = item else { return false };
        self.advice.get(edge.index()).is_some_and(|&is_used| is_used != cover.has(item))
    }

    /// What flipping `item` gains at the current prices, in [`MOVE`]s.
    pub fn profit(&self, cover: &Cover, item: Item) -> i64 {
        let ports: i64 = cover.ends(item).iter().map(|&end| i64::from(self.prices[end])).sum();
        let gain = in_units(cover.gain(item), MOVE as f32 / cover.unit as f32);
        i64::from(gain) + if cover.has(item) { ports } else { -ports }
    }

    /// The steps up to `last`, backwards.
    fn trail(&self, last: u32) -> impl Iterator<Item = &Step> {
        let indices = std::iter::successors(Some(last), |&at| Some(self.steps[at as usize].before));
        indices.take_while(|&at| at != 0).map(|at| &self.steps[at as usize])
    }

    /// Whether the trail that ends with step `last` has already crossed `item`, towards its head.
    fn is_on_trail(&self, item: Item, last: u32) -> bool {
        let Step { head, is_crowded, .. } = self.steps[last as usize];
        let crossing = self.reached[head][usize::from(!is_crowded)];
        if crossing == UNREACHED || crossing == 0 || self.steps[crossing as usize].item != item {
            return false;
        }
        let mut at = last;
        while at > crossing {
            at = self.steps[at as usize].before;
        }
        at == crossing
    }
}

/// A `gain` in the units of priorities, within a range that leaves room for tolls and prices.
#[inline]
fn in_units(gain: Weight, per_unit: f32) -> i32 {
    ((gain as f32 * per_unit) as i32).clamp(-1 << 29, 1 << 29)
}
