//! The `sat` backend.

pub(crate) const KINDS: &[super::Kind] = &[];
