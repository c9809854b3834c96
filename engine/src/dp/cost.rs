//! The cost model of dynamic programming: what each step takes, and how large tables are likely to be.

/// What each step [charges](crate::budget::Budget::charge), in units of about 5 ns.
pub(super) mod work {
    /// Working out the boundary of a node from those of its children.
    pub const UNION: usize = 40;
    /// Trying one rotation of the tree.
    pub const ROTATION: usize = 60;
    /// Setting up one join.
    pub const NODE: usize = 100;
    /// Reading or storing one state.
    pub const STATE: usize = 12;
    /// Trying one pair of states.
    pub const PAIR: usize = 6;
    /// Weighing or drawing one way to split a walk.
    pub const DRAW: usize = 30;
    /// Finding where one state of a sweep leads.
    pub const SWEPT_STATE: usize = 12;
    /// Laying out one step of a sweep.
    pub const PLANNED_STEP: usize = 100;
    /// The words of counts that are added in one unit.
    pub const WORDS: usize = 8;
}

/// How large a table is. The first three are what a boundary vertex adds to the logarithm of its
/// number of states.
pub(super) mod estimate {
    /// The start or the door, once it has no edge left outside.
    pub const TERMINAL: f64 = 0.5;
    /// A vertex with two edges on each side.
    pub const CROSSABLE: f64 = 1.15;
    pub const OTHER: f64 = 0.9;
    /// The least share of a sweep's states that bounds on the length leave.
    pub const LEAST_KEPT: f64 = 0.06;
    /// The edges inside that give a state one more length.
    const EDGES_PER_LENGTH: f64 = 8.0;
    /// The edges inside that make a count one word wider.
    const EDGES_PER_WORD: f64 = 256.0;

    /// The words of the counts of one state, with so many edges inside.
    pub fn words(edges: u32) -> f64 {
        (1.0 + f64::from(edges) / EDGES_PER_LENGTH) * (1.0 + f64::from(edges) / EDGES_PER_WORD)
    }
}
