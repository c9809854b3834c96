//! Takes one group of states through some steps of a sweep, with all its counts in one flat array.
//!
//! A step first works out where each state leads, and so the range of lengths that each new state
//! has. Only then are counts added, into room of just that size.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::frontier::{Mates, Slots, Successor, Successors};
use super::polynomial::{Polynomial, add_counts, extend_widened};
use super::schedule::Step;
use crate::budget::Pace;
use crate::dp::cost::work;
use crate::halt::Result;

/// The counts of the lengths `shortest`, `shortest + 2`, and so on up to `longest`.
#[derive(Clone, Copy)]
struct Span {
    shortest: u32,
    longest: u32,
    /// The counts of the layer that stand before these.
    offset: usize,
}

impl Span {
    fn len(self) -> usize {
        ((self.longest - self.shortest) / 2 + 1) as usize
    }

    /// The same counts for walks that are `moves` longer, as far as they are `wanted`.
    fn shifted(self, moves: u32, wanted: &RangeInclusive<u32>) -> Option<Self> {
        let too_short = wanted.start().saturating_sub(self.shortest + moves).div_ceil(2);
        let too_long = (self.longest + moves).saturating_sub(*wanted.end()).div_ceil(2);
        (((too_short + too_long) as usize) < self.len()).then(|| Self {
            shortest: self.shortest + moves + 2 * too_short,
            longest: self.longest + moves - 2 * too_long,
            offset: self.offset + too_short as usize,
        })
    }
}

/// Some of the states between two steps.
#[derive(Default)]
pub(super) struct Layer {
    states: Vec<(Mates, Span)>,
    /// The words of each count. With none, only the range of lengths is followed.
    width: usize,
    words: Vec<u64>,
}

impl Layer {
    /// Before the first step there is one way, of no moves.
    pub fn first(width: usize) -> Self {
        let span = Span { shortest: 0, longest: 0, offset: 0 };
        Self { states: vec![(Mates::FIRST, span)], width, words: vec![1; width] }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&*self.states) + size_of_val(&*self.words)
    }

    /// The counts of whole walks.
    pub fn finished(&self) -> impl Iterator<Item = Polynomial> {
        let finished = self.states.iter().filter(|(state, _)| *state == Mates::FINISHED);
        finished.map(|&(_, span)| Polynomial {
            shortest: span.shortest,
            width: self.width as u32,
            words: self.counts(span).to_vec(),
        })
    }

    /// The most moves of a whole walk.
    pub fn longest(&self) -> Option<u32> {
        let finished = self.states.iter().filter(|(state, _)| *state == Mates::FINISHED);
        finished.map(|(_, span)| span.longest).max()
    }

    /// Splits the states by their ends among `slots`.
    pub fn split(&self, slots: Slots) -> Vec<(Slots, Self)> {
        let key = |&(state, _): &(Mates, Span)| state.ends_among(slots);
        let mut order = self.states.iter().map(key).zip(0..).collect_vec();
        order.sort_unstable();
        let piece = |members: &[(Slots, u32)]| {
            let mut states = members.iter().map(|&(_, at)| self.states[at as usize]).collect_vec();
            let counts: usize = states.iter().map(|(_, span)| span.len()).sum();
            let (mut words, mut offset) = (Vec::with_capacity(counts * self.width), 0);
            for (_, span) in &mut states {
                words.extend_from_slice(self.counts(*span));
                (span.offset, offset) = (offset, offset + span.len());
            }
            (members[0].0, Self { states, width: self.width, words })
        };
        order.chunk_by(|one, other| one.0 == other.0).map(piece).collect()
    }

    fn counts(&self, span: Span) -> &[u64] {
        &self.words[span.offset * self.width..][..span.len() * self.width]
    }
}

/// Counts of one layer that go to a state of the next.
struct Transition {
    from: Span,
    to: u32,
    /// Whether no transition before it goes to that state.
    is_first: bool,
}

/// What one thread works in. It is kept from group to group, so that its pages stay mapped.
#[derive(Default)]
pub(super) struct Workspace {
    layer: Layer,
    next: Layer,
    transitions: Vec<Transition>,
    index: Index,
    successors: Successors,
    /// The most memory that it has claimed.
    bytes: usize,
}

