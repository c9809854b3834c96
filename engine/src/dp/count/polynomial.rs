//! Exact numbers of ways, by length.
//!
//! The counts of a state are the coefficients of a polynomial, packed side by side into one long
//! number with room to spare. One long addition then adds all of them, and one long multiplication
//! convolves them (Kronecker substitution).

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::dp::cost::work;
use crate::dp::semiring::Semiring;
use crate::halt::Result;

/// Counts for the lengths `shortest`, `shortest + 2`, and so on. The ways to one state all have one
/// parity, since the colours of its path ends fix it. A graph without colours has its edges doubled.
#[derive(Clone, Debug, Default)]
pub(super) struct Polynomial {
    pub shortest: u32,
    /// The words of each count. The top bit of each count is clear, so a sum of two cannot spill.
    pub width: u32,
    pub words: Vec<u64>,
}

impl Polynomial {
    /// Each length that has a way, ascending, with its count.
    pub fn by_length(&self) -> impl Iterator<Item = (u32, BigUint)> {
        let counts = (self.shortest..).step_by(2).zip(self.counts().map(number));
        counts.filter(|(_, count)| *count != BigUint::ZERO)
    }

    /// Each length of `self` that a length of `other` makes up to `total`, with the ways to do so.
    pub fn splits(&self, other: &Self, total: u32) -> impl Iterator<Item = (u32, BigUint)> {
        let least = total.saturating_sub(other.longest()).max(self.shortest);
        let shares = (least..=total.saturating_sub(other.shortest).min(self.longest())).step_by(2);
        let ways =
            move |share| Some((share, self.count_of(share)? * other.count_of(total - share)?));
        shares.filter_map(ways).filter(|(_, ways)| *ways != BigUint::ZERO)
    }

    fn count_of(&self, length: u32) -> Option<BigUint> {
        let past = length.checked_sub(self.shortest).filter(|past| past % 2 == 0)?;
        self.counts().nth(past as usize / 2).map(number)
    }

    /// The number of counts.
    pub fn len(&self) -> usize {
        self.counts().len()
    }

    /// The length of the last count. There must be one.
    pub fn longest(&self) -> u32 {
        self.shortest + 2 * (self.len() as u32 - 1)
    }

    fn counts(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.words.chunks(self.width.max(1) as usize)
    }

    /// The same counts in `width` words each, which must be enough.
    fn with_width(&self, width: u32) -> Self {
        let mut words = Vec::with_capacity(self.len() * width as usize);
        extend_widened(&mut words, &self.words, self.width as usize, width as usize);
        Self { shortest: self.shortest, width, words }
    }

    /// Adds the counts of `other`, each `longer` moves longer.
    pub fn add(&mut self, other: &Self, longer: u32) {
        let shortest = other.shortest + longer;
        if self.words.is_empty() {
            *self = Self { shortest, ..other.clone() };
            return;
        }
        if other.width < self.width {
            return self.add(&other.with_width(self.width), longer);
        }
        if other.width > self.width {
            *self = self.with_width(other.width);
        }
        let words_for = |moves: u32| (moves / 2 * other.width) as usize;
        let padding = words_for(self.shortest.saturating_sub(shortest));
        let offset = words_for(shortest.saturating_sub(self.shortest));
        let size = (padding + self.words.len()).max(offset + other.words.len());
        if size > self.words.len() {
            let mut words = vec![0; size];
            words[padding..][..self.words.len()].copy_from_slice(&self.words);
            (self.words, self.shortest) = (words, self.shortest.min(shortest));
        }
        if !add_counts(&mut self.words[offset..], &other.words, other.width as usize) {
            *self = self.with_width(self.width + 1);
        }
    }

