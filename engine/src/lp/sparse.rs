//! Vectors that are nearly all zeros, and triangular solves that touch only what is not.

use super::tolerance::DROP_TOLERANCE;

/// A set of small numbers, a bit for each.
#[derive(Clone, Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    /// Empties the set, and makes room for numbers below `size`.
    pub fn reset(&mut self, size: usize) {
        self.0.clear();
        self.0.resize(size.div_ceil(64), 0);
    }

    #[inline]
    pub fn set(&mut self, index: usize, is_member: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_member) << (index % 64);
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.iter().copied().enumerate() {
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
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
        self.marks.0[index / 64] |= 1 << (index % 64);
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
        let words = self.marks.0.len();
        for word in (0..words).map(|word| if UPWARDS { word } else { words - 1 - word }) {
            let mut unseen = triangle.occupied.0[word];
            while let pending @ 1.. = self.marks.0[word] & unseen {
                let bit = if UPWARDS { pending.trailing_zeros() } else { pending.ilog2() };
                unseen &= !(1 << bit);
                let index = word * 64 + bit as usize;
                let value = self.values[index];
                if value.abs() > DROP_TOLERANCE {
                    for &(target, factor) in triangle.line(index) {
                        self.add(target as usize, -factor * value);
                    }
                }
            }
        }
    }
}

/// A triangular matrix with ones on its diagonal, stored by rows or by columns.
#[derive(Default)]
pub(super) struct Triangle {
    starts: Vec<u32>,
    entries: Vec<(u32, f64)>,
    /// The lines that have an entry.
    occupied: Marks,
}

impl Triangle {
    /// Refills the matrix from `(line, place in the line, value)`.
    pub fn fill(&mut self, size: usize, entries: impl Iterator<Item = (u32, u32, f64)> + Clone) {
        self.occupied.reset(size);
        self.starts.clear();
        self.starts.resize(size + 1, 0);
        entries.clone().for_each(|(line, ..)| self.starts[line as usize] += 1);
        let mut total = 0;
        for (line, start) in self.starts.iter_mut().enumerate() {
            if *start > 0 {
                self.occupied.set(line, true);
            }
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, (0, 0.0));
        for (line, place, value) in entries {
            self.starts[line as usize] -= 1;
            self.entries[self.starts[line as usize] as usize] = (place, value);
        }
    }

    #[inline]
    fn line(&self, index: usize) -> &[(u32, f64)] {
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