impl Workspace {
    /// The states that `group` leads to, as far as a walk through them can have a `wanted` length.
    /// `claim` is asked for each rise in the workspace's memory.
    pub fn advance(
        &mut self,
        group: Vec<Layer>,
        steps: &[Step],
        wanted: &RangeInclusive<u32>,
        claim: impl Fn(usize) -> Result<()>,
        pace: &mut Pace,
    ) -> Result<&Layer> {
        self.load(group, &claim, pace)?;
        for step in steps {
            let counts = self.find_transitions(step, wanted, &claim, pace)?;
            loop {
                self.reserve(counts, &claim)?;
                if self.layer.width == 0 || self.add_up(counts, pace)? {
                    break;
                }
                self.widen();
            }
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        Ok(&self.layer)
    }

    fn load(
        &mut self,
        group: Vec<Layer>,
        claim: impl Fn(usize) -> Result<()>,
        pace: &mut Pace,
    ) -> Result<()> {
        self.layer.width = group.iter().map(|piece| piece.width).max().unwrap_or(1);
        let counts = group.iter().map(|piece| piece.words.len() / piece.width.max(1));
        self.reserve(counts.sum(), claim)?;
        let Layer { states, width, words } = &mut self.layer;
        states.clear();
        words.clear();
        for piece in group {
            pace.spend(piece.states.len() + piece.words.len() / work::WORDS)?;
            let before = words.len() / (*width).max(1);
            let moved =
                |(state, span): (_, Span)| (state, Span { offset: before + span.offset, ..span });
            states.extend(piece.states.into_iter().map(moved));
            extend_widened(words, &piece.words, piece.width, *width);
        }
        Ok(())
    }

    /// Claims the memory for two layers of so many counts.
    fn reserve(&mut self, counts: usize, claim: impl Fn(usize) -> Result<()>) -> Result<()> {
        let bytes = 2 * counts * self.layer.width * size_of::<u64>()
            + self.transitions.len() * size_of::<Transition>()
            + self.next.states.len() * 4 * size_of::<(Mates, Span)>();
        if bytes > self.bytes {
            claim(bytes - self.bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Lays out the next layer. Returns the number of its counts.
    fn find_transitions(
        &mut self,
        step: &Step,
        wanted: &RangeInclusive<u32>,
        claim: impl Fn(usize) -> Result<()>,
        pace: &mut Pace,
    ) -> Result<usize> {
        self.next.states.clear();
        self.transitions.clear();
        self.index.rebuild(&[], self.layer.states.len());
        let (states, batch_size) = (self.layer.states.len(), pace.budget.params.sweep_batch);
        for first in (0..states).step_by(batch_size) {
            self.reserve(0, &claim)?;
            let Self { layer, next, transitions, index, successors, .. } = self;
            let batch = &layer.states[first..states.min(first + batch_size)];
            let successors = successors.of(batch.iter().map(|entry| entry.0), &step.edges);
            pace.spend(work::SWEPT_STATE * batch.len().max(successors.len() / 2))?;
            if next.states.len() + successors.len() >= index.0.len() * 3 / 4 {
                index.rebuild(&next.states, next.states.len() + successors.len());
            }
            for Successor { state, origin, moves } in successors {
                let window = step.outlook.window(state, wanted);
                let Some(from) = batch[*origin as usize].1.shifted(*moves, &window) else {
                    continue;
                };
                step.twins.iter().for_each(|twins| *state = state.sorted(twins));
                let to = index.place_of(*state, &next.states);
                let known = next.states.get_mut(to);
                transitions.push(Transition { from, to: to as u32, is_first: known.is_none() });
                match known {
                    Some((_, span)) => {
                        span.shortest = span.shortest.min(from.shortest);
                        span.longest = span.longest.max(from.longest);
                    }
                    None => next.states.push((*state, from)),
                }
            }
        }
        Ok(self.next.states.iter_mut().fold(0, |offset, (_, span)| {
            span.offset = offset;
            offset + span.len()
        }))
    }

    /// Fills in the next layer's counts. False if one of them needs a word more.
    fn add_up(&mut self, counts: usize, pace: &mut Pace) -> Result<bool> {
        self.next.width = self.layer.width;
        let Layer { ref states, width, ref mut words } = self.next;
        words.clear();
        words.reserve_exact(counts * width);
        for &Transition { from, to, is_first } in &self.transitions {
            let addend = self.layer.counts(from);
            pace.spend(addend.len() / work::WORDS)?;
            let (_, to) = states[to as usize];
            let at = (to.offset + (from.shortest - to.shortest) as usize / 2) * width;
            if is_first {
                words.resize(at, 0);
                words.extend_from_slice(addend);
                words.resize((to.offset + to.len()) * width, 0);
            } else if !add_counts(&mut words[at..], addend, width) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn widen(&mut self) {
        let Layer { width, words, .. } = &mut self.layer;
        self.next.words.clear();
        extend_widened(&mut self.next.words, words, *width, *width + 1);
        std::mem::swap(words, &mut self.next.words);
        *width += 1;
    }
}

/// A hash table of places in a layer. It holds no keys and is sized anew for each step, so that it
/// stays in the first cache.
#[derive(Default)]
struct Index(Vec<u32>);

impl Index {
    const VACANT: u32 = u32::MAX;

    /// Holds `states`, and has room for the `expected` number.
    fn rebuild(&mut self, states: &[(Mates, Span)], expected: usize) {
        self.0.clear();
        self.0.resize((4 * expected).next_power_of_two(), Self::VACANT);
        (0..states.len()).for_each(|at| _ = self.place_of(states[at].0, &states[..at]));
    }

    /// The place of `state` in `states`, which is their end if it is new.
    #[inline]
    fn place_of(&mut self, state: Mates, states: &[(Mates, Span)]) -> usize {
        let mut bucket = state.hash();
        loop {
            bucket &= self.0.len() - 1;
            if self.0[bucket] == Self::VACANT {
                self.0[bucket] = states.len() as u32;
                return states.len();
            }
            if states[self.0[bucket] as usize].0 == state {
                return self.0[bucket] as usize;
            }
            bucket += 1;
        }
    }
}