    /// The product, in pieces between which the budget is checked.
    pub fn times_within(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let words = (self.len() + other.len()) * (self.width + other.width + 1) as usize;
        budget.afford((4 * words * size_of::<u64>()) as u64)?;
        let (mut product, most) = (Self::default(), budget.params.piece_words);
        for (one, two) in self.pieces(most).cartesian_product(&other.pieces(most).collect_vec()) {
            budget.charge(Polynomials::work(&one, two) as u64);
            budget.poll()?;
            Polynomials.add_product(&mut product, &one, two);
        }
        Ok(product)
    }

    fn pieces(&self, most_words: usize) -> impl Iterator<Item = Self> {
        let width = self.width.max(1);
        let counts = (most_words / width as usize).max(1);
        let pieces =
            (self.shortest..).step_by(2 * counts).zip(self.words.chunks(counts * width as usize));
        pieces.map(move |(shortest, words)| Self { shortest, width, words: words.to_vec() })
    }

    fn times(&self, other: &Self) -> Self {
        // The extra word holds the carries from adding up the products of one length.
        let width = self.width + other.width + 1;
        let [one, two] = [self, other].map(|factor| number(&factor.with_width(width).words));
        let mut words = (one * two).to_u64_digits();
        words.resize(words.len().next_multiple_of(width as usize), 0);
        let product = Self { shortest: self.shortest + other.shortest, width, words };
        let words_needed = |count: &[u64]| {
            let top = count.iter().rposition(|&word| word != 0)?;
            Some(top as u32 + 1 + (count[top] >> 63) as u32)
        };
        product.with_width(product.counts().filter_map(words_needed).max().unwrap_or(1))
    }
}

/// Appends counts of `width` words each as counts of `new_width` words, which must be enough.
pub(super) fn extend_widened(words: &mut Vec<u64>, counts: &[u64], width: usize, new_width: usize) {
    if width == new_width {
        return words.extend_from_slice(counts);
    }
    let (known, common) = (words.len(), width.min(new_width));
    words.resize(known + counts.len() / width * new_width, 0);
    for (new, count) in words[known..].chunks_mut(new_width).zip(counts.chunks(width)) {
        new[..common].copy_from_slice(&count[..common]);
    }
}

/// Adds counts of `width` words each. Returns whether the top bit of every sum is still clear.
#[inline(always)]
pub(super) fn add_counts(sums: &mut [u64], addends: &[u64], width: usize) -> bool {
    #[inline(always)]
    fn add(sums: &mut [u64], addends: &[u64], width: usize) -> bool {
        let mut tops = 0;
        for (sum, addend) in sums.chunks_exact_mut(width).zip(addends.chunks_exact(width)) {
            let mut carry = 0;
            for (word, &added) in sum.iter_mut().zip(addend) {
                let wide = u128::from(*word) + u128::from(added) + carry;
                (*word, carry) = (wide as u64, wide >> 64);
            }
            tops |= sum[width - 1];
        }
        tops >> 63 == 0
    }
    // The usual widths get loops of their own, which the compiler unrolls.
    match width {
        1 => add(sums, addends, 1),
        2 => add(sums, addends, 2),
        3 => add(sums, addends, 3),
        _ => add(sums, addends, width),
    }
}

fn number(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect_vec())
}

/// Keeps the number of ways of each length.
pub(super) struct Polynomials;

impl Semiring for Polynomials {
    type Value = Polynomial;

    fn single(&self, length: u32) -> Polynomial {
        Polynomial { shortest: length, width: 1, words: vec![1] }
    }

    fn add_product(&self, sum: &mut Polynomial, one: &Polynomial, other: &Polynomial) {
        match (&one.words[..], &other.words[..]) {
            (_, [1]) => sum.add(one, other.shortest),
            ([1], _) => sum.add(other, one.shortest),
            _ => sum.add(&one.times(other), 0),
        }
    }

    fn work(one: &Polynomial, other: &Polynomial) -> usize {
        2 * work::PAIR + one.words.len() * other.words.len() / 2
    }

    fn heap_bytes(counts: &Polynomial) -> usize {
        16 + size_of_val(counts.words.as_slice())
    }
}
