//! The pruning rules by name, and sets of them. Each is explained where it is applied.

/// A way to prune the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// With two colours, the ends fix whether a walk is odd or even.
    Parity,
    /// The door must be near enough.
    Distance,
    /// Enough vertices must be connected to the door.
    Reach,
    /// A vertex with one neighbour is of no use.
    DeadEnds,
    /// Enough vertices of each colour must be left.
    Colour,
    /// Prunes nothing, but tries the most promising move first.
    Order,
    /// Only the blocks between the head and the door are of use.
    Blocks,
    /// A largest matching shows vertices that must stay unused.
    Matching,
    /// What failed once fails again.
    Memory,
}

impl Rule {
    /// Every rule, by name.
    pub const NAMED: [(&str, Self); 9] = [
        ("parity", Self::Parity),
        ("distance", Self::Distance),
        ("reach", Self::Reach),
        ("dead-ends", Self::DeadEnds),
        ("colour", Self::Colour),
        ("order", Self::Order),
        ("blocks", Self::Blocks),
        ("matching", Self::Matching),
        ("memory", Self::Memory),
    ];
}

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(u16);

impl Rules {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every rule.
    pub const ALL: Self = Self((1 << Rule::NAMED.len()) - 1);

    /// The set of one rule.
    pub const fn only(rule: Rule) -> Self {
        Self(1 << rule as u16)
    }

    /// The union.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The difference.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether `rule` is in the set.
    pub const fn has(self, rule: Rule) -> bool {
        self.includes(Self::only(rule))
    }

    /// Whether all of `other` are in the set.
    pub const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
