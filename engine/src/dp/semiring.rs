//! What a table records about the ways to reach a state.

/// Alternatives add, and the two children of a join multiply.
pub(super) trait Semiring {
    /// The default is no way at all.
    type Value: Clone + Default + Send + 'static;

    /// One way, of this length.
    fn single(&self, length: u32) -> Self::Value;

    /// Adds to `sum` every way made of one from each factor.
    fn add_product(&self, sum: &mut Self::Value, one: &Self::Value, other: &Self::Value);

    /// What a product charges, beyond the least.
    fn work(_one: &Self::Value, _other: &Self::Value) -> usize {
        0
    }

    fn heap_bytes(_value: &Self::Value) -> usize {
        0
    }
}

/// A semiring from which a walk can be read back.
pub(super) trait Traceable: Semiring {
    /// A length of `one` that a length of `other` makes up to `total`.
    fn share(&self, total: u32, one: &Self::Value, other: &Self::Value) -> Option<u32>;
}

/// Keeps only the greatest length.
pub(super) struct MaxPlus;

impl Semiring for MaxPlus {
    type Value = u32;

    fn single(&self, length: u32) -> u32 {
        length
    }

    fn add_product(&self, sum: &mut u32, one: &u32, other: &u32) {
        *sum = (*sum).max(one + other);
    }
}

impl Traceable for MaxPlus {
    fn share(&self, total: u32, one: &u32, other: &u32) -> Option<u32> {
        (one + other == total).then_some(*one)
    }
}
