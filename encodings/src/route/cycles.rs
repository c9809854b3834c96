//! The short cycles of the components. No path takes every corridor of a cycle.
//!
//! Only junctions of low degree count: a dense graph has too many short cycles to list. These clauses
//! are a head start for the solver, so leaving some out changes no answer.

use std::io;

use super::component::{Component, Junction};
use crate::cnf::{Builder, Lit, Size};
use crate::graph::{Edge, LOW_DEGREE};

/// The most corridors of a short cycle. More did not measure better.
const SHORT: usize = 4;

/// The clause against each cycle.
pub(crate) struct ShortCycles(Vec<Box<[Lit]>>);

/// Corridors that follow each other, each with the junction that it leads to.
type Trail = Vec<(Edge, Junction)>;

impl ShortCycles {
    /// Finds each once, from its lowest junction.
    pub fn of<'a>(components: impl Iterator<Item = &'a Component>) -> Self {
        let (mut trail, mut found) = (Vec::new(), Self(Vec::new()));
        for component in components {
            component.graph.vertices().for_each(|at| found.extend(component, at, &mut trail));
        }
        found
    }

    fn extend(&mut self, component: &Component, lowest: Junction, trail: &mut Trail) {
        let here = trail.last().map_or(lowest, |&(_, last)| last);
        if component.graph.degree(here) > LOW_DEGREE {
            return;
        }
        for (corridor, to) in component.graph.links(here) {
            let is_new = to > lowest && trail.iter().all(|&(_, earlier)| earlier != to);
            trail.push((corridor, to));
            if to == lowest && trail[0].0 < corridor {
                self.0.push(trail.iter().map(|&(side, _)| !component.takes(side)).collect());
            } else if is_new && trail.len() < SHORT {
                self.extend(component, lowest, trail);
            }
            trail.pop();
        }
    }

    pub fn size(&self) -> Size {
        Size::new(0, self.0.len() as u64)
    }

    pub fn forbid(&self, cnf: &mut Builder) -> io::Result<()> {
        cnf.begin("no short cycles");
        self.0.iter().try_for_each(|clause| cnf.clause(clause))
    }
}
