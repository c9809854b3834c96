//! The pruning rules by name, and sets of them. Each is explained where it is applied.

/// A way to prune the search.
#[derive(Debug, enumset::EnumSetType, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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

/// A set of rules.
pub type Rules = enumset::EnumSet<Rule>;
