//! `implied=count|degree`: the constraints of a [`Route`], tied to the variables x(v, t).
//!
//! Every path satisfies them, so they change no answer. But "too few vertices" is a pigeonhole
//! formula over x alone, and a short sum over the route's variables.

use std::io;

use super::windows::Windows;
use crate::cnf::{Bit, Builder, Size};
use crate::route::{Component, Route, ShortCycles};

pub(super) struct Redundant {
    pub route: Route,
    /// With degrees, the short cycles of the route.
    pub cycles: Option<ShortCycles>,
}

impl Redundant {
    pub fn estimate(&self, windows: &Windows) -> Size {
        let visits = self.route.length_size() + Size::new(0, windows.variables());
        let Some(cycles) = &self.cycles else {
            return visits + Size::new(self.route.variables() as u64, 0);
        };
        let ends = self.route.edges().flat_map(|(_, ends)| ends);
        let moves = ends.map(|vertex| Size::new(0, 2 * u64::from(windows.of(vertex).count)));
        visits + self.route.degrees_size + moves.sum() + cycles.size()
    }

    pub fn emit(&self, cnf: &mut Builder, windows: &Windows) -> io::Result<()> {
        self.emit_visits(cnf, windows)?;
        if let Some(cycles) = &self.cycles {
            self.emit_moves(cnf, windows)?;
            self.route.emit_degrees(cnf)?;
            cycles.forbid(cnf)?;
        }
        self.route.emit_length(cnf)
    }

    /// A vertex is visited exactly if it has a time.
    fn emit_visits(&self, cnf: &mut Builder, windows: &Windows) -> io::Result<()> {
        cnf.begin("visits");
        for (vertex, is_visited) in self.route.components().flat_map(Component::vertices) {
            let mut some_time: Vec<_> = windows.times(vertex).map(|(_, at)| at).collect();
            if let Bit::Open(visited) = is_visited {
                some_time.iter().try_for_each(|&at| cnf.clause(&[!at, visited]))?;
                some_time.push(!visited);
            }
            cnf.clause(&some_time)?;
        }
        Ok(())
    }

    /// An edge is taken exactly if its two vertices have times side by side.
    fn emit_moves(&self, cnf: &mut Builder, windows: &Windows) -> io::Result<()> {
        cnf.begin("moves");
        for (taken, [a, b]) in self.route.edges() {
            for (here, there) in [(a, b), (b, a)] {
                for (time, at) in windows.times(here) {
                    let [before, after] = [time.checked_sub(1), Some(time + 1)]
                        .map(|time| time.and_then(|time| windows.at(there, time)))
                        .map(|lit| lit.map_or(Bit::Known(false), Bit::Open));
                    let (at, taken) = (Bit::Open(at), Bit::Open(taken));
                    cnf.any_of([!at, !after, taken])?;
                    cnf.any_of([!at, !taken, before, after])?;
                }
            }
        }
        Ok(())
    }
}
