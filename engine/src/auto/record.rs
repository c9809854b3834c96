//! [`Record`]: what all methods know between them about the heaviest walk of one graph, which
//! without weights is the longest. The region has one, and so has each of its blocks.

use parking_lot::{Mutex, MutexGuard};

use crate::graph::{Edge, Graph, NO_WALK, Weight};
use crate::halt::{Result, invariant};
use crate::method::Method;

/// The best walk and the best bound. The walk has been checked, and is within the bound.
pub(super) struct Record(Mutex<Best>);

pub(super) struct Best {
    /// In order. Empty until a walk is offered.
    pub walk: Vec<Edge>,
    /// Its weight, or [`NO_WALK`].
    pub lower: Weight,
    pub finder: Method,
    /// No walk is heavier.
    pub upper: Weight,
    pub bounder: Method,
    /// The method that last moved either.
    pub latest: Method,
}

impl Record {
    pub fn new(upper: Weight, by: Method) -> Self {
        let walk = Vec::new();
        Self(Mutex::new(Best { walk, lower: NO_WALK, finder: by, upper, bounder: by, latest: by }))
    }

    pub fn best(&self) -> MutexGuard<'_, Best> {
        self.0.lock()
    }

    pub fn walk(&self) -> Vec<Edge> {
        self.best().walk.clone()
    }

    pub fn lower(&self) -> Weight {
        self.best().lower
    }

    /// The moves of the best walk, if edges have no weights. 0 if there is none.
    pub fn moves(&self) -> u32 {
        self.lower().max(0) as u32
    }

    pub fn upper(&self) -> Weight {
        self.best().upper
    }

    pub fn is_closed(&self) -> bool {
        let best = self.best();
        best.lower == best.upper
    }

    /// Takes `edges`, a walk of `graph` in any order, if it is better than the best. No edges
    /// are no walk. Says whether it was.
    pub fn offer(&self, graph: &Graph, method: Method, edges: &[Edge]) -> Result<bool> {
        let (weight, mut best) = (graph.total_weight(edges), self.best());
        let is_better = weight > best.lower && !edges.is_empty();
        if is_better {
            best.walk = graph.check_walk(edges)?;
            (best.lower, best.finder, best.latest) = (weight, method, method);
        }
        best.check().map(|()| is_better)
    }

    /// Takes `upper` as the bound, if it is lower. Says whether it was.
    pub fn tighten(&self, method: Method, upper: Weight) -> Result<bool> {
        let mut best = self.best();
        let is_lower = upper < best.upper;
        if is_lower {
            (best.upper, best.bounder, best.latest) = (upper, method, method);
        }
        best.check().map(|()| is_lower)
    }
}

impl Best {
    fn check(&self) -> Result<()> {
        let Self { lower, finder, upper, bounder, .. } = self;
        invariant!(
            lower <= upper,
            "{finder} found a walk of {lower}, though {bounder} showed that none is above {upper}"
        );
        Ok(())
    }
}
