//! What the engine says about a graph. A walk is its vertices, from the start to the door.

use crate::graph::{NO_WALK, Vertex, Weight};
use crate::halt::Stop;
use crate::method::Method;
use crate::reason::Reason;

/// Whether there is a walk of T moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// This is one.
    Yes(Vec<Vertex>),
    /// There is none.
    No(Reason),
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

/// A decision, and how it was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// YES, NO or UNKNOWN.
    pub decision: Decision,
    /// The method that decided, if one did.
    pub method: Method,
    /// The nodes of a search, or the states of a dynamic program. Otherwise 0.
    pub nodes: u64,
}

impl Answer {
    pub(crate) fn new(method: Method, decision: Decision) -> Self {
        Self { decision, method, nodes: 0 }
    }
}

impl From<Stop> for Decision {
    fn from(stop: Stop) -> Self {
        Self::Unknown { stop, longest_found: None, upper_bound: None }
    }
}

/// The heaviest walk of a graph, or what was known of it at a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heaviest {
    /// The heaviest walk found.
    pub path: Option<Vec<Vertex>>,
    /// Its weight, or [`NO_WALK`].
    pub weight: Weight,
    /// No walk is heavier. It is `NO_WALK` if there is known to be none.
    pub upper_bound: Weight,
    /// Why the search stopped early.
    pub stop: Option<Stop>,
    /// The method that closed the gap between the walk and the bound.
    pub method: Method,
    /// The method that gave the bound, which a proof should follow.
    pub bounder: Method,
}

impl Heaviest {
    /// `method` has shown that there is no walk.
    pub(crate) fn none(method: Method) -> Self {
        Self {
            path: None,
            weight: NO_WALK,
            upper_bound: NO_WALK,
            stop: None,
            method,
            bounder: method,
        }
    }
}
