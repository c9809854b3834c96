//! Vectors that are nearly all zeros, and triangular solves that touch only what is not.

use super::tolerance::DROP_TOLERANCE;
use crate::graph::Lists;

/// A set of small numbers, a bit for each. A second level marks the words that may have a member, so
/// that a pivot in a huge program does not take a scan of all its rows.
#[derive(Clone, Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    used_words: Vec<u64>,
}

/// The numbers that `bits` stands for, if it is word number `word`.
#[inline]
fn members(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(word * 64 + bit as usize)
    })
}

impl Marks {
    /// Empties the set, and makes room for numbers below `size`.
    pub fn reset(&mut self, size: usize) {
        for (group, used) in self.used_words.iter_mut().enumerate() {
            members(group, std::mem::take(used)).for_each(|word| self.words[word] = 0);
        }
        self.words.resize(size.div_ceil(64), 0);
        self.used_words.resize(size.div_ceil(64 * 64), 0);
    }

    #[inline]
    pub fn set(&mut self, index: usize, is_member: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_member) << (index % 64);
        self.used_words[index / (64 * 64)] |= u64::from(is_member) << (index / 64 % 64);
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (group, &used) in self.used_words.iter().enumerate() {
            for word in members(group, used) {
                members(word, self.words[word]).for_each(&mut visit);
            }
        }
    }

    /// Visits about `most` members, or all if there are no more. The `turn` says where to begin.
    #[inline]
    pub fn for_some(&self, turn: usize, most: usize, mut visit: impl FnMut(usize)) {
        let (first, mut count) = (turn % self.words.len().max(1), 0);
        for word in (first..self.words.len()).chain(0..first) {
            for member in members(word, self.words[word]) {
                visit(member);
                count += 1;
            }
            if count >= most {
                return;
            }
        }
    }
}

/// All of a vector's values, with a mark on each that may not be zero.
#[derive(Default)]
pub(super) struct Sparse {
    values: Vec<f64>,
    marks: Marks,
}

impl Sparse {
    /// Makes this the zero vector of `size` entries.
    pub fn reset(&mut self, size: usize) {
        self.marks.for_each(|index| self.values[index] = 0.0);
        self.values.resize(size, 0.0);
        self.marks.reset(size);
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.values[index]
    }

    #[inline]
    pub fn add(&mut self, index: usize, value: f64) {
        self.values[index] += value;
        self.marks.set(index, true);
    }

    /// Visits the entries that are not zero.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, f64)) {
        self.marks.for_each(|index| {
            if self.values[index].abs() > DROP_TOLERANCE {
                visit(index, self.values[index]);
            }
        });
    }

    pub fn scale(&mut self, factors: &[f64]) {
        self.marks.for_each(|index| self.values[index] *= factors[index]);
    }

    /// Solves in place with a triangle whose lines lead only to higher indices, or, if `UPWARDS`
    /// is false, only to lower ones.
    pub fn substitute<const UPWARDS: bool>(&mut self, triangle: &Triangle) {
        // Takes the next bit that is `marked` off those that are `unseen`.
        let next = |marked: u64, unseen: &mut u64| {
            let pending = Some(marked & *unseen).filter(|&pending| pending != 0)?;
            let bit = if UPWARDS { pending.trailing_zeros() } else { pending.ilog2() };
            *unseen &= !(1 << bit);
            Some(bit as usize)
        };
        let groups = self.marks.used_words.len();
        for group in (0..groups).map(|group| if UPWARDS { group } else { groups - 1 - group }) {
            let mut unseen_words = triangle.occupied.used_words[group];
            while let Some(word) = next(self.marks.used_words[group], &mut unseen_words) {
                let word = group * 64 + word;
                let mut unseen = triangle.occupied.words[word];
                while let Some(bit) = next(self.marks.words[word], &mut unseen) {
                    let value = self.values[word * 64 + bit];
                    if value.abs() > DROP_TOLERANCE {
                        for &(target, factor) in triangle.lines.get(word * 64 + bit) {
                            self.add(target as usize, -factor * value);
                        }
                    }
                }
            }
        }
    }
}

/// A triangular matrix with ones on its diagonal, stored by rows or by columns.
#[derive(Default)]
pub(super) struct Triangle {
    lines: Lists<(u32, f64)>,
    /// The lines that have an entry.
    occupied: Marks,
}

impl Triangle {
    /// Refills the matrix from `(line, place in the line, value)`.
    pub fn fill(&mut self, size: usize, entries: impl Iterator<Item = (u32, u32, f64)> + Clone) {
        self.occupied.reset(size);
        let entries = entries.map(|(line, place, value)| (line as usize, (place, value)));
        entries.clone().for_each(|(line, _)| self.occupied.set(line, true));
        self.lines = Lists::group(size, entries);
    }
}
