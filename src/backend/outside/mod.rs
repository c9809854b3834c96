//! Outside programs.

pub(crate) const KINDS: &[super::Kind] = &[];
