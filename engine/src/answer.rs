//! What the engine says about a graph. A walk is its vertices, from the start to the door.

use crate::graph::Vertex;
use crate::halt::Stop;

/// Whether there is a walk of T moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// This is one.
    Yes(Vec<Vertex>),
    /// There is none.
    No(Refutation),
    /// A limit was reached. The lengths are given only if they enclose T.
    Unknown {
        /// The limit.
        stop: Stop,
        /// The moves of the longest walk found.
        longest_found: Option<u32>,
        /// No walk is longer.
        upper_bound: Option<u32>,
    },
}

/// Why no walk has T moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refutation {
    /// There is no walk at all.
    Unreachable,
    /// T is odd where every walk is even, or the reverse.
    Parity,
    /// Every walk has at least this many moves.
    TooFar(u32),
    /// Walks can use fewer than T + 1 vertices.
    TooFewVertices,
    /// The graph has two colours, and one of them runs out.
    TooFewOfOneColour,
    /// No walk has more moves than this.
    NoneLongerThan(u32),
    /// The lengths of all walks differ by multiples of this number, and T does not fit.
    Period(u32),
    /// The same, among the vertices that T moves can reach.
    PeriodInReach(u32),
    /// The first and the last edge of a walk fix its length modulo this number, and none give T.
    Residue(u32),
    /// The vertices that T moves can reach hold no such walk. Longer walks may use others.
    NoneInReach,
    /// Every length was worked out, and T is not one.
    NotALength,
    /// A search tried every walk that could have worked.
    Exhausted,
}

impl Refutation {
    /// What is left of this reason if it was found among only the vertices that T moves can reach.
    pub(crate) fn within_reach(self) -> Self {
        match self {
            Self::Period(period) => Self::PeriodInReach(period),
            Self::TooFar(_) | Self::Exhausted => self,
            _ => Self::NoneInReach,
        }
    }
}

/// A decision, and how it was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// YES, NO or UNKNOWN.
    pub decision: Decision,
    /// The method that decided.
    pub method: &'static str,
    /// The nodes of a search, or the states of a dynamic program. Otherwise 0.
    pub nodes: u64,
}

impl Answer {
    pub(crate) fn new(method: &'static str, decision: Decision) -> Self {
        Self { decision, method, nodes: 0 }
    }
}

impl From<Stop> for Decision {
    fn from(stop: Stop) -> Self {
        Self::Unknown { stop, longest_found: None, upper_bound: None }
    }
}

/// The longest walk of a graph, or what was known of it at a limit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Longest {
    /// The longest walk found. `None` without a `stop` means that there is no walk.
    pub path: Option<Vec<Vertex>>,
    /// No walk has more moves than this.
    pub upper_bound: Option<u32>,
    /// Why the search stopped early. `None` if no walk is longer than `path`.
    pub stop: Option<Stop>,
    /// The method that closed the gap between the walk and the bound.
    pub method: &'static str,
}
