//! The short cycles of a component. No path takes every corridor of a cycle.
//!
//! Only junctions of low degree count: a dense graph has too many short cycles to list. These clauses
//! are a head start for the solver, so leaving some out changes no answer.

use std::io;

use super::component::{Component, Junction, Way};
use crate::cnf::{Builder, Size};
use crate::graph::LOW_DEGREE;

/// The most corridors of a short cycle. More did not measure better.
const SHORT: usize = 4;

/// The corridors of each cycle, in order.
pub(crate) struct ShortCycles(Vec<Box<[usize]>>);

impl ShortCycles {
    /// Finds each once, from its lowest junction.
    pub fn of(component: &Component) -> Self {
        let (mut trail, mut found) = (Vec::new(), Self(Vec::new()));
        component.junctions().for_each(|lowest| found.extend(component, lowest, &mut trail));
        found
    }

    fn extend(&mut self, component: &Component, lowest: Junction, trail: &mut Vec<Way>) {
        let ways = component.ways(trail.last().map_or(lowest, |last| last.to));
        if ways.len() > LOW_DEGREE {
            return;
        }
        for &way in ways {
            let is_new = way.to > lowest && trail.iter().all(|earlier| earlier.to != way.to);
            trail.push(way);
            if way.to == lowest && trail[0].corridor() < way.corridor() {
                self.0.push(trail.iter().map(|way| way.corridor()).collect());
            } else if is_new && trail.len() < SHORT {
                self.extend(component, lowest, trail);
            }
            trail.pop();
        }
    }

    pub fn size(&self) -> Size {
        Size::new(0, self.0.len() as u64)
    }

    pub fn forbid(&self, cnf: &mut Builder, component: &Component) -> io::Result<()> {
        cnf.begin("no short cycles");
        self.0.iter().try_for_each(|sides| {
            cnf.clause(&sides.iter().map(|&side| !component.takes(side)).collect::<Vec<_>>())
        })
    }
}
